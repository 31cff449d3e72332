/* Where a bot is likely to fault, going by the settings tried so far. */
#ifndef FLIP7_TUNE_HAZARDS_H
#define FLIP7_TUNE_HAZARDS_H

#include "referee/tune/parameters.h"

/* A stretch of one parameter in which settings faulted, and none was sound. */
typedef struct {
    int parameter;
    Span faulty; /* From the first fault in it to the last. */
    Span open;   /* From the nearest sound setting below to that above; infinite where there is none. */
    int faults;
} Gap;

enum { MOST_GAPS = 16 };

/* It borrows the settings. */
typedef struct {
    const Setting *settings;
    int count, parameters;
    Gap gaps[MOST_GAPS];
    int gap_count;
    bool has_other_faults; /* That lie in no gap. */
} Hazards;

Hazards hazards_find(const Setting *settings, int count, int parameters);

/* What is given up of the untried ground between a gap's faults and the sound settings beside it. */
typedef enum { GIVE_UP_NEARER_HALF, GIVE_UP_ALL } Caution;

bool hazards_threaten(const Hazards *hazards, const Point *point, Caution caution);

#endif
