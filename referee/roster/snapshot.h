/* The copy of a bot's files that a run plays, so that no edit can reach it.
 *
 * A snapshot mirrors the real paths: /a/b.py lies at MIRROR/a/b.py, and whatever else is in /a appears there
 * as a link. The sandbox shows it at the real paths. It stays in the cache, so the next run copies only what
 * has changed. When the run ends, what the bot wrote there goes home to its real folder. If the run is
 * killed, the next one does that. */
#ifndef FLIP7_ROSTER_SNAPSHOT_H
#define FLIP7_ROSTER_SNAPSHOT_H

#include "referee/roster/manifest.h"

#include <sys/types.h>

typedef struct Snapshot {
    Scope scope;
    Manifest sources; /* The bot's files, as they were when it was taken. */
    char *mirror;
    char
        *outside; /* Links out of the mirror start with this, since in the sandbox it covers their targets. */
    bool is_stale; /* One of them changed before it was copied. */

    Manifest placed; /* All that the mirror holds. */
    char *key, *name, *bot_name;
    bool is_in_play;
    int users;
    pid_t owner;
    struct Snapshot *next;
} Snapshot;

/* One that this process has taken under that key, with one more user; or NULL. */
Snapshot *snapshot_share(const char *key);

/* Lists and hashes the files, and takes over the scope. NULL on failure. */
Snapshot *snapshot_take(Scope *scope, const char *key, const char *bot_name, Problem *problem);

/* Fills the mirror for a build. */
bool snapshot_lay_out_sources(Snapshot *snapshot, Problem *problem);

/* Moves what has been made or changed since then in the bot's folder into `outputs`. */
bool snapshot_harvest(const Snapshot *snapshot, const char *outputs, Problem *problem);

/* Fills the mirror for play, with a build's `outputs` (may be NULL) laid over the sources. */
bool snapshot_lay_out(Snapshot *snapshot, const char *outputs, Problem *problem);

/* For these two the bot's processes must have ended. They take NULL. */

/* Takes its writes home, and says if it is a new version now. The last release does this too. */
void snapshot_finish(Snapshot *snapshot);
void snapshot_release(Snapshot *snapshot);

/* Takes home what the bots of killed runs wrote. It works once in a process. */
void snapshots_recover(void);

#endif
