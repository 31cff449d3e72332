#include "referee/base/dates.h"
#include "referee/base/memory.h"
#include "referee/league/store/entrants.h"
#include "tests/league/simulation.h"
#include "tests/unit/suite.h"

#include <math.h>
#include <time.h>

static ImaginedLeague *class_of(int entrants, double margin, int seats) {
    ImaginedLeague *league = allocate(1, sizeof *league);
    league->matchmaker = (Matchmaker){.goal = {margin, seats}, .workers = 2, .rng = {5}};
    for (int entrant = 0; entrant < entrants; entrant++)
        imagined_submit(league, entrant, 10.0 * (entrant % 10));
    return league;
}

static void finish(ImaginedLeague *league) {
    for (int bot = 0; bot < league->count; bot++) {
        const Candidate *candidate = &league->bots[bot].candidate;
        ck_assert(candidate->open == 0 && candidate->counted_on == 0);
        ck_assert(!league->bots[bot].is_current ||
                  league_is_rated(league->matchmaker.goal, &candidate->rated));
    }
    imagined_free(league);
    free(league);
}

START_TEST(choosing_games_by_their_results_biases_neither_ratings_nor_margins) {
    BiasFindings found = study_bias((BiasStudy){.entrants = 9, .leagues = 200, .margin = 25, .seed = 9});
    for (int third = 0; third < THIRDS; third++)
        ck_assert_double_lt(fabs(found.bias[third]), 2);
    ck_assert_double_eq_tol(found.coverage, 0.95, 0.015);
    ck_assert_double_le(found.widest, 25);
}

START_TEST(any_number_of_bots_is_rated_at_any_number_of_seats) {
    static const int cases[][2] = {{2, 2}, {2, 18}, {3, 4}, {5, 3}, {20, 18}};
    ImaginedLeague *league = class_of(cases[_i][0], 50, cases[_i][1]);
    imagined_play(league, INT64_MAX);
    for (int bot = 0; bot < league->count; bot++)
        ck_assert_double_le(league->bots[bot].candidate.rated.margin, 50);
    finish(league);
}

START_TEST(a_large_class_takes_turns_and_a_new_version_comes_first) {
    ImaginedLeague *league = class_of(120, 30, 4);
    imagined_play(league, 5000);
    ImaginedBot *fresh = imagined_submit(league, 7, 0);
    imagined_play(league, league->games + 400);
    ck_assert_int_ge(fresh->candidate.rated.games, 60);
    imagined_play(league, INT64_MAX);
    ck_assert_int_le(league->most_joined, LARGEST_LINEUP + 4);

    int64_t before = league->games;
    fresh = imagined_submit(league, 8, 50);
    imagined_play(league, INT64_MAX);
    ck_assert_int_lt(league->games - before, 2 * fresh->candidate.rated.games);
    finish(league);
}

START_TEST(a_hopeless_bot_and_a_slow_one_are_given_up_on_and_the_rest_are_rated) {
    ImaginedLeague *league = class_of(6, 15, 4);
    ImaginedBot *hopeless = imagined_submit(league, 6, _i ? -900 : -9000);
    ImaginedBot *slow = imagined_submit(league, 7, 0);
    slow->candidate.cost_guess = slow->seconds_a_game = 20;
    league->bots[0].candidate.is_house = true;
    imagined_play(league, 100000);
    ck_assert_int_lt(league->games, 8000);
    ck_assert_double_gt(hopeless->candidate.rated.margin, 15);
    ck_assert_double_eq_tol(slow->candidate.rated.seconds, 1374 + 100, 100);
    for (int bot = 0; bot < 6; bot++)
        ck_assert_double_le(league->bots[bot].candidate.rated.margin, 15);
    finish(league);
}

START_TEST(a_newcomer_meets_three_different_rivals_however_slow_the_machine) {
    ImaginedLeague *league = class_of(20, 100, 4);
    for (int bot = 0; bot < league->count; bot++)
        league->bots[bot].seconds_a_game = 0.1;
    imagined_play(league, INT64_MAX);
    imagined_submit(league, 20, 0);
    Candidate *table[MAX_SEATS];
    bool is_counted_on[MAX_SEATS];
    ck_assert(matchmaker_next_table(&league->matchmaker, table, is_counted_on));
    for (int pair = 0; pair < 16; pair++)
        ck_assert(pair / 4 == pair % 4 || table[pair / 4] != table[pair % 4]);
    imagined_play(league, INT64_MAX);
    finish(league);
}

START_TEST(an_entrant_who_resubmits_every_minute_waits_but_not_past_the_deadline) {
    Entry entries[ENTRIES_A_DAY];
    double last = date_now();
    for (int index = 0; index < ENTRIES_A_DAY; index++)
        entries[index] =
            (Entry){.verdict = VERDICT_GOOD, .arrival.seen = last - 60 * (ENTRIES_A_DAY - 1 - index)};
    Entrant entrant = {.entries = entries, .entry_count = ENTRIES_A_DAY};
    ck_assert_double_eq(entrant_held_until(&entrant), last + 60 * MINUTES_BETWEEN_MORE);
    entrant.deadline.at = last + 5;
    ck_assert_double_eq(entrant_held_until(&entrant), last + 5);
    entries[3].verdict = VERDICT_BAD;
    ck_assert_double_eq(entrant_held_until(&entrant), 0);
}

START_TEST(a_deadline_is_local_unless_it_gives_a_zone) {
    static const char *const same[] = {
        "2031-05-30T22:00:00Z", "2031-05-31T00:00",         "2031-05-30",
        "2031-05-30 24:00",     "2031-05-30T16:30-05:30",   "20310531T070000+0900",
        "2031-05-30T23+01",     "2031-05-30T22:00:00.000z", "2031-05-30 22:00 UTC"};
    static const char *const wrong[] = {"",
                                        "2031-02-29",
                                        "2031-13-01",
                                        "30/05/2031",
                                        "2031-05-30T25:00",
                                        "2031-05-30T",
                                        "2031-05-30T17:00 CET",
                                        "2031-05-30T17:00+2",
                                        "2031-05-30T17:60"};
    setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
    tzset();
    double date = 0;
    for (int index = 0; index < COUNT_OF(same); index++)
        ck_assert_msg(date_parse(same[index], &date) && date == 1937944800, "%s", same[index]);
    for (int index = 0; index < COUNT_OF(wrong); index++)
        ck_assert_msg(!date_parse(wrong[index], &date), "%s", wrong[index]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, choosing_games_by_their_results_biases_neither_ratings_nor_margins);
    tcase_add_loop_test(tests, any_number_of_bots_is_rated_at_any_number_of_seats, 0, 5);
    tcase_add_test(tests, a_large_class_takes_turns_and_a_new_version_comes_first);
    tcase_add_loop_test(tests, a_hopeless_bot_and_a_slow_one_are_given_up_on_and_the_rest_are_rated, 0, 2);
    tcase_add_test(tests, a_newcomer_meets_three_different_rivals_however_slow_the_machine);
    tcase_add_test(tests, an_entrant_who_resubmits_every_minute_waits_but_not_past_the_deadline);
    tcase_add_test(tests, a_deadline_is_local_unless_it_gives_a_zone);
}
