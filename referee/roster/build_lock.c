#include "referee/roster/build_lock.h"

#include "referee/base/files.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each is a byte of the file. One builder holds the first, and every run that plays shares the second. */
enum { BUILDING, PLAYING };
enum { PAUSE_MS = 20, QUIET_MS = 3000, LONGEST_STATE = 64 };

static struct flock range(short type, int byte) {
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
}

static bool set_lock(BuildLock lock, short type, int byte) {
    struct flock wanted = range(type, byte);
    return fcntl(lock, F_SETLK, &wanted) == 0;
}

bool build_lock_open(BuildLock *lock, const char *folder, int64_t patience_ms, Problem *problem) {
    char *path = path_join(folder, ".flip7-lock");
    struct stat status;
    *lock = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0666);
    free(path);
    if (*lock >= 0 && (fstat(*lock, &status) != 0 || !S_ISREG(status.st_mode) || status.st_nlink > 1)) {
        close(*lock);
        *lock = -1;
    }
    /* Any other error is of a file system without locks, where the kept copy is the only guard. */
    for (int64_t waited = 0; !set_lock(*lock, F_WRLCK, BUILDING) && (errno == EAGAIN || errno == EACCES);
         waited += PAUSE_MS) {
        if (waited > patience_ms)
            return BAD_INPUT(
                problem, "another run has been building it for over %lld s; try again when that has ended",
                (long long)patience_ms / 1000);
        if (waited == QUIET_MS)
            notice("waiting for another run to build %s", folder);
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_MS * MILLISECOND}, NULL);
    }
    return true;
}

bool build_lock_is_in_play(BuildLock lock, const char *state) {
    char stored[LONGEST_STATE] = "";
    struct flock holder = range(F_WRLCK, PLAYING);
    return fcntl(lock, F_GETLK, &holder) == 0 && holder.l_type != F_UNLCK &&
           pread(lock, stored, sizeof stored - 1, 0) > 0 && same_string(stored, state);
}

void build_lock_play(BuildLock lock, const char *state) {
    if (pwrite(lock, state, strlen(state), 0) > 0)
        set_lock(lock, F_RDLCK, PLAYING);
    set_lock(lock, F_UNLCK, BUILDING);
}

void build_lock_close(BuildLock lock) {
    if (lock >= 0)
        close(lock);
}
