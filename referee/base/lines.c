#include "referee/base/lines.h"

#include <errno.h>
#include <unistd.h>

enum { CHUNK = 1 << 16 };

char *lines_room(Lines *lines, size_t extra) {
    text_drop_front(&lines->buffer, lines->taken);
    lines->searched -= lines->taken;
    lines->taken = 0;
    return text_room(&lines->buffer, extra);
}

ssize_t lines_fill(Lines *lines) {
    char *end = lines_room(lines, CHUNK);
    ssize_t count = 0;
    do
        count = read(lines->descriptor, end, CHUNK);
    while (count < 0 && errno == EINTR);
    text_end_at(&lines->buffer, end + (count > 0 ? count : 0));
    return count;
}

bool lines_take(Lines *lines, char **line, size_t *length) {
    Text *buffer = &lines->buffer;
    char *newline =
        buffer->at ? memchr(buffer->at + lines->searched, '\n', buffer->length - lines->searched) : NULL;
    if (!newline) {
        lines->searched = buffer->length;
        return false;
    }
    *newline = '\0';
    *line = buffer->at + lines->taken;
    *length = (size_t)(newline - *line);
    lines->taken = lines->searched = (size_t)(newline + 1 - buffer->at);
    return true;
}
