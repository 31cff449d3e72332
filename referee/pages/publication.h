/* What a page is made from. */
#ifndef FLIP7_PAGES_PUBLICATION_H
#define FLIP7_PAGES_PUBLICATION_H

#include "referee/pages/game_statistics.h"
#include "referee/standings/standings.h"

/* Borrows everything. Zero what does not apply. */
typedef struct {
    const char *title;        /* NULL for a plain one. */
    const Settings *settings; /* The rules and seats. */
    const Standings
        *standings; /* NULL while there are no results. Its rows name the bots, aliases and all. */
    GameStatistics *statistics; /* Of the same games. It remembers the replays that were made. */
    KeptGames chosen;           /* Games to show besides the sample. */

    bool is_live;      /* A league's: the page asks for news. */
    Words being_rated; /* Names as they are shown in public. They need not have a row yet. */
} Publication;

static inline const char *publication_title(const Publication *publication) {
    return publication->title     ? publication->title
           : publication->is_live ? "Flip 7 league"
                                  : "Flip 7 tournament";
}

#endif
