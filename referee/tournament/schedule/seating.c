#include "referee/tournament/schedule/seating.h"

#include "referee/base/memory.h"
#include "referee/base/numbers.h"

#include <math.h>

enum { LONGEST_CYCLE = 5000, MOST_CYCLED_BOTS = 63, WHOLE = 1 << 16 };

static double choose(int from, int size) {
    double ways = 1;
    for (int taken = 0; taken < size; taken++)
        ways = ways * (from - taken) / (taken + 1);
    return from < size ? 0 : round(ways);
}

/* Moves every bot one place on within its group. */
static uint64_t shift(const TableCycle *cycle, uint64_t table) {
    uint64_t shifted = 0;
    for (int index = 0; index < 2; index++) {
        const CycleGroup *group = &cycle->groups[index];
        if (group->count == 0)
            continue;
        uint64_t all = (UINT64_C(1) << group->count) - 1;
        uint64_t own = table >> group->first & all;
        shifted |= ((own << 1 | own >> (group->count - 1)) & all) << group->first;
    }
    return shifted;
}

static bool leads_its_orbit(const TableCycle *cycle, uint64_t table) {
    for (uint64_t other = shift(cycle, table); other != table; other = shift(cycle, other))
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

static void build_cycle(TableCycle *cycle, int bots) {
    int total = (int)cycle->combinations;
    SCOPED uint64_t *leaders = allocate((size_t)total, sizeof *leaders);
    SCOPED int *order = allocate((size_t)total, sizeof *order);
    int orbits = 0;
    int places[MAX_SEATS];
    for (int index = 0; index < MAX_SEATS; index++)
        places[index] = index;
    for (int index = 0; index < total; index++) {
        leaders[orbits] = next_combination(places, cycle->size, bots);
        order[orbits] = orbits;
        orbits += leads_its_orbit(cycle, leaders[orbits]);
    }
    Rng rng = keys_generator(cycle->keys, STREAM_ORBITS, 0, 0);
    shuffle(&rng, order, orbits);
    cycle->tables = allocate((size_t)total, sizeof *cycle->tables);
    for (int index = 0; index < orbits; index++) {
        uint64_t table = leaders[order[index]];
        do {
            cycle->tables[cycle->length++] = table;
            table = shift(cycle, table);
        } while (table != leaders[order[index]]);
    }
}

/* The mean of the gauntlet's seats over all the tables that hold any of it, in parts of WHOLE. Whole numbers
 * make it the same on every machine. */
static int64_t gauntlet_seats(int gauntlet, int rest, int size) {
    if (gauntlet < 1 || size < 1)
        return 0;
    const int64_t certain = INT64_C(1) << 30;
    int64_t absent = certain;
    for (int seat = 0; seat < size; seat++)
        absent = absent * most_of(0, rest - seat) / (gauntlet + rest - seat);
    int64_t mean = certain * WHOLE * size * gauntlet / ((gauntlet + rest) * (certain - absent));
    return least_of(most_of(mean, WHOLE * most_of(1, size - rest)), WHOLE * least_of(gauntlet, size));
}

/* Places below `gauntlet` are the bots of which every table holds at least one. */
static void table_cycle_init(TableCycle *cycle, const Keys *keys, int bots, int gauntlet, int size) {
    int rest = bots - gauntlet;
    int64_t seats = gauntlet_seats(gauntlet, rest, size);
    *cycle = (TableCycle){.keys = keys,
                          .size = size,
                          .fuller_share = (int)(seats % WHOLE),
                          .combinations = choose(bots, size) - (gauntlet ? choose(rest, size) : 0)};
    for (int fuller = 0; fuller < 2; fuller++) {
        int taken = (int)(seats / WHOLE) + fuller;
        CycleGroup *groups = fuller ? cycle->fuller_groups : cycle->groups;
        groups[0] = (CycleGroup){0, gauntlet, taken, fuller * bots, -1, NULL};
        groups[1] = (CycleGroup){gauntlet, rest, size - taken, fuller * bots + gauntlet, -1, NULL};
    }
    if (bots <= MOST_CYCLED_BOTS && cycle->combinations <= LONGEST_CYCLE)
        build_cycle(cycle, bots);
}

/* The `seated` bots before `pass` were left over from the last one; other bots must fill their table. */
static void fill_table(int *pass, int seated, int size) {
    for (int index = 0, filled = 0; seated > 0 && seated + filled < size; index++) {
        int bot = pass[index];
        bool is_seated = false;
        for (int seat = 1; seat <= seated; seat++)
            is_seated |= pass[-seat] == bot;
        if (is_seated)
            continue;
        pass[index] = pass[filled];
        pass[filled++] = bot;
    }
}

static void shuffle_round(const TableCycle *cycle, CycleGroup *group, int64_t round, int passes) {
    if (!group->shuffled)
        group->shuffled = allocate((size_t)passes * (size_t)group->count, sizeof *group->shuffled);
    Rng rng = keys_generator(cycle->keys, STREAM_PARTITION, round, group->stream);
    for (int start = 0; start < passes * group->count; start += group->count) {
        int *pass = group->shuffled + start;
        for (int index = 0; index < group->count; index++)
            pass[index] = group->first + index;
        shuffle(&rng, pass, group->count);
        fill_table(pass, start % group->per_table, group->per_table);
    }
    group->shuffled_round = round;
}

/* A round is as many shuffled passes through the group as make a whole number of tables. */
static void take_from_partition(const TableCycle *cycle, CycleGroup *group, int64_t number, int places[]) {
    int passes = 1;
    while (passes * group->count % group->per_table != 0)
        passes++;
    int tables = passes * group->count / group->per_table;
    if (number / tables != group->shuffled_round)
        shuffle_round(cycle, group, number / tables, passes);
    for (int index = 0; index < group->per_table; index++)
        places[index] = group->shuffled[number % tables * group->per_table + index];
}

static void table_cycle_table(TableCycle *cycle, int64_t number, int places[]) {
    if (cycle->length > 0) {
        for (uint64_t table = cycle->tables[number % cycle->length]; table; table &= table - 1)
            *places++ = __builtin_ctzll(table);
        return;
    }
    int64_t fuller_before = number * cycle->fuller_share / WHOLE;
    bool is_fuller = (number + 1) * cycle->fuller_share / WHOLE > fuller_before;
    for (int index = 0; index < 2; index++) {
        CycleGroup *group = is_fuller ? &cycle->fuller_groups[index] : &cycle->groups[index];
        if (group->per_table > 0)
            take_from_partition(cycle, group, is_fuller ? fuller_before : number - fuller_before, places);
        places += group->per_table;
    }
}

void seating_init(Seating *seating, const char *seed, int seats, int first, int end,
                  const bool *in_gauntlet) {
    *seating = (Seating){.seats = seats, .bots = allocate((size_t)end, sizeof *seating->bots)};
    keys_from_seed(&seating->keys, seed);
    for (int bot = first; in_gauntlet && bot < end; bot++)
        if (in_gauntlet[bot])
            seating->bots[seating->bot_count++] = bot;
    int gauntlet = seating->bot_count;
    for (int bot = first; bot < end; bot++)
        if (!in_gauntlet || !in_gauntlet[bot])
            seating->bots[seating->bot_count++] = bot;

    int count = seating->bot_count;
    /* With no more bots than seats every table holds them all, and only the seats left over go round. */
    if (count > seats)
        table_cycle_init(&seating->tables, &seating->keys, count, gauntlet < count ? gauntlet : 0, seats);
    else if (count > 0)
        table_cycle_init(&seating->tables, &seating->keys, count, 0, seats % count);
}

void seating_fill(Seating *seating, int64_t block, int *bots) {
    table_cycle_table(&seating->tables, block, bots);
    for (int seat = seating->tables.size; seat < seating->seats; seat++)
        bots[seat] = seat % seating->bot_count;
    for (int seat = 0; seat < seating->seats; seat++)
        bots[seat] = seating->bots[bots[seat]];
}

void seating_shuffle(const Seating *seating, int64_t block, int *bots, int seats) {
    Rng rng = keys_generator(&seating->keys, STREAM_SEATING, block, 0);
    shuffle(&rng, bots, seats);
}

void seating_free(Seating *seating) {
    free(seating->bots);
    free(seating->tables.tables);
    for (int index = 0; index < 2; index++) {
        free(seating->tables.groups[index].shuffled);
        free(seating->tables.fuller_groups[index].shuffled);
    }
    *seating = (Seating){0};
}
