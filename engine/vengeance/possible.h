/* Which questions the sequel's rules can lead to. */
#ifndef FLIP7_VENGEANCE_POSSIBLE_H
#define FLIP7_VENGEANCE_POSSIBLE_H

#include "engine/game/game.h"

/* As `check` in engine/game/edition.h. */
bool vengeance_check(const Game *game, char cause[CAUSE_SIZE]);

#endif
