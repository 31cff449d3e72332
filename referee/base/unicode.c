#include "referee/base/unicode.h"

#include <limits.h>
#include <string.h>
#include <utf8proc.h>

size_t unicode_next(const char *bytes, size_t length, int32_t *character) {
    utf8proc_ssize_t used = utf8proc_iterate((const uint8_t *)bytes, (utf8proc_ssize_t)length, character);
    if (used > 0)
        return (size_t)used;
    *character = NOT_UTF8;
    return 1;
}

size_t unicode_valid_length(const char *bytes, size_t length) {
    size_t valid = 0;
    while (valid < length) {
        int32_t character = 0;
        size_t used =
            (unsigned char)bytes[valid] < 0x80 ? 1 : unicode_next(bytes + valid, length - valid, &character);
        if (character == NOT_UTF8)
            break;
        valid += used;
    }
    return valid;
}

bool unicode_is_control(int32_t character) {
    if (character == NOT_UTF8)
        return true;
    utf8proc_category_t category = utf8proc_category(character);
    bool sets_direction =
        (character >= 0x202a && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069);
    return sets_direction || category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

bool unicode_has_control(const char *string) {
    int32_t character = 0;
    for (const char *end = string + strlen(string); string < end;) {
        string += unicode_next(string, (size_t)(end - string), &character);
        if (unicode_is_control(character))
            return true;
    }
    return false;
}

size_t unicode_prefix(const char *string, size_t count) {
    size_t length = strlen(string);
    size_t used = 0;
    for (int32_t character = 0; count > 0 && used < length; count--)
        used += unicode_next(string + used, length - used, &character);
    return used;
}

static size_t measure(const char *string, int most, int *columns) {
    size_t length = strlen(string);
    size_t used = 0;
    *columns = 0;
    while (used < length) {
        int32_t character = 0;
        size_t step = unicode_next(string + used, length - used, &character);
        int width = character == NOT_UTF8 ? 1 : utf8proc_charwidth(character);
        if (width > most - *columns)
            break;
        *columns += width;
        used += step;
    }
    return used;
}

int unicode_width(const char *string) {
    int columns = 0;
    measure(string, INT_MAX, &columns);
    return columns;
}

size_t unicode_fit(const char *string, int columns) {
    int used = 0;
    return measure(string, columns, &used);
}
