#include "referee/base/encoding.h"

#include <stdint.h>
#include <utf8proc.h>

typedef struct {
    size_t width;
    bool big_endian;
} Encoding;

static uint32_t unit_at(const char *bytes, Encoding encoding) {
    uint32_t unit = 0;
    for (size_t index = 0; index < encoding.width; index++)
        unit = unit << 8 | (unsigned char)bytes[encoding.big_endian ? index : encoding.width - 1 - index];
    return unit;
}

/* JSON starts with an ASCII character, if not with the mark. */
static Encoding detect(const char *bytes, size_t length) {
    static const Encoding wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t index = 0; index < sizeof wide / sizeof wide[0]; index++) {
        uint32_t first = length >= wide[index].width ? unit_at(bytes, wide[index]) : 0;
        if (first == 0xfeff || (first > 0 && first < 0x80))
            return wide[index];
    }
    return (Encoding){1, false};
}

static void widen(Text *out, const char *bytes, size_t length, Encoding encoding) {
    for (size_t at = 0; at + encoding.width <= length; at += encoding.width) {
        uint32_t character = unit_at(bytes + at, encoding);
        uint32_t low = encoding.width == 2 && at + 4 <= length ? unit_at(bytes + at + 2, encoding) : 0;
        if (character >> 10 == 0xd800 >> 10 && low >> 10 == 0xdc00 >> 10) {
            character = 0x10000 + ((character & 0x3ff) << 10 | (low & 0x3ff));
            at += 2;
        }
        char *end = text_room(out, 4);
        if (character <= 0x10ffff)
            text_end_at(out, end + utf8proc_encode_char((int32_t)character, (uint8_t *)end));
        else
            text_add(out, "\xff");
    }
}

void encoding_to_utf8(Text *out, const char *bytes, size_t length) {
    Text utf8 = {0};
    Encoding encoding = detect(bytes, length);
    if (encoding.width > 1)
        widen(&utf8, bytes, length, encoding);
    else
        text_add_bytes(&utf8, bytes, length);
    const char *next = text_string(&utf8);
    const char *end = next + utf8.length;
    while (starts_with(next, BYTE_ORDER_MARK))
        next += strlen(BYTE_ORDER_MARK);
    if (next < end && end[-1] == '\x1a') /* The end-of-file mark of old DOS tools. */
        end--;
    for (; next < end; next++)
        if (*next != '\r')
            text_add_char(out, *next);
        else if (next[1] != '\n')
            text_add_char(out, '\n');
    text_free(&utf8);
}
