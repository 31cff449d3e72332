/* Playing the code that a run started with, whatever becomes of the bot's files.
 *
 * A bot plays where it lies, so that its notes and its paths work as its author expects. But its code is
 * copied when the run starts, and each worker watches the originals. Once one changes, the worker starts the
 * bot again from the copy. That mirrors the real paths: /a/b.py is kept as COPY/a/b.py, and whatever else
 * lies in /a appears there as a link. */
#ifndef FLIP7_ROSTER_KEPT_COPY_H
#define FLIP7_ROSTER_KEPT_COPY_H

#include "referee/process/child.h"
#include "referee/roster/parts.h"

enum { KEPT_MOST_MB = 64 };

/* Owns all that it points to. Zero is for a bot whose code cannot change. */
typedef struct {
    Words watched; /* For each file: its stamp, its hash and its path. */
    char *folder;  /* NULL if the code was too large to copy. */
    Launch launch; /* Starts the bot there. */
} KeptCopy;

void kept_copy_watch(KeptCopy *kept, const Part *part);

bool kept_copy_holds(const KeptCopy *kept, const char *path);

/* Copies the watched files and sets kept->folder, unless they are too large. */
void kept_copy_make(KeptCopy *kept, const char *folder);

/* The path of a watched file that is not as it was, or NULL. */
const char *kept_copy_changed(const KeptCopy *kept);

/* Removes the copy, after taking home whatever the bot wrote there. */
void kept_copy_remove(const KeptCopy *kept);
void kept_copy_free(KeptCopy *kept);

/* One worker's view of one bot. Start it at zero. */
typedef struct {
    int64_t due;
    uint64_t excused;    /* Stamps that differ, though the contents were found the same. */
    const char *changed; /* Once set, the bot plays from the copy, or cannot play if there is none. */
} CodeWatch;

/* True the one time that it finds the code changed, when any process of the bot is to be stopped. Unless
 * `must_look`, it looks only a few times a second. `name` is for the warning. */
bool code_watch_look(CodeWatch *watch, const KeptCopy *kept, const char *name, bool must_look);

#endif
