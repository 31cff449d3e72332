#include "referee/check/checks.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/base/terminal.h"
#include "referee/base/unicode.h"
#include "referee/check/exam.h"
#include "referee/narrate/position.h"
#include "referee/process/guard.h"

enum { LONGEST_PART = 400 };

static void put_question(Exam *exam, const Question *question, int number) {
    const Game *game = &question->position;
    Asking asking = {.game = game, .envelope = question->envelope};
    bool answered = exam_greet(exam, &game->rules, game->seats);
    if (answered) {
        exam_ask(exam, &asking, 0);
        answered = exam_hear(exam, &asking, 1);
    }
    Text name = {0};
    text_printf(&name, "question %d (game %lld, round %d, seat %d)", number,
                (long long)question->envelope.game, game->round, game->actor);
    if (answered) {
        text_add(&name, ": ");
        describe_move(&name, game, asking.move);
    }
    cJSON *check = exam_record(exam, name.at, answered, NULL);
    cJSON_AddItemToObject(check, "move", json_from_move(game, answered ? asking.move : MOVE_NONE));
    text_free(&name);
}

int check_questions(const Field *field, const Settings *settings, const Questions *questions,
                    cJSON **verdict) {
    Exam exam;
    exam_open(&exam, field, settings, !verdict, verdict);
    for (int index = 0; index < questions->count; index++) {
        put_question(&exam, &questions->at[index], index + 1);
        bool cannot_start = !exam.bot.is_ready && exam.bot.questions_sent == 0;
        if (cannot_start)
            break;
    }
    if (exam.bot.capabilities.events)
        exam_note(&exam, "it asks for events, but got only the questions");
    return exam_close(&exam);
}

typedef struct {
    Bot examined; /* A shallow copy. */
    const Settings *settings;
    const Questions *questions;
} Candidate;

static int examine(void *context) {
    Candidate *candidate = context;
    Field alone = {&candidate->examined, 1};
    cJSON *verdict = NULL;
    int exit_code = candidate->questions
                        ? check_questions(&alone, candidate->settings, candidate->questions, &verdict)
                        : check_protocol(&alone, candidate->settings, &verdict);
    Text line = {0};
    json_finish_line(&line, verdict);
    file_write_all(GUARD_REPORTS, line.at, line.length);
    text_free(&line);
    return exit_code;
}

static cJSON *report_broken(const Bot *examined) {
    cJSON *report = cJSON_CreateObject();
    json_add_text(report, "bot", examined->name);
    cJSON_AddArrayToObject(report, "checks");
    cJSON_AddArrayToObject(report, "notes");
    cJSON_AddItemToObject(report, "warnings", json_from_words(&examined->warnings));
    json_add_text(report, "cause", examined->broken);
    cJSON_AddFalseToObject(report, "passed");
    return report;
}

static int check_apart(Candidate candidate, cJSON **report) {
    if (candidate.examined.broken) {
        *report = report_broken(&candidate.examined);
        return EXIT_USAGE;
    }
    Text line = {0};
    int exit_code = guard_run(examine, &candidate, &line);
    *report = exit_code <= EXIT_USAGE ? json_parse(text_string(&line), line.length, NULL) : NULL;
    text_free(&line);
    return *report || exit_code > EXIT_USAGE ? exit_code : EXIT_HOST;
}

int check_quietly(const Bot *examined, const Settings *settings, cJSON **report) {
    return check_apart((Candidate){*examined, settings, NULL}, report);
}

/* A traceback or a compiler's output has one line that matters most. */
static void add_gist(Text *out, const char *cause) {
    char *lines = copy_string(cause);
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
    free(lines);
}

static void print_line(const char *name, int width, const cJSON *report) {
    const Palette *palette = terminal_palette(stdout);
    const char *cause = json_text(report, "cause");
    Text finding = {0};
    int checks = cJSON_GetArraySize(json_field(report, "checks"));
    if (cause)
        add_gist(&finding, cause);
    else
        text_printf(&finding, "passed all %d check%s", checks, plural(checks));
    if (cJSON_IsFalse(json_field(report, "repeatable")))
        text_add(&finding, ", but does not always answer a question the same way");
    printf("%s%s%s  %s%*s  %s\n", cause ? palette->red : palette->green, cause ? "FAIL" : "ok  ",
           palette->reset, name, width - unicode_width(name), "", finding.at);
    fflush(stdout);
    text_free(&finding);
}

int check_many(const Field *field, const Settings *settings, const Questions *questions) {
    int width = 0;
    for (int bot = 0; bot < field->count; bot++)
        width = unicode_width(field->at[bot].name) > width ? unicode_width(field->at[bot].name) : width;
    cJSON *all = cJSON_CreateObject();
    cJSON *reports = cJSON_AddArrayToObject(all, "bots");
    int failed = 0;
    for (int bot = 0; bot < field->count; bot++) {
        cJSON *report = NULL;
        int exit_code = check_apart((Candidate){field->at[bot], settings, questions}, &report);
        if (!report) {
            cJSON_Delete(all);
            return exit_code;
        }
        failed += exit_code != EXIT_DONE;
        cJSON_AddItemToArray(reports, report);
        if (!settings->json)
            print_line(field->at[bot].name, width, report);
    }
    cJSON_AddBoolToObject(all, "passed", failed == 0);
    if (settings->json) {
        json_print_line(all);
    } else {
        cJSON_Delete(all);
        printf("\n%d of %d bots passed.%s\n", field->count - failed, field->count,
               failed ? " Check one alone to see all that it did." : "");
    }
    return failed ? EXIT_NO : EXIT_DONE;
}
