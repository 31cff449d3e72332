#include "referee/base/memory.h"
#include "referee/cli/command.h"
#include "referee/results/writer.h"
#include "referee/roster/prepare.h"
#include "referee/teach/live_game.h"
#include "referee/teach/typed.h"

#include <limits.h>
#include <stdlib.h>

static const char PERSON[] = "human";

typedef struct {
    char *stack;
} Options;

static const Option OPTIONS[] = {
    {"stack", &OPTION_ITEMS, offsetof(Options, stack), "CARDS",
     .help = "the first cards drawn, as in 7,freeze,12"},
    {0},
};

/* The word means a person even where a file or a folder has that name. */
static bool add_player(Field *field, const char *text, Problem *problem) {
    if (!field_add_text(field, text, problem))
        return false;
    Bot *player = &field->at[field->count - 1];
    if (!same_string(text + (player->name ? strlen(player->name) + 1 : 0), PERSON))
        return true;
    Bot person = {
        .name = player->name, .is_person = true, .version = copy_string(PERSON), .dir = copy_string(".")};
    words_add(&person.command, PERSON);
    player->name = NULL;
    bot_free(player);
    *player = person;
    return true;
}

static bool seat_players(Field *field, Settings *settings, const Words *arguments, Problem *problem) {
    if (arguments->count > MAX_SEATS)
        return BAD_INPUT(problem, "a table has at most %d seats, not %d", MAX_SEATS, arguments->count);
    if (settings->out && arguments->count == 1)
        return BAD_INPUT(problem,
                         "a results file holds games of two or more seats; add a rival, or leave out --out");
    if (settings->out && !writer_check_new(settings->out, problem))
        return false;
    settings->seats = arguments->count;
    for (int seat = 0; seat < arguments->count; seat++)
        if (!add_player(field, arguments->at[seat], problem))
            return false;
    return field_name_all(field, problem) && settings_finish(settings, problem) &&
           field_prepare(field, settings, &(Words){0}, problem);
}

static bool read_stack(const char *list, const Settings *settings, Card **cards, int *count,
                       Problem *problem) {
    Rules rules = settings_rules(settings);
    return !list || typed_stack_read(list, &rules, cards, count, problem) || PROBLEM_IN(problem, "--stack: ");
}

static int run(Invocation *call) {
    SCOPED_BY(settings_free) Settings settings = settings_default();
    Options options = {0};
    SCOPED_BY(field_free) Field field = {0};
    SCOPED Card *cards = NULL;
    int count = 0;
    Problem problem;
    bool ready = invocation_expect(call, 1, INT_MAX, &problem) &&
                 invocation_read(call, &settings, &options, &problem) &&
                 read_stack(options.stack, &settings, &cards, &count, &problem) &&
                 seat_players(&field, &settings, &call->arguments, &problem);
    bool rules_are_chosen = json_field(call->settings, "rules") != NULL;
    int exit_code = ready ? live_game_play(&field, &settings, (Stack){cards, count}, rules_are_chosen)
                          : problem_report(&problem);
    options_release(OPTIONS, &options);
    return exit_code;
}

const Command PLAY_COMMAND = {
    .name = "play",
    .arguments = "BOT...",
    .summary = "watch one game, or take a seat in it",
    .description = "Plays one game and tells it as it happens, with the bots' debug output. The\n"
                   "seats are in the order given, 1 to 18 of them. `human` or NAME=human takes a\n"
                   "seat at the keyboard, with no clock: h hits, s stays, a number chooses a seat\n"
                   "or a card (then Enter, if there are numbers above 9), ? gives a hint and q quits.\n"
                   "--json prints the protocol's event lines instead. For the rules in your box, add\n"
                   "--rules revised, or --rules vengeance for the sequel. A results file, for\n"
                   "replay and review, is written only with --out.\n",
    .examples = "  flip7 play human counter champion\n"
                "  flip7 play mine.py racer --seed demo --stack 7,freeze,12\n",
    .groups = TAKES_RULES | TAKES_SEED | TAKES_OUT | TAKES_BOTS | TAKES_LOGS | TAKES_JSON,
    .options = OPTIONS,
    .run = run,
};
