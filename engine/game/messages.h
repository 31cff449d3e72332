/* The greeting, answers and events. Each writes into WIRE_LINE_SIZE bytes and returns the end. */
#ifndef FLIP7_GAME_MESSAGES_H
#define FLIP7_GAME_MESSAGES_H

#include "engine/game/edition.h"
#include "engine/game/question.h"

char *hello_write(char *out, const Rules *rules, int seats, int64_t move_ms);
char *answer_write(char *out, int64_t id, const Edition *edition, Move move);

/* One of the events that a step caused, as a whole line. `after` is the game after that step. */
char *event_write(char *out, int64_t game_number, const Events *events, int index, const Game *after);

/* The start of an event's line, up to its name, for the events that the referee adds. */
char *event_open(char *out, int64_t game_number, const char *name);

#endif
