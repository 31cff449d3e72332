#include "referee/league/format1.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/base/tree.h"
#include "referee/intake/unpack.h"
#include "referee/league/intake/keeping.h"
#include "referee/league/store/names.h"
#include "referee/results/stream.h"
#include "referee/standings/result_files.h"

#include <unistd.h>

enum { CLOCK_SLACK_SECONDS = 60 };

/* With no platform unless the entry's name is the entrant's, since an upload's file can be called anything.
 */
static HandIn platform_name_of(const Entrant *entrant, const Entry *entry) {
    HandIn named = hand_in_named(entry->file_name, false);
    if (!same_name(named.name, entrant->name))
        named.lms = LMS_NONE;
    return named;
}

static void find_ids(Entrant *entrant) {
    for (int index = 0; entrant->format == 1 && index < entrant->entry_count; index++) {
        HandIn named = platform_name_of(entrant, &entrant->entries[index]);
        entrant_add_id(entrant, named.lms, named.id);
        hand_in_free(&named);
    }
}

void format1_find_ids(Entrants *entrants) {
    for (int index = 0; index < entrants->count; index++)
        find_ids(entrants->at[index]);
}

/* ---- Splitting a record that was really several people ---- */

typedef struct {
    const char *from, *to; /* Keys. */
    Words folders;         /* Of the entries that move, as "/KEY/0002/bot". */
    bool is_in_play;       /* The run that is being read has one of them under that key. */
    bool has_changed;
} Renaming;

static void rename_joining(cJSON *bot, Renaming *renaming) {
    const char *dir = json_text(bot, "dir");
    if (!dir || !same_string(json_text(bot, "name"), renaming->from))
        return;
    for (int index = 0; !renaming->is_in_play && index < renaming->folders.count; index++) {
        const char *found = strstr(dir, renaming->folders.at[index]);
        if (!found)
            continue;
        SCOPED char *moved = format_string("%.*s%s%s", (int)(found - dir), dir,
                                           own_path("", renaming->to, NULL).text, strchr(found + 1, '/'));
        cJSON_ReplaceItemInObjectCaseSensitive(bot, "dir", cJSON_CreateString(moved));
        cJSON_ReplaceItemInObjectCaseSensitive(bot, "name", cJSON_CreateString(renaming->to));
        renaming->is_in_play = renaming->has_changed = true;
    }
}

/* Games name their bots, and a run holds only one version of each name. Deletes the line. */
static void add_renamed(Text *out, cJSON *line, Renaming *renaming) {
    renaming->is_in_play &= !same_string(json_text(line, "type"), "header");
    rename_joining(json_field(line, "bot"), renaming);
    cJSON *seats = renaming->is_in_play ? json_field(line, "bots") : NULL;
    for (int seat = 0; seat < cJSON_GetArraySize(seats); seat++)
        if (same_string(cJSON_GetStringValue(cJSON_GetArrayItem(seats, seat)), renaming->from))
            cJSON_ReplaceItemInArray(seats, seat, cJSON_CreateString(renaming->to));
    json_finish_line(out, line);
}

static bool rename_in_file(const char *path, Renaming *renaming, Problem *problem) {
    ObjectStream stream;
    StreamPiece piece;
    SCOPED_TEXT out = {0};
    renaming->has_changed = false;
    StreamResult result = stream_open(&stream, path, problem) ? STREAM_PIECE : STREAM_FAILED;
    while (result == STREAM_PIECE && (result = stream_next(&stream, path, &piece, problem)) == STREAM_PIECE) {
        cJSON *line = json_parse(piece.text, piece.length, NULL);
        if (line)
            add_renamed(&out, line, renaming);
        else
            text_printf(&out, "%s%s", piece.text, piece.lacks_line_break ? "" : "\n");
    }
    stream_close(&stream);
    return result == STREAM_END && (!renaming->has_changed || disk_save(path, &out, SAVE_FOR_GOOD, problem));
}

static bool rename_games(const LeagueFolder *folder, Renaming *renaming, Problem *problem) {
    SCOPED_WORDS paths = {0};
    SCOPED_TEXT passed = {0};
    bool ok = result_files_list(folder->results, &paths, &passed, problem);
    for (int index = 0; ok && index < paths.count; index++)
        ok = rename_in_file(paths.at[index], renaming, problem);
    return ok;
}

/* The record is one of format 1, so that the other steps take it like any other. */
static bool save_split_record(const char *own, const char *key, const char *name, Problem *problem) {
    cJSON *record = cJSON_CreateObject();
    cJSON_AddNumberToObject(record, "format", 1);
    json_add_text(record, "name", key);
    json_add_text(record, "own_name", name);
    return disk_save_json(path_in(own, ENTRANT_RECORD).text, record, SAVE_FOR_GOOD, problem);
}

/* The entries move last, since they are what shows that there is still work to do. */
static bool move_out(const LeagueFolder *folder, const Entrant *shared, Claim claim, const char *key,
                     Problem *problem) {
    Renaming renaming = {.from = shared->key, .to = key};
    SCOPED_WORDS moving = {0};
    for (int index = 0; index < shared->entry_count; index++) {
        const Entry *entry = &shared->entries[index];
        HandIn named = platform_name_of(shared, entry);
        if (named.lms == claim.lms && same_string(named.id, claim.id)) {
            words_add(&moving, entry->folder);
            words_adopt(&renaming.folders,
                        format_string("%s/" KEPT_BOT, entry->folder + strlen(folder->kept)));
        }
        hand_in_free(&named);
    }
    Path own = own_path(folder->kept, key, NULL);
    bool ok = folder_make(own.text, problem) && save_split_record(own.text, key, shared->name, problem) &&
              rename_games(folder, &renaming, problem);
    for (int index = 0; ok && index < moving.count; index++)
        ok = disk_move(moving.at[index], path_in(own.text, strrchr(moving.at[index], '/') + 1).text, problem);
    if (ok)
        notice("%s was more than one person; %s now has a row and a link of their own", shared->key, key);
    words_free(&renaming.folders);
    return ok;
}

static bool has_namesake(const Entrant *entrant, Claim claim) {
    for (int index = 0; index < entrant->lms_ids.count; index++) {
        Claim other = entrant_claim(entrant, index);
        if (other.lms == claim.lms && !same_string(other.id, claim.id))
            return true;
    }
    return false;
}

/* An upload cannot be traced to either person, so it stays with the old record. */
static bool split(LeagueFolder *folder, const Entrant *shared, Problem *problem) {
    bool ok = true;
    for (int index = 0; ok && index < shared->lms_ids.count; index++) {
        Claim claim = entrant_claim(shared, index);
        SCOPED char *key = name_tagged(shared->name, claim.id);
        bool was_begun =
            path_is_folder(own_path(folder->kept, key, NULL).text) && !same_string(key, shared->key);
        if (was_begun || has_namesake(shared, claim))
            ok = (folder->lock > 0 || league_folder_claim(folder, problem)) &&
                 move_out(folder, shared, claim, key, problem);
    }
    return ok;
}

static bool is_of_format_1(const char *own) {
    SCOPED_JSON record = load_if_whole(path_in(own, ENTRANT_RECORD));
    return record && kept_number(record, "format") < KEPT_FORMAT;
}

bool format1_split_people(LeagueFolder *folder, Problem *problem) {
    SCOPED_WORDS names = {0};
    tree_list(&names, folder->kept);
    bool ok = true;
    for (int index = 0; ok && index < names.count; index++) {
        Path own = path_in(folder->kept, names.at[index]);
        Entrant entrant = {0};
        ok = !is_of_format_1(own.text) || entrant_load(&entrant, own.text, NULL, problem);
        find_ids(&entrant);
        ok = ok && split(folder, &entrant, problem);
        entrant_free(&entrant);
    }
    return ok;
}

/* ---- What had been taken in ---- */

/* The source that the latest entry was copied from, or that its file now belongs to; or NULL. */
static const EntrySource *source_of_latest(const Entrant *entrant) {
    const Entry *latest = entrant_latest(entrant);
    HandIn named = platform_name_of(entrant, latest);
    const EntrySource *found = NULL;
    FOR_EACH (const EntrySource, source, entrant->sources, entrant->source_count) {
        bool is_exact = same_string(source->files.label, latest->file_name) ||
                        (named.lms && same_string(source->files.label, named.label));
        if (is_exact || (!found && named.lms && same_string(source->files.id, named.id)))
            found = source;
    }
    hand_in_free(&named);
    return found;
}

typedef struct {
    const LeagueFolder *folder;
    const Entrant *entrant;
    const EntrySource *source;
} Adoption;

/* Both digests are taken afresh, since what counts as litter has changed. */
static bool is_unchanged(const Adoption *adoption, const char *draft) {
    Problem problem;
    const Entry *latest = entrant_latest(adoption->entrant);
    SCOPED char *folder = path_parent(adoption->source->files.paths.at[0]);
    Path copy = path_in(draft, "as-it-was");
    SCOPED char *now = entry_unpack(path_in(folder, latest->file_name).text, copy.text, &problem)
                           ? entry_digest(copy.text, &problem)
                           : NULL;
    SCOPED char *then =
        latest->digest ? entry_digest(path_in(latest->folder, KEPT_ENTRY).text, &problem) : NULL;
    bool is_same = same_string(now, then);
    tree_remove(copy.text);
    return is_same;
}

static cJSON *copy_and_compare(void *context, Problem *problem) {
    const Adoption *adoption = context;
    cJSON *copy = keeping_copy(adoption->folder, adoption->entrant, adoption->source, problem);
    if (copy)
        cJSON_AddBoolToObject(
            copy, "is_unchanged",
            is_unchanged(adoption, path_in(adoption->folder->drafts, json_text(copy, "draft")).text));
    return copy;
}

/* A platform's entry that failed may have lacked only its other files, so it is taken in whole, at its old
 * time. */
static bool adopt_latest(League *league, Entrant *entrant, const EntrySource *source, const cJSON *copy,
                         Problem *problem) {
    Entry *latest = entrant_latest(entrant);
    if (!cJSON_IsTrue(json_field(copy, "is_unchanged")))
        return true;
    if (source->files.lms && latest->verdict != VERDICT_GOOD)
        return keeping_file(league, entrant, copy, &latest->arrival, problem);
    Taken taken = keeping_taken(source, copy);
    replace_string(latest->digest ? &latest->digest : &latest->refusal, taken.contents);
    entrant_note_taken(entrant, taken);
    return entry_save(latest, latest->folder, problem);
}

static bool adopt(League *league, Entrant *entrant, const EntrySource *source, bool is_latest,
                  Problem *problem) {
    if (league->is_a_view) {
        entrant_note_taken(entrant, (Taken){source->place, source->stamp,
                                            (char *)entry_contents(entrant_latest(entrant)), NULL});
        return true;
    }
    SCOPED_JSON copy =
        task_run(&league->folder, copy_and_compare, &(Adoption){&league->folder, entrant, source}, problem);
    if (!copy)
        return false;
    if (!is_latest)
        entrant_note_taken(entrant, keeping_taken(source, copy));
    bool ok = !is_latest || adopt_latest(league, entrant, source, copy, problem);
    tree_remove(path_in(league->folder.drafts, json_text(copy, "draft")).text);
    return ok;
}

/* A deadline that was only ever a flag is not known, but what missed it is. */
static bool keep_lateness(const League *league, Entry *entry, Problem *problem) {
    SCOPED_JSON record = load_if_whole(path_in(entry->folder, KEPT_RECORD));
    bool was_late = cJSON_IsTrue(json_field(record, "late")) && entry->verdict == VERDICT_TO_COME;
    if (was_late)
        entry->arrival.timing = FOUND_LATE;
    return !was_late || league->is_a_view || entry_save(entry, entry->folder, problem);
}

/* The other sources had lost to the latest entry's, unless their dates, if those have survived, say
 * otherwise. */
static bool adopt_all(League *league, Entrant *entrant, Problem *problem) {
    bool ok = true;
    for (int index = 0; ok && index < entrant->entry_count; index++)
        ok = keep_lateness(league, &entrant->entries[index], problem);
    const EntrySource *winner = entrant->entry_count ? source_of_latest(entrant) : NULL;
    bool dates_hold =
        winner && in_seconds(winner->modified) <= entrant_latest(entrant)->arrival.seen + CLOCK_SLACK_SECONDS;
    for (const EntrySource *source = entrant->sources;
         source && ok && winner && source < entrant->sources + entrant->source_count; source++)
        if (source != winner && !(dates_hold && source->modified > winner->modified))
            ok = adopt(league, entrant, source, false, problem);
    return ok && (!winner || adopt(league, entrant, winner, true, problem)) &&
           (league->is_a_view || entrant_save(entrant, league->folder.kept, problem));
}

bool format1_adopt_sources(League *league, Problem *problem) {
    for (int index = 0; index < league->entrants.count; index++)
        if (league->entrants.at[index]->format == 1 &&
            !adopt_all(league, league->entrants.at[index], problem))
            return false;
    return true;
}
