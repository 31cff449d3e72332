#include "referee/match/rota.h"

#include "referee/base/memory.h"
#include "referee/base/now.h"

#include <math.h>

enum { LONGEST_CYCLE = 5000, MOST_CYCLED_BOTS = 63 };

static double choose(int from, int size) {
    double ways = 1;
    for (int taken = 0; taken < size; taken++)
        ways = ways * (from - taken) / (taken + 1);
    return from < size ? 0 : round(ways);
}

/* Moves every bot one place on within its group. */
static uint64_t shift(const Rota *rota, uint64_t table) {
    uint64_t shifted = 0;
    for (int index = 0; index < 2; index++) {
        const RotaGroup *group = &rota->groups[index];
        if (group->count == 0)
            continue;
        uint64_t all = (UINT64_C(1) << group->count) - 1;
        uint64_t own = table >> group->first & all;
        shifted |= ((own << 1 | own >> (group->count - 1)) & all) << group->first;
    }
    return shifted;
}

static bool leads_its_orbit(const Rota *rota, uint64_t table) {
    for (uint64_t other = shift(rota, table); other != table; other = shift(rota, other))
        if (other < table)
            return false;
    return true;
}

/* Steps through combinations in dictionary order, so those with a gauntlet bot come first. */
static uint64_t next_combination(int places[], int size, int bots) {
    uint64_t table = 0;
    for (int index = 0; index < size; index++)
        table |= UINT64_C(1) << places[index];
    int moved = size - 1;
    while (moved > 0 && places[moved] == bots - size + moved)
        moved--;
    for (int index = moved; index >= 0 && index < size; index++)
        places[index] = index == moved ? places[index] + 1 : places[index - 1] + 1;
    return table;
}

static void build_cycle(Rota *rota, int bots) {
    int total = (int)rota->combinations;
    uint64_t *leaders = allocate((size_t)total, sizeof *leaders);
    int *order = allocate((size_t)total, sizeof *order);
    int orbits = 0;
    int places[MAX_SEATS];
    for (int index = 0; index < MAX_SEATS; index++)
        places[index] = index;
    for (int index = 0; index < total; index++) {
        leaders[orbits] = next_combination(places, rota->size, bots);
        order[orbits] = orbits;
        orbits += leads_its_orbit(rota, leaders[orbits]);
    }
    Rng rng = keys_generator(rota->keys, STREAM_ORBITS, 0, 0);
    shuffle(&rng, order, orbits);
    rota->cycle = allocate((size_t)total, sizeof *rota->cycle);
    for (int index = 0; index < orbits; index++) {
        uint64_t table = leaders[order[index]];
        do {
            rota->cycle[rota->cycle_length++] = table;
            table = shift(rota, table);
        } while (table != leaders[order[index]]);
    }
    free(order);
    free(leaders);
}

void rota_init(Rota *rota, const Keys *keys, int bots, int gauntlet, int size) {
    int rest = bots - gauntlet;
    /* The gauntlet's share of a table follows its share of the field. */
    int from_gauntlet =
        gauntlet ? (int)most_of(most_of(1, size - rest), (2 * size * gauntlet + bots) / (2 * bots)) : 0;
    if (rest > 0 && size > 1)
        from_gauntlet = (int)least_of(from_gauntlet, size - 1);
    *rota = (Rota){
        .keys = keys,
        .size = size,
        .groups = {{0, gauntlet, from_gauntlet, -1, NULL}, {gauntlet, rest, size - from_gauntlet, -1, NULL}},
        .combinations = choose(bots, size) - (gauntlet ? choose(rest, size) : 0)};
    if (bots <= MOST_CYCLED_BOTS && rota->combinations <= LONGEST_CYCLE)
        build_cycle(rota, bots);
}

static void take_from_partition(const Rota *rota, RotaGroup *group, int64_t number, int places[]) {
    int tables = group->count / group->per_table;
    int playing = tables * group->per_table;
    int64_t round = number / tables;
    if (round != group->shuffled_round) {
        if (!group->shuffled)
            group->shuffled = allocate((size_t)playing, sizeof *group->shuffled);
        int64_t first_playing = round * playing;
        for (int index = 0; index < playing; index++)
            group->shuffled[index] = group->first + (int)((first_playing + index) % group->count);
        Rng rng = keys_generator(rota->keys, STREAM_PARTITION, round, group->first);
        shuffle(&rng, group->shuffled, playing);
        group->shuffled_round = round;
    }
    for (int index = 0; index < group->per_table; index++)
        places[index] = group->shuffled[number % tables * group->per_table + index];
}

void rota_table(Rota *rota, int64_t number, int places[]) {
    if (rota->cycle_length > 0) {
        for (uint64_t table = rota->cycle[number % rota->cycle_length]; table; table &= table - 1)
            *places++ = __builtin_ctzll(table);
        return;
    }
    for (int index = 0; index < 2; index++) {
        RotaGroup *group = &rota->groups[index];
        if (group->per_table > 0)
            take_from_partition(rota, group, number, places);
        places += group->per_table;
    }
}

void rota_free(Rota *rota) {
    free(rota->cycle);
    free(rota->groups[0].shuffled);
    free(rota->groups[1].shuffled);
    *rota = (Rota){0};
}
