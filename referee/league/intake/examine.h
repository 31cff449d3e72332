/* From a kept copy to a bot that can play. */
#ifndef FLIP7_LEAGUE_INTAKE_EXAMINE_H
#define FLIP7_LEAGUE_INTAKE_EXAMINE_H

#include "referee/league/store/submission.h"
#include "referee/roster/prepare.h"

/* For a task: builds the copy afresh and runs `check`. Gives the verdict, with a `cause` if it failed; or
 * NULL if the machine is at fault. All that the verdict says is fit for the bot's author to read. */
cJSON *examine_submission(const Submission *submission, const char *name, const Preparer *preparer,
                          Problem *problem);

/* Fills in a zeroed entrant with the bot that passed, built already but not prepared. */
void examined_bot(Bot *entrant, const char *submission_folder, const char *name, const char *version);

#endif
