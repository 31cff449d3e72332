#include "referee/base/text.h"

#include "referee/base/memory.h"

#include <stdio.h>
#include <strings.h>

void text_grow(Text *text, size_t extra) {
    size_t needed = text->length + extra + 1;
    text->capacity = needed > 2 * text->capacity ? needed : 2 * text->capacity;
    text->at = reallocate(text->at, text->capacity, 1);
    text->at[text->length] = '\0';
}

void text_add_bytes(Text *text, const char *bytes, size_t length) {
    char *end = text_room(text, length);
    if (length > 0)
        memcpy(end, bytes, length);
    text_end_at(text, end + length);
}

void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int measured = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t length = measured > 0 ? (size_t)measured : 0;
    char *end = text_room(text, length);
    vsnprintf(end, length + 1, format, arguments);
    text_end_at(text, end + length);
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_drop_front(Text *text, size_t length) {
    if (length == 0)
        return;
    memmove(text->at, text->at + length, text->length - length);
    text_end_at(text, text->at + text->length - length);
}

void text_free(Text *text) {
    free(text->at);
    *text = (Text){0};
}

char *text_take(Text *text) {
    char *string = text->at ? text->at : copy_string("");
    *text = (Text){0};
    return string;
}

char *format_string(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text_take(&text);
}

const char *text_last_lines(const Text *text, int count) {
    const char *start = text_string(text);
    const char *line = start + text->length;
    while (line > start && (line[-1] == '\n' || line[-1] == '\r'))
        line--;
    while (line > start && (line[-1] != '\n' || --count > 0))
        line--;
    return line;
}

void string_erase(char *string, const char *part) {
    size_t length = part ? strlen(part) : 0;
    for (char *found = string; length > 0 && (found = strstr(found, part));)
        memmove(found, found + length, strlen(found + length) + 1);
}

bool has_extension(const char *path, const char *extension) {
    size_t length = strlen(path);
    return length >= strlen(extension) && strcasecmp(path + length - strlen(extension), extension) == 0;
}

Grouped grouped(long long count) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%lld", count);
    Grouped result = {{0}};
    char *out = result.text;
    for (int index = 0; index < length; index++) {
        if (index > 0 && digits[index - 1] != '-' && (length - index) % 3 == 0)
            *out++ = ',';
        *out++ = digits[index];
    }
    return result;
}
