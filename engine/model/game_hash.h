/* A position's key in a table of transpositions. It leaves out the rules, which one search never changes. */
#ifndef FLIP7_MODEL_GAME_HASH_H
#define FLIP7_MODEL_GAME_HASH_H

#include "engine/game/game.h"

#include <string.h>

_Static_assert((sizeof(Game) - offsetof(Game, deck)) % sizeof(uint64_t) == 0, "the last word is whole");

static inline uint64_t game_hash(const Game *game, uint64_t salt) {
    size_t end = offsetof(Game, players) + game->seats * sizeof(Player);
    uint64_t hash = (salt + 1) * 0xbf58476d1ce4e5b9U;
    for (size_t at = offsetof(Game, deck); at < end; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)game + at, sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    }
    return hash;
}

#endif
