/* All the plumbing of a C bot: give kit_run a function from a question to a move. */
#ifndef FLIP7_KIT_H
#define FLIP7_KIT_H

#include "engine/game/question.h"

/* Returns a legal move (see game_legal). `context` is what was given to kit_run. */
typedef Move (*Strategy)(const Question *question, void *context);

/* Speaks the protocol on standard input and output until the input ends, taking many games at once, so
 * the strategy must not count on meeting one game's questions in a row. Returns the exit status. */
int kit_run(Strategy strategy, void *context);

#endif
