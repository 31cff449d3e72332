/* Whole lines from a descriptor. Zero it and set the descriptor. */
#ifndef FLIP7_BASE_LINES_H
#define FLIP7_BASE_LINES_H

#include "referee/base/text.h"

#include <sys/types.h>

typedef struct {
    int descriptor;
    Text buffer;
    size_t taken, searched;
} Lines;

/* Reads once, and returns what read does. Lines taken before are gone afterwards. */
ssize_t lines_fill(Lines *lines);

/* The same for bytes that come another way: room for them, to be finished with text_end_at on `buffer`. */
char *lines_room(Lines *lines, size_t extra);

/* The next whole line among those read, its line break replaced by a NUL. */
bool lines_take(Lines *lines, char **line, size_t *length);

/* What has been read after the last whole line. */
static inline char *lines_rest(const Lines *lines, size_t *length) {
    *length = lines->buffer.length - lines->taken;
    return lines->buffer.at + lines->taken;
}

#endif
