/* What a page is made from. */
#ifndef FLIP7_PAGES_PUBLICATION_H
#define FLIP7_PAGES_PUBLICATION_H

#include "referee/standings/standings.h"
#include "referee/standings/statistics/game_statistics.h"

/* Borrows everything. Zero what does not apply. */
typedef struct {
    const char *title;                /* NULL for a plain one. */
    const Settings *settings;         /* The rules and seats. */
    const Standings *standings;       /* NULL if nobody is rated. Its rows name the bots, aliases and all. */
    const ResultSet *results;         /* Needed only where there are games but no standings. */
    const GameStatistics *statistics; /* Of the same games. */
    KeptGames chosen;                 /* Games to show besides the sample. */

    /* Whether the bot of that name in the results is a league's house bot. May be NULL. */
    bool (*is_house)(void *context, const char *name);
    void *context;

    bool is_live;      /* A league's: the page asks for news. */
    Words being_rated; /* Names as they are shown in public. They need not have a row yet. */
} Publication;

static inline const char *publication_title(const Publication *publication) {
    return publication->title     ? publication->title
           : publication->is_live ? "Flip 7 league"
                                  : "Flip 7 tournament";
}

static inline const Header *publication_header(const Publication *publication, const KeptGame *game) {
    return result_set_header(publication->standings ? publication->standings->results : publication->results,
                             game->run);
}

/* Adds what names a version on a page: its entrant, and its number among theirs. */
static inline cJSON *add_identity(cJSON *object, const char *entrant, int number) {
    json_add_text(object, "entrant", entrant);
    cJSON_AddNumberToObject(object, "number", number);
    return object;
}

#endif
