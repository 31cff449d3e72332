/* An endless, fair sequence of tables, each a set of different bots. In every prefix the bots' counts stay
 * within a table's size of each other (in a gauntlet, within each of its two groups).
 *
 * A small field cycles through every combination, a combination and all its shifts at a time. A large one
 * plays seeded partitions into tables, where the bots left over from one start the next. */
#ifndef FLIP7_MATCH_ROTA_H
#define FLIP7_MATCH_ROTA_H

#include "referee/schedule/keys.h"

typedef struct {
    int first, count; /* Its places among the rota's bots. */
    int per_table;
    int stream; /* Keeps its shuffles apart from other groups'. */
    int64_t shuffled_round;
    int *shuffled;
} RotaGroup;

typedef struct {
    const Keys *keys;
    int size;
    RotaGroup groups[2]; /* The gauntlet, which may be empty, and the rest. */
    /* In a large field, some tables give the gauntlet one more seat, so that its bots meet each other too. */
    RotaGroup fuller_groups[2];
    int fuller_share; /* Of 65,536 tables. */
    uint64_t *cycle;  /* A small field's tables, as sets of places. */
    int cycle_length; /* 0 for a large field. */
    double combinations;
} Rota;

/* Places below `gauntlet` are the bots of which every table holds at least one. */
void rota_init(Rota *rota, const Keys *keys, int bots, int gauntlet, int size);
void rota_table(Rota *rota, int64_t number, int places[]);
void rota_free(Rota *rota);

#endif
