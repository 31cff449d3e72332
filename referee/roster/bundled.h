/* The bots that come with flip7. */
#ifndef FLIP7_FIELD_BUNDLED_H
#define FLIP7_FIELD_BUNDLED_H

#include "referee/roster/field.h"

typedef struct {
    const char *name;
    const char *usage;
    const char *opponent; /* Its command when a lone bot plays the bundled ones. */
    const char *summary;
} BundledBot;

/* Weakest first; ends with a NULL name. */
extern const BundledBot BUNDLED_BOTS[];

bool bundled_exists(const char *name);

/* Where that bot's executable belongs, which the caller frees. */
char *bundled_path(const char *name);

/* Adds each bundled bot to the field. */
bool bundled_add_all(Field *field, Problem *problem);

#endif
