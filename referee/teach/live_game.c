#include "referee/teach/live_game.h"

#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/process/guard.h"
#include "referee/report/narrate.h"
#include "referee/roster/prepare.h"
#include "referee/teach/keyboard.h"
#include "referee/teach/person.h"
#include "referee/teach/typed_cards.h"
#include "referee/worker/driver.h"

#include <errno.h>
#include <signal.h>

typedef struct {
    Field *field;
    const Settings *settings;
    Stack stack;
    bool has_person;

    FILE *screen; /* Where words go: standard error, if standard output is for JSON. */
    bool is_dealt, is_told;
    Narrator narrator;
    Feed feed;
    Person person;
    atomic_bool halt;
    Problem parting; /* Why it was halted. */
} Exhibition;

bool exhibition_check_stack(Stack stack, const Pile *deck, Problem *problem) {
    Pile left = *deck;
    for (int index = 0; index < stack.count && left.size > 0; index++)
        if (!typed_take(&left, deck, stack.cards[index], problem))
            return false;
    return true;
}

static bool next_fixture(void *context, Fixture *fixture) {
    Exhibition *exhibition = context;
    if (exhibition->is_dealt)
        return false;
    exhibition->is_dealt = true;
    *fixture = (Fixture){0};
    for (int seat = 0; seat < exhibition->field->count; seat++)
        fixture->bots[seat] = seat;
    return true;
}

/* The table deals another card in place of one that the pile lacks. The story stops short of that. */
static void cut_at_missing_card(Exhibition *exhibition, Outcome *outcome) {
    Stack stack = exhibition->stack;
    int drawn = 0;
    for (size_t at = 0; at < outcome->record_length && drawn < stack.count; at++) {
        if (outcome->record[at] < record_card(0) || outcome->record[at] == record_card(stack.cards[drawn++]))
            continue;
        problem_format(&exhibition->parting, EXIT_USAGE,
                       "--stack: its card number %d is %s, but the pile has none", drawn,
                       card_name(stack.cards[drawn - 1]));
        exhibition->halt = true;
        outcome->record_length = at;
    }
}

static void tell_in_words(Exhibition *exhibition, const Rules *rules, const Outcome *outcome) {
    if (!exhibition->is_told)
        narrator_start(&exhibition->narrator, exhibition->screen, rules, outcome, exhibition->field);
    narrator_catch_up(&exhibition->narrator, outcome);
}

static void tell_in_events(Exhibition *exhibition, const Rules *rules, const Outcome *outcome) {
    Text lines = {0};
    if (!exhibition->is_told)
        feed_start_for_viewer(&exhibition->feed, rules, outcome, exhibition->field, &lines);
    feed_catch_up(&exhibition->feed, outcome, &lines);
    fputs(text_string(&lines), stdout);
    text_free(&lines);
}

static void tell(void *context, const Table *table) {
    Exhibition *exhibition = context;
    Outcome outcome;
    table_outcome(table, &outcome);
    cut_at_missing_card(exhibition, &outcome);
    if (!exhibition->settings->json || exhibition->has_person)
        tell_in_words(exhibition, &table->game.rules, &outcome);
    if (exhibition->settings->json)
        tell_in_events(exhibition, &table->game.rules, &outcome);
    exhibition->is_told = true;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return;
    problem_format(&exhibition->parting, errno == EPIPE ? EXIT_SIGNAL_BASE + SIGPIPE : EXIT_HOST,
                   "cannot write the output: %s", strerror(errno));
    exhibition->halt = true;
}

static Move ask_person(void *context, const Table *table) {
    Exhibition *exhibition = context;
    Move move = person_ask(&exhibition->person, &table->game, &exhibition->parting);
    exhibition->halt = move == MOVE_NONE;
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
        if (driver->lanes[seat].start_failed)
            field->at[seat].broken = copy_string(text_string(&driver->lanes[seat].bot.detail));
    return field_check_unbroken(field, problem);
}

static void print_seed(FILE *out, const char *seed) {
    Text quoted = {0};
    quote_shell(&quoted, seed);
    fprintf(out, "To deal this game again: --seed %s\n", quoted.at);
    text_free(&quoted);
}

static int play_in_worker(void *context) {
    Exhibition *exhibition = context;
    Keys keys;
    keys_from_seed(&keys, exhibition->settings->seed);
    Host host;
    host_open(&host);
    exhibition->person =
        (Person){.host = &host, .out = exhibition->screen, .names = &exhibition->narrator.names};
    Driver driver;
    driver_open(&driver, &(DriverPlan){.host = &host,
                                       .field = exhibition->field,
                                       .settings = exhibition->settings,
                                       .keys = &keys,
                                       .hooks = {.next_fixture = next_fixture,
                                                 .game_over = tell,
                                                 .question_due = tell,
                                                 .ask_person = ask_person,
                                                 .context = exhibition},
                                       .most_open = 1,
                                       .stack = exhibition->stack,
                                       .echoes = true,
                                       .halt = &exhibition->halt});
    keyboard_take();
    exhibition->halt = !greet(&driver, exhibition->field, &exhibition->parting);
    if (!exhibition->halt) {
        print_seed(exhibition->screen, exhibition->settings->seed);
        driver_play(&driver);
    }
    fflush(stdout);
    driver_close(&driver);
    narrator_free(&exhibition->narrator);
    /* A reader that has gone, as `head` does, is no news. */
    if (exhibition->halt && exhibition->parting.status != EXIT_SIGNAL_BASE + SIGPIPE)
        problem_report(&exhibition->parting);
    return exhibition->parting.status;
}

int exhibition_play(Field *field, const Settings *settings, Stack stack) {
    Exhibition exhibition = {
        .field = field, .settings = settings, .stack = stack, .screen = settings->json ? stderr : stdout};
    for (int seat = 0; seat < field->count; seat++)
        exhibition.has_person |= field->at[seat].is_person;
    if (exhibition.has_person)
        keyboard_remember();
    int exit_code = guard_run(play_in_worker, &exhibition, NULL);
    keyboard_restore();
    /* Ctrl-C leaves the cursor after the prompt. */
    if (exit_code == EXIT_SIGNAL_BASE + SIGINT && keyboard_is_terminal())
        fputc('\n', stderr);
    return exit_code;
}
