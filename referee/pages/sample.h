/* The few games kept for the replay viewer: the best of each highlight, and those drawn by lot. A game's lot
 * comes from the game itself, so the order in which games are read does not matter. Zero is empty. */
#ifndef FLIP7_REPORT_HTML_SAMPLE_H
#define FLIP7_REPORT_HTML_SAMPLE_H

#include "referee/standings/result_set.h"

typedef enum {
    HIGHLIGHT_COMEBACK,
    HIGHLIGHT_CLOSEST,
    HIGHLIGHT_BEST_ROUND,
    HIGHLIGHT_FAULT, /* Plus a FaultKind, other than retirement. */
    HIGHLIGHT_KINDS = HIGHLIGHT_FAULT + FAULT_RETIRED,
} Highlight;

typedef struct {
    int run;
    uint64_t lot;
    Outcome outcome; /* Owns its record. Its faults have no details. */
} KeptGame;

enum { MOST_DRAWN = 500 };

typedef struct {
    KeptGame *highlights[HIGHLIGHT_KINDS]; /* NULL where no game had any merit. */
    int merits[HIGHLIGHT_KINDS];
    KeptGame *drawn[MOST_DRAWN + 1]; /* Highest lot first. */
    int drawn_count;
    size_t drawn_bytes;
    uint64_t lot_to_beat; /* That of the best game turned away. */
} Sample;

/* Offers the source's latest game, with its merit as each highlight: 0 for none, and more is better. */
void sample_offer(Sample *sample, const Source *source, const int merits[HIGHLIGHT_KINDS]);
void sample_free(Sample *sample);

#endif
