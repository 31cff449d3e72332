/* A game as the viewer's frames: what happened, the seats that it changed, and everyone's chance to win.
 * assets/data.js describes the fields. */
#ifndef FLIP7_REPORT_HTML_FRAMES_H
#define FLIP7_REPORT_HTML_FRAMES_H

#include "referee/base/text.h"
#include "referee/results/record.h"

/* Appends a JSON list. A very long game gives only its last rounds. */
void frames_write(Text *out, const Rules *rules, const Outcome *outcome);

#endif
