/* The digests that say which bot it is. */
#ifndef FLIP7_ROSTER_VERSION_H
#define FLIP7_ROSTER_VERSION_H

#include "referee/roster/bot.h"
#include "referee/roster/manifest.h"

/* Sets `version`, `program` and `likeness`, once the bot is built and resolved. `sources` were hashed before
 * the build, which ran under `mirror` ("" for in place). */
bool version_find(Bot *bot, const Manifest *sources, const char *mirror, Problem *problem);

#endif
