/* The scheduler of `tune`: on the real engine, and on made-up outcomes. */
#include "referee/base/memory.h"
#include "tests/tuning/simulation.h"
#include "tests/unit/suite.h"

enum { SEATS = 4, MOST_IN_PLAY = 300 };

START_TEST(a_short_search_wins_back_most_of_eighty_elo_and_avoids_crashes) {
    static Tuning tuning;
    const Trial *trial = trial_named("crash");
    simulate_tuning(&tuning, trial, "test", 2000, true);
    Estimate gain;
    ck_assert(tuning.stage == TUNING_DONE && tuning.has_faults && tuning_gain(&tuning, &gain));
    ck_assert(!trial->crashes(tuning.best.values));
    ck_assert_double_gt(gain.low, 40);
    ck_assert_double_lt(
        simulate_match(trial, trial->best, tuning.best.values, "fresh", 8000, BY_MIRRORED_WINS).elo, 20);
    tuning_free(&tuning);
}

typedef bool (*Faults)(const Tuning *tuning, int bot, const Fixture *fixture);

/* The seat with the highest first value wins, but for some noise. */
static void tell(Tuning *tuning, const Fixture *fixture, Faults faults) {
    Rng rng = {(uint64_t)fixture->deal};
    Outcome outcome = {.game = fixture->number,
                       .seats = SEATS,
                       .record = fixture->number % 2 ? "a" : "b",
                       .record_length = 1};
    double most = -1;
    for (int seat = 0; seat < SEATS; seat++) {
        int bot = outcome.bots[seat] = fixture->bots[seat];
        double score = tuning->bots[bot].point.at[0] + rng_unit(&rng);
        outcome.winner = score > most ? seat : outcome.winner;
        most = score > most ? score : most;
        if (faults && faults(tuning, bot, fixture))
            outcome.faults[outcome.fault_count++] = (SeatFault){seat, FAULT_RETIRED, NULL};
    }
    outcome.luck = 0.01 * most;
    tuning->scheduler.tell(&tuning->scheduler, &outcome);
}

/* Keeps up to `ahead` games in play, and finishes them in a random order. Only bots that are present may
 * play. */
static void run(Tuning *tuning, Parameter parameter, int field_bots, int ahead, Faults faults) {
    static Fixture in_play[MOST_IN_PLAY];
    tuning_init(tuning, &(TuningPlan){{{parameter}, 1},
                                      "test",
                                      rules_default(RULES_CLASSIC),
                                      SEATS,
                                      field_bots,
                                      .games = 1500,
                                      .search_version = SEARCH_VERSION});
    bool is_present[1000] = {true, field_bots > 0};
    Rng rng = {1};
    for (int count = 0; !tuning->scheduler.is_decided;) {
        Order order;
        SchedulerAnswer answer =
            count < ahead ? tuning->scheduler.next(&tuning->scheduler, &order) : SCHEDULER_WAIT;
        if (answer == SCHEDULER_DONE)
            return;
        if (answer == SCHEDULER_WAIT) {
            REQUIRE(count > 0);
            Fixture *finished = &in_play[rng_below(&rng, (uint32_t)count)];
            tell(tuning, finished, faults);
            *finished = in_play[--count];
        } else if (order.kind == ORDER_PLAY) {
            for (int seat = 0; seat < SEATS; seat++)
                REQUIRE(is_present[order.fixture.bots[seat]]);
            in_play[count++] = order.fixture;
        } else {
            REQUIRE(order.bot < COUNT_OF(is_present) && is_present[order.bot] == (order.kind == ORDER_LEAVE));
            is_present[order.bot] = order.kind == ORDER_JOIN;
        }
    }
}

static const Parameter SHARE = {.low = 0, .high = 1, .start = 0.5};

static bool faults_now_and_then(const Tuning *tuning, int bot, const Fixture *fixture) {
    return tuning->bots[bot].values[0] > 0.8 && fixture->deal % 7 == 0;
}

START_TEST(the_order_of_outcomes_changes_nothing) {
    static Tuning one_by_one;
    static Tuning shuffled;
    run(&one_by_one, SHARE, 0, 1, faults_now_and_then);
    run(&shuffled, SHARE, 0, MOST_IN_PLAY, faults_now_and_then);
    ck_assert_int_eq(one_by_one.bot_count, shuffled.bot_count);
    for (int bot = 0; bot < shuffled.bot_count; bot++)
        REQUIRE(setting_equals(&one_by_one.bots[bot], &shuffled.bots[bot]));
    ck_assert(setting_equals(&one_by_one.best, &shuffled.best));
    ck_assert_double_eq_tol(shuffled.best.values[0], 0.75, 0.051);
    tuning_free(&one_by_one);
    tuning_free(&shuffled);
}

static bool always_faults(const Tuning *tuning, int bot, const Fixture *fixture) {
    (void)fixture;
    return !tuning_is_field_bot(tuning, bot);
}

static bool field_faults(const Tuning *tuning, int bot, const Fixture *fixture) {
    return !always_faults(tuning, bot, fixture);
}

static bool start_faults(const Tuning *tuning, int bot, const Fixture *fixture) {
    return always_faults(tuning, bot, fixture) && bot == START_BOT;
}

static bool others_fault(const Tuning *tuning, int bot, const Fixture *fixture) {
    return always_faults(tuning, bot, fixture) && bot != START_BOT;
}

START_TEST(a_search_that_cannot_play_gives_up_soon) {
    static Tuning tuning;
    const Faults hopeless[] = {always_faults, others_fault, field_faults};
    run(&tuning, SHARE, hopeless[_i] == field_faults, 10, hopeless[_i]);
    ck_assert_int_eq(tuning.stage, hopeless[_i] == field_faults ? TUNING_FIELD_FAULT : TUNING_ALL_FAULT);
    ck_assert_int_lt(tuning.games_played, 200);
    tuning_free(&tuning);
}

START_TEST(a_start_that_faults_leaves_an_answer_but_no_gain) {
    static Tuning tuning;
    Estimate gain;
    run(&tuning, SHARE, 0, 10, start_faults);
    ck_assert(tuning.stage == TUNING_DONE && !tuning_gain(&tuning, &gain));
    ck_assert_double_gt(tuning.best.values[0], 0.9);
    tuning_free(&tuning);
}

static bool first_choice_faults(const Tuning *tuning, int bot, const Fixture *fixture) {
    return others_fault(tuning, bot, fixture) && tuning->stage == TUNING_CHECKING &&
           tuning->failed_checks == 0;
}

START_TEST(a_best_that_faults_in_its_check_is_replaced) {
    static Tuning tuning;
    Estimate gain;
    run(&tuning, (Parameter){.low = 0, .high = 5, .start = 0, .is_whole = true}, 0, 10, first_choice_faults);
    ck_assert(tuning.stage == TUNING_DONE && tuning_gain(&tuning, &gain) && gain.low > 0);
    ck_assert_double_eq(tuning.best.values[0], 4);
    tuning_free(&tuning);
}

/* In the check, the start wins every game. */
static bool turns_the_check_round(const Tuning *tuning, int bot, const Fixture *fixture) {
    (void)fixture;
    if (tuning->stage == TUNING_CHECKING && bot == START_BOT)
        tuning->bots[bot].point.at[0] = 2;
    return false;
}

START_TEST(a_choice_that_loses_its_check_gives_way_to_the_start) {
    static Tuning tuning;
    run(&tuning, SHARE, 0, 10, turns_the_check_round);
    ck_assert(tuning.stage == TUNING_DONE && tuning.best.values[0] > 0.9);
    ck_assert_double_eq(tuning_answer(&tuning)->values[0], SHARE.start);
    tuning_free(&tuning);
}

START_TEST(a_switch_is_tuned) {
    static Tuning tuning;
    run(&tuning, (Parameter){.low = 0, .high = 1, .start = 0, .is_whole = true}, 0, 10, NULL);
    ck_assert(tuning.stage == TUNING_DONE && tuning.best.values[0] == 1 && tuning.games_played == 1500);
    tuning_free(&tuning);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_short_search_wins_back_most_of_eighty_elo_and_avoids_crashes);
    tcase_add_test(tests, the_order_of_outcomes_changes_nothing);
    tcase_add_loop_test(tests, a_search_that_cannot_play_gives_up_soon, 0, 3);
    tcase_add_test(tests, a_start_that_faults_leaves_an_answer_but_no_gain);
    tcase_add_test(tests, a_best_that_faults_in_its_check_is_replaced);
    tcase_add_test(tests, a_choice_that_loses_its_check_gives_way_to_the_start);
    tcase_add_test(tests, a_switch_is_tuned);
}
