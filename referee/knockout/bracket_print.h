/* A knockout's matches, for the terminal and as JSON. `reader` is that of its results file. */
#ifndef FLIP7_KNOCKOUT_BRACKET_PRINT_H
#define FLIP7_KNOCKOUT_BRACKET_PRINT_H

#include "referee/knockout/bracket.h"
#include "referee/results/reader.h"

void bracket_print(const Bracket *bracket, const Reader *reader);
cJSON *bracket_to_json(const Bracket *bracket, const Reader *reader);

/* The live line, which gives no score away. */
void bracket_show_progress(const Bracket *bracket);

#endif
