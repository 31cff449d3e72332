#include "referee/results/game_set.h"

#include "referee/base/memory.h"

#include <string.h>

enum { PAGE_GAMES = 1 << 16, LONGEST_LIST = PAGE_GAMES / 4 };

/* Where the offset is in the page's list, or where it belongs. */
static int find_place(const GamePage *page, uint16_t offset) {
    int low = 0;
    for (int high = page->listed; low < high;) {
        int middle = (low + high) / 2;
        if (page->list[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* 0 for a game that is not there. */
static uint16_t find_mark(const GamePage *page, uint16_t offset) {
    if (page->marks)
        return page->marks[offset];
    int place = find_place(page, offset);
    return place < page->listed && page->list[place].offset == offset ? page->list[place].mark : 0;
}

static void spread_out(GamePage *page) {
    uint16_t *marks = allocate(PAGE_GAMES, sizeof *marks);
    for (int place = 0; place < page->listed; place++)
        marks[page->list[place].offset] = page->list[place].mark;
    free(page->list);
    *page = (GamePage){.marks = marks};
}

static void add_mark(GamePage *page, uint16_t offset, uint16_t mark) {
    if (page->listed == LONGEST_LIST)
        spread_out(page);
    if (page->marks) {
        page->marks[offset] = mark;
        return;
    }
    int place = find_place(page, offset);
    page->list = grow_array(page->list, (size_t)page->listed, sizeof *page->list);
    memmove(page->list + place + 1, page->list + place,
            (size_t)(page->listed++ - place) * sizeof *page->list);
    page->list[place] = (GameMark){offset, mark};
}

Sighting game_set_add(GameSet *set, int64_t game, uint32_t fingerprint) {
    while (set->page_count <= game / PAGE_GAMES)
        APPEND(set->pages, set->page_count, (GamePage){0});
    GamePage *page = &set->pages[game / PAGE_GAMES];
    uint16_t mark = (uint16_t)(1 + fingerprint % (UINT16_MAX - 14)); /* A prime, and never 0. */
    uint16_t earlier = find_mark(page, (uint16_t)(game % PAGE_GAMES));
    if (earlier)
        return earlier == mark ? GAME_REPEATED : GAME_DISAGREES;
    add_mark(page, (uint16_t)(game % PAGE_GAMES), mark);
    return GAME_NEW;
}

bool game_set_has(const GameSet *set, int64_t game) {
    int64_t page = game / PAGE_GAMES;
    return page < set->page_count && find_mark(&set->pages[page], (uint16_t)(game % PAGE_GAMES));
}

void game_set_free(GameSet *set) {
    for (int64_t page = 0; page < set->page_count; page++) {
        free(set->pages[page].list);
        free(set->pages[page].marks);
    }
    free(set->pages);
    *set = (GameSet){0};
}
