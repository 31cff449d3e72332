/* From a kept copy to a bot that can play. These run in a task. */
#ifndef FLIP7_LEAGUE_INTAKE_EXAMINE_H
#define FLIP7_LEAGUE_INTAKE_EXAMINE_H

#include "referee/league/store/kept_entry.h"
#include "referee/roster/prepare.h"

/* Builds the folder's entry/ afresh, as bot/, and runs `check`. Gives the verdict, with a `cause` if it
 * failed; or NULL if the machine is at fault. All that the verdict says is fit for the bot's author to read.
 */
cJSON *examine_entry(const char *folder, const char *name, const Preparer *preparer, Problem *problem);

/* The same for an entry that has passed before. It keeps its version, and its build if that still starts. A
 * verdict with a cause also says whether it `starts`. */
cJSON *examine_again(const Entry *entry, const char *name, const Preparer *preparer, Problem *problem);

/* Fills in a zeroed bot with the one that passed, built already but not prepared. */
void examined_bot(Bot *bot, const char *folder, const char *name, const char *version);

/* Whether a failure says that a module or a library is missing. */
bool cause_lacks_library(const char *cause);

/* A failure as its author should read it: their own error first, and nothing of this machine's paths or of
 * the organiser's flags. `log` is what the bot printed, or "". The caller frees the result. */
char *cause_for_author(const char *cause, const char *log, const char *bot_folder);

#endif
