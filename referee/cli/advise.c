#include "referee/base/interrupt.h"
#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/check/question_file.h"
#include "referee/cli/command.h"
#include "referee/narrate/position.h"
#include "referee/teach/advice_print.h"
#include "referee/teach/rolling.h"
#include "referee/teach/typed.h"

#include <unistd.h>

enum { LONGEST_QUESTION = 1 << 20 };
static const char OTHER_WAY[] =
    "describe the position, as in: flip7 advise --hand 7,11,+4 --totals 120,150,90";

typedef struct {
    TypedPosition typed;
    int64_t rollouts;
} Request;

#define AT(field) offsetof(Request, typed.field)
static const Option OPTIONS[] = {
    {"hand", &OPTION_ITEMS, AT(hand), "CARDS", .help = "the cards in front of you, as in 7,11,+4,sc (none)"},
    {"totals", &OPTION_ITEMS, AT(totals), "N,...",
     .help = "banked totals, yours first, in turn order (0,0,0,0)"},
    {"rival", &OPTION_TEXTS, AT(rival), "SEAT=CARDS",
     .help = "a rival's cards, as in 1=10,12,stayed; repeatable"},
    {"seen", &OPTION_ITEMS, AT(seen), "CARDS", .help = "the discards since the last shuffle (none)"},
    {"aim", &OPTION_TEXT, AT(aim), "CARD", .help = "ask who should get this card"},
    {"pick", &OPTION_TEXT, AT(pick), "CARD", .help = "in the sequel, ask which card this action should take"},
    {"picked", &OPTION_TEXT, AT(picked), "SEAT:CARD",
     .help = "with --pick, the first of its two cards, as in 1:10"},
    {"dealer", &OPTION_NUMBER, AT(dealer), "SEAT", "who dealt this round (the last seat)", 0, MAX_SEATS - 1,
     0},
    ROLLOUTS_OPTION(offsetof(Request, rollouts), "play each move out N times, for chances with margins"),
    {0},
};

static bool read_questions(const Invocation *call, bool takes_many, Questions *questions, Problem *problem) {
    for (const Option *option = SETTINGS; option->key; option++)
        if (option->groups & TAKES_RULES && json_field(call->settings, option->key))
            return BAD_INPUT(problem, "a question holds its own rules; leave out %s, or %s",
                             option_flag(option->key).text, OTHER_WAY);
    if (isatty(STDIN_FILENO))
        notice("paste a question and press Ctrl-D; or %s", OTHER_WAY);
    return questions_read(questions, "-", takes_many ? QUESTIONS_MOST_BYTES : LONGEST_QUESTION, problem) &&
           (takes_many || questions->count == 1 ||
            BAD_INPUT(problem, "standard input holds several questions; pick one, as `head -n 1` does, or "
                               "add --json to answer each on a line"));
}

static bool read_typed(const TypedPosition *typed, const Settings *settings, Questions *questions,
                       Problem *problem) {
    Rules rules = settings_rules(settings);
    APPEND(questions->at, questions->count, (TestPosition){0});
    return typed_position_read(typed, &rules, &questions->at[0].question.position, problem);
}

static void advise(const Game *game, int number, const Settings *settings, int64_t trials,
                   bool mentions_box) {
    AdviceSheet sheet;
    advice_sheet_weigh(&sheet, game);
    if (trials > 0) {
        SCOPED char *what = format_string("position %d", number);
        SCOPED Rollouts *rollouts = rolling_run(game, trials, settings, what);
        advice_sheet_take_rollouts(&sheet, rollouts, settings->seed);
    }
    if (settings->json) {
        json_print_line(advice_sheet_to_json(&sheet));
        return;
    }
    print_position(stdout, game, NULL);
    if (mentions_box)
        print_box_rules_hint(stdout, &game->rules);
    putchar('\n');
    advice_sheet_print(stdout, &sheet, NULL);
}

/* Words after the command are nearly always a hand, or the rest of one. */
static bool refuse_arguments(const Invocation *call, const char *hand, Problem *problem) {
    SCOPED_TEXT cards = {0};
    SCOPED_TEXT quoted = {0};
    text_add(&cards, hand ? hand : "");
    for (int index = 0; index < call->arguments.count; index++)
        text_printf(&cards, "%s%s", cards.length ? "," : "", call->arguments.at[index]);
    quote_shell(&quoted, text_string(&cards));
    if (!hand && strchr(call->arguments.at[0], '.'))
        problem_format(problem, EXIT_USAGE, "advise reads a question from standard input: flip7 advise < %s",
                       quoted.at);
    else
        problem_format(problem, EXIT_USAGE,
                       "advise takes only options, and a list has commas and no spaces. For a hand: flip7 "
                       "advise --hand %s",
                       quoted.at);
    return false;
}

static int run(Invocation *call) {
    SCOPED_BY(settings_free) Settings settings = settings_default();
    Request request = {.typed.dealer = NO_SEAT};
    SCOPED_BY(questions_free) Questions questions = {0};
    Problem problem;
    bool is_typed = cJSON_GetArraySize(call->options) > (json_field(call->options, "rollouts") != NULL);
    bool ok = invocation_read(call, &settings, &request, &problem) &&
              (call->arguments.count == 0 || refuse_arguments(call, request.typed.hand, &problem)) &&
              rolling_settle(&settings, request.rollouts, &problem) &&
              (is_typed ? read_typed(&request.typed, &settings, &questions, &problem)
                        : read_questions(call, settings.json, &questions, &problem));
    for (int index = 0; ok && index < questions.count && !interrupt_signal() && fflush(stdout) == 0; index++)
        advise(&questions.at[index].question.position, index + 1, &settings, request.rollouts,
               is_typed && !json_field(call->settings, "rules"));
    options_release(OPTIONS, &request);
    return ok ? rolling_exit_code() : problem_report(&problem);
}

const Command ADVISE_COMMAND = {
    .name = "advise",
    .arguments = "[< QUESTION]",
    .summary = "weigh each move of a position",
    .description = "Prints each move's chance to win, the odds of a bust and the expected points.\n"
                   "The position is a question on standard input, or what the options describe.\n"
                   "There you are seat 0, the next player is seat 1, and every card not mentioned\n"
                   "is in the pile. A rival's cards may end with stayed, frozen or busted. The\n"
                   "last line says whether the chances are exact. For the rules in your box, add\n"
                   "--rules revised, or --rules vengeance for the sequel. With --json, standard\n"
                   "input may hold many questions, and each is answered on a line.\n",
    .examples = "  flip7 advise --hand 7,11,+4 --totals 120,150,90\n"
                "  flip7 advise --hand 9,12 --totals 170,185 --rival 1=8,10,stayed --seen 12,9\n"
                "  flip7 advise --aim freeze --hand 5 --totals 60,95,80 --rival 2=9,11\n"
                "  flip7 advise --hand 10,12 --totals 170,180 --rival 1=11,12,stayed --rollouts 1000\n"
                "  flip7 replay week1.jsonl --game 7 --questions | tail -n 1 | flip7 advise\n",
    .groups = TAKES_RULES | TAKES_SEED | TAKES_JOBS | TAKES_JSON,
    .options = OPTIONS,
    .run = run,
};
