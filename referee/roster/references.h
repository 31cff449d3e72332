/* The files that source code seems to use, found by reading it line by line and never by running it. It
 * errs towards too many: a name that leads to no file costs nothing. */
#ifndef FLIP7_ROSTER_REFERENCES_H
#define FLIP7_ROSTER_REFERENCES_H

#include "referee/intake/language.h"

#include <stddef.h>

/* What the line seems to do with the file. Several uses of one file add up as bits. */
typedef enum {
    USE_IMPORTS = 1 << 0,
    USE_READS = 1 << 1,
    USE_WRITES = 1 << 2,
    USE_UNKNOWN = 1 << 3,
} Use;

/* `name` is a path as the code gives it. An import may lack its extension. */
typedef void (*ReferenceFound)(void *context, const char *name, Use use);

void references_scan(const char *text, size_t length, LanguageId language, ReferenceFound found,
                     void *context);

/* The same for a file, whose language may show only in its #! line. A file that is not text has none. */
void references_scan_file(const char *path, ReferenceFound found, void *context);

#endif
