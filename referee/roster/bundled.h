/* The bots that come with flip7. */
#ifndef FLIP7_ROSTER_BUNDLED_H
#define FLIP7_ROSTER_BUNDLED_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name;
    const char *usage;
    const char *opponent; /* Its command when a lone bot plays the bundled ones. */
    const char *summary;
    /* The release that last changed its play, which its version comes from. A test holds each to its moves.
     */
    const char *play_since;
} BundledBot;

/* Weakest first; ends with a NULL name. */
extern const BundledBot BUNDLED_BOTS[];

/* NULL if none has that name. */
const BundledBot *bundled_find(const char *name);

static inline bool bundled_exists(const char *name) {
    return bundled_find(name) != NULL;
}

/* Where that bot's executable belongs, which the caller frees. */
char *bundled_path(const char *name);

#endif
