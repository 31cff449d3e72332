#include "referee/check/exam.h"

#include "engine/game/messages.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/base/quote.h"
#include "referee/base/terminal.h"
#include "referee/base/units.h"

enum { FAILURES_WITH_INPUT = 3, LINES_SHOWN = 3 };
#define INDENT "      "

cJSON *exam_new_report(const Bot *bot) {
    cJSON *report = cJSON_CreateObject();
    json_add_text(report, "bot", bot->name);
    cJSON_AddArrayToObject(report, "checks");
    cJSON_AddArrayToObject(report, "notes");
    cJSON_AddItemToObject(report, "warnings", json_from_words(&bot->warnings));
    return report;
}

void exam_open(Exam *exam, const Field *field, const Settings *settings, bool echoes, bool is_quiet) {
    *exam = (Exam){
        .field = field, .settings = *settings, .is_quiet = is_quiet, .report = exam_new_report(field->at)};
    worker_loop_open(&exam->loop);
    exam->bot = (LiveBot){
        .loop = &exam->loop, .roster_bot = &field->at[0], .settings = &exam->settings, .echoes = echoes};
}

static bool fail(Exam *exam) {
    text_clear(&exam->problem);
    text_printf(&exam->problem, "%s: %s", fault_name(exam->bot.fault), text_string(&exam->bot.detail));
    return false;
}

void exam_dismiss(Exam *exam) {
    worker_loop_close(&exam->loop);
    exam->bot.is_ready = false;
}

bool exam_greet(Exam *exam, const Rules *rules, int seats) {
    LiveBot *bot = &exam->bot;
    Rules greeted = settings_rules(&exam->settings);
    if (bot->is_ready && (bot->seats != seats || memcmp(&greeted, rules, sizeof greeted) != 0))
        exam_dismiss(exam);
    settings_set_rules(&exam->settings, rules);
    exam->settings.seats = bot->seats = seats;
    text_clear(&exam->sent);
    text_end_at(&exam->sent,
                hello_write(text_room(&exam->sent, WIRE_LINE_SIZE), rules, seats, bot_move_ms(&exam->bot)));
    return bot_await_ready(bot) || fail(exam);
}

void exam_ask(Exam *exam, Asking *asking, int more) {
    asking->envelope.time_ms = bot_move_ms(&exam->bot) + bot_bank_ms(&exam->bot);
    bot_ask(&exam->bot, asking, more);
}

bool exam_hear(Exam *exam, Asking *batch, int count) {
    const Text *outbox = bot_outbox(&exam->bot);
    text_clear(&exam->sent);
    text_add_bytes(&exam->sent, outbox->at, outbox->length);
    int heard = bot_hear_batch(&exam->bot, batch, count);
    exam->printed_debug |= exam->bot.process.printed_debug;
    for (int index = 0; index < heard && count == 1; index++) {
        exam->answers++;
        exam->thought += batch[index].time.elapsed;
        exam->longest_thought = most_of(exam->longest_thought, batch[index].time.elapsed);
    }
    if (heard < count && exam->bot.fault == FAULT_NONE) {
        exam->bot.fault = FAULT_CRASH;
        text_add(&exam->bot.detail,
                 "it exited before its input ended; a bot is started once, and must keep reading");
    }
    return heard == count || fail(exam);
}

static void print_part(const char *label, const char *text) {
    SCOPED_TEXT shown = {0};
    quote_lines(&shown, text, strlen(text), INDENT "      ");
    printf(INDENT "%s %s\n", label, text_string(&shown));
}

cJSON *exam_record(Exam *exam, const char *name, bool passed, const char *cure) {
    const Palette *palette = terminal_palette(stdout);
    const char *sent = text_last_lines(&exam->sent, LINES_SHOWN);
    cJSON *check = cJSON_CreateObject();
    cJSON_AddItemToArray(json_field(exam->report, "checks"), check);
    cJSON_AddStringToObject(check, "name", name);
    cJSON_AddBoolToObject(check, "passed", passed);
    *(passed ? &exam->passed : &exam->failed) += 1;
    if (!passed) {
        json_add_text(check, "sent", sent);
        json_add_text(check, "problem", text_string(&exam->problem));
        json_add_text(check, "cure", cure);
        /* Where it printed its own cause, as a traceback does, our guess at a cure would only mislead. */
        bool has_cure = cure && exam->bot.fault != FAULT_CRASH;
        if (exam->failed == 1)
            json_adopt_text(exam->report, "cause",
                            format_string("%s: %s%s%s", name, text_string(&exam->problem),
                                          has_cure ? "\nThe cure: " : "", has_cure ? cure : ""));
    }
    if (exam->is_quiet)
        return check;
    printf("%s%s%s  %s\n", passed ? palette->green : palette->red, passed ? "ok  " : "FAIL", palette->reset,
           name);
    if (!passed && sent[0] && exam->failed <= FAILURES_WITH_INPUT)
        print_part("Sent:", sent);
    if (!passed)
        print_part("Got: ", text_string(&exam->problem));
    if (!passed && cure)
        print_part("Cure:", cure);
    fflush(stdout);
    return check;
}

void exam_note(Exam *exam, const char *format, ...) {
    SCOPED_TEXT note = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&note, format, arguments);
    va_end(arguments);
    cJSON_AddItemToArray(json_field(exam->report, "notes"), cJSON_CreateString(note.at));
    if (!exam->is_quiet)
        printf("note  %s\n", note.at);
}

static void note_thinking(Exam *exam) {
    double mean = in_seconds(exam->thought) / (double)exam->answers;
    cJSON *times = cJSON_AddObjectToObject(exam->report, "think_ms");
    json_add_rounded(times, "mean", 1000 * mean, 3);
    json_add_rounded(times, "longest", 1000 * in_seconds(exam->longest_thought), 3);
    exam_note(exam,
              "thinking time: %s on average and %s at most, over %lld answer%s; the move time is %lld ms",
              show_duration(mean).text, show_duration(in_seconds(exam->longest_thought)).text,
              (long long)exam->answers, plural(exam->answers), (long long)bot_move_ms(&exam->bot));
}

cJSON *exam_close(Exam *exam) {
    worker_loop_close(&exam->loop);
    if (exam->printed_debug)
        exam_note(exam, "it prints lines that are not answers on its standard output; standard error is the "
                        "place for them");
    if (exam->answers > 0)
        note_thinking(exam);
    cJSON_AddBoolToObject(exam->report, "passed", exam->failed == 0);
    if (!exam->is_quiet && exam->failed)
        printf("\n%s failed %d of %d checks.\n", exam->field->at[0].name, exam->failed,
               exam->failed + exam->passed);
    else if (!exam->is_quiet)
        printf("\n%s passed all %d checks.\n", exam->field->at[0].name, exam->passed);
    live_bot_free(&exam->bot);
    text_free(&exam->sent);
    text_free(&exam->problem);
    return exam->report;
}
