#include "referee/grade/sitting.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/numbers.h"
#include "referee/base/quote.h"
#include "referee/process/guard.h"
#include "referee/results/game_line.h"
#include "referee/worker/driver.h"

#include <math.h>

enum { MOST_OPEN_GAMES = 256, REPORT_BYTES = 1 << 15 };

/* A house bot's fault would be a gift to the bot that is graded, so the game is played again. */
enum { MOST_REPLAYS = 2 };

/* A shutdown may kill a bot just before it reaches the referee, so a crash is held back for this long. */
#define HOLD_TIME SECOND

/* A bot that has spent its budget on its very first game may finish that, within this. */
#define OVERTIME (60 * SECOND)

/* Besides its budget, it has this share of that for the positions. */
enum { POSITIONS_TAKE_ONE_IN = 4 };

typedef struct {
    const Sitting *sitting;
    WorkerLoop loop;
    Keys keys;
    Driver driver;
    Words quoted_names;
    int64_t next_deal;
    uint8_t *replays; /* By deal. */
    int64_t *to_replay;
    int to_replay_count;
    bool has_first_game, ran_out;
    Text reports, trouble;
    int64_t held_until;
    double excused; /* Seconds. */
} Proctor;

static void hand_in(void *context) {
    Proctor *proctor = context;
    if (now() < proctor->held_until)
        return;
    file_write_all(GUARD_REPORTS, proctor->reports.at, proctor->reports.length);
    text_clear(&proctor->reports);
}

static int64_t number_in_results(const Sitting *sitting, int64_t deal) {
    return (int64_t)sitting->bot * GAMES_APART + deal;
}

/* The house bots sit in an order that the deal decides, and again in that order if there are too few. */
static void seat_bots(const Proctor *proctor, Fixture *fixture) {
    const Sitting *sitting = proctor->sitting;
    int seats = (int)sitting->settings->seats;
    int order[MAX_BOTS];
    for (int bot = 0; bot < sitting->opponents; bot++)
        order[bot] = bot;
    Rng rng = keys_generator(&proctor->keys, STREAM_SEATING, fixture->deal, 0);
    shuffle(&rng, order, sitting->opponents);
    for (int seat = 0, seated = 0; seat < seats; seat++)
        fixture->bots[seat] =
            seat == graded_seat(fixture->deal, seats) ? sitting->bot : order[seated++ % sitting->opponents];
}

static bool next_fixture(void *context, Fixture *fixture) {
    Proctor *proctor = context;
    const Sitting *sitting = proctor->sitting;
    while (game_set_has(sitting->played, number_in_results(sitting, proctor->next_deal)) &&
           proctor->next_deal < sitting->settings->games)
        proctor->next_deal++;
    if (proctor->to_replay_count == 0 && proctor->next_deal == sitting->settings->games)
        return false;
    int64_t deal =
        proctor->to_replay_count > 0 ? proctor->to_replay[--proctor->to_replay_count] : proctor->next_deal++;
    *fixture = (Fixture){.number = deal, .deal = deal, .measures_seat_luck = true};
    seat_bots(proctor, fixture);
    return true;
}

/* As on the clock for one answer, waiting for a processor is excused, up to a limit. The bot and the worker
 * take turns, so their waits add up. */
static double find_excuse(const LiveBot *bot, double budget) {
    enum { MOST_BUDGETS_EXCUSED = 9 };
    Threads threads = bot->process.is_running ? platform_threads(bot->process.child.pid) : (Threads){0};
    int64_t longest = 0;
    for (int index = 0; index < threads.count; index++)
        longest = most_of(longest, threads.at[index].waited);
    free(threads.at);
    return fmin(in_seconds(longest + platform_own_wait()), MOST_BUDGETS_EXCUSED * budget);
}

static void watch_budget(void *context, const Table *table) {
    (void)table;
    Proctor *proctor = context;
    const Sitting *sitting = proctor->sitting;
    const BotQueue *queue = proctor->driver.bots.at[sitting->bot];
    double allowed = sitting->budget + (proctor->has_first_game ? 0 : in_seconds(OVERTIME));
    double excess = sitting->spent + in_seconds(queue->time_taken) - allowed;
    if (sitting->budget == 0 || excess <= proctor->excused)
        return;
    proctor->excused = fmax(proctor->excused, find_excuse(&queue->bot, sitting->budget));
    if (excess > proctor->excused)
        proctor->driver.is_halted = proctor->ran_out = true;
}

/* False if the game is not to count. */
static bool check_house(Proctor *proctor, const Outcome *outcome) {
    bool has_faulted = false;
    FOR_EACH (const SeatFault, fault, outcome->faults, outcome->fault_count) {
        if (fault->seat == graded_seat(outcome->deal, outcome->seats))
            continue;
        has_faulted = true;
        if (fault->kind != FAULT_RETIRED) {
            text_clear(&proctor->trouble);
            text_printf(&proctor->trouble, "the house bot %s keeps failing: %s",
                        proctor->sitting->field->at[outcome->bots[fault->seat]].name, fault->detail);
        }
        proctor->driver.is_halted |= fault->kind == FAULT_RETIRED;
    }
    if (has_faulted && proctor->replays[outcome->deal]++ < MOST_REPLAYS) {
        APPEND(proctor->to_replay, proctor->to_replay_count, outcome->deal);
        return false;
    }
    return !has_faulted || !proctor->driver.is_halted;
}

static void report_game(void *context, const Table *table) {
    Proctor *proctor = context;
    Outcome outcome;
    table_outcome(table, &outcome);
    for (int index = 0; index < outcome.fault_count; index++)
        if (outcome.faults[index].kind == FAULT_CRASH)
            proctor->held_until = now() + HOLD_TIME;
    if (!check_house(proctor, &outcome))
        return;
    table_measure_luck(table, &outcome);
    outcome.block = outcome.game = number_in_results(proctor->sitting, outcome.deal);
    proctor->has_first_game |= outcome.deal == 0;
    text_add_char(&proctor->reports, SITTING_GAME);
    game_line_write(&proctor->reports, &outcome, &RUN_GRADING, &proctor->quoted_names);
    if (proctor->reports.length >= REPORT_BYTES)
        hand_in(proctor);
}

/* False if the house has failed. */
static bool play(Proctor *proctor) {
    const Sitting *sitting = proctor->sitting;
    for (int bot = 0; bot < sitting->field->count; bot++) {
        Text quoted = {0};
        quote_json(&quoted, sitting->field->at[bot].name);
        words_adopt(&proctor->quoted_names, text_take(&quoted));
    }
    keys_from_seed(&proctor->keys, sitting->settings->seed);
    proctor->replays = allocate((size_t)sitting->settings->games, 1);
    proctor->has_first_game = game_set_has(sitting->played, number_in_results(sitting, 0));
    driver_open(&proctor->driver, &(DriverPlan){.loop = &proctor->loop,
                                                .field = sitting->field,
                                                .settings = sitting->settings,
                                                .keys = &proctor->keys,
                                                .hooks = {.next_fixture = next_fixture,
                                                          .game_over = report_game,
                                                          .question_due = watch_budget,
                                                          .context = proctor},
                                                .most_open = MOST_OPEN_GAMES,
                                                .keeps_time = true});
    driver_play(&proctor->driver);
    bool ok = !proctor->driver.is_halted || proctor->ran_out;
    driver_close(&proctor->driver);
    words_free(&proctor->quoted_names);
    free(proctor->replays);
    free(proctor->to_replay);
    return ok;
}

/* In a process of its own, so that the games are the same whether or not it is asked. False if it cannot
 * start. */
static bool greet_and_ask(Proctor *proctor, cJSON *note) {
    const Sitting *sitting = proctor->sitting;
    LiveBot bot = {.loop = &proctor->loop,
                   .roster_bot = &sitting->field->at[sitting->bot],
                   .settings = sitting->settings,
                   .seats = (int)sitting->settings->seats};
    bool has_started = bot_await_ready(&bot);
    if (!has_started) {
        json_add_text(note, "cannot_start", text_string(&bot.detail));
        proctor->held_until = now() + HOLD_TIME;
    } else if (sitting->positions) {
        SCOPED_TEXT answers = {0};
        int64_t patience =
            sitting->budget > 0 ? (int64_t)(sitting->budget * SECOND) / POSITIONS_TAKE_ONE_IN : INT64_MAX;
        positions_ask(&answers, sitting->positions, &bot, patience);
        json_add_text(note, "positions", sitting->positions->digest);
        json_add_text(note, "answers", text_string(&answers));
    }
    worker_loop_close(&proctor->loop);
    live_bot_free(&bot);
    return has_started;
}

int sitting_run(void *sitting) {
    Proctor proctor = {.sitting = sitting};
    if (!proctor.sitting->settings->no_pin)
        platform_pin();
    worker_loop_open(&proctor.loop);
    proctor.loop.hand_in = hand_in;
    proctor.loop.context = &proctor;
    cJSON *note = cJSON_CreateObject();
    bool ok = !greet_and_ask(&proctor, note) || proctor.sitting->opponents == 0 || play(&proctor);
    if (proctor.ran_out)
        cJSON_AddNumberToObject(note, "ran_out", proctor.sitting->budget);
    if (!ok) {
        cJSON_Delete(note);
        note = cJSON_CreateString(text_string(&proctor.trouble));
    }
    worker_loop_pause(&proctor.loop, most_of(0, proctor.held_until - now()));
    text_add_char(&proctor.reports, ok ? SITTING_NOTE : SITTING_TROUBLE);
    json_finish_line(&proctor.reports, note);
    proctor.held_until = 0;
    hand_in(&proctor);
    text_free(&proctor.reports);
    text_free(&proctor.trouble);
    return EXIT_DONE;
}
