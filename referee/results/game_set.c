#include "referee/results/game_set.h"

#include "referee/base/memory.h"

enum { PAGE_GAMES = 1 << 12 };

Sighting game_set_add(GameSet *set, int64_t game, uint32_t fingerprint) {
    int64_t page = game / PAGE_GAMES;
    while (set->page_count <= page) {
        set->pages = grow_array(set->pages, (size_t)set->page_count, sizeof(uint16_t *));
        set->pages[set->page_count++] = NULL;
    }
    if (!set->pages[page])
        set->pages[page] = allocate(PAGE_GAMES, sizeof(uint16_t));
    uint16_t *slot = &set->pages[page][game % PAGE_GAMES];
    uint16_t mark = (uint16_t)(1 + fingerprint % (UINT16_MAX - 14)); /* A prime, and never 0. */
    if (*slot)
        return *slot == mark ? GAME_REPEATED : GAME_DISAGREES;
    *slot = mark;
    return GAME_NEW;
}

bool game_set_has(const GameSet *set, int64_t game) {
    int64_t page = game / PAGE_GAMES;
    return page < set->page_count && set->pages[page] && set->pages[page][game % PAGE_GAMES];
}

void game_set_free(GameSet *set) {
    for (int64_t page = 0; page < set->page_count; page++)
        free(set->pages[page]);
    free(set->pages);
    *set = (GameSet){0};
}
