#include "referee/roster/bundled.h"

#include "referee/base/files.h"
#include "referee/process/platform.h"

#include <stdlib.h>

const BundledBot BUNDLED_BOTS[] = {
    {"random", "random", "random", "picks any legal move", "0.1.0"},
    {"stay-at", "stay-at N", "stay-at 25", "hits until its hand is worth N points (25)", "0.1.0"},
    {"counter", "counter", "counter", "hits when the cards left in the pile make it pay", "0.1.0"},
    {"racer", "racer", "racer", "counts cards, and plays the scoreboard too", "0.1.0"},
    {"champion", "champion", "champion", "plays for the win, by a model learned from self-play", "0.1.0"},
    {0},
};

const BundledBot *bundled_find(const char *name) {
    for (const BundledBot *bot = BUNDLED_BOTS; bot->name; bot++)
        if (same_string(bot->name, name))
            return bot;
    return NULL;
}

/* Beside the program first, which serves a build tree and an installed tree that was moved. */
char *bundled_path(const char *name) {
    SCOPED char *program = platform_own_path();
    SCOPED char *folder = path_parent(program ? program : ".");
    SCOPED char *nearby = format_string("%s/../libexec/flip7/%s", folder, name);
    return program && path_is_file(nearby) ? path_real(nearby) : path_join(BUNDLED_BOTS_DIR, name);
}
