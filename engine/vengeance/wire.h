/* The sequel's part of a question, as engine/game/edition.h describes it. */
#ifndef FLIP7_VENGEANCE_WIRE_H
#define FLIP7_VENGEANCE_WIRE_H

#include "engine/vengeance/cards.h"

char *vengeance_write_table(char *out, const Game *game);
bool vengeance_scan_table(Scan scan, Game *game);
char *vengeance_write_pile(char *out, const Pile *pile);

#endif
