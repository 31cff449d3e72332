/* Examining bots. Each function returns the exit code. */
#ifndef FLIP7_CHECK_CHECKS_H
#define FLIP7_CHECK_CHECKS_H

#include "referee/check/question_file.h"
#include "referee/roster/field.h"
#include "referee/settings/settings.h"

typedef struct {
    Questions questions;
    double max_cost; /* Passes by the mean cost, and not by every answer; NAN for none. */
} Quiz;

/* Refuses a limit on the mean cost unless every question that is scored has costs. */
bool quiz_check(const Quiz *quiz, Problem *problem);

/* These two run inside a guarded worker, on a field of one bot. If `verdict` is given, it gets the object of
 * `check --json`, and nothing is printed. */

/* Whether the bot speaks the whole protocol, in the edition that the settings name. */
int check_protocol(const Field *field, const Settings *settings, cJSON **verdict);

/* Puts just these questions to the bot, in order, shows its answers and its debug output, and scores the
 * answers to those that have labels. */
int check_questions(const Field *field, const Settings *settings, const Quiz *quiz, cJSON **verdict);

/* Checks the protocol of a bot that is prepared or broken, in a guarded worker of its own, printing nothing.
 * `report` gets the object of `check --json`, which the caller deletes, with `cause` if it failed: its first
 * failure and the cure. It is NULL only if the machine failed or was interrupted, as the exit code then says.
 */
int check_quietly(const Bot *examined, const Settings *settings, cJSON **report);

/* Prints a line for each bot. `quiz` is NULL to check the protocol. */
int check_many(const Field *field, const Settings *settings, const Quiz *quiz);

#endif
