/* Questions to and from their line of JSON. */
#ifndef FLIP7_GAME_QUESTION_H
#define FLIP7_GAME_QUESTION_H

#include "engine/game/position.h"

/* Room for any line that the engine writes. */
enum { WIRE_LINE_SIZE = 8192 };
enum { PROTOCOL_VERSION = 1, ABSENT = -1 };

/* What a question says besides the position. */
typedef struct {
    int64_t id; /* ABSENT outside a live exchange; `time_ms` and `more` are then left out too. */
    int64_t game;
    int64_t time_ms;
    int64_t more;
    int64_t rand; /* ABSENT leaves it out. */
} Envelope;

typedef struct {
    Envelope envelope;
    Game position; /* position.actor is the seat asked. */
} Question;

/* Writes the line, ending in "}\n" with no NUL, into WIRE_LINE_SIZE bytes. Returns its end. */
char *question_write(char *out, const Envelope *envelope, const Game *game);

/* Reads a question in any JSON layout, and checks that play can go on from it. `id`, `game`, `time_ms`,
 * `more` and `rand` may be missing. text[length] must be NUL. */
bool question_read(const char *text, size_t length, Question *question, char cause[CAUSE_SIZE]);

/* The quick way, for a bot: accepts only a live question laid out exactly as question_write does it, and
 * trusts that the position can occur. line[length] must be a line break or NUL. */
bool question_scan(const char *line, size_t length, Question *question);

#endif
