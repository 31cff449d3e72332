/* A game as the viewer's frames: what happened, the seats that it changed, and everyone's chance to win.
 * web/report/data.js describes the fields. */
#ifndef FLIP7_PAGES_FRAMES_H
#define FLIP7_PAGES_FRAMES_H

#include "referee/base/text.h"
#include "referee/results/record.h"

/* Appends a JSON list. A game of more than `most_steps` cards and choices gives only its last rounds. */
void frames_write(Text *out, const Rules *rules, const Outcome *outcome, size_t most_steps);

/* How many frames of the whole game come before the step at that place in its record. */
int frames_before(const Rules *rules, const Outcome *outcome, size_t at);

#endif
