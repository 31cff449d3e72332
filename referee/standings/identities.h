#ifndef FLIP7_STANDINGS_IDENTITIES_H
#define FLIP7_STANDINGS_IDENTITIES_H

#include "referee/standings/rows.h"

/* Warns of bots that are not what their rows suggest: changed part way, built differently, or copies. */
void standings_note_identities(Standings *standings);

#endif
