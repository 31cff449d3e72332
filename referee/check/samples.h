/* Positions to put to a bot, found in seeded random games, so that each has a true history of events. */
#ifndef FLIP7_CHECK_SAMPLES_H
#define FLIP7_CHECK_SAMPLES_H

#include "engine/game/edition.h"
#include "referee/worker/table.h"

enum { SAMPLED_BOT, SAMPLED_RIVAL };

Rules sample_rules(const SampleKind *kind);

/* Plays games from number `*game` on until one comes to a question of this kind, and leaves it open in
 * `table`, with SAMPLED_BOT in the seat asked. `*game` is left at the next number. */
void sample_find(Table *table, const SampleKind *kind, const Keys *keys, int64_t *game);

/* Plays the game out. */
void sample_finish(Table *table);

#endif
