#include "referee/base/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

/* ICU looks no further for UTF-16, and gives any bytes at all this much confidence of being it. */
enum { SAMPLE_BYTES = 32, BASE_CONFIDENCE = 10 };

/* ICU's name for the text's encoding if it is UTF-16 or UTF-32, else NULL. */
static const char *wide_encoding(const char *bytes, size_t length) {
    UErrorCode error = U_ZERO_ERROR;
    UCharsetDetector *detector = ucsdet_open(&error);
    ucsdet_setText(detector, bytes, length < SAMPLE_BYTES ? (int32_t)length : SAMPLE_BYTES, &error);
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &error);
    const char *name = NULL;
    for (int index = 0; !name && index < count; index++) {
        const char *match = ucsdet_getName(matches[index], &error);
        if ((starts_with(match, "UTF-16") || starts_with(match, "UTF-32")) &&
            ucsdet_getConfidence(matches[index], &error) > BASE_CONFIDENCE)
            name = match;
    }
    ucsdet_close(detector);
    return name;
}

void encoding_convert(Text *out, const char *bytes, size_t length, const char *encoding) {
    enum { CHUNK = 1 << 16 };
    UErrorCode error = U_ZERO_ERROR;
    UConverter *from = ucnv_open(encoding, &error);
    UConverter *to = ucnv_open("UTF-8", &error);
    UChar pivot[1024];
    UChar *pivot_read = pivot;
    UChar *pivot_write = pivot;
    const char *end = bytes + length;
    do {
        error = U_ZERO_ERROR;
        char *next = text_room(out, CHUNK + 1);
        ucnv_convertEx(to, from, &next, next + CHUNK, &bytes, end, pivot, &pivot_read, &pivot_write,
                       pivot + sizeof pivot / sizeof pivot[0], false, false, &error);
        text_end_at(out, next);
    } while (error == U_BUFFER_OVERFLOW_ERROR);
    ucnv_close(from);
    ucnv_close(to);
}

void encoding_to_utf8(Text *out, const char *bytes, size_t length) {
    SCOPED_TEXT utf8 = {0};
    const char *wide = wide_encoding(bytes, length);
    if (wide)
        encoding_convert(&utf8, bytes, length, wide);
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
}
