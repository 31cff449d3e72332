#include "referee/check/checks.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/base/terminal.h"
#include "referee/base/unicode.h"
#include "referee/check/protocol.h"
#include "referee/narrate/position.h"
#include "referee/process/guard.h"

#include <math.h>

enum { LONGEST_PART = 400 };

bool quiz_check(const Quiz *quiz, Problem *problem) {
    if (isnan(quiz->max_cost))
        return true;
    bool has_costs = false;
    for (int index = 0; index < quiz->questions.count; index++) {
        const TestPosition *position = &quiz->questions.at[index];
        if (position->labels && !position->has_costs)
            return BAD_INPUT(problem,
                             "--max-cost: the question on line %d has \"best\" but no \"costs\"; add them, "
                             "or leave the option out",
                             position->line);
        has_costs |= position->has_costs;
    }
    return has_costs || BAD_INPUT(problem, "--max-cost needs --ask with questions that have \"costs\"; "
                                           "`flip7 review --positions` writes some");
}

typedef struct {
    int positions, wrong, costed;
    double cost;
} Score;

/* No answer is as bad as the worst. */
static Label label_of(const TestPosition *position, Move move) {
    const Game *game = &position->question.position;
    if (move != MOVE_NONE)
        return position->labels[game_legal_index(game, move)];
    Move legal[MAX_LEGAL];
    Label worst = {0};
    for (int index = game_legal(game, legal) - 1; index >= 0; index--)
        worst.cost = fmax(worst.cost, position->labels[index].cost);
    return worst;
}

static void describe_best(Text *out, const TestPosition *position, Label given) {
    const Game *game = &position->question.position;
    Move legal[MAX_LEGAL];
    int count = game_legal(game, legal);
    for (int index = 0, listed = 0; index < count; index++)
        if (position->labels[index].is_best) {
            text_add(out, listed++ ? ", or " : "the best is ");
            describe_move(out, game, legal[index]);
        }
    if (position->has_costs)
        text_printf(out, "; this gives up %.3f of a win", given.cost);
}

static void put_question(Exam *exam, const Quiz *quiz, int index, Score *score) {
    const TestPosition *position = &quiz->questions.at[index];
    const Game *game = &position->question.position;
    Asking asking = {.game = game, .envelope = position->question.envelope};
    bool answered = exam_greet(exam, &game->rules, game->seats);
    if (answered) {
        exam_ask(exam, &asking, 0);
        answered = exam_hear(exam, &asking, 1);
    }
    Move move = answered ? asking.move : MOVE_NONE;
    Label label = position->labels ? label_of(position, move) : (Label){.is_best = true};
    SCOPED_TEXT name = {0};
    text_printf(&name, "question %d (game %lld, round %d, seat %d)", index + 1,
                (long long)position->question.envelope.game, game->round, game->actor);
    if (answered) {
        text_add(&name, ": ");
        describe_move(&name, game, move);
    }
    bool is_forgiven = !isnan(quiz->max_cost);
    if (answered && !label.is_best) {
        text_clear(&exam->problem);
        text_add(is_forgiven ? &name : &exam->problem, is_forgiven ? ", but " : "");
        describe_best(is_forgiven ? &name : &exam->problem, position, label);
    }
    cJSON *check = exam_record(exam, name.at, answered && (label.is_best || is_forgiven), NULL);
    cJSON_AddItemToObject(check, "move", json_from_move(game, move));
    if (!position->labels)
        return;
    cJSON_AddBoolToObject(check, "is_best", label.is_best);
    json_add_rounded(check, "cost", position->has_costs ? label.cost : NAN, 6);
    score->positions++;
    score->wrong += !label.is_best;
    score->costed += position->has_costs;
    score->cost += label.cost;
}

static void describe_score(Text *out, const cJSON *score) {
    const cJSON *mean = json_field(score, "mean_cost");
    text_printf(out, "%d of %d scored answers are not among the best", json_field(score, "wrong")->valueint,
                json_field(score, "positions")->valueint);
    if (cJSON_IsNumber(mean))
        text_printf(out, ", and the mean cost is %.4f of a win", mean->valuedouble);
}

static void record_score(Exam *exam, const Score *score, double max_cost) {
    double mean = score->costed ? round(1e9 * score->cost / score->costed) / 1e9 : NAN;
    cJSON *json = cJSON_AddObjectToObject(exam->report, "score");
    cJSON_AddNumberToObject(json, "positions", score->positions);
    cJSON_AddNumberToObject(json, "wrong", score->wrong);
    cJSON_AddItemToObject(json, "mean_cost", isnan(mean) ? cJSON_CreateNull() : cJSON_CreateNumber(mean));
    text_clear(&exam->sent);
    text_clear(&exam->problem);
    describe_score(&exam->problem, json);
    exam_note(exam, "%s", exam->problem.at);
    if (isnan(max_cost))
        return;
    SCOPED char *name = format_string("a mean cost of at most %g", max_cost);
    exam_record(exam, name, mean <= max_cost, NULL);
}

static void ask_questions(Exam *exam, const Quiz *quiz) {
    Score score = {0};
    bool can_start = true;
    for (int index = 0; index < quiz->questions.count && can_start; index++) {
        put_question(exam, quiz, index, &score);
        can_start = exam->bot.is_ready || exam->bot.questions_sent > 0;
    }
    if (score.positions > 0 && can_start)
        record_score(exam, &score, quiz->max_cost);
    if (exam->bot.capabilities.events)
        exam_note(exam, "it asks for events, but got only the questions");
}

typedef struct {
    Bot examined; /* A shallow copy. */
    const Settings *settings;
    const Quiz *quiz;
    bool is_shown; /* Else its report goes to the referee. */
} Candidate;

static int examine(void *context) {
    Candidate *candidate = context;
    const Quiz *quiz = candidate->quiz;
    bool is_quiet = !candidate->is_shown || candidate->settings->json;
    Field alone = {&candidate->examined, 1};
    Exam exam;
    exam_open(&exam, &alone, candidate->settings, quiz && candidate->is_shown, is_quiet);
    if (quiz)
        ask_questions(&exam, quiz);
    bool can_start = quiz || check_protocol(&exam);
    SCOPED_TEXT line = {0};
    json_finish_line(&line, exam_close(&exam));
    if (!candidate->is_shown)
        file_write_all(GUARD_REPORTS, line.at, line.length);
    else if (is_quiet)
        fputs(line.at, stdout);
    return !can_start ? EXIT_USAGE : exam.failed ? EXIT_NO : EXIT_DONE;
}

static int check_apart(Candidate candidate, cJSON **report) {
    if (candidate.examined.broken) {
        *report = exam_new_report(&candidate.examined);
        json_add_text(*report, "cause", candidate.examined.broken);
        cJSON_AddFalseToObject(*report, "passed");
        return EXIT_USAGE;
    }
    SCOPED_TEXT line = {0};
    int exit_code = guard_run(examine, &candidate, &line);
    *report = exit_code <= EXIT_USAGE ? json_parse(text_string(&line), line.length, NULL) : NULL;
    return *report || exit_code > EXIT_USAGE ? exit_code : EXIT_HOST;
}

int check_quietly(const Bot *examined, const Settings *settings, cJSON **report) {
    return check_apart((Candidate){*examined, settings, NULL, false}, report);
}

/* A traceback or a compiler's output has one line that matters most. */
static void add_gist(Text *out, const char *cause) {
    SCOPED char *lines = copy_string(cause);
    char *rest = lines;
    const char *first = strsep(&rest, "\n");
    const char *last = NULL;
    const char *error = NULL;
    for (const char *line; (line = strsep(&rest, "\n"));) {
        last = line + strspn(line, " ");
        error = !error && (strcasestr(last, "error:") || strstr(last, "error[")) ? last : error;
    }
    quote_excerpt(out, first, strlen(first), LONGEST_PART);
    last = error ? error : last;
    if (last) {
        text_add(out, has_extension(first, ":") ? " " : ". ");
        quote_excerpt(out, last, strlen(last), LONGEST_PART);
    }
}

static void print_line(const char *name, int width, const cJSON *report) {
    const Palette *palette = terminal_palette(stdout);
    const char *cause = json_text(report, "cause");
    SCOPED_TEXT finding = {0};
    int checks = cJSON_GetArraySize(json_field(report, "checks"));
    if (json_field(report, "score"))
        describe_score(&finding, json_field(report, "score"));
    else if (cause)
        add_gist(&finding, cause);
    else
        text_printf(&finding, "passed all %d check%s", checks, plural(checks));
    if (cJSON_IsFalse(json_field(report, "repeatable")))
        text_add(&finding, ", but does not always answer a question the same way");
    printf("%s%s%s  %s%*s  %s\n", cause ? palette->red : palette->green, cause ? "FAIL" : "ok  ",
           palette->reset, name, width - unicode_width(name), "", finding.at);
    fflush(stdout);
}

int check_bots(const Field *field, const Settings *settings, const Quiz *quiz) {
    if (field->count == 1)
        return guard_run(examine, &(Candidate){field->at[0], settings, quiz, true}, NULL);
    int width = 0;
    for (int bot = 0; bot < field->count; bot++)
        width = unicode_width(field->at[bot].name) > width ? unicode_width(field->at[bot].name) : width;
    SCOPED_JSON all = cJSON_CreateObject();
    cJSON *reports = cJSON_AddArrayToObject(all, "bots");
    int failed = 0;
    for (int bot = 0; bot < field->count; bot++) {
        cJSON *report = NULL;
        int exit_code = check_apart((Candidate){field->at[bot], settings, quiz, false}, &report);
        if (!report)
            return exit_code;
        failed += exit_code != EXIT_DONE;
        cJSON_AddItemToArray(reports, report);
        if (!settings->json)
            print_line(field->at[bot].name, width, report);
    }
    cJSON_AddBoolToObject(all, "passed", failed == 0);
    if (settings->json)
        json_print_line(cJSON_Duplicate(all, true));
    else
        printf("\n%d of %d bots passed.%s\n", field->count - failed, field->count,
               failed ? " Check one alone to see all that it did." : "");
    return failed ? EXIT_NO : EXIT_DONE;
}
