/* cJSON, less its traps: trailing junk, NULs that cut strings, bytes that are not UTF-8, loose numbers. */
#ifndef FLIP7_BASE_JSON_H
#define FLIP7_BASE_JSON_H

#include "referee/base/words.h"

#include <cjson/cJSON.h>
#include <stdint.h>

#define SCOPED_JSON __attribute__((cleanup(json_delete_scoped))) cJSON *
static inline void json_delete_scoped(cJSON **variable) {
    cJSON_Delete(*variable);
}

/* Exactly one JSON value, which the caller deletes; else NULL, with the offset of the fault in `bad_at`
 * (which may be NULL). A \u0000, which would cut a string short, and half a surrogate pair are read as
 * U+FFFD. */
cJSON *json_parse(const char *bytes, size_t length, size_t *bad_at);

/* The same at any depth of nesting, for a reader of the top levels: what lies hundreds deep may be dropped.
 */
cJSON *json_parse_shallow(const char *bytes, size_t length);

/* These three take NULL for the object, and give NULL or false for a missing or mistyped field. */
cJSON *json_field(const cJSON *object, const char *key);
const char *json_text(const cJSON *object, const char *key);
bool json_whole(const cJSON *item, int64_t least, int64_t most, int64_t *value);

/* Also takes a number written as text. */
bool json_loose_whole(const cJSON *item, int64_t least, int64_t most, int64_t *value);

/* A decimal number and nothing else but spaces. */
bool parse_decimal(const char *text, double *value);

cJSON *json_from_words(const Words *words);

/* Adds a string, or null for NULL. */
void json_add_text(cJSON *object, const char *key, const char *text);

/* The same, and frees the string. */
void json_adopt_text(cJSON *object, const char *key, char *text);

/* Adds a number rounded to `decimals`, or null if it is not finite. */
void json_add_rounded(cJSON *object, const char *key, double value, int decimals);

/* Appends the value as one line of valid UTF-8, and deletes it. */
void json_finish_line(Text *out, cJSON *value);

/* The same, to standard output. */
void json_print_line(cJSON *value);

#endif
