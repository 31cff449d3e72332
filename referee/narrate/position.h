/* Cards, moves and positions in words. */
#ifndef FLIP7_NARRATE_POSITION_H
#define FLIP7_NARRATE_POSITION_H

#include "engine/game/game.h"
#include "referee/base/json.h"
#include "referee/base/text.h"

/* "7", "+4", "Flip Three". */
const char *card_title(Card card);

/* Appends "3 7 +4 x2 SC", or "no cards". */
void describe_hand(Text *out, const Player *player);

/* Appends "hit", "stay", or "Freeze on seat 2". */
void describe_move(Text *out, const Game *game, Move move);

/* Appends the question's round and every seat's total and hand, each line after `indent`. */
void describe_position(Text *out, const Game *game, const char *indent);

/* "hit", "stay" or a seat, as the protocol writes a move. */
cJSON *json_from_move(const Game *game, Move move);

#endif
