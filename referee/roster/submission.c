/* A bot that is more than a command: a folder, an archive, or a source file that cannot run as it is. Each
 * ends as a bot folder. A folder stays where it is if it can play there; anything else is copied into the
 * workspace, so that flip7 builds and mends only its own copy. */
#include "referee/roster/submission.h"

#include "referee/base/digest.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"
#include "referee/intake/tidy.h"
#include "referee/intake/unpack.h"
#include "referee/roster/description.h"
#include "referee/roster/reach.h"
#include "referee/roster/recognise.h"
#include "referee/roster/workspace.h"

#include <unistd.h>

bool submission_is_file(const char *path) {
    const Language *language = language_handed_in(path);
    Text start = {0};
    tree_read_start(&start, path, 256);
    bool runs_itself =
        starts_with(text_string(&start), "#!") && !strchr(start.at, '\r') && access(path, X_OK) == 0;
    text_free(&start);
    return path_is_file(path) && !runs_itself &&
           (language ? language->is_compiled || tidy_is_needed(path) : entry_is_archive(path));
}

static void set_dir(Bot *entrant, const char *folder) {
    char *inner = entry_inner_folder(folder);
    free(entrant->dir);
    entrant->dir = inner;
}

/* `file` is the one to run, or NULL to find it out. */
static bool describe(Bot *entrant, const char *file, Problem *problem) {
    words_free(&entrant->command);
    words_free(&entrant->build);
    words_free(&entrant->env);
    char *description = file ? NULL : entry_description(entrant->dir);
    bool ok = !description || description_read(entrant, description, problem);
    char *found = NULL;
    if (ok && entrant->command.count == 0)
        ok = (file || (file = found = recognise_main_file(entrant->dir, problem))) &&
             recognise_commands(entrant->dir, file, &entrant->command, &entrant->build, problem);
    free(found);
    free(description);
    return ok;
}

static bool runs_as_it_is(const char *folder, const char *file) {
    const Language *language = language_handed_in(file);
    Words names = {0};
    entry_list(&names, folder);
    bool runs = !language || !(language->is_compiled || language->id == LANGUAGE_JAVA);
    for (int index = 0; runs && index < names.count; index++) {
        char *path = path_join(folder, names.at[index]);
        if (language ? language_handed_in(path) == language : same_string(names.at[index], file))
            runs = !tidy_is_needed(path) && (language || access(path, X_OK) == 0);
        free(path);
    }
    words_free(&names);
    return runs;
}

static bool can_play_in_place(const Bot *entrant) {
    Problem ignored;
    char *description = entry_description(entrant->dir);
    char *archive = entry_sole_archive(entrant->dir);
    char *file = description || archive ? NULL : recognise_main_file(entrant->dir, &ignored);
    bool can_play = !archive && (!file || runs_as_it_is(entrant->dir, file));
    free(file);
    free(archive);
    free(description);
    return can_play;
}

/* A lone source file brings along what it includes and names, from its own folder. */
static bool copy_source(const char *path, const char *copy, Problem *problem) {
    char *folder = path_parent(path);
    Reach reach = {0};
    reach_add(&reach, path, USE_IMPORTS);
    reach_follow(&reach);
    bool ok = true;
    for (int index = 0; ok && index < reach.paths.count; index++) {
        if (!path_is_within(reach.paths.at[index], folder) || reach.uses[index] == USE_WRITES)
            continue;
        char *target = format_string("%s/%s", copy, reach.paths.at[index] + strlen(folder));
        ok = tree_copy_file(reach.paths.at[index], target, problem);
        free(target);
    }
    reach_free(&reach);
    free(folder);
    return ok && tidy_folder(copy, problem);
}

/* An entry that is named twice is copied once. */
static char *make_copy(const char *origin, bool is_source, Problem *problem) {
    Digest digest;
    digest_start(&digest);
    digest_add(&digest, origin);
    char *key = digest_finish(&digest);
    char *copy = workspace_path(key, problem);
    free(key);
    if (!copy || path_is_folder(copy) || (is_source ? copy_source : entry_unpack)(origin, copy, problem))
        return copy;
    tree_remove(copy);
    free(copy);
    return NULL;
}

static bool load_copy(Bot *entrant, const char *real, Problem *problem) {
    bool is_source = path_is_file(real) && !entry_is_archive(real);
    char *copy = make_copy(real, is_source, problem);
    if (!copy)
        return false;
    entrant->is_private = true;
    set_dir(entrant, copy);
    char *base = path_base(real);
    char *file = is_source ? tidy_name(base) : NULL;
    bool ok = describe(entrant, file, problem);
    free(file);
    free(base);
    free(copy);
    return ok;
}

static void finish(Bot *entrant, bool ok, const Problem *problem) {
    entrant->is_folder = entrant->owns_dir = true;
    if (!ok)
        bot_mark_broken(entrant, problem);
    words_extend(&entrant->command, &entrant->arguments, 0);
    for (int index = 0; index < entrant->extra_env.count; index++)
        words_set_variable(&entrant->env, entrant->extra_env.at[index]);
}

void submission_load(Bot *entrant, const char *path) {
    Problem problem;
    char *real = path_real(path);
    bool is_folder = path_is_folder(real);
    if (is_folder)
        set_dir(entrant, real);
    bool ok = is_folder && can_play_in_place(entrant) ? describe(entrant, NULL, &problem)
              : access(real, F_OK) == 0               ? load_copy(entrant, real, &problem)
                                                      : BAD_INPUT(&problem, "%s is gone", real);
    free(entrant->origin);
    entrant->origin = same_string(real, entrant->dir) ? NULL : copy_string(real);
    finish(entrant, ok, &problem);
    /* An entry that could not be copied is left in the folder that it was named from, which is not its own.
     */
    entrant->owns_dir = is_folder || entrant->is_private;
    free(real);
}

void bot_from_unpacked(Bot *entrant, const char *folder) {
    Problem problem;
    char *real = path_real(folder);
    entrant->is_private = true;
    set_dir(entrant, real);
    finish(entrant, describe(entrant, NULL, &problem), &problem);
    free(real);
}
