/* Why bubblewrap cannot make a sandbox on this machine, and what to do about it. */
#ifndef FLIP7_SANDBOX_SANDBOX_TROUBLE_H
#define FLIP7_SANDBOX_SANDBOX_TROUBLE_H

#include "referee/base/text.h"

/* Appends the likely cause and its cure, from the kernel's settings and from what bubblewrap `said`. */
void sandbox_explain_trouble(Text *out, const char *said);

#endif
