/* One bot as a results file describes it, with all that it takes to start it again. The results themselves
 * know only its name and its version. */
#ifndef FLIP7_ROSTER_STORED_H
#define FLIP7_ROSTER_STORED_H

#include "referee/roster/bot.h"

cJSON *stored_bot_write(const Bot *bot);

/* Fills in a zeroed bot, which is not prepared. Free it even on failure. */
bool stored_bot_read(Bot *bot, const cJSON *json, Problem *problem);

/* Takes what an amendment says of a bot. Free `changed` afterwards. */
void stored_bot_amend(Bot *known, Bot *changed);

/* Copies a stored bot to a zeroed one that is ready to prepare. A bot folder is read afresh. */
void stored_bot_recall(const Bot *stored, Bot *bot);

#endif
