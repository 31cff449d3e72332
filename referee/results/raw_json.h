/* Paths and words in JSON, byte for byte. JSON holds only Unicode, and a file's name may be any bytes. So a
 * string that is not UTF-8 is written as {"hex": "..."}; any other is a plain JSON string. */
#ifndef FLIP7_RESULTS_RAW_JSON_H
#define FLIP7_RESULTS_RAW_JSON_H

#include "referee/base/json.h"

bool raw_json_is_plain(const char *string);

/* NULL gives null. */
cJSON *raw_json_from_string(const char *string);
cJSON *raw_json_from_words(const Words *words);

/* The caller frees it. NULL for any other value. */
char *raw_json_string(const cJSON *value);
void raw_json_words(Words *words, const cJSON *list);

/* For a path that release 1 wrote with U+FFFD for each such byte: the one file, as seen from `folder`, that
 * it can have been; else a copy of it. The caller frees it. */
char *raw_json_restore_path(const char *folder, const char *path);

#endif
