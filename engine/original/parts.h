/* The functions that edition.c gathers into ORIGINAL, as engine/game/edition.h describes them. */
#ifndef FLIP7_ORIGINAL_PARTS_H
#define FLIP7_ORIGINAL_PARTS_H

#include "engine/original/cards.h"

void original_draw(Game *game, Card card, Events *events);
void original_move(Game *game, Move move, Events *events);
int original_legal(const Game *game, Move *legal);
bool original_is_legal(const Game *game, Move move);
bool original_check(const Game *game, char cause[CAUSE_SIZE]);

char *original_write_table(char *out, const Game *game);
bool original_scan_table(Scan scan, Game *game);
char *original_write_pile(char *out, const Pile *pile);

#endif
