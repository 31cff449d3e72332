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

/* Checks the protocol of a bot that is prepared or broken, in a guarded worker of its own, printing nothing.
 * `report` gets the object of `check --json`, which the caller deletes, with `cause` if it failed: its first
 * failure and the cure. It is NULL only if the machine failed or was interrupted, as the exit code then says.
 */
int check_quietly(const Bot *examined, const Settings *settings, cJSON **report);

/* Prints all that one bot does, or a line for each of several. With a quiz, it puts just those questions, in
 * order, and scores the answers to those that have labels. With NULL, it checks the protocol. */
int check_bots(const Field *field, const Settings *settings, const Quiz *quiz);

#endif
