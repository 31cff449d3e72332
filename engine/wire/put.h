/* Appending JSON text at a cursor, many times faster than printing it. Each call returns the new end.
 * Nothing checks for room, and a call may scribble up to PUT_SLACK bytes past the end that it returns. */
#ifndef FLIP7_WIRE_PUT_H
#define FLIP7_WIRE_PUT_H

#include <stdint.h>
#include <string.h>

enum { PUT_SLACK = 64 };

static inline char *put_bytes(char *out, const char *bytes, size_t length) {
    memcpy(out, bytes, length);
    return out + length;
}

#define PUT(out, literal) put_bytes(out, "" literal, sizeof(literal) - 1)

static inline char *put_text(char *out, const char *text) {
    return put_bytes(out, text, strlen(text));
}

/* Below 1000, without a branch to mispredict. */
static inline char *put_small(char *out, unsigned value) {
    *out = (char)('0' + value / 100);
    out += value >= 100;
    *out = (char)('0' + value / 10 % 10);
    out += value >= 10;
    *out = (char)('0' + value % 10);
    return out + 1;
}

static inline char *put_number(char *out, uint64_t value) {
    unsigned groups[7];
    int count = 0;
    for (; value >= 1000; value /= 1000)
        groups[count++] = (unsigned)(value % 1000);
    out = put_small(out, (unsigned)value);
    while (count > 0) {
        unsigned group = groups[--count];
        *out++ = (char)('0' + group / 100);
        *out++ = (char)('0' + group / 10 % 10);
        *out++ = (char)('0' + group % 10);
    }
    return out;
}

/* Ends a list whose every item was followed by a comma. */
static inline char *put_list_end(char *out) {
    out -= out[-1] == ',';
    *out = ']';
    return out + 1;
}

#endif
