/* Telling what a bot or its build wrote from what its author did.
 *
 * A file's contents do not say who wrote them, but the time does: what changes while the build or the bot is
 * running is theirs. Such a file goes on standing for what it held before, for as long as it stays as they
 * left it. A ledger keeps this from run to run, as lines of: the file's hash, what it stands for, who wrote
 * it, and its name. */
#ifndef FLIP7_ROSTER_WRITTEN_H
#define FLIP7_ROSTER_WRITTEN_H

#include "referee/roster/parts.h"

#define WRITTEN_LEDGER ".flip7-written"

typedef enum {
    BY_BUILD,
    BY_BOT,
    BY_UNSEEN_BOT, /* In a run that is still going or was killed, so its author has had time to add code. */
} Writer;

/* Sets down to `writer` what differs from `before` and could be its work. `relearned`, which may be NULL,
 * gets the names of its author's files that it has now written for the first time. */
void written_settle(Parts *parts, const Parts *before, Writer writer, Words *relearned);

/* Applies what an earlier settling found to the files that have not changed since. */
void written_recall(Parts *parts, const Parts *ledger);

/* Lines that make no sense are passed over. Names are from `root`. */
void ledger_parse(Parts *ledger, const char *text, const char *root);
void ledger_read(Parts *ledger, const char *path, const char *root);

/* Replaces the file at once or not at all. Without a ledger versions only split, so a failure is let pass. */
void ledger_write(const Parts *ledger, const char *path);

/* Brings the root's own ledger, which other bots may share, up to date with these parts. */
void ledger_update(const Parts *parts, const char *root);

#endif
