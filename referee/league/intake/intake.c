#include "referee/league/intake/intake.h"

#include "referee/base/dates.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/league/intake/examine.h"
#include "referee/league/intake/keeping.h"
#include "referee/league/players.h"
#include "referee/league/store/status.h"

#define RETRY_PAUSE (30 * SECOND)
#define LONG_TASK                                                                                            \
    (2 * SECOND) /* One that has run this long makes way for the next, and goes on beside it.                \
                  */
#define ONCE_PATIENCE (60 * SECOND)
enum { LONG_TASKS_A_WORKER = 8 };

typedef struct {
    const League *league;
    const Member *member;
} Errand;

static cJSON *copy_entry(void *context, Problem *problem) {
    const Errand *errand = context;
    return keeping_copy(errand->member, &errand->league->folder, errand->league->rules.deadline, problem);
}

static cJSON *examine_copy(void *context, Problem *problem) {
    const Errand *errand = context;
    const Member *member = errand->member;
    return examine_submission(member_submission(member, member->examined), member->name,
                              &errand->league->preparer, problem);
}

/* The first line says what happened, and the last is most often the error itself. */
static void announce_refusal(const char *name, const Submission *submission) {
    const char *cause = submission->cause;
    const char *last = strrchr(cause, '\n');
    notice("%s: %s is refused: %.*s%s%s", name, submission->file_name, (int)strcspn(cause, "\n"), cause,
           last ? " ... " : "", last ? last + strspn(last, "\n ") : "");
}

static void announce(const League *league, const Member *member, const Submission *submission) {
    const char *name = member_own_name(member);
    if (submission_is_late(submission, league->rules.deadline))
        notice("%s: %s came after the deadline, so it is kept but not played", name, submission->file_name);
    else if (submission->verdict == VERDICT_BAD)
        announce_refusal(name, submission);
    else if (submission->verdict == VERDICT_GOOD)
        notice("%s%s: %s plays, as version %.8s%s", submission->was_late ? "warning: " : "", name,
               submission->file_name, submission->version,
               submission->was_late
                   ? ". It missed a deadline that no longer holds; if it should, give --deadline"
                   : "");
}

static bool record(League *league, Member *member, cJSON *result, Problem *problem) {
    if (member->examined) {
        Submission *submission = member_submission(member, member->examined);
        bool ok = submission_judge(submission, result, league->terms, problem);
        member->vouched = submission->number;
        announce(league, member, submission);
        return ok;
    }
    int before = member->submission_count;
    bool ok = keeping_file(member, result, &league->folder, league->rules.deadline, league->terms, problem);
    cJSON_Delete(result);
    if (member->submission_count > before)
        announce(league, member, member_latest(member));
    league->inbox.next_look = member_has_new_entry(member) ? 0 : league->inbox.next_look;
    return ok;
}

static bool has_entry_to_copy(const Member *member) {
    return member->handed.is_settled && member_has_new_entry(member);
}

static bool collect(League *league, Member *member, Problem *problem) {
    /* A mended entry must not wait for the broken one's build to time out. */
    if (member->examined && has_entry_to_copy(member))
        task_cancel(&member->task);
    cJSON *result = NULL;
    TaskState state = task_poll(&member->task, &result, problem);
    if (state == TASK_BUSY || state == TASK_CANCELLED)
        return true;
    league->publishing.members_changed = true;
    if (state == TASK_DONE && record(league, member, result, problem))
        return true;
    problem_prefix(problem, "the entry of %s cannot be taken in: ", member_own_name(member));
    if (league->rules.once)
        return false;
    notice("warning: %s. It will be tried again", problem->message);
    member->retry_at = now() + RETRY_PAUSE;
    return true;
}

static const Submission *due_for_examination(const League *league, const Member *member) {
    const Submission *next = member_next_to_examine(member, league->rules.deadline);
    /* The grade sheet of --once must be of the latest versions. */
    return next && (league->rules.once || member_held_until(member, league->rules.deadline) <= date_now())
               ? next
               : NULL;
}

static bool has_work(const League *league, const Member *member) {
    return !member->task.is_running && now() >= member->retry_at &&
           (has_entry_to_copy(member) || due_for_examination(league, member));
}

/* Copies come first, since an entry that is replaced before it is copied is lost; then whoever has waited
 * longest. */
static bool goes_before(const Member *member, const Member *other) {
    return has_entry_to_copy(member) != has_entry_to_copy(other)
               ? has_entry_to_copy(member)
               : member->handed.changed_at < other->handed.changed_at;
}

static Member *next_in_line(const League *league) {
    Member *first = NULL;
    for (int index = 0; index < league->members.count; index++) {
        Member *member = league->members.at[index];
        if (has_work(league, member) && (!first || goes_before(member, first)))
            first = member;
    }
    return first;
}

static void start_task(League *league, Member *member) {
    const Submission *submission = has_entry_to_copy(member) ? NULL : due_for_examination(league, member);
    free(member->copied);
    member->copied = submission ? NULL : copy_string(member->handed.stamp);
    member->examined = submission ? submission->number : 0;
    task_start(&member->task, &league->folder, submission ? examine_copy : copy_entry,
               &(Errand){league, member});
}

bool intake_step(League *league, Problem *problem) {
    int64_t workers = league->rules.settings.jobs;
    int running = 0;
    int young = 0;
    for (int index = 0; index < league->members.count; index++) {
        Member *member = league->members.at[index];
        if (member->task.is_running && !collect(league, member, problem))
            return false;
        if (league->publishing.members_changed && !players_seat(league, member, problem))
            return false;
        running += member->task.is_running;
        young += member->task.is_running && now() - member->task.started < LONG_TASK;
    }
    for (Member *member; (member = next_in_line(league)); young++, running++) {
        bool has_room = has_entry_to_copy(member)
                            ? young <= 2 * workers + 1
                            : young <= workers && running < LONG_TASKS_A_WORKER * (workers + 1);
        if (!has_room)
            break;
        start_task(league, member);
    }
    return true;
}

bool intake_is_quiet(const League *league) {
    bool waits_for_changes = !league->rules.once || now() - league->started < ONCE_PATIENCE;
    for (int index = 0; index < league->members.count; index++) {
        const Member *member = league->members.at[index];
        bool is_changing = member->handed.changed_at && !member->handed.is_settled;
        if (member->task.is_running || has_work(league, member) || (is_changing && waits_for_changes))
            return false;
    }
    return true;
}
