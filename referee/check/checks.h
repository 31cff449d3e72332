/* The two examinations. Each runs inside a guarded worker, and returns the exit code. */
#ifndef FLIP7_CHECK_CHECKS_H
#define FLIP7_CHECK_CHECKS_H

#include "engine/wire/question.h"
#include "referee/roster/field.h"
#include "referee/settings/settings.h"

/* Whether the field's only bot speaks the whole protocol. */
int check_protocol(const Field *field, const Settings *settings);

typedef struct {
    Question *at;
    int count;
} Questions;

/* Reads one question in any layout, or one a line; the lines of a fault report around them are passed over.
 * The caller frees `at`. */
bool questions_read(Questions *questions, const char *path, Problem *problem);

/* Puts just these questions to the bot, in order, and shows its answers and its debug output. */
int check_questions(const Field *field, const Settings *settings, const Questions *questions);

#endif
