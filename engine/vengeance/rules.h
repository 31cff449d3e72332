/* The sequel's steps, and who and what can be picked. */
#ifndef FLIP7_VENGEANCE_RULES_H
#define FLIP7_VENGEANCE_RULES_H

#include "engine/vengeance/cards.h"

/* As their namesakes in engine/game/game.h. */
void vengeance_draw(Game *game, Card card, Events *events);
void vengeance_move(Game *game, Move move, Events *events);
int vengeance_legal(const Game *game, Move *legal);
bool vengeance_is_legal(const Game *game, Move move);

/* The seats that `seat` could give the card to, in the order of `legal`. Returns how many. */
int vengeance_receivers(const Game *game, int seat, Card card, Move *receivers);

/* Likewise the cards that `seat` could pick with a Swap, Steal or Discard. `picked` is a Swap's first pick,
 * or 0. */
int vengeance_picks(const Game *game, int seat, Card card, Move picked, Move *picks);

#endif
