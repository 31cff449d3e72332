/* One series is played at a time, and the next is chosen only once all of its games are in.
 *
 * A generation is two series. The trial is one pair of games for each match, so that a setting which cannot
 * play costs little. Then those that did not fault play their matches. When the search has had its games,
 * even in the middle of a series, it pauses for a check of its best setting against the start.
 *
 * Nothing but that pause depends on how many games there are, so a run that is resumed with more plays the
 * very games of one that was given them from the first. */
#include "referee/tune/tuning.h"

#include "referee/base/memory.h"
#include "referee/base/numbers.h"
#include "referee/results/run_kind.h"
#include "referee/tournament/schedule/dealing.h"

#include <math.h>

enum { FEWEST_CHECK_GAMES = 200, SEARCH_GAMES_A_CHECK_GAME = 4 };

/* Against a field a setting has one seat, so scouting needs this many times the games. */
enum { FIELD_SLOWNESS = 3 };

/* A generation is barren if fewer than two of it can play. After this many in a row the search gives up. */
enum { MOST_BARREN_GENERATIONS = 8 };

/* After this many best settings have faulted in their check, only one that has played may be chosen. */
enum { MOST_NEW_CHOICES = 3 };

/* Far above any deal of the search, which is at most half of MAX_GAMES. */
static const int64_t FIRST_CHECK_PAIR = (int64_t)1 << 30;

static void start_series(const Tuning *tuning, Series *series, Generation players, int64_t games,
                         int64_t first_pair) {
    const TuningPlan *plan = &tuning->plan;
    /* With no bounds, the test never stops a match. */
    Comparison blank = {.test = {.seats = plan->seats, .has_field = plan->field_bots > 0},
                        .rules = plan->rules};
    players.games = games;
    series_start(series, &players, first_pair, &blank);
}

static void start_generation(Tuning *tuning) {
    Generation generation = search_propose(&tuning->search);
    tuning->is_trial = true;
    start_series(tuning, &tuning->series, generation, 1, tuning->games_played / 2);
}

static void finish_trial(Tuning *tuning) {
    const Generation *tried = &tuning->series.players;
    Generation sound = {.varying = tried->varying};
    FOR_EACH (const Setting, setting, tried->at, tried->count)
        if (setting->soundness == SETTING_SOUND)
            sound.at[sound.count++] = *setting;
    bool varies_one = tried->varying == VARYING_ONE;
    bool is_barren =
        sound.count < 2 || (varies_one && tried->at[tried->count - 1].soundness != SETTING_SOUND);
    if (!varies_one)
        tuning->barren_generations = is_barren ? tuning->barren_generations + 1 : 0;
    int64_t games = tuning->search.proposed.games;
    if (is_barren)
        sound = (Generation){0};
    else if (varies_one)
        games =
            games / (tried->count - 1) * (sound.count - 1) * (tuning->plan.field_bots ? FIELD_SLOWNESS : 1);
    else
        games = games * sound.count / tried->count;
    tuning->is_trial = false;
    start_series(tuning, &tuning->series, sound, games, tuning->games_played / 2);
}

static void finish_series(Tuning *tuning) {
    series_report_players(&tuning->series, &tuning->search);
    if (tuning->is_trial) {
        finish_trial(tuning);
        return;
    }
    series_report_matches(&tuning->series, &tuning->search);
    search_learn(&tuning->search);
    start_generation(tuning);
}

/* Without a sound start to measure it against, the best plays itself, to show that it can play. */
static void check_best(Tuning *tuning) {
    Search *conclusion = &tuning->conclusion;
    search_learn(conclusion);
    tuning->best = search_choose(conclusion, tuning->failed_checks >= MOST_NEW_CHOICES);
    const Setting *start = &conclusion->settings[0];
    bool has_start = start->soundness != SETTING_FAULTY;
    int64_t games =
        most_of(FEWEST_CHECK_GAMES, has_start ? tuning->games_played / SEARCH_GAMES_A_CHECK_GAME : 0);
    Generation players = {{tuning->best, *start}, .count = has_start ? 2 : 1};
    start_series(tuning, &tuning->check, players, setting_equals(&tuning->best, start) ? 0 : games,
                 FIRST_CHECK_PAIR);
    bool is_stuck = tuning->barren_generations >= MOST_BARREN_GENERATIONS && conclusion->evidence_count == 0;
    bool has_failed = is_stuck || search_has_faulted(conclusion, &tuning->best) ||
                      tuning->failed_checks > 2 * MOST_NEW_CHOICES;
    tuning->stage = has_failed ? TUNING_ALL_FAULT : TUNING_CHECKING;
}

static void begin_check(Tuning *tuning) {
    search_free(&tuning->conclusion);
    search_copy(&tuning->conclusion, &tuning->search);
    series_report_players(&tuning->series, &tuning->conclusion);
    if (!tuning->is_trial)
        series_report_matches(&tuning->series, &tuning->conclusion);
    tuning->checks_begun++;
    tuning->failed_checks = 0;
    check_best(tuning);
}

static void finish_check(Tuning *tuning) {
    series_report_players(&tuning->check, &tuning->conclusion);
    if (search_has_faulted(&tuning->conclusion, &tuning->best)) {
        tuning->failed_checks++;
        check_best(tuning);
    } else {
        bool can_go_on = tuning->barren_generations < MOST_BARREN_GENERATIONS;
        tuning->stage =
            can_go_on && tuning->games_played < tuning->plan.games ? TUNING_SEARCHING : TUNING_DONE;
    }
}

/* After how many of its games the search next stops for a check. */
static int64_t pause_of(const Tuning *tuning) {
    const TuningPlan *plan = &tuning->plan;
    return tuning->checks_begun < plan->checks ? plan->checked_after[tuning->checks_begun] : plan->games;
}

static bool is_over(const Series *series) {
    return series->told == series_games(series);
}

/* Does all that needs no further game. */
static void advance(Tuning *tuning) {
    for (;;) {
        bool is_searching = tuning->stage == TUNING_SEARCHING;
        bool gives_up = tuning->barren_generations >= MOST_BARREN_GENERATIONS;
        if (tuning->stage == TUNING_CHECKING && is_over(&tuning->check))
            finish_check(tuning);
        else if (is_searching && !gives_up && is_over(&tuning->series))
            finish_series(tuning);
        else if (is_searching && (gives_up || tuning->games_played >= pause_of(tuning)))
            begin_check(tuning);
        else
            return;
    }
}

static Series *series_in_play(Tuning *tuning) {
    return tuning->stage == TUNING_CHECKING ? &tuning->check : &tuning->series;
}

static bool order_leave(Tuning *tuning, const Generation *players, Order *order) {
    for (int index = 0; index < tuning->present_count; index++) {
        int bot = tuning->present[index];
        if (setting_find(players->at, players->count, &tuning->bots[bot]) >= 0)
            continue;
        tuning->present[index] = tuning->present[--tuning->present_count];
        *order = (Order){.kind = ORDER_LEAVE, .bot = bot};
        return true;
    }
    return false;
}

/* The setting's bot, or -1 if that is not present. */
static int present_bot(const Tuning *tuning, const Setting *setting) {
    for (int index = 0; index < tuning->present_count; index++)
        if (setting_equals(&tuning->bots[tuning->present[index]], setting))
            return tuning->present[index];
    return -1;
}

static void order_join(Tuning *tuning, const Setting *setting, Order *order) {
    int bot = setting_find(tuning->bots, tuning->bot_count, setting);
    if (bot < 0) {
        bot = tuning->bot_count;
        APPEND(tuning->bots, tuning->bot_count, *setting);
    }
    tuning->present[tuning->present_count++] = bot;
    *order = (Order){.kind = ORDER_JOIN, .bot = bot};
}

/* The series' next game, unless one of its settings must join first. */
static void order_game(Tuning *tuning, Series *series, Order *order) {
    int bots[FIRST_FIELD_BOT];
    for (int role = 0; role < FIRST_FIELD_BOT; role++) {
        const Setting *setting = &series->players.at[series_player(series, series->ordered, role)];
        bots[role] = present_bot(tuning, setting);
        if (bots[role] < 0) {
            order_join(tuning, setting, order);
            return;
        }
    }
    Fixture *fixture = &order->fixture;
    order->kind = ORDER_PLAY;
    series_fixture(series, &tuning->pairs, series->ordered++, fixture);
    for (int seat = 0; seat < tuning->plan.seats; seat++) {
        int bot = fixture->bots[seat];
        fixture->bots[seat] =
            bot < FIRST_FIELD_BOT ? bots[bot] : bot - FIRST_FIELD_BOT + FIRST_TUNING_FIELD_BOT;
    }
    fixture->number = tuning->next_game++;
    fixture->block = fixture->number / 2;
    tuning->games_ordered += tuning->stage == TUNING_SEARCHING;
}

static SchedulerAnswer next_order(Scheduler *scheduler, Order *order) {
    Tuning *tuning = (Tuning *)scheduler;
    if (tuning->stage >= TUNING_DONE)
        return SCHEDULER_DONE;
    Series *series = series_in_play(tuning);
    if (series->ordered == series_games(series) ||
        (tuning->stage == TUNING_SEARCHING && tuning->games_ordered >= pause_of(tuning)))
        return SCHEDULER_WAIT;
    if (!order_leave(tuning, &series->players, order))
        order_game(tuning, series, order);
    return SCHEDULER_ORDER;
}

static void tell(Scheduler *scheduler, const Outcome *outcome) {
    Tuning *tuning = (Tuning *)scheduler;
    Series *series = series_in_play(tuning);
    /* The games in play are the last that this series ordered. */
    series_tell(series, &tuning->pairs, series->ordered - (tuning->next_game - outcome->game), outcome);
    tuning->games_played += tuning->stage == TUNING_SEARCHING;
    tuning->has_faults |= outcome->fault_count > 0;
    if (series->retired_bot) {
        tuning->retired_bot = series->retired_bot - FIRST_FIELD_BOT + FIRST_TUNING_FIELD_BOT;
        tuning->stage = TUNING_FIELD_FAULT;
        scheduler->is_decided = true;
    }
    advance(tuning);
}

void tuning_init(Tuning *tuning, const TuningPlan *plan) {
    *tuning = (Tuning){.scheduler = {.next = next_order, .tell = tell}, .plan = *plan};
    mirror_pairs_init(&tuning->pairs, plan->seed, plan->seats, FIRST_FIELD_BOT + plan->field_bots);
    Keys keys;
    keys_from_seed(&keys, plan->seed);
    /* The seating takes part 0 of this stream. */
    search_init(&tuning->search, &tuning->plan.parameters, plan->search_version,
                keys_generator(&keys, STREAM_SEATING, 0, 1));
    APPEND(tuning->bots, tuning->bot_count, tuning->search.settings[0]);
    for (int bot = 0; bot < plan->field_bots; bot++)
        APPEND(tuning->bots, tuning->bot_count, ((Setting){.values = {NAN}}));
    tuning->present[tuning->present_count++] = START_BOT;
    start_generation(tuning);
}

void tuning_free(Tuning *tuning) {
    search_free(&tuning->search);
    search_free(&tuning->conclusion);
    series_free(&tuning->series);
    series_free(&tuning->check);
    mirror_pairs_free(&tuning->pairs);
    free(tuning->bots);
}

void tuning_cut_short(Tuning *tuning) {
    int64_t whole_pairs = tuning->games_ordered + tuning->games_ordered % 2;
    tuning->plan.games = least_of(tuning->plan.games, most_of(2, whole_pairs));
    tuning->plan.checks = (int)least_of(tuning->plan.checks, tuning->checks_begun);
    advance(tuning);
}

bool tuning_gain(const Tuning *tuning, Estimate *gain) {
    const Series *check = &tuning->check;
    const Sequential *test = &check->matches[0].test;
    *gain = series_games(check) > 0 ? sequential_estimate(test) : (Estimate){0, 0, 0};
    return series_games(check) == 0 ||
           (check->players.count == 2 && check->players.at[1].soundness == SETTING_SOUND && test->blocks > 0);
}

const Setting *tuning_answer(const Tuning *tuning) {
    Estimate gain;
    return tuning_gain(tuning, &gain) && gain.elo < 0 ? &tuning->conclusion.settings[0] : &tuning->best;
}
