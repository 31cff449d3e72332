#include "engine/game/question.h"
#include "referee/base/files.h"
#include "referee/base/quote.h"
#include "referee/cli/command.h"
#include "referee/narrate/position.h"
#include "referee/teach/advice_print.h"
#include "referee/teach/typed.h"

#include <unistd.h>

enum { LONGEST_QUESTION = 1 << 20 };
static const char OTHER_WAY[] =
    "describe the position, as in: flip7 advise --hand 7,11,+4 --totals 120,150,90";

#define AT(field) offsetof(TypedPosition, field)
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
    {0},
};

static bool parse_question(const Text *text, Game *game, Problem *problem) {
    const char *json = text_string(text);
    if (strspn(json, " \t\r\n") == text->length)
        return BAD_INPUT(problem, "standard input is empty; give a question there, or %s", OTHER_WAY);
    size_t bad_at = 0;
    cJSON *parsed = json_parse(json, text->length, &bad_at);
    cJSON *first = parsed ? NULL : json_parse(json, bad_at, NULL);
    bool has_several = cJSON_IsObject(first) && json[bad_at] == '{';
    cJSON_Delete(parsed);
    cJSON_Delete(first);
    if (has_several)
        return BAD_INPUT(problem, "standard input holds several questions; pick one, as `head -n 1` does");
    Question question;
    char cause[CAUSE_SIZE];
    if (!question_read(json, text->length, &question, cause))
        return BAD_INPUT(problem, "standard input: %s", cause);
    *game = question.position;
    return true;
}

static bool read_question(const Invocation *call, Game *game, Problem *problem) {
    for (const cJSON *given = call->settings->child; given; given = given->next)
        if (!same_string(given->string, "json"))
            return BAD_INPUT(problem, "a question holds its own rules; leave out %s, or %s",
                             option_flag(given->string).text, OTHER_WAY);
    if (isatty(STDIN_FILENO))
        notice("paste a question and press Ctrl-D; or %s", OTHER_WAY);
    Text text = {0};
    bool ok = file_read_text(&text, "-", LONGEST_QUESTION, problem) && parse_question(&text, game, problem);
    text_free(&text);
    return ok;
}

static void advise(const Game *game, bool json, bool mentions_box) {
    AdviceSheet sheet;
    advice_sheet_weigh(&sheet, game);
    if (json) {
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
    Text cards = {0};
    Text quoted = {0};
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
    text_free(&cards);
    text_free(&quoted);
    return false;
}

static int run(Invocation *call) {
    Settings settings = settings_default();
    TypedPosition typed = {.dealer = NO_SEAT};
    Game game;
    Problem problem;
    bool ok = invocation_read(call, &settings, &typed, &problem) &&
              (call->arguments.count == 0 || refuse_arguments(call, typed.hand, &problem));
    Rules rules = settings_rules(&settings);
    bool is_typed = call->options->child != NULL;
    ok = ok && (is_typed ? typed_position_read(&typed, &rules, &game, &problem)
                         : read_question(call, &game, &problem));
    if (ok)
        advise(&game, settings.json, is_typed && !json_field(call->settings, "rules"));
    options_release(OPTIONS, &typed);
    settings_free(&settings);
    return exit_code_for(ok, &problem);
}

const Command ADVISE_COMMAND = {
    .name = "advise",
    .arguments = "[< QUESTION]",
    .summary = "weigh each move of a position",
    .description = "Prints each move's chance to win, the odds of a bust and the expected points.\n"
                   "The position is a question on standard input, or what the options describe.\n"
                   "There you are seat 0, the next player is seat 1, and every card not mentioned\n"
                   "is in the pile. A rival's cards may end with stayed, frozen or busted. The\n"
                   "chances to win are a model's estimates. For the rules in your box, add\n"
                   "--rules revised, or --rules vengeance for the sequel.\n",
    .examples = "  flip7 advise --hand 7,11,+4 --totals 120,150,90\n"
                "  flip7 advise --hand 9,12 --totals 170,185 --rival 1=8,10,stayed --seen 12,9\n"
                "  flip7 advise --aim freeze --hand 5 --totals 60,95,80 --rival 2=9,11\n"
                "  flip7 replay week1.jsonl --game 7 --questions | tail -n 1 | flip7 advise\n",
    .groups = TAKES_RULES | TAKES_JSON,
    .options = OPTIONS,
    .run = run,
};
