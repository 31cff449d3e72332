#include "referee/tournament/schedule/seating.h"

#include "referee/base/memory.h"

void seating_init(Seating *seating, const char *seed, int seats, int first, int end,
                  const bool *in_gauntlet) {
    *seating = (Seating){.seats = seats, .members = allocate((size_t)end, sizeof *seating->members)};
    keys_from_seed(&seating->keys, seed);
    for (int bot = first; in_gauntlet && bot < end; bot++)
        if (in_gauntlet[bot])
            seating->members[seating->member_count++] = bot;
    int gauntlet = seating->member_count;
    for (int bot = first; bot < end; bot++)
        if (!in_gauntlet || !in_gauntlet[bot])
            seating->members[seating->member_count++] = bot;

    int members = seating->member_count;
    /* With no more bots than seats every table holds them all, and only the seats left over go round. */
    if (members > seats)
        table_cycle_init(&seating->tables, &seating->keys, members, gauntlet < members ? gauntlet : 0, seats);
    else if (members > 0)
        table_cycle_init(&seating->tables, &seating->keys, members, 0, seats % members);
}

void seating_fill(Seating *seating, int64_t block, int *bots) {
    table_cycle_table(&seating->tables, block, bots);
    for (int seat = seating->tables.size; seat < seating->seats; seat++)
        bots[seat] = seat % seating->member_count;
    for (int seat = 0; seat < seating->seats; seat++)
        bots[seat] = seating->members[bots[seat]];
}

void seating_shuffle(const Seating *seating, int64_t block, int *bots, int seats) {
    Rng rng = keys_generator(&seating->keys, STREAM_SEATING, block, 0);
    shuffle(&rng, bots, seats);
}

void seating_free(Seating *seating) {
    free(seating->members);
    table_cycle_free(&seating->tables);
    *seating = (Seating){0};
}
