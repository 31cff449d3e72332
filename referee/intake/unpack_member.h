/* Writing the members of an entry into its folder, one at a time, and refusing those that would do harm. */
#ifndef FLIP7_INTAKE_UNPACK_MEMBER_H
#define FLIP7_INTAKE_UNPACK_MEMBER_H

#include "referee/base/words.h"

#include <archive.h>
#include <archive_entry.h>

typedef struct {
    struct archive *source;
    const char *folder;
    bool is_on_disk;
    bool is_rehearsal;    /* Nothing is written, and sizes are taken on trust. */
    size_t prefix_length; /* Of a name on disk: the part that is not the entry's. */
    int64_t bytes, files, litter_bytes, litter_files;
    Words links, targets;
    Problem *problem;
} Unpacking;

/* Takes the member that `source` has come to. */
bool unpacking_take(Unpacking *unpacking, struct archive_entry *member);

/* Once all are taken. */
bool unpacking_make_links(Unpacking *unpacking);

/* Sets the problem from the error of `source`. Always false. */
bool unpacking_refuse_unreadable(const Unpacking *unpacking);

#endif
