/* One bot as a results file describes it. */
#ifndef FLIP7_RESULTS_HEADER_BOTS_H
#define FLIP7_RESULTS_HEADER_BOTS_H

#include "referee/roster/bot.h"

cJSON *header_bot_write(const Bot *entrant);

/* Fills in a zeroed entrant, which is not prepared. Free it even on failure. */
bool header_bot_read(Bot *entrant, const cJSON *bot, Problem *problem);

/* Copies such an entrant to a zeroed one that is ready to prepare. A bot folder is read afresh. */
void header_bot_recall(const Bot *stored, Bot *entrant);

#endif
