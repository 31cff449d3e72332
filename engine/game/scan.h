/* Matching text that this project wrote itself, byte for byte. It is the quick way in; whatever does not
 * match goes to cJSON. A mismatch sets `failed`, which stays set, so callers check once at the end. */
#ifndef FLIP7_GAME_SCAN_H
#define FLIP7_GAME_SCAN_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The byte at `end` must be readable, and a line break or NUL. */
typedef struct {
    const char *at, *end;
    bool failed;
} Scan;

static inline bool scan_accept(Scan *scan, const char *bytes, size_t length) {
    if ((size_t)(scan->end - scan->at) < length || memcmp(scan->at, bytes, length) != 0)
        return false;
    scan->at += length;
    return true;
}

#define SCAN_ACCEPT(scan, literal) scan_accept(scan, "" literal, sizeof(literal) - 1)
#define SCAN_EXPECT(scan, literal) ((scan)->failed |= !SCAN_ACCEPT(scan, literal))

/* A whole number of at most 15 digits. Past `most`, it fails and gives 0. */
static inline uint64_t scan_number(Scan *scan, uint64_t most) {
    const char *start = scan->at;
    const char *at = start;
    uint64_t value = 0;
    for (unsigned digit; (digit = (unsigned)(*at - '0')) <= 9; at++)
        value = value * 10 + digit;
    scan->at = at;
    if ((size_t)(at - start - 1) >= 15 || value > most) {
        scan->failed = true;
        return 0;
    }
    return value;
}

/* One or two digits, without a branch on which. Past `most`, it fails and gives 0. */
static inline unsigned scan_small(Scan *scan, unsigned most) {
    unsigned first = (unsigned)(scan->at[0] - '0');
    if (first > 9) {
        scan->failed = true;
        return 0;
    }
    unsigned second = (unsigned)(scan->at[1] - '0');
    unsigned has_second = second <= 9;
    unsigned value = first + has_second * (first * 9 + second);
    scan->at += 1 + has_second;
    scan->failed |= value > most;
    return value > most ? 0 : value;
}

/* A number that is nearly always below 1000, without a branch on its first three digits. */
static inline int32_t scan_hundreds(Scan *scan) {
    const char *start = scan->at;
    unsigned value = scan_small(scan, 99);
    unsigned third = (unsigned)(*scan->at - '0');
    scan->at += third <= 9;
    value += (third <= 9) * (value * 9 + third);
    if ((unsigned)(*scan->at - '0') > 9)
        return (int32_t)value;
    scan->at = start;
    return (int32_t)scan_number(scan, INT32_MAX / 2);
}

static inline int32_t scan_signed(Scan *scan) {
    return SCAN_ACCEPT(scan, "-") ? -scan_hundreds(scan) : scan_hundreds(scan);
}

static inline bool scan_flag(Scan *scan) {
    if (SCAN_ACCEPT(scan, "false"))
        return false;
    SCAN_EXPECT(scan, "true");
    return true;
}

/* Matches `shape`, in which '#' stands for a digit, and stores those digits. Since every place is known
 * beforehand, no step waits for the one before. */
static inline void scan_digits(Scan *scan, const char *shape, size_t length, uint8_t *restrict digits) {
    if ((size_t)(scan->end - scan->at) < length) {
        scan->failed = true;
        return;
    }
    unsigned wrong = 0;
#pragma GCC unroll 64
    for (size_t index = 0; index < length; index++)
        if (shape[index] == '#')
            wrong |= (*digits++ = (uint8_t)(scan->at[index] - '0')) > 9;
        else
            wrong |= (unsigned)(scan->at[index] ^ shape[index]);
    scan->failed |= wrong != 0;
    scan->at += length;
}

#define SCAN_DIGITS(scan, shape, digits) scan_digits(scan, "" shape, sizeof(shape) - 1, digits)

/* After a '[': whether an item follows. Takes the comma before it, or the closing bracket. */
static inline bool scan_item(Scan *scan) {
    if (*scan->at == ']') {
        scan->at++;
        return false;
    }
    if (scan->at[-1] != '[')
        SCAN_EXPECT(scan, ",");
    return !scan->failed;
}

/* A string's bytes as written, up to the next quote. */
static inline const char *scan_string(Scan *scan, size_t *length) {
    SCAN_EXPECT(scan, "\"");
    const char *start = scan->at;
    const char *quote = memchr(start, '"', (size_t)(scan->end - start));
    scan->failed |= quote == NULL;
    *length = quote ? (size_t)(quote - start) : 0;
    scan->at = quote ? quote + 1 : scan->end;
    return start;
}

static inline bool scan_done(const Scan *scan) {
    return !scan->failed && scan->at == scan->end;
}

#endif
