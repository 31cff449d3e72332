/* One bot under examination, inside a guarded worker, and the findings so far. */
#ifndef FLIP7_CHECK_EXAM_H
#define FLIP7_CHECK_EXAM_H

#include "referee/roster/field.h"
#include "referee/worker/live_bot.h"

typedef struct {
    WorkerLoop loop;
    const Field *field; /* Its only bot is the one examined. */
    Settings settings;  /* A shallow copy, whose rules follow the questions. */
    LiveBot bot;
    Text sent;    /* What it was last sent. */
    Text problem; /* What last went wrong. */
    bool printed_debug;
    int64_t answers, thought, longest_thought;

    int passed, failed;
    bool is_quiet; /* Else findings are printed as they come. */
    cJSON *report;
} Exam;

/* The object of `check --json`, before any finding. */
cJSON *exam_new_report(const Bot *bot);

/* The exam must stay where it is until exam_close. */
void exam_open(Exam *exam, const Field *field, const Settings *settings, bool echoes, bool is_quiet);

/* Ends its input and lets it go, so that the next question goes to a new process. */
void exam_dismiss(Exam *exam);

/* These two give false, and set `sent` and `problem`, if the bot faults. */

/* Has a process ready that was greeted with these rules and seats. */
bool exam_greet(Exam *exam, const Rules *rules, int seats);

/* Sends the outbox, and waits for the answers to the questions in it. */
bool exam_hear(Exam *exam, Asking *batch, int count);

/* Writes a question to the outbox, with the time that the settings allow. */
void exam_ask(Exam *exam, Asking *asking, int more);

/* Records one check, and returns its JSON. `cure` is added to the problem of a failure, and may be NULL. */
cJSON *exam_record(Exam *exam, const char *name, bool passed, const char *cure);

/* Records something worth knowing that is no failure. */
void exam_note(Exam *exam, const char *format, ...) PRINTF_LIKE(2);

/* Ends the bot, and prints the summary unless it is quiet. The caller deletes the report. */
cJSON *exam_close(Exam *exam);

#endif
