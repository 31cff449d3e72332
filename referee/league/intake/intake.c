#include "referee/league/intake/intake.h"

#include "referee/base/dates.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/league/intake/examine.h"
#include "referee/league/intake/keeping.h"

#define FIRST_RETRY (2 * SECOND)
#define LONGEST_RETRY (300 * SECOND)
#define LONG_TASK (2 * SECOND) /* One that has run this long makes way for the next. */
#define ONCE_PATIENCE (60 * SECOND)
enum { LONG_TASKS_A_WORKER = 8 };

typedef struct {
    const League *league;
    const Entrant *entrant;
} Errand;

static cJSON *run_errand(void *context, Problem *problem) {
    const League *league = ((Errand *)context)->league;
    const Entrant *entrant = ((Errand *)context)->entrant;
    const Entry *entry = entrant_entry(entrant, entrant->examined);
    if (!entry)
        return keeping_copy(&league->folder, entrant, entrant_next_source(entrant), problem);
    return entry->is_doubted ? examine_again(entry, entrant->key, &league->preparer, problem)
                             : examine_entry(entry->folder, entrant->key, &league->preparer, problem);
}

static int first_line(const char *text) {
    return (int)strcspn(text, "\n");
}

static void announce(const Entrant *entrant, const Entry *entry) {
    const char *name = entrant_name(entrant);
    if (arrival_is_late(entry->arrival, entrant->deadline))
        notice("%s: %s is late, so it is kept but not played", name, entry->file_name);
    else if (entry->verdict == VERDICT_BAD)
        notice("%s: %s is refused: %.*s", name, entry->file_name, first_line(entry->cause), entry->cause);
    else if (entry->verdict == VERDICT_GOOD)
        notice("%s: %s plays, as version %.8s", name, entry->file_name, entry->version);
}

/* Takes over the text, which is NULL once the trouble is past. */
static void set_trouble(const League *league, Entrant *entrant, char *trouble) {
    if (trouble && !same_string(trouble, entrant->trouble))
        notice("warning: %s: %s", entrant_name(entrant), trouble);
    free(entrant->trouble);
    entrant->trouble = trouble;
    entrant->retry_pause =
        trouble ? least_of(most_of(2 * entrant->retry_pause, FIRST_RETRY), LONGEST_RETRY) : 0;
    entrant->retry_at = trouble && league->config.once ? INT64_MAX : now() + entrant->retry_pause;
}

/* Under the terms that it passed on, a bot that starts, lacks nothing and has no clean record answers for its
 * own faults. Deletes the verdict. */
static char *hold_cause(const League *league, const LeagueBot *bot, const Entry *entry, cJSON *verdict) {
    SCOPED char *change = entry_terms_change(entry, league->terms);
    const char *cause = json_text(verdict, "cause");
    char *held = NULL;
    if (change || cause_lacks_library(cause) || !cJSON_IsTrue(json_field(verdict, "starts")) ||
        (bot && league_has_clean_record(&bot->candidate.rated)))
        held = format_string(
            "it passed its check, but now fails on this machine, so it plays no games until that "
            "is mended: %.*s. %s%s",
            first_line(cause), cause, change ? "Since its check, " : "",
            change ? change : "Has something that it needs been removed?");
    cJSON_Delete(verdict);
    return held;
}

static bool record_verdict(League *league, Entrant *entrant, cJSON *verdict, Problem *problem) {
    Entry *entry = entrant_entry(entrant, entrant->examined);
    bool was_doubted = entry->is_doubted;
    char *held = NULL;
    if (was_doubted && json_text(verdict, "cause")) {
        held = hold_cause(league, entrant->bot, entry, verdict);
        entry->is_doubted = held != NULL;
        if (held && entrant->bot)
            entrant->bot->was_excused = false;
    } else if (!entry_judge(entry, verdict, league->terms, problem)) {
        return false;
    }
    set_trouble(league, entrant, held);
    entrant->vouched = entry->number;
    entrant->vouched_at = was_doubted ? now() : 0;
    if (!was_doubted)
        announce(entrant, entry);
    return true;
}

static bool record_copy(League *league, Entrant *entrant, cJSON *copy, Problem *problem) {
    int before = entrant->entry_count;
    bool ok = keeping_file(league, entrant, copy, NULL, problem);
    cJSON_Delete(copy);
    if (entrant->entry_count > before)
        announce(entrant, entrant_latest(entrant));
    if (ok)
        set_trouble(league, entrant, NULL);
    league->inbox.next_look = entrant_next_source(entrant) ? 0 : league->inbox.next_look;
    return ok;
}

static bool has_source_to_copy(const Entrant *entrant) {
    return entrant->is_settled && entrant_next_source(entrant);
}

static void collect(League *league, Entrant *entrant) {
    /* A mended entry must not wait for the broken one's build to time out. */
    if (entrant->examined && has_source_to_copy(entrant))
        task_cancel(&entrant->task);
    Problem problem;
    cJSON *result = NULL;
    TaskState state = task_poll(&entrant->task, &result, &problem);
    if (state == TASK_BUSY || state == TASK_CANCELLED)
        return;
    league->publishing.entrants_changed = true;
    if (state != TASK_DONE ||
        !(entrant->examined ? record_verdict : record_copy)(league, entrant, result, &problem))
        set_trouble(league, entrant,
                    format_string("this machine could not take the entry in, and will try again: %s",
                                  problem.message));
}

static const Entry *due_for_examination(const League *league, const Entrant *entrant) {
    const Entry *next = entrant_next_to_examine(entrant);
    const Entry *playing = entrant_playing(entrant);
    /* The grade sheet of --once must be of the latest versions. */
    if (next && (league->config.once || entrant_held_until(entrant) <= date_now()))
        return next;
    return playing && playing->is_doubted ? playing : NULL;
}

static bool has_work(const League *league, const Entrant *entrant) {
    return !entrant->task.is_running && now() >= entrant->retry_at &&
           (has_source_to_copy(entrant) || due_for_examination(league, entrant));
}

/* Copies come first, since an entry that is replaced before it is copied is lost; then whoever has waited
 * longest. */
static bool goes_before(const Entrant *entrant, const Entrant *other) {
    return has_source_to_copy(entrant) != has_source_to_copy(other) ? has_source_to_copy(entrant)
                                                                    : entrant->changed_at < other->changed_at;
}

static Entrant *next_in_line(const League *league) {
    Entrant *first = NULL;
    for (int index = 0; index < league->entrants.count; index++) {
        Entrant *entrant = league->entrants.at[index];
        if (has_work(league, entrant) && (!first || goes_before(entrant, first)))
            first = entrant;
    }
    return first;
}

void intake_step(League *league) {
    int64_t workers = league->config.settings.jobs;
    int running = 0;
    int young = 0;
    for (int index = 0; index < league->entrants.count; index++) {
        Entrant *entrant = league->entrants.at[index];
        if (entrant->task.is_running)
            collect(league, entrant);
        if (entrant->trouble && !entrant_is_being_checked(entrant) && !due_for_examination(league, entrant))
            set_trouble(league, entrant, NULL);
        running += entrant->task.is_running;
        young += entrant->task.is_running && now() - entrant->task.started < LONG_TASK;
    }
    for (Entrant *entrant; (entrant = next_in_line(league)); young++, running++) {
        bool copies = has_source_to_copy(entrant);
        if (copies ? young > 2 * workers + 1
                   : young > workers || running >= LONG_TASKS_A_WORKER * (workers + 1))
            break;
        entrant->examined = copies ? 0 : due_for_examination(league, entrant)->number;
        task_start(&entrant->task, &league->folder, run_errand, &(Errand){league, entrant});
    }
}

bool intake_is_quiet(const League *league) {
    bool waits_for_changes = !league->config.once || now() - league->started < ONCE_PATIENCE;
    for (int index = 0; index < league->entrants.count; index++) {
        const Entrant *entrant = league->entrants.at[index];
        bool is_changing = entrant->changed_at && !entrant->is_settled;
        if (entrant->task.is_running || has_work(league, entrant) || (is_changing && waits_for_changes))
            return false;
    }
    return true;
}

bool intake_check_complete(const League *league, Problem *problem) {
    for (int index = 0; index < league->entrants.count; index++) {
        const Entrant *entrant = league->entrants.at[index];
        if (entrant->trouble && entrant_is_being_checked(entrant))
            return HOST_FAILED(problem,
                               "the grade sheet is not final, since the entry of %s could not be taken in; "
                               "mend the machine, and give the same command",
                               entrant_name(entrant));
    }
    return !league->inbox.has_failed ||
           HOST_FAILED(problem, "the grade sheet is not final, since a download could not be unpacked");
}
