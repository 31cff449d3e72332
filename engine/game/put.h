/* Appending JSON text at a cursor, many times faster than printing it. Each call returns the new end.
 * Nothing checks for room, and a call may scribble up to PUT_SLACK bytes past the end that it returns. */
#ifndef FLIP7_GAME_PUT_H
#define FLIP7_GAME_PUT_H

#include <stdbool.h>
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

/* The three digits of each number below 1000, and a byte to spare. */
extern const char PUT_DIGITS[1001][4];

/* Below 1000, without a branch to mispredict. */
static inline char *put_small(char *out, unsigned value) {
    unsigned zeros = (value < 100) + (value < 10);
    memcpy(out, (const char *)PUT_DIGITS + 4 * value + zeros, 4);
    return out + 3 - zeros;
}

static inline char *put_number(char *out, uint64_t value) {
    unsigned groups[7];
    int count = 0;
    for (; value >= 1000; value /= 1000)
        groups[count++] = (unsigned)(value % 1000);
    for (out = put_small(out, (unsigned)value); count > 0; out += 3)
        memcpy(out, PUT_DIGITS[groups[--count]], 4);
    return out;
}

static inline char *put_signed(char *out, int64_t value) {
    if ((uint64_t)value < 1000)
        return put_small(out, (unsigned)value);
    return value < 0 ? put_number(PUT(out, "-"), -(uint64_t)value) : put_number(out, (uint64_t)value);
}

static inline char *put_digit(char *out, unsigned digit) {
    *out = (char)('0' + digit);
    return out + 1;
}

/* Up to 12, and a comma. */
static inline char *put_count(char *out, unsigned count) {
    static const char texts[][4] = {"0,", "1,", "2,", "3,",  "4,",  "5,", "6,",
                                    "7,", "8,", "9,", "10,", "11,", "12,"};
    memcpy(out, texts[count], sizeof texts[0]);
    return out + 2 + (count >= 10);
}

static inline char *put_flag(char *out, bool flag) {
    static const char texts[2][8] = {"false", "true"};
    memcpy(out, texts[flag], sizeof texts[0]);
    return out + 5 - flag;
}

/* Ends a list whose every item was followed by a comma. */
static inline char *put_list_end(char *out) {
    out -= out[-1] == ',';
    *out = ']';
    return out + 1;
}

#endif
