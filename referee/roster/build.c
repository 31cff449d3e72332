/* A build runs in the bot's snapshot. What it makes is moved to build-KEY/ in the cache, where KEY covers all
 * that it was given. That folder never changes: each run lays a copy of it over the sources. */
#include "referee/roster/build.h"

#include "referee/base/cache.h"
#include "referee/base/digest.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/numbers.h"
#include "referee/base/tree.h"
#include "referee/intake/language.h"
#include "referee/process/job.h"
#include "referee/roster/resolve.h"

#include <errno.h>
#include <stdio.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* Compilers need more than the bots that they build. */
enum { BUILD_MEMORY_MB = 4096, MOST_PRINTED_MB = 16 };

/* What a build may add to its folder. One's own may well install large packages. */
typedef struct {
    int64_t mb, files;
} Allowance;
static const Allowance STRANGERS = {256, 20000}, OWN = {16384, 500000};

/* A run may be waiting behind several others, each with a build of its own. */
enum { BUILDS_WAITED_FOR = 4 };

typedef struct {
    int64_t bytes, files;
} Size;

typedef struct {
    const char *dir;
    Allowance allowance;
    Size before;
} Bounds;

/* A folder that cannot be listed could hide anything, so it counts as too many files. It is not made
 * readable, since the build could put a link to any file in its place meanwhile. */
static TreeStep add_size(void *context, const char *path, const char *name, const struct stat *status) {
    (void)name;
    Size *size = context;
    bool hides = S_ISDIR(status->st_mode) && ((status->st_mode & 0500) != 0500 || tree_is_too_deep(path));
    size->bytes += most_of(status->st_size, (int64_t)status->st_blocks * 512);
    size->files += hides ? OWN.files + 1 : 1;
    return TREE_ENTER;
}

static Size size_of(const char *dir) {
    Size size = {0};
    chmod(dir, 0700);
    tree_walk(dir, add_size, &size);
    return size;
}

static bool keeps_to_bounds(void *context, int64_t printed, Text *breach) {
    const Bounds *bounds = context;
    Size size = size_of(bounds->dir);
    if (printed > (int64_t)MOST_PRINTED_MB << 20)
        text_printf(breach, "printed more than the limit of %d MB", MOST_PRINTED_MB);
    else if (size.bytes - bounds->before.bytes > bounds->allowance.mb << 20)
        text_printf(breach, "wrote more than the limit of %lld MB", (long long)bounds->allowance.mb);
    else if (size.files - bounds->before.files > bounds->allowance.files)
        text_printf(breach, "wrote more than the limit of %lld files, or a folder that cannot be listed",
                    (long long)bounds->allowance.files);
    return breach->length == 0;
}

/* How many processes the kernel has killed for lack of memory; 0 where it does not say. */
static long long memory_kills(void) {
    SCOPED_TEXT counts = {0};
    Problem ignored;
    file_read(&counts, "/proc/vmstat", 1 << 20, &ignored);
    const char *line = strstr(text_string(&counts), "\noom_kill ");
    return line ? strtoll(strchr(line, ' '), NULL, 10) : 0;
}

static bool has_less_room_than(const char *folder, int64_t mb) {
    struct statvfs disk;
    return statvfs(folder, &disk) == 0 && disk.f_blocks > 0 &&
           (double)disk.f_bavail * (double)disk.f_frsize < (double)(mb << 20);
}

/* A trial write also meets a quota, and a lack of inodes. */
static bool is_full(const char *folder) {
    enum { TRIAL_BYTES = 1 << 20 };
    SCOPED char *path = path_join(folder, ".flip7-XXXXXX");
    SCOPED char *bytes = allocate(TRIAL_BYTES, 1);
    int file = mkstemp(path);
    bool is_full = (file < 0 || !file_write_all(file, bytes, TRIAL_BYTES)) &&
                   (errno == ENOSPC || errno == EDQUOT || errno == EFBIG);
    if (file >= 0) {
        close(file);
        unlink(path);
    }
    return is_full;
}

/* A build can print anything, so what it said counts only where the machine bears it out. */
static bool lacked_room(const char *dir, const char *said, bool uses_our_tmp) {
    const char *tmp = getenv("TMPDIR");
    tmp = tmp ? tmp : "/tmp";
    return is_full(dir) ||
           (strcasestr(said, strerror(ENOSPC)) && (has_less_room_than(dir, STRANGERS.mb) ||
                                                   (uses_our_tmp && has_less_room_than(tmp, STRANGERS.mb))));
}

/* As make and the shells report it. */
static const char *find_missing_tool(const char *said) {
    static const char *const reports[] = {": No such file", ": not found", ": command not found",
                                          ": Command not found"};
    for (const char *const *tool = BUILD_TOOLS; *tool; tool++) {
        SCOPED char *found = path_search(*tool, NULL);
        for (int index = 0; !found && index < COUNT_OF(reports); index++) {
            SCOPED char *report = format_string(" %s%s", *tool, reports[index]);
            if (strstr(said, report))
                return *tool;
        }
    }
    return NULL;
}

static bool run_launch(const Bot *bot, const Launch *launch, Bounds *bounds, int64_t limit_ms,
                       Problem *problem) {
    SCOPED_TEXT command = {0};
    SCOPED_TEXT output = {0};
    long long kills = memory_kills();
    words_join(&command, &bot->build);
    JobEnd end = job_run(launch, limit_ms, keeps_to_bounds, bounds, &output);
    const char *said = text_string(&output);
    const char *tool = end == JOB_FAILED ? find_missing_tool(said) : NULL;
    if (end == JOB_FAILED && lacked_room(bounds->dir, said, !launch->is_wrapped))
        problem_format(problem, EXIT_HOST, "the disk is too full for its build (%s), which %s", command.at,
                       said);
    else if (end == JOB_FAILED && memory_kills() > kills)
        problem_format(problem, EXIT_HOST, "the machine ran out of memory during its build (%s), which %s",
                       command.at, said);
    else if (tool)
        problem_format(problem, STATUS_NO_TOOL, "its build (%s) needs %s, which is not on PATH; install it",
                       command.at, tool);
    else if (end != JOB_SUCCEEDED)
        problem_format(problem, EXIT_USAGE, "its build (%s) %s", command.at, said);
    return end == JOB_SUCCEEDED;
}

bool build_run(const Bot *bot, const char *mirror, const Settings *settings, const Sandbox *sandbox,
               Problem *problem) {
    SCOPED char *dir = format_string("%s%s", mirror ? mirror : "", bot->dir);
    Bounds bounds = {dir, sandbox || !mirror ? STRANGERS : OWN, size_of(dir)};
    /* The kernel's limit on one file holds between two looks at the folder. */
    Launch launch = {.dir = copy_string(sandbox ? bot->dir : dir),
                     .mirror = sandbox ? NULL : copy_unless_null(mirror),
                     .file_mb = bounds.allowance.mb + 1};
    bool ok =
        bot_resolve_build(bot, dir, &launch.argv, problem) || PROBLEM_IN(problem, "its build cannot start: ");
    if (ok) {
        launch.memory_mb = sandbox ? most_of(settings->memory_mb, BUILD_MEMORY_MB) : 0;
        launch_set_environment(&launch, &bot->env, !sandbox);
        if (sandbox) {
            string_erase(launch.argv.at[0], mirror);
            sandbox_wrap(sandbox, &launch, &(Words){(char *[]){dir, bot->dir, NULL}, 2}, true);
        }
        ok = run_launch(bot, &launch, &bounds, settings->build_ms, problem);
    }
    if (!ok)
        string_erase(problem->message, mirror);
    launch_free(&launch);
    return ok;
}

/* The caller frees it. */
static char *name_of_build(const Snapshot *snapshot, const Bot *bot, bool is_sandboxed) {
    Digest digest;
    digest_start(&digest);
    digest_add_number(&digest, is_sandboxed);
    digest_add_words(&digest, &bot->build);
    digest_add(&digest, "");
    digest_add_words(&digest, &bot->env);
    digest_add(&digest, "");
    const Manifest *sources = &snapshot->sources;
    FOR_EACH (const Item, item, sources->at, sources->count) {
        bool is_inside = path_is_within(item->path, bot->dir);
        if (!is_inside && item->kind == ITEM_FOLDER)
            continue;
        digest_add(&digest, item->path + (is_inside ? strlen(bot->dir) : 0));
        digest_add(&digest, item->source ? item->source : item->hash);
    }
    SCOPED char *hex = digest_finish(&digest);
    return format_string("build-%s", hex);
}

static TreeStep stop_at_mention(void *dir, const char *path, const char *name, const struct stat *status) {
    (void)name;
    enum { LARGEST_SEARCHED = 256 << 20 };
    SCOPED_TEXT bytes = {0};
    if (S_ISREG(status->st_mode))
        tree_read_start(&bytes, path, LARGEST_SEARCHED);
    bool mentions = S_ISLNK(status->st_mode) || memmem(text_string(&bytes), bytes.length, dir, strlen(dir));
    return mentions ? TREE_STOP : TREE_ENTER;
}

/* Output that mentions the place where it was built may work only there, so it is kept for that snapshot
 * alone. Returns where it is kept, or NULL. */
static const char *keep_outputs(const Snapshot *snapshot, const char *here, const char *anywhere,
                                Problem *problem) {
    if (!snapshot_harvest(snapshot, here, problem))
        return NULL;
    bool is_portable = tree_walk(here, stop_at_mention, snapshot->scope.dir) && rename(here, anywhere) == 0;
    const char *outputs = is_portable ? anywhere : here;
    return cache_seal(outputs, problem) ? outputs : NULL;
}

bool build_snapshot(Snapshot *snapshot, const Bot *bot, const Settings *settings, const Sandbox *sandbox,
                    Problem *problem) {
    SCOPED char *name = name_of_build(snapshot, bot, sandbox != NULL);
    SCOPED char *folder = cache_path(name);
    SCOPED char *anywhere = path_join(folder, "anywhere");
    SCOPED char *here = path_join(folder, snapshot->name);
    if (!cache_hold(name, BUILDS_WAITED_FOR * settings->build_ms, problem))
        return false;
    const char *outputs = cache_is_sealed(anywhere) ? anywhere : cache_is_sealed(here) ? here : NULL;
    if (!outputs) {
        tree_remove(anywhere);
        tree_remove(here);
        if (snapshot_lay_out_sources(snapshot, problem) &&
            build_run(bot, snapshot->mirror, settings, sandbox, problem))
            outputs = keep_outputs(snapshot, here, anywhere, problem);
    }
    if (!outputs) {
        tree_remove(here);
        snapshot_lay_out_sources(snapshot, &(Problem){0}); /* Sweeps away what a failed build left. */
    }
    bool ok = outputs && snapshot_lay_out(snapshot, outputs, problem);
    cache_release(name);
    return ok;
}
