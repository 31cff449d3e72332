/* A game's event lines, made from its record. The record may still be growing. */
#ifndef FLIP7_RESULTS_FEED_H
#define FLIP7_RESULTS_FEED_H

#include "referee/results/record.h"
#include "referee/roster/field.h"

typedef struct {
    Replay replay;
    bool is_for_bot;
} Feed;

/* These append the events before the first card. A bot is told its `seats`, and never who its rivals are. */
void feed_start_for_bot(Feed *feed, const Rules *rules, const Outcome *outcome, uint32_t seats, Text *out);
void feed_start_for_viewer(Feed *feed, const Rules *rules, const Outcome *outcome, const Field *field,
                           Text *out);

/* Appends the events since the last call. */
void feed_catch_up(Feed *feed, const Outcome *outcome, Text *out);

#endif
