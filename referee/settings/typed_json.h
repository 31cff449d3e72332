/* JSON as people type and save it: any Unicode encoding or line ending, comments, trailing commas. */
#ifndef FLIP7_SETTINGS_TYPED_JSON_H
#define FLIP7_SETTINGS_TYPED_JSON_H

#include "referee/base/json.h"

enum { TYPED_JSON_BYTES = 1 << 20, TYPED_JSON_DEPTH = 32 };

/* One object, which the caller deletes; or NULL, with the line and the cause. Numbers come back as
 * strings, exactly as typed, so that a long seed keeps its digits. */
cJSON *typed_json_parse(const char *bytes, size_t length, Problem *problem);

/* The same from a file, which a failure names. */
cJSON *typed_json_read(const char *path, Problem *problem);

#endif
