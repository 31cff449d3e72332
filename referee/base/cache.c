/* The cache is flip7/host-NAME/ in the user's cache folder, which is preferred to /tmp: that may forbid
 * programs, be small, or be cleaned under a long run. Hosts that share a home folder keep apart, since they
 * may not see each other's locks. To hold a name is to lock one byte of one file, so that a thousand bots
 * need one descriptor. */
#include "referee/base/cache.h"

#include "referee/base/digest.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/base/quote.h"
#include "referee/base/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define LOCKS "locks"
enum { HOUR = 3600, KEPT_FOR = 7 * 24 * HOUR, PAUSE_MS = 20, QUIET_MS = 3000 };

static struct {
    char *folder, *scratch;
    int locks;
    pid_t user; /* A forked process has none of its parent's locks. */
    Words held;
} cache;

char *cache_path(const char *name) {
    return path_join(cache.folder, name);
}

static bool set_lock(int locks, const char *name, short type) {
    SCOPED char *hex = digest_of(name);
    off_t byte = (off_t)(strtoull(hex, NULL, 16) >> (66 - 8 * sizeof(off_t)));
    struct flock range = {.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
    return fcntl(locks, F_SETLK, &range) == 0;
}

static bool is_older_than(const char *path, time_t seconds) {
    struct stat status;
    return lstat(path, &status) == 0 && time(NULL) - status.st_mtime > seconds;
}

bool cache_try_hold(const char *name) {
    if (words_find(&cache.held, name) >= 0 || !set_lock(cache.locks, name, F_WRLCK))
        return false;
    words_add(&cache.held, name);
    SCOPED char *path = cache_path(name);
    utimensat(AT_FDCWD, path, NULL, 0);
    return true;
}

bool cache_hold(const char *name, int64_t patience_ms, Problem *problem) {
    for (int64_t waited = 0; !cache_try_hold(name); waited += PAUSE_MS) {
        if (waited > patience_ms)
            return HOST_FAILED(
                problem, "another run has been preparing it for over %lld s; try again when that has ended",
                (long long)patience_ms / 1000);
        if (waited == QUIET_MS)
            notice("waiting for another run that is preparing the same bot");
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_MS * MILLISECOND}, NULL);
    }
    return true;
}

char *cache_hold_any(const char *prefix) {
    for (int number = 1;; number++) {
        char *name = format_string("%s-%d", prefix, number);
        errno = EAGAIN;
        if (cache_try_hold(name))
            return name;
        if (errno != EAGAIN && errno != EACCES)
            host_abort("cannot lock a file in %s: %s", cache.folder, strerror(errno));
        free(name);
    }
}

void cache_release(const char *name) {
    int index = words_find(&cache.held, name);
    if (index < 0)
        return;
    set_lock(cache.locks, name, F_UNLCK);
    free(cache.held.at[index]);
    cache.held.at[index] = cache.held.at[--cache.held.count];
    cache.held.at[cache.held.count] = NULL;
}

/* At most once an hour, going by the date of the lock file. Only names with a hyphen are ever held. */
static void remove_unused(void) {
    SCOPED char *locks = cache_path(LOCKS);
    SCOPED_WORDS names = {0};
    if (is_older_than(locks, HOUR) && futimens(cache.locks, NULL) == 0)
        path_glob(&names, cache.folder, "*-*");
    for (int index = 0; index < names.count; index++) {
        SCOPED char *path = cache_path(names.at[index]);
        SCOPED char *duty = format_string("%s/" CACHE_UNFINISHED "/%s", cache.folder, names.at[index]);
        if (is_older_than(path, KEPT_FOR) && access(duty, F_OK) != 0 && cache_try_hold(names.at[index])) {
            tree_remove(path);
            cache_release(names.at[index]);
        }
    }
}

/* In a shared /tmp, somebody else could have made the folder first. */
static bool is_ours_alone(const char *folder) {
    struct stat status;
    mkdir(folder, 0700);
    return stat(folder, &status) == 0 && status.st_uid == geteuid() && !(status.st_mode & 022);
}

/* The tag tells backup programs, and flip7 itself, that the folder is a cache. */
static bool tag(const char *folder) {
    SCOPED_TEXT signature = {0};
    Problem ignored;
    SCOPED char *path = path_join(folder, "CACHEDIR.TAG");
    text_add(&signature, "Signature: 8a477f597d28d172789f06886806bc55\n");
    return disk_save(path, &signature, SAVE_PUBLIC, &ignored);
}

static bool open_in(const char *parent, const char *name) {
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    Problem ignored;
    SCOPED_TEXT folder = {0};
    text_printf(&folder, "%s/%s", parent, name);
    bool ok = folder_make(parent, &ignored) && is_ours_alone(folder.at) && tag(folder.at);
    text_add(&folder, "/host-");
    quote_file_name(&folder, host);
    SCOPED char *path = path_join(folder.at, LOCKS);
    int locks = ok && is_ours_alone(folder.at) ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    /* Some network file systems have no locks. */
    if (locks >= 0 && set_lock(locks, "", F_RDLCK)) {
        cache.folder = path_real(folder.at);
        cache.locks = locks;
    } else if (locks >= 0) {
        close(locks);
    }
    return cache.folder != NULL;
}

static const char *absolute_variable(const char *name) {
    const char *value = getenv(name);
    return value && value[0] == '/' ? value : NULL;
}

bool cache_open(Problem *problem) {
    if (cache.folder && cache.user == getpid())
        return true;
    free(cache.folder);
    free(cache.scratch);
    words_free(&cache.held);
    cache.folder = cache.scratch = NULL;
    cache.user = getpid();
    const char *chosen = absolute_variable("XDG_CACHE_HOME");
    const char *home = absolute_variable("HOME");
    const char *temporary = absolute_variable("TMPDIR");
    SCOPED char *usual = home && path_is_folder(home) ? path_join(home, ".cache") : NULL;
    SCOPED char *private_name = format_string("flip7-%lld", (long long)geteuid());
    bool ok = (chosen && open_in(chosen, "flip7")) || (usual && open_in(usual, "flip7")) ||
              open_in(temporary ? temporary : "/tmp", private_name) ||
              HOST_FAILED(problem,
                          "cannot make a working folder (%s); set XDG_CACHE_HOME to one that you can write",
                          strerror(errno));
    if (ok)
        remove_unused();
    return ok;
}

static TreeStep add_stamp(void *digest, const char *path, const char *name, const struct stat *status) {
    (void)path;
    digest_add(digest, name);
    digest_add_number(digest, (long long)tree_stamp(status));
    return TREE_ENTER;
}

/* What the folder's seal should say. The caller frees it. */
static char *seal_of(const char *folder) {
    Digest digest;
    digest_start(&digest);
    tree_walk(folder, add_stamp, &digest);
    return digest_finish(&digest);
}

bool cache_seal(const char *folder, Problem *problem) {
    SCOPED char *seal = seal_of(folder);
    SCOPED char *path = format_string("%s.seal", folder);
    return disk_save(path, &(Text){seal, strlen(seal), 0}, SAVE_PRIVATE, problem);
}

bool cache_is_sealed(const char *folder) {
    SCOPED char *seal = seal_of(folder);
    SCOPED char *path = format_string("%s.seal", folder);
    return path_is_folder(folder) && same_string(file_start(path).text, seal);
}

static void remove_scratch(void) {
    if (cache.scratch && cache.user == getpid())
        tree_remove(cache.scratch);
}

char *cache_scratch(Problem *problem) {
    if (!cache_open(problem))
        return NULL;
    if (!cache.scratch) {
        SCOPED char *name = cache_hold_any("scratch");
        cache.scratch = cache_path(name);
        remove_scratch();
        atexit(remove_scratch);
    }
    char *folder = path_join(cache.scratch, "XXXXXX");
    if (folder_make(cache.scratch, problem) &&
        (mkdtemp(folder) || FILE_FAILED(problem, "write in", cache.scratch)))
        return folder;
    free(folder);
    return NULL;
}
