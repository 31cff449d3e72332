/* A growing string. Zero is empty; once anything is added, a NUL follows the last byte. */
#ifndef FLIP7_BASE_TEXT_H
#define FLIP7_BASE_TEXT_H

#include "referee/base/memory.h"
#include "referee/base/problem.h"

#include <stdarg.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    char *at;
    size_t length, capacity;
} Text;

void text_grow(Text *text, size_t extra);

/* The end of the text, with room to write `extra` bytes there. Finish with text_end_at. */
static inline char *text_room(Text *text, size_t extra) {
    if (!text->at || text->capacity - text->length <= extra)
        text_grow(text, extra);
    return text->at + text->length;
}

static inline void text_end_at(Text *text, char *end) {
    text->length = (size_t)(end - text->at);
    *end = '\0';
}

static inline void text_add_char(Text *text, char byte) {
    char *end = text_room(text, 1);
    *end = byte;
    text_end_at(text, end + 1);
}

static inline void text_clear(Text *text) {
    if (text->at)
        text_end_at(text, text->at);
}

static inline const char *text_string(const Text *text) {
    return text->at ? text->at : "";
}

void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vprintf(Text *text, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));
void text_drop_front(Text *text, size_t length);
void text_free(Text *text);
#define SCOPED_TEXT __attribute__((cleanup(text_free))) Text

/* Hands the string to the caller, and leaves the text empty. */
char *text_take(Text *text) __attribute__((returns_nonnull));

/* The caller frees the result. */
char *format_string(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));

/* Where the last `count` lines start. Line breaks at the very end begin no line. */
const char *text_last_lines(const Text *text, int count);

static inline bool same_string(const char *left, const char *right) {
    return left == right || (left && right && strcmp(left, right) == 0);
}

static inline bool starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

/* Takes every `part` out of the string. NULL and "" take nothing. */
void string_erase(char *string, const char *part);

/* In any letter case. */
bool has_extension(const char *path, const char *extension);

/* A count with its thousands marked, as in 12,500. */
typedef struct {
    char text[32];
} Grouped;
Grouped grouped(long long count);

static inline const char *plural(long long count) {
    return count == 1 ? "" : "s";
}

/* What goes before an item of a list such as "a, b or c", where `last` is " or ". */
static inline const char *list_separator(int index, int count, const char *last) {
    return index == 0 ? "" : index < count - 1 ? ", " : last;
}

#endif
