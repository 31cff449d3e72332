/* Questions as a user saves or pastes them. */
#ifndef FLIP7_CHECK_QUESTION_FILE_H
#define FLIP7_CHECK_QUESTION_FILE_H

#include "engine/game/question.h"
#include "referee/base/text.h"

/* The caller frees `at`. */
typedef struct {
    Question *at;
    int count;
} Questions;

/* Takes the questions from JSON objects in any layout, a list of them, a bot's input, a transcript or a fault
 * report. Other messages of the protocol, and lines of plain text, are passed over. */
bool questions_parse(Questions *questions, const char *text, Problem *problem);

/* The same from a file, or from standard input for "-". */
bool questions_read(Questions *questions, const char *path, Problem *problem);

#endif
