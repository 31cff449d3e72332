/* Plays a request's entries, which come from storage or a link and so are checked step by step. */
#ifndef FLIP7_WEB_ENGINE_WALK_H
#define FLIP7_WEB_ENGINE_WALK_H

#include "engine/game/record.h"
#include "web/engine/request.h"

typedef struct Walk Walk;

/* Zero it, and set what is wanted of the first two. */
struct Walk {
    void (*on_events)(Walk *walk); /* Called after the opening, and after each step or other entry. */
    void *context;

    Setup setup;
    Replay replay;          /* Its `at` is within the present entry. */
    Game before;            /* The position before the latest step. */
    Step step, step_before; /* STEP_END for what is no part of a record. */
    bool is_in_last_entry;
};

bool walk_entries(Walk *walk, const cJSON *request, Problem *problem);

#endif
