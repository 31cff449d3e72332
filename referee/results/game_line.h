/* A game's line in the results file. */
#ifndef FLIP7_RESULTS_GAME_LINE_H
#define FLIP7_RESULTS_GAME_LINE_H

#include "referee/results/header.h"
#include "referee/results/record.h"

/* Appends the line and its line break. `quoted_names` has each bot's name as a JSON string. */
void game_line_write(Text *out, const Outcome *outcome, const RunKind *kind, const Words *quoted_names);

/* The quick way: accepts only a game without faults, laid out as game_line_write does it. line[length] must
 * be NUL, and the outcome points into the line. */
bool game_line_scan(const char *line, size_t length, const Header *header, Outcome *outcome);

/* Any layout. The outcome points into `line`. */
bool game_line_read(const cJSON *line, const Header *header, Outcome *outcome, Problem *problem);

/* Whether the game agrees with itself and with the header. */
bool game_line_check(const Outcome *outcome, const Header *header, GameFacts *facts, Problem *problem);

#endif
