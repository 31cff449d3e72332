#include "referee/stats/game_counts.h"

#include "engine/rules/game.h"
#include "referee/base/memory.h"

#include <string.h>

static uint32_t *find_slot(const Tables *tables, const uint16_t *bots) {
    uint64_t hash = 0;
    for (int seat = 0; seat < tables->seats; seat++)
        hash = (hash + bots[seat] + 1) * 0x9e3779b97f4a7c15U;
    for (size_t slot = hash >> 32;; slot++) {
        uint32_t *entry = &tables->slots[slot & (tables->slot_count - 1)];
        if (!*entry ||
            memcmp(tables_bots(tables, *entry - 1), bots, (size_t)tables->seats * sizeof *bots) == 0)
            return entry;
    }
}

static void grow_index(Tables *tables) {
    free(tables->slots);
    tables->slot_count = tables->slot_count ? 2 * tables->slot_count : 64;
    tables->slots = allocate(tables->slot_count, sizeof *tables->slots);
    for (size_t table = 0; table < tables->count; table++)
        *find_slot(tables, tables_bots(tables, table)) = (uint32_t)table + 1;
}

void tables_add(Tables *tables, const int *bots, int64_t games) {
    uint16_t sorted[MAX_SEATS] = {0};
    for (int seat = 0; seat < tables->seats; seat++) {
        int place = seat;
        for (; place > 0 && sorted[place - 1] > bots[seat]; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = (uint16_t)bots[seat];
    }
    if (4 * tables->count >= 3 * tables->slot_count)
        grow_index(tables);
    uint32_t *slot = find_slot(tables, sorted);
    if (!*slot) {
        size_t row = (size_t)tables->seats * sizeof *sorted;
        tables->bots = grow_array(tables->bots, tables->count, row);
        memcpy(tables->bots + tables->count * (size_t)tables->seats, sorted, row);
        APPEND(tables->games, tables->count, 0);
        *slot = (uint32_t)tables->count;
    }
    tables->games[*slot - 1] += games;
}

void tables_free(Tables *tables) {
    free(tables->bots);
    free(tables->games);
    free(tables->slots);
    *tables = (Tables){.seats = tables->seats};
}

static int root_of(int *group, int bot) {
    while (group[bot] != bot)
        bot = group[bot] = group[group[bot]];
    return bot;
}

void tables_group(const Tables *tables, int bots, int *group) {
    for (int bot = 0; bot < bots; bot++)
        group[bot] = bot;
    for (size_t table = 0; table < tables->count; table++)
        for (int seat = 1; seat < tables->seats; seat++) {
            int left = root_of(group, tables_bots(tables, table)[0]);
            int right = root_of(group, tables_bots(tables, table)[seat]);
            group[left > right ? left : right] = left > right ? right : left;
        }
    for (int bot = 0; bot < bots; bot++)
        group[bot] = root_of(group, bot);
}
