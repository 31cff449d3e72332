/* A results file's tallies, saved so that a league need not replay a term's games each time that it starts.
 * They are a cache in this build's own layout, and no stored format: any that are missing, damaged, from
 * another release or older than their results file are ignored, and the games are read instead. */
#ifndef FLIP7_STANDINGS_SAVED_TALLIES_H
#define FLIP7_STANDINGS_SAVED_TALLIES_H

#include "referee/standings/sources.h"

/* Does nothing unless the source is the whole of its file and of its run, was never amended, and shares its
 * seed with no other run. */
void saved_tallies_write(const ResultSet *results, const Source *source);

typedef enum { TALLIES_LOADED, TALLIES_UNUSABLE, TALLIES_REFUSED } TalliesLoad;

/* Adds the file to the result set from its saved tallies. It is refused as reading it would be. */
TalliesLoad saved_tallies_load(ResultSet *results, const char *path, Problem *problem);

#endif
