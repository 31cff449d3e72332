/* Copying an entry that nobody has vouched for into a folder of our own. */
#ifndef FLIP7_INTAKE_UNPACK_H
#define FLIP7_INTAKE_UNPACK_H

#include "referee/intake/entry.h"

/* Makes `folder`, which must not exist, and fills it with the file, the folder's contents or the archive's.
 * Litter is left out, and what Windows does to a source file is undone. It refuses an entry that is itself a
 * link, would write outside, passes the limits, or holds a special file or a link that leads out.
 *
 * A failure leaves no folder. Its message names no path outside the entry, so its author may read it; its
 * status is EXIT_HOST where the machine and not the entry is at fault. */
bool entry_unpack(const char *entry, const char *folder, Problem *problem);

/* Opens an archive, a folder or a file as a stream of members, and has `read` go through it. */
struct archive;
typedef bool EntryReader(struct archive *source, void *context, Problem *problem);
bool entry_read(const char *path, EntryReader *read, void *context, Problem *problem);

/* A member's name as a program's source would spell it. The caller frees it. */
char *entry_spelled(struct archive *source, const char *name);

/* Appends a member's name with plain slashes between its parts, or refuses one that leads out. */
bool unpack_clean_name(Text *clean, bool *is_litter, const char *name, Problem *problem);

#endif
