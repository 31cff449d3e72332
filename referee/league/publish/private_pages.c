#include "referee/league/publish/private_pages.h"

#include "referee/base/digest.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/tree.h"
#include "referee/league/publish/particulars.h"

#include <math.h>

#define REVIEWING_TIME SECOND

/* All that the page says, but for the games. */
static char *digest_state(const Author *author) {
    const char *texts[] = {PACKAGE_VERSION,     author->alias, author->version,   author->status,
                           author->check_lines, author->cause, author->file_name, author->upload_refusal};
    Digest digest;
    digest_start(&digest);
    for (int index = 0; index < COUNT_OF(texts); index++)
        digest_add(&digest, texts[index] ? texts[index] : "");
    digest_add_number(&digest, author->submitted);
    digest_add_number(&digest, author->deadline);
    digest_add_number(&digest, author->is_pending);
    return digest_finish(&digest);
}

/* Goes up each time that the games or the faults have grown enough to be worth another look. */
static int stage_of_games(const Member *member) {
    const Evidence *rated = member->player ? &member->player->contender.rated : &(Evidence){0};
    return (int)ceil(log(1 + (double)rated->games) / log(32)) +
           (int)ceil(log(1 + (double)rated->faults) / log(8));
}

/* made.json says what own.json was made from. */
static bool write_own(const League *league, const Member *member, const Publication *publication,
                      Author author, bool has_time, bool *has_more, Problem *problem) {
    char *path = league_folder_page(&league->folder, member->name, "made.json");
    cJSON *made = disk_load_json(path, problem);
    char *state = digest_state(&author);
    int64_t stage = stage_of_games(member);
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
        ok = league_folder_save_page(&league->folder, member->name, "own.json",
                                     own_describe(shows_games ? publication : &plain, &author), problem);
        if (ok)
            ok = league_folder_save_page(&league->folder, member->name, "made.json", record, problem);
        else
            cJSON_Delete(record);
    }
    free(state);
    cJSON_Delete(made);
    free(path);
    return ok;
}

static cJSON *describe_status(const Author *author) {
    cJSON *status = cJSON_CreateObject();
    json_add_text(status, "status", author->status);
    json_add_text(status, "cause", author->cause);
    json_add_text(status, "version", author->version);
    cJSON_AddBoolToObject(status, "checking", author->is_pending);
    return status;
}

static void remove_strangers(const League *league, const Words *folders) {
    Words names = {0};
    tree_list(&names, league->folder.pages);
    for (int index = 0; index < names.count; index++) {
        char *path = path_join(league->folder.pages, names.at[index]);
        if (words_find(folders, path) < 0)
            tree_remove(path);
        free(path);
    }
    words_free(&names);
}

bool private_pages_write(const League *league, const Publication *publication, bool *has_more,
                         Problem *problem) {
    int64_t until = now() + REVIEWING_TIME;
    Words folders = {0};
    bool ok = true;
    for (int index = 0; ok && index < league->members.count; index++) {
        const Member *member = league->members.at[index];
        if (member->is_house || !member_takes_part(member))
            continue;
        Particulars found = particulars_gather(league, member);
        words_adopt(&folders, league_folder_page(&league->folder, member->name, NULL));
        /* The status comes last, since an open page takes a change in it as the sign to load the rest. */
        ok = folder_make(folders.at[folders.count - 1], problem) &&
             particulars_save(&found, &league->folder, problem) &&
             (!league->rules.serve ||
              (write_own(league, member, publication, found.author, now() < until, has_more, problem) &&
               league_folder_save_page(&league->folder, member->name, "status.json",
                                       describe_status(&found.author), problem)));
        particulars_free(&found);
    }
    if (ok)
        remove_strangers(league, &folders);
    words_free(&folders);
    return ok;
}
