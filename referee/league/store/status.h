/* What a member's submissions come to. Nothing here is stored: it follows from kept/ and from the deadline.
 */
#ifndef FLIP7_LEAGUE_STORE_STATUS_H
#define FLIP7_LEAGUE_STORE_STATUS_H

#include "referee/league/store/member.h"

/* Past this many submissions in a day, an entrant's next one waits before it is examined. */
enum { SUBMISSIONS_A_DAY = 60, MINUTES_BETWEEN_MORE = 30 };

static inline bool submission_is_late(const Submission *submission, double deadline) {
    return deadline > 0 && submission->seen > deadline;
}

/* The last good one that was in time, or NULL. */
Submission *member_last_good(const Member *member, double deadline);

/* The newest one that could play instead of that, if it passed; or NULL. */
Submission *member_next_to_examine(const Member *member, double deadline);

/* Whether the entry is something other than the latest submission. */
bool member_has_new_entry(const Member *member);

/* Whether something of theirs has still to be copied or examined. */
bool member_is_being_checked(const Member *member, double deadline);

/* The time, in seconds since 1970, before which their next examination should not begin. */
double member_held_until(const Member *member, double deadline);

/* "rated", "playing", "rejected" or "missing", by the verdicts so far. */
const char *member_status(const Member *member, LeagueGoal goal, double deadline);

/* Why the latest submission with a verdict does not play, or NULL. The caller frees it. */
char *member_cause(const Member *member, double deadline);

#endif
