/* Examining bots. Each function returns the exit code. */
#ifndef FLIP7_CHECK_CHECKS_H
#define FLIP7_CHECK_CHECKS_H

#include "referee/check/question_file.h"
#include "referee/roster/field.h"
#include "referee/settings/settings.h"

/* These two run inside a guarded worker, on a field of one bot. If `verdict` is given, it gets the object of
 * `check --json`, and nothing is printed. */

/* Whether the bot speaks the whole protocol, in the edition that the settings name. */
int check_protocol(const Field *field, const Settings *settings, cJSON **verdict);

/* Puts just these questions to the bot, in order, and shows its answers and its debug output. */
int check_questions(const Field *field, const Settings *settings, const Questions *questions,
                    cJSON **verdict);

/* Checks the protocol of a bot that is prepared or broken, in a guarded worker of its own, printing nothing.
 * `report` gets the object of `check --json`, which the caller deletes, with `cause` if it failed: its first
 * failure and the cure. It is NULL only if the machine failed or was interrupted, as the exit code then says.
 */
int check_quietly(const Bot *examined, const Settings *settings, cJSON **report);

/* Prints a line for each bot. `questions` is NULL to check the protocol. */
int check_many(const Field *field, const Settings *settings, const Questions *questions);

#endif
