#include "referee/league/publish/particulars.h"

#include "referee/base/dates.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/league/store/status.h"
#include "referee/league/store/upload_place.h"

#define NOTE "particulars.json"

static char *describe_checks(const League *league, const Member *member) {
    Text lines = {0};
    double held_until = member_held_until(member, league->rules.deadline);
    if (member_next_to_examine(member, league->rules.deadline) && held_until > date_now())
        text_printf(
            &lines,
            "note  after %d versions in a day, one is taken in every %d minutes; yours is due at %s\n",
            SUBMISSIONS_A_DAY, MINUTES_BETWEEN_MORE, date_text(held_until).text);
    if (member->handed.clash)
        text_printf(&lines, "note  %s\n", member->handed.clash);
    char *checked =
        member->has_entry && member_latest(member) ? submission_check_lines(member_latest(member)) : NULL;
    text_add(&lines, checked ? checked : "");
    free(checked);
    return text_take(&lines);
}

Particulars particulars_gather(const League *league, const Member *member) {
    double deadline = league->rules.deadline;
    const Submission *latest = member->has_entry ? member_latest(member) : NULL;
    Particulars found = {.cause = member_cause(member, deadline),
                         .check_lines = describe_checks(league, member)};
    found.author =
        (Author){.name = member->name,
                 .alias = same_string(member->name, member->public_name) ? NULL : member->public_name,
                 .version = member->player ? member->player->entrant->version : NULL,
                 .log = member->player ? member->player->entrant->log : NULL,
                 .status = member_status(member, league->matchmaker.goal, deadline),
                 .cause = found.cause,
                 .is_refused = found.cause != NULL,
                 .check_lines = found.check_lines[0] ? found.check_lines : NULL,
                 .file_name = latest ? latest->file_name : NULL,
                 .submitted = latest ? (time_t)latest->seen : 0,
                 .is_pending = member_is_being_checked(member, deadline),
                 .upload_refusal = league->rules.settings.sandbox ? NULL : NO_SANDBOX_REFUSAL,
                 .most_upload_bytes = (int64_t)UPLOAD_MOST_MB << 20,
                 .deadline = (time_t)deadline};
    return found;
}

bool particulars_save(const Particulars *particulars, const LeagueFolder *folder, Problem *problem) {
    const Author *author = &particulars->author;
    cJSON *note = cJSON_CreateObject();
    json_add_text(note, "name", author->name);
    json_add_text(note, "version", author->version);
    /* Within kept/, since the league may be moved. */
    json_add_text(note, "log", author->log ? author->log + strlen(folder->kept) + 1 : NULL);
    json_add_text(note, "status", author->status);
    json_add_text(note, "cause", author->cause);
    json_add_text(note, "check", author->check_lines);
    json_add_text(note, "file", author->file_name);
    cJSON_AddNumberToObject(note, "submitted", (double)author->submitted);
    cJSON_AddNumberToObject(note, "deadline", (double)author->deadline);
    cJSON_AddBoolToObject(note, "checking", author->is_pending);
    return league_folder_save_page(folder, author->name, NOTE, note, problem);
}

static time_t time_in(const cJSON *note, const char *key) {
    int64_t seconds = 0;
    json_whole(json_field(note, key), 0, INT64_C(1) << 40, &seconds);
    return (time_t)seconds;
}

void particulars_recall(Particulars *particulars, const char *path, const char *name) {
    LeagueFolder folder;
    Problem ignored;
    league_folder_find(&folder, path);
    char *note_path = league_folder_page(&folder, name, NOTE);
    cJSON *note = disk_load_json(note_path, &ignored);
    const char *log = json_text(note, "log");
    *particulars = (Particulars){.note = note, .log = log ? path_join(folder.kept, log) : NULL};
    particulars->author = (Author){.name = json_text(note, "name"),
                                   .version = json_text(note, "version"),
                                   .log = particulars->log,
                                   .status = json_text(note, "status"),
                                   .cause = json_text(note, "cause"),
                                   .is_refused = json_text(note, "cause") != NULL,
                                   .check_lines = json_text(note, "check"),
                                   .file_name = json_text(note, "file"),
                                   .submitted = time_in(note, "submitted"),
                                   .is_pending = cJSON_IsTrue(json_field(note, "checking")),
                                   .deadline = time_in(note, "deadline")};
    free(note_path);
    league_folder_free(&folder);
}

void particulars_free(Particulars *particulars) {
    free(particulars->cause);
    free(particulars->check_lines);
    free(particulars->log);
    cJSON_Delete(particulars->note);
    *particulars = (Particulars){0};
}
