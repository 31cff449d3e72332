/* Files compiled into a program by build-aux/embed.sh, so that it needs no data folder. */
#ifndef FLIP7_EMBEDDED_H
#define FLIP7_EMBEDDED_H

#include <stddef.h>

/* A list of these ends with a NULL path. `bytes` is aligned to 64, and a NUL follows it. */
typedef struct {
    const char *path;
    const unsigned char *bytes;
    size_t size;
} EmbeddedFile;

#endif
