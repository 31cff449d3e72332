/* Entries that are one bot under two names. They work on bots that were read from results, too. */
#ifndef FLIP7_ROSTER_TWINS_H
#define FLIP7_ROSTER_TWINS_H

#include "referee/roster/bot.h"

/* Whether two entries hold the same code. One file or folder that was named twice is no pair of twins. */
bool bot_is_twin(const Bot *left, const Bot *right);

/* The bundled bot that a bot.json merely names, or NULL. */
const char *bot_bundled_twin(const Bot *entrant);

#endif
