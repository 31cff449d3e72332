#ifndef FLIP7_ROSTER_TOURNAMENT_FILE_H
#define FLIP7_ROSTER_TOURNAMENT_FILE_H

#include "referee/roster/field.h"
#include "referee/settings/settings.h"

/* Reads a parsed tournament file (see typed_json.h) that lies in `folder`. Either of `settings` and
 * `field` is added to, and must be freed even after a failure. */
bool tournament_file_read(const cJSON *root, const char *folder, Settings *settings, Field *field,
                          Problem *problem);

#endif
