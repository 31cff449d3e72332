/* Checking and measuring UTF-8. */
#ifndef FLIP7_BASE_UNICODE_H
#define FLIP7_BASE_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NOT_UTF8 = -1 };

/* Decodes one character and returns its length. A stray byte has length 1 and gives NOT_UTF8. */
size_t unicode_next(const char *bytes, size_t length, int32_t *character);

/* How many leading bytes are valid UTF-8. */
size_t unicode_valid_length(const char *bytes, size_t length);

/* Whether it would act on a terminal, or reorder the text around it, rather than show. True of NOT_UTF8. */
bool unicode_is_control(int32_t character);

bool unicode_has_control(const char *string);

/* The length in bytes of the string's first `count` characters. */
size_t unicode_prefix(const char *string, size_t count);

/* Columns on a terminal. */
int unicode_width(const char *string);

/* The length in bytes of the longest start of the string that fits in `columns`. */
size_t unicode_fit(const char *string, int columns);

#endif
