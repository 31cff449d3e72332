#include "referee/league/publish/private_pages.h"

#include "engine/embedded.h"
#include "referee/base/dates.h"
#include "referee/base/digest.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/http/web_site.h"
#include "referee/league/publish/status.h"
#include "referee/league/store/receipts.h"
#include "referee/pages/markdown.h"
#include "referee/settings/points.h"
#include "referee/starter/starter.h"

#include <math.h>
#include <unistd.h>

#define REVIEWING_TIME SECOND
enum { MOST_ASSIGNMENT_BYTES = 1 << 20 };

extern const EmbeddedFile HANDOUT_FILES[]; /* The rules, and then the protocol. */

/* ---- What everybody is given ---- */

/* Each text is also kept as it was written, for whoever prefers that. `text` is NULL for none. */
static bool add_text(cJSON *handout, const League *league, const char *name, const Text *text,
                     Problem *problem) {
    SCOPED char *path = format_string("%s/%s.md", league->folder.handout, name);
    cJSON_AddItemToObject(handout, name, markdown_tree(text ? text_string(text) : NULL));
    if (!text)
        unlink(path);
    return !text || disk_save(path, text, SAVE_PRIVATE, problem);
}

static bool add_texts(cJSON *handout, const League *league, Problem *problem) {
    static const char *const names[] = {"rules", "protocol"};
    SCOPED_TEXT text = {0};
    bool has_assignment = path_is_file(league->folder.assignment);
    if (has_assignment && !file_read_text(&text, league->folder.assignment, MOST_ASSIGNMENT_BYTES, problem)) {
        text_clear(&text);
        text_printf(&text,
                    "The organiser's assignment.md cannot be read, or is larger than 1 MiB. Tell them.");
    }
    bool ok = add_text(handout, league, "assignment", has_assignment ? &text : NULL, problem);
    for (int index = 0; ok && index < COUNT_OF(names); index++) {
        text_clear(&text);
        text_add_bytes(&text, (const char *)HANDOUT_FILES[index].bytes, HANDOUT_FILES[index].size);
        ok = add_text(handout, league, names[index], &text, problem);
    }
    return ok;
}

/* A house bot's command may hold a secret, so only a bundled bot is said to be what it is. */
static cJSON *describe_settings(const LeagueConfig *config) {
    cJSON *settings = settings_in_groups(&config->settings, SHAPES_GAME);
    cJSON_AddNumberToObject(settings, "move_ms", (double)config->settings.move_ms);
    cJSON *bots = cJSON_AddArrayToObject(settings, "bots");
    for (const Bot *bot = config->house.at; bot && bot < config->house.at + config->house.count; bot++) {
        SCOPED_TEXT command = {0};
        words_join(&command, &bot->command);
        if (bot->is_bundled)
            cJSON_AddItemToArray(bots, cJSON_CreateString(text_string(&command)));
    }
    return settings;
}

static cJSON *describe_points(const PointsScale *scale, const Standings *standings) {
    cJSON *marks = cJSON_CreateArray();
    for (int index = 0; index < scale->count; index++) {
        const Mark *mark = &scale->marks[index];
        int row = mark->bot ? standings_find(standings, mark->bot) : NO_ROW;
        cJSON *item = cJSON_CreateObject();
        SCOPED char *rating = format_string("%g", mark->elo);
        json_add_text(item, "mark", mark->bot ? mark->bot : rating);
        json_add_rounded(
            item, "elo",
            row != NO_ROW && standings->rows[row].tally.games ? standings->rows[row].elo : mark->elo, 0);
        cJSON_AddNumberToObject(item, "points", mark->points);
        cJSON_AddItemToArray(marks, item);
    }
    return marks;
}

static cJSON *describe_starters(void) {
    cJSON *starters = cJSON_CreateArray();
    for (const Starter *starter = STARTERS; starter->language; starter++) {
        if (starter->trainer)
            continue; /* It needs flip7's own package. */
        cJSON *item = cJSON_CreateObject();
        SCOPED char *url = format_string("starters/%s.zip", starter->language);
        json_add_text(item, "language", starter->language);
        json_add_text(item, "url", url);
        cJSON_AddItemToArray(starters, item);
    }
    return starters;
}

/* `standings` give the house bots' marks on the scale. */
static bool write_handout(const League *league, const Standings *standings, Problem *problem) {
    cJSON *handout = cJSON_CreateObject();
    if (!folder_make(league->folder.handout, problem) || !add_texts(handout, league, problem)) {
        cJSON_Delete(handout);
        return false;
    }
    cJSON_AddItemToObject(handout, "starters", describe_starters());
    json_add_text(handout, "web", web_site_is_built() ? "web/" : NULL);
    cJSON_AddItemToObject(handout, "points", describe_points(&league->config.scale, standings));
    cJSON_AddItemToObject(handout, "settings", describe_settings(&league->config));
    return disk_save_json(path_in(league->folder.handout, "handout.json").text, handout, SAVE_PRIVATE,
                          problem);
}

/* ---- Each entrant's own ---- */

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
    bool ok = write_handout(league, publication->standings, problem);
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
