#ifndef FLIP7_STANDINGS_ENTRANT_NAME_H
#define FLIP7_STANDINGS_ENTRANT_NAME_H

#include "referee/roster/bot.h"

enum { SHORTEST_TAG = 4 };

/* A run that holds several versions of one entrant names each NAME@VERSION. This is the length of NAME. */
static inline size_t entrant_name_length(const Bot *entrant) {
    const char *mark = strrchr(entrant->name, '@');
    bool is_tagged = mark && mark > entrant->name && strlen(mark + 1) >= SHORTEST_TAG &&
                     starts_with(entrant->version, mark + 1);
    return is_tagged ? (size_t)(mark - entrant->name) : strlen(entrant->name);
}

#endif
