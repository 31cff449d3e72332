#include "referee/teach/live_game.h"

#include "engine/model/judge.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/quote.h"
#include "referee/base/units.h"
#include "referee/narrate/narrate.h"
#include "referee/narrate/position.h"
#include "referee/process/guard.h"
#include "referee/results/game_line.h"
#include "referee/results/writer.h"
#include "referee/roster/prepare.h"
#include "referee/teach/keyboard.h"
#include "referee/teach/person.h"
#include "referee/teach/review.h"
#include "referee/worker/driver.h"

#include <errno.h>
#include <signal.h>
#include <sodium.h>
#include <unistd.h>

/* Of a person's moves, those that cost at least half a win in 100 are shown, up to this many. */
enum { MOVES_SHOWN = 3 };
static const double LEAST_COST = 0.005;

typedef struct {
    Field *field;
    const Settings *settings;
    Stack stack;
    bool has_person, mentions_box;

    FILE *screen; /* Where words go: standard error, if standard output is for JSON. */
    bool is_dealt, is_told;
    Narrator narrator;
    Feed feed;
    Person person;
    atomic_bool halt;
    Problem parting; /* Why it was halted. */
} LiveGame;

static bool next_fixture(void *context, Fixture *fixture) {
    LiveGame *live = context;
    if (live->is_dealt)
        return false;
    live->is_dealt = true;
    *fixture = (Fixture){0};
    for (int seat = 0; seat < live->field->count; seat++)
        fixture->bots[seat] = seat;
    return true;
}

/* The table deals another card in place of one that the pile lacks. The story stops short of that. */
static void cut_at_missing_card(LiveGame *live, const Rules *rules, Outcome *outcome) {
    Replay replay;
    replay_start(&replay, rules, outcome);
    int drawn = 0;
    for (Step step; drawn < live->stack.count && (step = replay_peek(&replay, outcome)).kind != STEP_END;
         replay_apply(&replay, step)) {
        if (step.kind != STEP_DRAW || step.value == live->stack.cards[drawn++])
            continue;
        problem_format(&live->parting, EXIT_USAGE, "--stack: its card number %d is %s, but the pile has none",
                       drawn, game_card(&replay.game, live->stack.cards[drawn - 1])->name);
        live->halt = true;
        outcome->record_length = replay.at;
        return;
    }
}

static void tell_in_words(LiveGame *live, const Rules *rules, const Outcome *outcome) {
    if (!live->is_told)
        narrator_start(&live->narrator, live->screen, rules, outcome, live->field);
    narrator_catch_up(&live->narrator, outcome);
}

static void tell_in_events(LiveGame *live, const Rules *rules, const Outcome *outcome) {
    SCOPED_TEXT lines = {0};
    if (!live->is_told)
        feed_start_for_viewer(&live->feed, rules, outcome, live->field, &lines);
    feed_catch_up(&live->feed, outcome, &lines);
    fputs(text_string(&lines), stdout);
}

static void tell(void *context, const Table *table) {
    LiveGame *live = context;
    Outcome outcome;
    table_outcome(table, &outcome);
    cut_at_missing_card(live, &table->play.game.rules, &outcome);
    if (!live->settings->json || live->has_person)
        tell_in_words(live, &table->play.game.rules, &outcome);
    if (live->settings->json)
        tell_in_events(live, &table->play.game.rules, &outcome);
    live->is_told = true;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return;
    problem_format(&live->parting, errno == EPIPE ? EXIT_SIGNAL_BASE + SIGPIPE : EXIT_HOST,
                   "cannot write the output: %s", strerror(errno));
    live->halt = true;
}

static void print_mistake(const LiveGame *live, const Mistake *mistake) {
    const Game *game = &mistake->replay.game;
    SCOPED_TEXT line = {0};
    text_printf(&line, "  Round %d, with [", game->round);
    describe_hand(&line, game, game->actor);
    text_printf(&line, "] and %d banked: ", game->players[game->actor].total);
    describe_named_move(&line, game, mistake->played, &live->narrator.names);
    text_printf(&line, " left %s to win, and ", show_share(mistake->played_win).text);
    describe_named_move(&line, game, mistake->better, &live->narrator.names);
    fprintf(live->screen, "%s would have left %s.\n", line.at, show_share(mistake->better_win).text);
}

static void print_costliest(const LiveGame *live, const Rules *rules, const Outcome *outcome, int seat) {
    SCOPED_BY(review_free)
    Review review = {
        .bot = outcome->bots[seat], .most_games = 1, .most_listed = MOVES_SHOWN, .budget = JUDGE_BUDGET};
    review_start(&review);
    review_add(&review, rules, outcome);
    int shown = 0;
    while (shown < review.listed_count && mistake_cost(&review.listed[shown]) >= LEAST_COST)
        shown++;
    fprintf(live->screen,
            shown ? "\nThe moves that cost %s most, by a model's estimates:\n"
                  : "\nThe champion finds no costly move by %s.\n",
            live->narrator.names.at[seat]);
    for (int index = 0; index < shown; index++)
        print_mistake(live, &review.listed[index]);
}

/* The referee's own process writes the results, since a worker can be killed at any moment. */
static void report_game(const LiveGame *live, const Outcome *outcome) {
    SCOPED_WORDS names = {0};
    SCOPED_TEXT line = {0};
    for (int bot = 0; bot < live->field->count; bot++) {
        quote_json(&line, live->field->at[bot].name);
        words_adopt(&names, text_take(&line));
    }
    game_line_write(&line, outcome, &RUN_PLAY, &names);
    file_write_all(GUARD_REPORTS, line.at, line.length);
}

static void finish(void *context, const Table *table) {
    LiveGame *live = context;
    tell(live, table);
    if (live->halt)
        return;
    Outcome outcome;
    table_outcome(table, &outcome);
    report_game(live, &outcome);
    for (int seat = 0; seat < outcome.seats && outcome.seats > 1; seat++)
        if (live->field->at[seat].is_person)
            print_costliest(live, &table->play.game.rules, &outcome, seat);
}

static Move ask_person(void *context, const Table *table) {
    LiveGame *live = context;
    Move move = person_ask(&live->person, &table->play.game, &live->parting);
    live->halt = move == MOVE_NONE;
    return move;
}

static bool greet(Driver *driver, Field *field, Problem *problem) {
    int bots[MAX_SEATS] = {0};
    int count = 0;
    for (int seat = 0; seat < field->count; seat++)
        if (!field->at[seat].is_person)
            bots[count++] = seat;
    driver_greet(driver, bots, count);
    for (int seat = 0; seat < field->count; seat++)
        if (driver->bots.at[seat]->start_failed)
            field->at[seat].broken = copy_string(text_string(&driver->bots.at[seat]->bot.detail));
    return field_check_unbroken(field, problem);
}

static int play_in_worker(void *context) {
    LiveGame *live = context;
    Keys keys;
    keys_from_seed(&keys, live->settings->seed);
    WorkerLoop loop;
    worker_loop_open(&loop);
    live->person = (Person){.loop = &loop, .out = live->screen, .names = &live->narrator.names};
    Driver driver;
    driver_open(&driver, &(DriverPlan){.loop = &loop,
                                       .field = live->field,
                                       .settings = live->settings,
                                       .keys = &keys,
                                       .hooks = {.next_fixture = next_fixture,
                                                 .game_over = finish,
                                                 .question_due = tell,
                                                 .ask_person = ask_person,
                                                 .context = live},
                                       .most_open = 1,
                                       .stack = live->stack,
                                       .echoes = true,
                                       .halt = &live->halt});
    keyboard_take();
    live->halt = !greet(&driver, live->field, &live->parting);
    if (!live->halt) {
        print_seed_hint(live->screen, "To deal this game again", live->settings->seed);
        Rules rules = settings_rules(live->settings);
        if (live->mentions_box)
            print_box_rules_hint(live->screen, &rules);
        driver_play(&driver);
    }
    fflush(stdout);
    driver_close(&driver);
    narrator_free(&live->narrator);
    /* A reader that has gone, as `head` does, is no news. */
    if (live->halt && live->parting.status != EXIT_SIGNAL_BASE + SIGPIPE)
        problem_report(&live->parting);
    return live->parting.status;
}

/* People play a deal differently each time, so a token gives each sitting a run of its own. */
static bool create_results(Writer *writer, const Field *field, const Settings *settings, Problem *problem) {
    cJSON *extra = cJSON_CreateObject();
    cJSON_AddNumberToObject(extra, "games", 1);
    cJSON_AddNumberToObject(extra, "sitting", randombytes_random());
    SCOPED_TEXT header = {0};
    header_write(&header, &RUN_PLAY, settings, extra, field, &(Field){0});
    return writer_create(writer, settings->out, &header, problem);
}

/* A game that was left unfinished leaves no file. */
static int finish_results(Writer *writer, const Text *line, int exit_code) {
    Problem problem;
    bool is_whole = line->length > 0 && line->at[line->length - 1] == '\n';
    text_add(&writer->pending, is_whole ? line->at : "");
    if (!writer_flush(writer, true, &problem))
        return problem_report(&problem);
    if (!is_whole && !writer->has_moved)
        unlink(writer->path);
    return exit_code;
}

int live_game_play(Field *field, const Settings *settings, Stack stack, bool rules_are_chosen) {
    LiveGame live = {
        .field = field, .settings = settings, .stack = stack, .screen = settings->json ? stderr : stdout};
    for (int seat = 0; seat < field->count; seat++)
        live.has_person |= field->at[seat].is_person;
    live.mentions_box = live.has_person && !rules_are_chosen;
    SCOPED_BY(writer_close) Writer writer = {0};
    SCOPED_TEXT line = {0};
    Problem problem;
    if (settings->out && !create_results(&writer, field, settings, &problem))
        return problem_report(&problem);
    if (live.has_person)
        keyboard_remember();
    int exit_code = guard_run(play_in_worker, &live, &line);
    keyboard_restore();
    /* Ctrl-C leaves the cursor after the prompt. */
    if (exit_code == EXIT_SIGNAL_BASE + SIGINT && keyboard_is_terminal())
        fputc('\n', stderr);
    return settings->out ? finish_results(&writer, &line, exit_code) : exit_code;
}
