/* The user's cache holds flip7/HOST/, with a folder run-XXXXXX for each process, which keeps a lock on it for
 * as long as it lives, and left/, with the markers of processes that were killed. The cache is preferred to
 * /tmp, which may forbid programs, be small, or be cleaned under a long run. Hosts that share a home folder
 * keep apart, since they may not see each other's locks. */
#include "referee/roster/workspace.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/base/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

enum { MARKER_DAYS = 60, SECONDS_TO_LOCK = 60 };

static struct {
    char *base, *own;
    pid_t owner;
} workspace;

static bool is_older_than(const char *path, time_t seconds) {
    struct stat status;
    return lstat(path, &status) == 0 && time(NULL) - status.st_mtime > seconds;
}

static void clear_away(const char *run) {
    Words markers = {0};
    path_glob(&markers, run, "marker-*");
    for (int index = 0; index < markers.count; index++) {
        char *from = path_join(run, markers.at[index]);
        char *to = format_string("%s/left/%s", workspace.base, markers.at[index]);
        rename(from, to);
        free(to);
        free(from);
    }
    words_free(&markers);
    tree_remove(run);
}

static void close_workspace(void) {
    if (workspace.owner == getpid())
        clear_away(workspace.own);
}

static bool has_ended(const char *run) {
    char *path = path_join(run, "lock");
    int lock = open(path, O_RDWR | O_CLOEXEC);
    bool ended = lock < 0 ? is_older_than(run, SECONDS_TO_LOCK) : flock(lock, LOCK_EX | LOCK_NB) == 0;
    if (lock >= 0)
        close(lock);
    free(path);
    return ended;
}

static void sweep(void) {
    Words names = {0};
    path_glob(&names, workspace.base, "run-*");
    path_glob(&names, workspace.base, "left/*");
    for (int index = 0; index < names.count; index++) {
        char *path = path_join(workspace.base, names.at[index]);
        if (starts_with(names.at[index], "run-") && has_ended(path))
            clear_away(path);
        else if (starts_with(names.at[index], "left/") &&
                 is_older_than(path, (time_t)MARKER_DAYS * 24 * 3600))
            unlink(path);
        free(path);
    }
    words_free(&names);
}

/* The lock takes its name only once it is held, so that nobody finds it free. Its descriptor stays open. */
static bool take_lock(const char *run) {
    char *fresh = path_join(run, "new-lock");
    char *path = path_join(run, "lock");
    int lock = open(fresh, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    bool ok = lock >= 0 && rename(fresh, path) == 0;
    free(path);
    free(fresh);
    return ok;
}

/* In a shared /tmp, somebody else could have made the folder first. */
static bool is_ours_alone(const char *folder) {
    struct stat status;
    mkdir(folder, 0700);
    return stat(folder, &status) == 0 && status.st_uid == geteuid() && !(status.st_mode & 022);
}

static bool open_in(const char *parent, const char *name) {
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    Problem ignored;
    Text base = {0};
    text_printf(&base, "%s/%s", parent, name);
    bool ok = folder_make(parent, &ignored) && is_ours_alone(base.at);
    text_add(&base, "/host-");
    quote_file_name(&base, host);
    char *left = path_join(base.at, "left");
    char *own = path_join(base.at, "run-XXXXXX");
    if (ok && folder_make(left, &ignored) && mkdtemp(own) && take_lock(own)) {
        workspace.base = path_real(base.at);
        workspace.own = path_real(own);
    }
    free(own);
    free(left);
    text_free(&base);
    return workspace.own != NULL;
}

static const char *absolute_variable(const char *name) {
    const char *value = getenv(name);
    return value && value[0] == '/' ? value : NULL;
}

static bool open_workspace(Problem *problem) {
    if (workspace.own)
        return true;
    const char *cache = absolute_variable("XDG_CACHE_HOME");
    const char *home = absolute_variable("HOME");
    const char *temporary = absolute_variable("TMPDIR");
    char *home_cache = home && path_is_folder(home) ? path_join(home, ".cache") : NULL;
    char *private_name = format_string("flip7-%lld", (long long)geteuid());
    bool ok = (cache && open_in(cache, "flip7")) || (home_cache && open_in(home_cache, "flip7")) ||
              open_in(temporary ? temporary : "/tmp", private_name) ||
              HOST_FAILED(problem,
                          "cannot make a working folder (%s); set XDG_CACHE_HOME to one that you can write",
                          strerror(errno));
    free(private_name);
    free(home_cache);
    if (ok) {
        workspace.owner = getpid();
        atexit(close_workspace);
        sweep();
    }
    return ok;
}

char *workspace_path(const char *name, Problem *problem) {
    return open_workspace(problem) ? path_join(workspace.own, name) : NULL;
}

char *workspace_marker(const char *key, Problem *problem) {
    return open_workspace(problem) ? format_string("%s/marker-%s", workspace.own, key) : NULL;
}

void workspace_other_markers(Words *paths, char **left, const char *key) {
    Problem ignored;
    *left = NULL;
    if (!open_workspace(&ignored))
        return;
    Words runs = {0};
    tree_list(&runs, workspace.base);
    for (int index = 0; index < runs.count; index++) {
        char *path = format_string("%s/%s/marker-%s", workspace.base, runs.at[index], key);
        if (path_is_file(path) && !path_is_within(path, workspace.own))
            words_add(paths, path);
        free(path);
    }
    words_free(&runs);
    *left = format_string("%s/left/marker-%s", workspace.base, key);
}
