#include "referee/tournament/state_folder.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/tree.h"
#include "referee/results/writer.h"

#include <errno.h>
#include <unistd.h>

/* It is hidden, so that a wildcard over results files does not take it. */
static char *folder_for(const char *results) {
    SCOPED char *real = path_real(results);
    char *name = strrchr(real, '/');
    return format_string("%.*s/.%s.flip7-state", (int)(name - real), real, name + 1);
}

static bool reserve_dated_name(StateFolder *state) {
    for (int copy = 1;; copy++) {
        state->results = writer_dated_path(copy);
        state->path = folder_for(state->results);
        int error = mkdir(state->path, 0777) == 0 ? 0 : errno;
        if (!error && access(state->results, F_OK) != 0)
            return true;
        if (error && error != EEXIST)
            return false;
        if (!error)
            rmdir(state->path);
        free(state->results);
        free(state->path);
    }
}

void state_folder_open(StateFolder *state, const char *results, bool is_new) {
    Problem problem;
    SCOPED char *parent = results ? path_parent(results) : copy_string(RESULTS_FOLDER);
    *state = (StateFolder){.made_parent = !path_is_folder(parent)};
    bool ok = false;
    if (results) {
        state->results = copy_string(results);
        state->path = folder_for(results);
        if (is_new)
            tree_remove(state->path);
        ok = folder_make(state->path, &problem);
    } else {
        ok = folder_make(parent, &problem) && reserve_dated_name(state);
    }
    /* A new run is about to fail for the same cause. */
    if (!ok && results && !is_new)
        notice("warning: %s, so what bots keep in $FLIP7_STATE will not last", problem.message);
    if (!ok) {
        free(state->path);
        state->path = NULL;
    }
}

void state_folder_close(StateFolder *state) {
    SCOPED_WORDS names = {0};
    if (state->path && tree_list(&names, state->path)) {
        for (int index = 0; index < names.count; index++) {
            SCOPED char *path = path_join(state->path, names.at[index]);
            rmdir(path);
        }
        SCOPED char *parent = path_parent(state->path);
        if (rmdir(state->path) == 0 && state->made_parent)
            rmdir(parent);
    }
    free(state->path);
    free(state->results);
    *state = (StateFolder){0};
}
