#include "referee/league/store/status.h"

#include "referee/base/dates.h"
#include "referee/base/memory.h"

enum { DAY = 86400 };

static Submission *newest_not_failed(const Member *member, double deadline, bool needs_verdict) {
    for (int index = member->submission_count - 1; member->has_entry && index >= 0; index--) {
        Submission *submission = &member->submissions[index];
        if (!submission_is_late(submission, deadline) &&
            (submission->verdict == VERDICT_GOOD ||
             (submission->verdict == VERDICT_TO_COME && !needs_verdict)))
            return submission;
    }
    return NULL;
}

Submission *member_last_good(const Member *member, double deadline) {
    return newest_not_failed(member, deadline, true);
}

Submission *member_next_to_examine(const Member *member, double deadline) {
    Submission *newest = newest_not_failed(member, deadline, false);
    return newest && newest->verdict == VERDICT_TO_COME ? newest : NULL;
}

bool member_has_new_entry(const Member *member) {
    const Submission *latest = member_latest(member);
    return member->handed.path && (!latest || !same_string(latest->stamp, member->handed.stamp));
}

bool member_is_being_checked(const Member *member, double deadline) {
    return member_has_new_entry(member) || member_next_to_examine(member, deadline);
}

double member_held_until(const Member *member, double deadline) {
    double since = date_now() - DAY;
    double last_judged = 0;
    int judged = 0;
    for (int index = member->submission_count - 1; index >= 0 && member->submissions[index].seen > since;
         index--)
        if (member->submissions[index].verdict == VERDICT_GOOD && judged++ == 0)
            last_judged = member->submissions[index].seen;
    double until = judged < SUBMISSIONS_A_DAY ? 0 : last_judged + 60 * MINUTES_BETWEEN_MORE;
    return deadline > 0 && deadline < until ? deadline : until;
}

static const Submission *latest_decided(const Member *member, double deadline) {
    for (int index = member->submission_count - 1; member->has_entry && index >= 0; index--) {
        const Submission *submission = &member->submissions[index];
        if (submission->verdict != VERDICT_TO_COME || submission_is_late(submission, deadline))
            return submission;
    }
    return NULL;
}

const char *member_status(const Member *member, LeagueGoal goal, double deadline) {
    if (member->player)
        return league_is_rated(goal, &member->player->contender.rated) ? "rated" : "playing";
    return latest_decided(member, deadline) ? "rejected" : "missing";
}

char *member_cause(const Member *member, double deadline) {
    const Submission *latest = latest_decided(member, deadline);
    if (latest && submission_is_late(latest, deadline))
        return format_string("it came at %s, after the deadline of %s, so it is kept but not played",
                             date_text(latest->seen).text, date_text(deadline).text);
    return latest && latest->cause ? copy_string(latest->cause) : NULL;
}
