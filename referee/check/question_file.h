/* Questions as a user saves or pastes them. */
#ifndef FLIP7_CHECK_QUESTION_FILE_H
#define FLIP7_CHECK_QUESTION_FILE_H

#include "engine/game/question.h"
#include "referee/base/text.h"

enum { QUESTIONS_MOST_BYTES = 64 << 20 };

/* What a file says of one legal move. */
typedef struct {
    bool is_best;
    double cost; /* The chance to win that it gives up, if the position `has_costs`. */
} Label;

typedef struct {
    Question question;
    int line;
    Label *labels; /* In the order of game_legal; NULL without `best` or `costs`. */
    bool has_costs;
} TestPosition;

typedef struct {
    TestPosition *at;
    int count;
} Questions;

/* Takes the questions from JSON objects in any layout, a list of them, a bot's input, a transcript or a fault
 * report. Other messages of the protocol, and lines of plain text, are passed over. */
bool questions_parse(Questions *questions, const char *text, Problem *problem);

/* The same from a file, or from standard input for "-". */
bool questions_read(Questions *questions, const char *path, size_t most_bytes, Problem *problem);

void questions_free(Questions *questions);

#endif
