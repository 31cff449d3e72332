/* One game, told as it happens, between bots and people. */
#ifndef FLIP7_TEACH_LIVE_GAME_H
#define FLIP7_TEACH_LIVE_GAME_H

#include "referee/settings/settings.h"
#include "referee/worker/table.h"

/* Seats the prepared field in its order, and plays. Reports its own problems, and returns the exit code. */
int live_game_play(Field *field, const Settings *settings, Stack stack, bool rules_are_chosen);

#endif
