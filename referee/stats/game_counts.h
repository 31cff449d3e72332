/* How many games were played at each table, whatever the order of its seats. With each bot's wins, that is
 * all that the ratings need. */
#ifndef FLIP7_STATS_TABLES_H
#define FLIP7_STATS_TABLES_H

#include <stddef.h>
#include <stdint.h>

/* Zero it and set `seats`. */
typedef struct {
    int seats;
    size_t count;
    uint16_t *bots; /* `seats` for each table, ascending. */
    int64_t *games;
    uint32_t *slots; /* A hash index: a table's number plus one. */
    size_t slot_count;
} Tables;

void tables_add(Tables *tables, const int *bots, int64_t games);
void tables_free(Tables *tables);

static inline const uint16_t *tables_bots(const Tables *tables, size_t table) {
    return tables->bots + table * (size_t)tables->seats;
}

/* For each bot, the lowest-numbered bot that it is linked to by games. */
void tables_group(const Tables *tables, int bots, int *group);

#endif
