/* A position drawn for a person: a row for each seat, with its cards. */
#ifndef FLIP7_TEACH_TABLE_VIEW_H
#define FLIP7_TEACH_TABLE_VIEW_H

#include "engine/game/game.h"
#include "referee/base/words.h"

#include <stdio.h>

/* `names` has one for each seat, or is NULL. The seat that is asked is marked. */
void table_view_print(FILE *out, const Game *game, const Words *names);

/* Appends the move as describe_move does, and then the name of the seat that it aims at. */
void table_view_move(Text *out, const Game *game, Move move, const Words *names);

/* A line for whoever may have the printed game before them, and has not chosen a rule set. */
void table_view_mention_box(FILE *out);

#endif
