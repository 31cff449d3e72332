/* Which games of a run a shard plays: whole blocks, dealt out to the shards in turn. */
#ifndef FLIP7_RESULTS_SHARD_H
#define FLIP7_RESULTS_SHARD_H

#include "referee/settings/settings.h"

/* How many of a run's games the shard plays. */
static inline int64_t shard_games(Shard shard, int64_t games, int block_size) {
    int64_t blocks = games / block_size;
    return shard.count ? (blocks + shard.count - shard.index) / shard.count * block_size : games;
}

/* The run's number for the shard's game at `place`, from 0. */
static inline int64_t shard_game(Shard shard, int64_t place, int block_size) {
    if (!shard.count)
        return place;
    return (place / block_size * shard.count + shard.index - 1) * block_size + place % block_size;
}

static inline bool shard_has_block(Shard shard, int64_t block) {
    return !shard.count || block % shard.count == shard.index - 1;
}

#endif
