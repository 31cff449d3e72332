#include "referee/league/publish/private_pages.h"

#include "referee/base/dates.h"
#include "referee/base/digest.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/league/publish/handout.h"
#include "referee/league/publish/status.h"
#include "referee/league/store/receipts.h"

#include <math.h>

#define REVIEWING_TIME SECOND

static char *describe_checks(const Entrant *entrant, const Entry *latest) {
    Text lines = {0};
    double held_until = entrant_held_until(entrant);
    if (entrant_next_to_examine(entrant) && held_until > date_now())
        text_printf(
            &lines,
            "note  after %d versions in a day, one is taken in every %d minutes; yours is due at %s\n",
            ENTRIES_A_DAY, MINUTES_BETWEEN_MORE, date_text(held_until).text);
    SCOPED char *checked = latest ? entry_check_lines(latest) : NULL;
    if (checked && checked[0])
        text_add(&lines, checked);
    return lines.at;
}

Particulars particulars_gather(const League *league, const Entrant *entrant) {
    const Entry *latest = entrant->has_entry ? entrant_latest(entrant) : NULL;
    const Entry *decided = entrant_latest_decided(entrant);
    const Bot *bot = entrant->bot ? entrant->bot->bot : NULL;
    bool is_refused = decided && (!bot || entrant->bot->entry != decided->number);
    bool is_benched = is_refused && decided->faults;
    Particulars found = {.cause = status_cause(league, entrant, false),
                         .check_lines = describe_checks(entrant, latest),
                         .benched_log = is_benched ? path_join(decided->folder, KEPT_LOG) : NULL};
    found.author = (Author){
        .name = entrant->key,
        .alias = same_string(entrant->key, entrant->public_name) ? NULL : entrant->public_name,
        .version = bot ? bot->version : NULL,
        .log = bot ? bot->log : NULL,
        .status = status_by_verdicts(league, entrant),
        .cause = found.cause,
        .check_lines = found.check_lines,
        .file_name = latest ? latest->file_name : NULL,
        .submitted = latest ? (time_t)latest->arrival.seen : 0,
        .is_pending = entrant_is_being_checked(entrant),
        .is_refused = is_refused,
        .benched_version = is_benched ? decided->version : NULL,
        .benched_log = found.benched_log,
        .upload_refusal = league->config.settings.sandbox || league->is_a_view ? NULL : NO_SANDBOX_REFUSAL,
        .most_upload_bytes = league->is_a_view ? 0 : (int64_t)UPLOAD_MOST_MB << 20,
        .deadline = (time_t)entrant->deadline.at,
        .is_closed = entrant->deadline.at && date_now() > entrant->deadline.at};
    return found;
}

void particulars_free(Particulars *particulars) {
    free(particulars->cause);
    free(particulars->check_lines);
    free(particulars->benched_log);
    *particulars = (Particulars){0};
}

/* All that the page says, but for the games. */
static char *digest_state(const Author *author) {
    const char *texts[] = {PACKAGE_VERSION,        author->alias,          author->version,
                           author->status,         author->check_lines,    author->file_name,
                           author->upload_refusal, author->benched_version};
    Digest digest;
    digest_start(&digest);
    for (int index = 0; index < COUNT_OF(texts); index++)
        digest_add(&digest, texts[index] ? texts[index] : "");
    for (const char *next = author->cause; next && *next; next++)
        if (!strchr("0123456789,", *next)) /* A count of faults grows with every game. */
            digest_add_number(&digest, *next);
    digest_add_number(&digest, author->submitted);
    digest_add_number(&digest, author->deadline);
    digest_add_number(&digest, author->is_pending + 2 * author->is_closed);
    return digest_finish(&digest);
}

/* Goes up each time that the games or the faults have grown enough to be worth another look. */
static int stage_of_games(const Entrant *entrant) {
    const Evidence *rated = entrant->bot ? &entrant->bot->candidate.rated : &(Evidence){0};
    return (int)ceil(log(1 + (double)rated->games) / log(32)) +
           (int)ceil(log(1 + (double)rated->faults) / log(8));
}

/* made.json says what own.json was made from. */
static bool write_own(const char *folder, const Entrant *entrant, const Publication *publication,
                      Author author, bool has_time, bool *has_more, Problem *problem) {
    Path path = path_in(folder, "made.json");
    SCOPED_JSON made = load_if_whole(path);
    SCOPED char *state = digest_state(&author);
    int64_t stage = stage_of_games(entrant);
    int64_t made_stage = -1;
    json_whole(json_field(made, "games"), 0, INT32_MAX, &made_stage);
    bool is_state_shown = same_string(json_text(made, "state"), state);
    bool are_games_shown = is_state_shown && made_stage == stage;
    bool shows_games = has_time || stage == 0;
    bool ok = true;
    *has_more |= !are_games_shown && !shows_games;
    if (!is_state_shown || (!are_games_shown && shows_games)) {
        Publication plain = {.title = publication->title,
                             .settings = publication->settings,
                             .statistics = &(GameStatistics){0},
                             .is_live = true};
        cJSON *record = cJSON_CreateObject();
        json_add_text(record, "state", state);
        cJSON_AddNumberToObject(record, "games", shows_games ? (double)stage : 0);
        ok = disk_save_json(path_in(folder, "own.json").text,
                            own_describe(shows_games ? publication : &plain, &author), SAVE_PRIVATE, problem);
        if (ok)
            ok = disk_save_json(path.text, record, SAVE_PRIVATE, problem);
        else
            cJSON_Delete(record);
    }
    return ok;
}

/* By `stamps`, which it does not pass on, the server tells whether an upload has come since. */
static cJSON *describe_status(const Entrant *entrant, const Author *author) {
    cJSON *status = cJSON_CreateObject();
    cJSON *stamps = cJSON_AddObjectToObject(status, "stamps");
    for (int index = 0; index < entrant->source_count; index++)
        cJSON_AddTrueToObject(stamps, entrant->sources[index].stamp);

    json_add_text(status, "status", author->status);
    json_add_text(status, "cause", author->cause);
    json_add_text(status, "version", author->version);
    cJSON_AddBoolToObject(status, "checking", author->is_pending);
    return status;
}

bool private_pages_write(const League *league, const Publication *publication, bool *has_more,
                         Problem *problem) {
    int64_t until = now() + REVIEWING_TIME;
    SCOPED_WORDS folders = {0};
    bool ok = handout_write(league, publication->standings, problem);
    for (int index = 0; ok && index < league->entrants.count; index++) {
        const Entrant *entrant = league->entrants.at[index];
        if (!entrant->is_in_publication)
            continue;
        Particulars found = particulars_gather(league, entrant);
        Path own = own_path(league->folder.pages, entrant->key, NULL);
        words_add(&folders, own.text);
        /* The status comes last, since an open page takes a change in it as the sign to load the rest. */
        ok = folder_make(own.text, problem) &&
             write_own(own.text, entrant, publication, found.author, now() < until, has_more, problem) &&
             disk_save_json(path_in(own.text, "status.json").text, describe_status(entrant, &found.author),
                            SAVE_PRIVATE, problem);
        particulars_free(&found);
    }
    if (ok)
        league_folder_sweep(league->folder.pages, &folders);
    return ok;
}
