/* "Try it": an upload that is checked and played against the house bots, for its author's eyes alone. It
 * replaces nothing, and no game of it is kept.
 *
 * The server leaves it in work/trials/KEY/waiting/. The league moves that to running/, and removes it once
 * the outcome is in trial.json beside it. Trials run two at a time, at a low priority and for a bounded time.
 */
#ifndef FLIP7_LEAGUE_INTAKE_TRIAL_H
#define FLIP7_LEAGUE_INTAKE_TRIAL_H

#include "referee/league/state.h"

/* Puts those that a kill cut short back in the queue. */
void trials_recover(League *league);

/* Collects those that have ended and starts those that are due, without waiting. */
void trials_step(League *league);

#endif
