/* The referee's verdicts on a bot, as a league writes them into its log. The log of any other run holds only
 * what the bot printed, so a private page adds them from the results. */
#ifndef FLIP7_PAGES_VERDICTS_H
#define FLIP7_PAGES_VERDICTS_H

#include "referee/results/reader.h"

/* Zero is empty. */
typedef struct {
    Words versions;
    Text *lines; /* For each of those. */
} Verdicts;

/* Notes the fault, if there is one, of that seat in the reader's latest game. */
void verdicts_note(Verdicts *verdicts, const Reader *reader, int seat);

/* The first few verdicts on that version, a line each; NULL if there is none. */
const char *verdicts_on(const Verdicts *verdicts, const char *version);
void verdicts_free(Verdicts *verdicts);

#endif
