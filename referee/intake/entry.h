/* An entry: what somebody handed in, be it a file, a folder or an archive. */
#ifndef FLIP7_INTAKE_ENTRY_H
#define FLIP7_INTAKE_ENTRY_H

#include "referee/base/words.h"

#include <stdint.h>

enum { ENTRY_MOST_MB = 128, ENTRY_MOST_FILES = 5000, ENTRY_MOST_DEPTH = 32 };
#define ENTRY_MOST_BYTES ((int64_t)ENTRY_MOST_MB << 20)

/* Litter is no part of a bot. This knows it by the path's last part: logs, and what an operating system, an
 * editor or a tool leaves behind. */
bool entry_is_litter(const char *path);

/* The same for what is there now, so it also knows the two kinds below, whatever they are called. */
bool entry_is_litter_on_disk(const char *path);

/* A virtual environment or a tool's cache: a folder that holds one of these signs, and nothing directly that
 * marks a bot. */
bool entry_is_environment(const char *folder);
extern const char *const ENVIRONMENT_SIGNS[];
bool entry_marks_a_bot(const char *path);

/* A log, a results file or a report. */
bool entry_is_output(const char *path);

/* Whether its name ends as a zip, a tar or a gzipped tar does. */
bool entry_is_archive(const char *path);

/* The last part of the path less its extensions: eli for eli.py.txt. The caller frees it. */
char *entry_stem(const char *path, bool is_folder);

/* Adds the names in a folder, less litter and hidden files. */
void entry_list(Words *names, const char *folder);

/* Whether it is called bot.json, in any letter case or with .txt added. */
bool entry_is_description(const char *path);

/* The caller frees what these three return. */

/* The folder's bot.json, or NULL. */
char *entry_description(const char *folder);

/* Where the bot lies: this folder, or one that it merely wraps. */
char *entry_inner_folder(const char *folder);

/* The archive that the folder merely wraps, or NULL. */
char *entry_sole_archive(const char *folder);

/* Sixteen hex digits that change when the entry does, litter aside; it reads no file, and follows no link.
 * `modified`, which may be NULL, gets the time of its newest file, in nanoseconds since 1970. NULL if
 * there is no such entry. */
char *entry_stamp(const char *path, int64_t *modified);

/* The same from the names and the bytes of the files in a folder, so that a copy has the same digest. */
char *entry_digest(const char *folder, Problem *problem);

#endif
