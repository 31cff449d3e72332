/* In the cache, snapshot-KEY-N/ holds the mirror and its manifest. N is 1 unless several runs play the bot at
 * once. While a bot may write there, a file of the same name in unfinished/ says where its writes belong. */
#include "referee/roster/snapshot.h"

#include "referee/base/cache.h"
#include "referee/base/digest.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#define PYTHON_CACHE "/__pycache__"

/* A folder above the bot with more entries than this, such as /tmp, is not mirrored in full. */
enum { MOST_LINKED = 1000 };

static Snapshot *open_snapshots;

static char *part_of(const char *name, const char *part) {
    SCOPED char *folder = cache_path(name);
    return path_join(folder, part);
}

static char *duty_of(const char *name) {
    return part_of(CACHE_UNFINISHED, name);
}

Snapshot *snapshot_share(const char *key) {
    Snapshot *snapshot = open_snapshots;
    while (snapshot &&
           !(snapshot->is_in_play && snapshot->owner == getpid() && same_string(snapshot->key, key)))
        snapshot = snapshot->next;
    if (snapshot)
        snapshot->users++;
    return snapshot;
}

/* Taking a bot's writes home. */

typedef struct {
    const Manifest *placed;
    const char *from, *to; /* A path in the mirror under `from` belongs under `to`. */
    int64_t started;
    char *first; /* The first file that went home, litter aside. */
} Homecoming;

static bool has_bytes_of(const Item *item, const char *path) {
    char hash[17];
    Problem ignored;
    return item->hash[0] && file_hash(hash, path, &ignored) && same_string(hash, item->hash);
}

static bool is_as_placed(const Item *item, const char *copy, const struct stat *status) {
    return item && item->kind == ITEM_FILE &&
           (item->copy_stamp == tree_stamp(status) || has_bytes_of(item, copy));
}

/* A bot may replace only the file that it started with. Of a link or a build's output, only the date tells.
 */
static bool may_replace(const Homecoming *homecoming, const Item *item, const char *home) {
    struct stat status;
    if (item && item->kind == ITEM_FILE && item->hash[0])
        return has_bytes_of(item, home);
    return stat(home, &status) != 0 || (item && tree_changed(&status) <= homecoming->started);
}

static bool fill_from_file(int descriptor, const void *path) {
    int source = open(path, O_RDONLY | O_CLOEXEC);
    bool ok = source >= 0 && tree_pour(source, descriptor);
    if (source >= 0)
        close(source);
    return ok;
}

/* The caller frees it. */
static char *unused_path(const char *start) {
    for (int number = 1;; number++) {
        char *path = format_string("%s.flip7-written-%d", start, number);
        if (access(path, F_OK) != 0)
            return path;
        free(path);
    }
}

static void save_at_home(const char *copy, const char *home, mode_t mode, bool is_in_the_way) {
    Problem problem;
    SCOPED char *target = is_in_the_way ? unused_path(home) : copy_string(home);
    SCOPED char *folder = path_parent(target);
    if (!folder_make(folder, &problem) ||
        !disk_replace(target, mode & 0777, false, fill_from_file, copy, &problem)) {
        SCOPED char *start = cache_path(strrchr(home, '/') + 1);
        SCOPED char *spare = unused_path(start);
        notice("warning: %s. What the bot wrote there is in %s for a week", problem.message,
               rename(copy, spare) == 0 ? spare : copy);
    } else if (is_in_the_way) {
        notice("warning: %s is not what a bot started with, so what it wrote under that name is in %s", home,
               target);
    }
}

static TreeStep take_file_home(void *context, const char *path, const char *name, const struct stat *status) {
    Homecoming *homecoming = context;
    const char *mirrored = path + strlen(path) - strlen(name) - 1;
    const Item *item = manifest_find(homecoming->placed, mirrored);
    bool is_folder = S_ISDIR(status->st_mode);
    if (!(is_folder || S_ISREG(status->st_mode)) || has_extension(path, PYTHON_CACHE))
        return TREE_SKIP;
    if (!path_is_within(mirrored, homecoming->from) ||
        (is_folder ? item != NULL : is_as_placed(item, path, status)))
        return TREE_ENTER;
    SCOPED char *place = format_string("%s%s", homecoming->to, mirrored + strlen(homecoming->from));
    if (is_folder) {
        mkdir(place, 0777);
        return TREE_ENTER;
    }
    SCOPED char *home = path_real(place);
    save_at_home(path, home, status->st_mode, !may_replace(homecoming, item, home));
    /* If this process is killed now, the next must not take it home again. */
    unlink(path);
    if (!homecoming->first && !entry_is_litter(home))
        homecoming->first = copy_string(home);
    return TREE_SKIP;
}

/* Returns the first file that went home, which the caller frees; or NULL. */
static char *take_home(const char *name, const Manifest *placed) {
    SCOPED_TEXT duty = {0};
    struct stat status;
    SCOPED char *path = duty_of(name);
    SCOPED char *mirror = part_of(name, "mirror");
    Homecoming homecoming = {.placed = placed};
    tree_read_start(&duty, path, 2 * PATH_MAX);
    if (stat(path, &status) == 0 && duty.length > strlen(text_string(&duty))) {
        homecoming.from = duty.at;
        homecoming.to = duty.at + strlen(duty.at) + 1;
        homecoming.started = tree_modified(&status);
        tree_walk(mirror, take_file_home, &homecoming);
    }
    unlink(path);
    return homecoming.first;
}

static void load_manifest(Manifest *manifest, const char *name) {
    SCOPED char *path = part_of(name, "manifest");
    manifest_load(manifest, path);
}

static void recover(const char *name) {
    Manifest placed = {0};
    SCOPED char *duty = duty_of(name);
    if (access(duty, F_OK) == 0)
        load_manifest(&placed, name);
    SCOPED char *first = take_home(name, &placed);
    if (first)
        notice("%s now holds what a bot wrote there in a run that was killed", first);
    manifest_free(&placed);
}

void snapshots_recover(void) {
    static bool is_done;
    Problem ignored;
    if (is_done || !cache_open(&ignored))
        return;
    is_done = true;
    SCOPED_WORDS names = {0};
    SCOPED char *folder = cache_path(CACHE_UNFINISHED);
    path_glob(&names, folder, "snapshot-*");
    for (int index = 0; index < names.count; index++)
        if (cache_try_hold(names.at[index])) {
            recover(names.at[index]);
            cache_release(names.at[index]);
        }
}

static bool note_duty(const Snapshot *snapshot, Problem *problem) {
    const Scope *scope = &snapshot->scope;
    bool is_at_home = same_string(scope->home, scope->dir);
    SCOPED_TEXT duty = {0};
    text_printf(&duty, "%s%c%s", is_at_home ? "" : scope->dir, '\0', is_at_home ? "" : scope->home);
    SCOPED char *folder = cache_path(CACHE_UNFINISHED);
    SCOPED char *path = duty_of(snapshot->name);
    return folder_make(folder, problem) && disk_save(path, &duty, SAVE_PRIVATE, problem);
}

/* Filling the mirror. */

Snapshot *snapshot_take(Scope *scope, const char *key, const char *bot_name, Problem *problem) {
    if (!cache_open(problem))
        return NULL;
    snapshots_recover();
    SCOPED char *prefix = format_string("snapshot-%s", key);
    Snapshot *snapshot = allocate(1, sizeof *snapshot);
    *snapshot = (Snapshot){.scope = *scope,
                           .key = copy_string(key),
                           .name = cache_hold_any(prefix),
                           .bot_name = copy_string(bot_name),
                           .users = 1,
                           .owner = getpid(),
                           .next = open_snapshots};
    *scope = (Scope){0};
    open_snapshots = snapshot;
    snapshot->mirror = part_of(snapshot->name, "mirror");
    snapshot->outside = snapshot->scope.is_sandboxed ? part_of(snapshot->name, "real") : copy_string("");
    recover(snapshot->name);
    load_manifest(&snapshot->placed, snapshot->name);
    if (manifest_make(&snapshot->sources, &snapshot->scope, &snapshot->placed, problem))
        return snapshot;
    snapshot_release(snapshot);
    return NULL;
}

/* Litter that is only a file stays out, since a bot that read it could change with no new version. A build
 * must not write through a link, so it gets only a virtual environment; and an unpacked bot gets only its
 * author's logs. */
static bool deserves_link(const Scope *scope, const char *path, bool is_inside, bool is_for_build) {
    if (has_extension(path, PYTHON_CACHE))
        return false;
    if (is_inside && is_for_build)
        return path_exists_in(path, "bin/python");
    if (scope->home && !same_string(scope->home, scope->dir) && !path_is_within(path, scope->dir))
        return entry_is_output(path);
    return !entry_is_litter(path) || path_is_folder(path) || entry_is_output(path);
}

static void link_entries(Manifest *plan, const Snapshot *snapshot, const char *folder, const char *real,
                         bool is_for_build) {
    const Scope *scope = &snapshot->scope;
    bool is_inside = path_is_within(folder, scope->top) || same_string(folder, scope->dir);
    SCOPED_WORDS names = {0};
    if (is_inside || !scope->is_confined)
        tree_list(&names, real);
    for (int index = 0; index < names.count && (is_inside || names.count <= MOST_LINKED); index++) {
        SCOPED char *path = path_join(folder, names.at[index]);
        SCOPED char *target = path_join(real, names.at[index]);
        if (!manifest_find(&snapshot->sources, path) && deserves_link(scope, target, is_inside, is_for_build))
            manifest_add(plan, (Item){ITEM_LINK, .path = copy_string(path),
                                      .source = format_string("%s%s", snapshot->outside, target)});
    }
}

/* From one real path to another, so that it holds both in the mirror and where the sandbox shows that. */
static char *route(const char *link, const char *target) {
    Text way = {0};
    for (const char *slash = link; (slash = strchr(slash + 1, '/'));)
        text_add(&way, "../");
    text_add(&way, target[1] ? target + 1 : ".");
    return text_take(&way);
}

static Manifest plan_sources(const Snapshot *snapshot, bool is_for_build) {
    const Scope *scope = &snapshot->scope;
    const Manifest *sources = &snapshot->sources;
    Manifest plan = {0};
    FOR_EACH (const Item, source, sources->at, sources->count) {
        Item item = *source;
        item.path = copy_string(source->path);
        item.label = NULL;
        if (item.source)
            item.source = manifest_find(sources, item.source) ? route(item.path, item.source)
                                                              : copy_string(item.source);
        manifest_add(&plan, item);
        if (item.kind != ITEM_FOLDER)
            continue;
        link_entries(&plan, snapshot, item.path, item.path, is_for_build);
        if (scope->home && !same_string(scope->home, scope->dir) && path_is_within(item.path, scope->dir)) {
            SCOPED char *at_home = format_string("%s%s", scope->home, item.path + strlen(scope->dir));
            link_entries(&plan, snapshot, item.path, at_home, is_for_build);
        }
    }
    return plan;
}

typedef struct {
    Manifest *plan;
    const char *dir;
} Overlay;

static TreeStep plan_output(void *context, const char *path, const char *name, const struct stat *status) {
    const Overlay *overlay = context;
    Item item = {ITEM_FOLDER, .path = path_join(overlay->dir, name), .stamp = tree_stamp(status)};
    if (!S_ISDIR(status->st_mode)) {
        item.kind = S_ISLNK(status->st_mode) ? ITEM_LINK : ITEM_FILE;
        item.source = item.kind == ITEM_LINK ? link_target(path) : copy_string(path);
    }
    manifest_add(overlay->plan, item);
    return TREE_ENTER;
}

typedef struct {
    const Manifest *plan, *before;
    bool *is_there;
    Words python_caches;
} Sweep;

static TreeStep sweep_entry(void *context, const char *path, const char *name, const struct stat *status) {
    Sweep *sweep = context;
    const char *mirrored = path + strlen(path) - strlen(name) - 1;
    Item *item = manifest_find(sweep->plan, mirrored);
    const Item *before = manifest_find(sweep->before, mirrored);
    bool is_right = false;
    if (item && item->kind == ITEM_FOLDER) {
        is_right = S_ISDIR(status->st_mode) && (status->st_mode & 0700) == 0700;
    } else if (item && item->kind == ITEM_LINK) {
        SCOPED char *target = link_target(path);
        is_right = same_string(target, item->source);
    } else if (item && before) {
        is_right =
            !before->is_fresh && before->stamp == item->stamp && before->copy_stamp == tree_stamp(status);
        item->copy_stamp = before->copy_stamp;
    }
    if (is_right)
        sweep->is_there[item - sweep->plan->at] = true;
    else if (!item && has_extension(path, PYTHON_CACHE))
        words_add(&sweep->python_caches, path);
    else
        tree_remove(path);
    return is_right ? TREE_ENTER : TREE_SKIP;
}

/* The copy keeps the file's date, which make goes by. */
static bool place_file(Snapshot *snapshot, Item *item, const char *copy, Problem *problem) {
    const char *source = item->source ? item->source : item->path;
    struct stat status;
    bool is_copied = tree_copy_file(source, copy, problem);
    if (stat(source, &status) != 0 || tree_stamp(&status) != item->stamp) {
        snapshot->is_stale = true;
        return BAD_INPUT(problem, "%s keeps changing; start the run once it is saved", source);
    }
    if (!is_copied)
        return false;
    tree_set_modified(copy, tree_modified(&status));
    item->copy_stamp = lstat(copy, &status) == 0 ? tree_stamp(&status) : 0;
    return true;
}

/* Makes the mirror hold the plan and nothing else, and takes over the plan. */
static bool place(Snapshot *snapshot, Manifest plan, Problem *problem) {
    manifest_sort(&plan);
    Sweep sweep = {&plan, &snapshot->placed, allocate((size_t)plan.count, sizeof(bool)), {0}};
    bool ok = folder_make(snapshot->mirror, problem);
    if (ok && snapshot->outside[0] && symlink("/", snapshot->outside) != 0 && errno != EEXIST)
        ok = FILE_FAILED(problem, "make", snapshot->outside);
    bool has_changed = false;
    tree_walk(snapshot->mirror, sweep_entry, &sweep);
    sweep.is_there[0] = true; /* The first item is / itself. */
    for (int index = 1; ok && index < plan.count; index++) {
        Item *item = &plan.at[index];
        SCOPED char *folder = path_parent(item->path);
        const Item *parent = manifest_find(&plan, folder);
        SCOPED char *copy = format_string("%s%s", snapshot->mirror, item->path);
        /* A build may have put a link in a folder's place, and nothing is written through that. */
        if (!sweep.is_there[index] && parent && parent->kind == ITEM_FOLDER &&
            sweep.is_there[parent - plan.at]) {
            ok = item->kind == ITEM_FILE
                     ? place_file(snapshot, item, copy, problem)
                     : (item->kind == ITEM_LINK ? symlink(item->source, copy) : mkdir(copy, 0777)) == 0 ||
                           FILE_FAILED(problem, "make", copy);
            sweep.is_there[index] = ok;
            has_changed |= item->kind == ITEM_FILE;
        }
    }
    /* Python trusts its cache of a module if the source has the same size, and the same date to the second.
     */
    for (int index = 0; has_changed && index < sweep.python_caches.count; index++)
        tree_remove(sweep.python_caches.at[index]);
    words_free(&sweep.python_caches);
    free(sweep.is_there);
    manifest_free(&snapshot->placed);
    snapshot->placed = plan;
    SCOPED char *path = part_of(snapshot->name, "manifest");
    ok = ok && manifest_save(&plan, path, problem);
    if (!ok)
        tree_remove(snapshot->mirror);
    return ok;
}

bool snapshot_lay_out_sources(Snapshot *snapshot, Problem *problem) {
    return place(snapshot, plan_sources(snapshot, true), problem);
}

bool snapshot_lay_out(Snapshot *snapshot, const char *outputs, Problem *problem) {
    Manifest plan = plan_sources(snapshot, false);
    if (outputs)
        tree_walk(outputs, plan_output, &(Overlay){&plan, snapshot->scope.dir});
    snapshot->is_in_play =
        place(snapshot, plan, problem) &&
        (snapshot->scope.is_sandboxed || !snapshot->scope.home || note_duty(snapshot, problem));
    return snapshot->is_in_play;
}

typedef struct {
    const Snapshot *snapshot;
    const char *outputs;
    Problem *problem;
} Harvest;

static TreeStep harvest_entry(void *context, const char *path, const char *name, const struct stat *status) {
    const Harvest *harvest = context;
    const Item *item = manifest_find(&harvest->snapshot->placed, path + strlen(harvest->snapshot->mirror));
    SCOPED char *target = S_ISLNK(status->st_mode) ? link_target(path) : NULL;
    SCOPED char *kept = path_join(harvest->outputs, name);
    bool is_source =
        item && (target ? same_string(target, item->source) : item->copy_stamp == tree_stamp(status));
    bool is_skipped = is_source || has_extension(path, PYTHON_CACHE);
    bool is_plain = S_ISDIR(status->st_mode) || S_ISREG(status->st_mode) || target;
    if (!is_skipped && is_plain && !target)
        chmod(path, status->st_mode | (S_ISDIR(status->st_mode) ? 0700 : 0400));
    bool ok = is_skipped || !is_plain ||
              (S_ISDIR(status->st_mode) ? mkdir(kept, 0777) : rename(path, kept)) == 0 ||
              FILE_FAILED(harvest->problem, "write", kept);
    return !ok ? TREE_STOP : is_skipped ? TREE_SKIP : TREE_ENTER;
}

bool snapshot_harvest(const Snapshot *snapshot, const char *outputs, Problem *problem) {
    SCOPED char *dir = format_string("%s%s", snapshot->mirror, snapshot->scope.dir);
    return folder_make(outputs, problem) &&
           tree_walk(dir, harvest_entry, &(Harvest){snapshot, outputs, problem});
}

/* Nothing asks who changed a file: the bot and its author both make a new version. */
void snapshot_finish(Snapshot *snapshot) {
    if (!snapshot || !snapshot->is_in_play || snapshot->owner != getpid())
        return;
    snapshot->is_in_play = false;
    const Scope *scope = &snapshot->scope;
    SCOPED char *written = take_home(snapshot->name, &snapshot->placed);
    const char *changed = written;
    Manifest now = {0};
    Problem ignored;
    if (same_string(scope->home, scope->dir))
        changed = manifest_make(&now, scope, &snapshot->sources, &ignored)
                      ? manifest_difference(&snapshot->sources, &now)
                      : NULL;
    if (changed)
        notice("%s has changed during the run, so %s will be a new version next time. Notes that should not "
               "make one belong in the folder $FLIP7_STATE",
               changed, snapshot->bot_name);
    manifest_free(&now);
}

void snapshot_release(Snapshot *snapshot) {
    if (!snapshot || --snapshot->users > 0)
        return;
    Snapshot **link = &open_snapshots;
    while (*link != snapshot)
        link = &(*link)->next;
    *link = snapshot->next;
    snapshot_finish(snapshot);
    if (snapshot->owner == getpid())
        cache_release(snapshot->name);
    scope_free(&snapshot->scope);
    manifest_free(&snapshot->sources);
    manifest_free(&snapshot->placed);
    free(snapshot->mirror);
    free(snapshot->outside);
    free(snapshot->key);
    free(snapshot->name);
    free(snapshot->bot_name);
    free(snapshot);
}
