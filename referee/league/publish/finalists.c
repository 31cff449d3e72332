#include "referee/league/publish/finalists.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/program.h"
#include "referee/league/intake/examine.h"
#include "referee/league/publish/table.h"

static cJSON *settings_for_a_final(const Settings *settings) {
    cJSON *values = options_write(SETTINGS, settings);
    for (const Option *option = SETTINGS; option->key; option++)
        if (!(option->groups & (TAKES_RULES | TAKES_BOTS)))
            cJSON_DeleteItemFromObjectCaseSensitive(values, option->key);
    return values;
}

bool finalists_save(const League *league, const Standings *standings, Problem *problem) {
    cJSON *table = cJSON_CreateObject();
    cJSON_AddItemToObject(table, "settings", settings_for_a_final(&league->rules.settings));
    cJSON *entrants = cJSON_AddArrayToObject(table, "entrants");
    for (int index = 0; index < standings->count; index++) {
        const Member *member = table_member(league, &standings->rows[index]);
        const LeaguePlayer *player = member->player;
        if (member->is_house)
            continue;
        cJSON *entrant = cJSON_CreateObject();
        json_add_text(entrant, "name", member->public_name);
        json_add_text(entrant, "version", player->entrant->version);
        json_add_text(entrant, "folder",
                      member_submission(member, player->submission)->folder + strlen(league->folder.kept) +
                          1);
        cJSON_AddBoolToObject(entrant, "has_played", player->contender.rated.games > 0);
        cJSON_AddBoolToObject(entrant, "is_rated",
                              league_is_rated(league->matchmaker.goal, &player->contender.rated));
        cJSON_AddItemToArray(entrants, entrant);
    }
    return disk_save_json(league->folder.finalists, table, SAVE_PRIVATE, problem);
}

bool is_league_folder(const char *path) {
    LeagueFolder folder;
    league_folder_find(&folder, path);
    bool is_league = path_is_folder(folder.submissions) || path_is_folder(folder.kept);
    league_folder_free(&folder);
    return is_league;
}

static bool add_finalists(Field *field, const cJSON *entrants, int top, const char *kept, Problem *problem) {
    int added = 0;
    for (const cJSON *item = entrants ? entrants->child : NULL; item; item = item->next) {
        const char *name = json_text(item, "name");
        if (!name || !json_text(item, "folder") || !json_text(item, "version"))
            continue;
        bool has_played = cJSON_IsTrue(json_field(item, "has_played"));
        if (!cJSON_IsTrue(json_field(item, "is_rated")))
            notice("warning: %s is still being rated, %s", name,
                   has_played ? "so their place may yet change"
                              : "and is left out for having played no game");
        if (!has_played || (top && added == top))
            continue;
        Bot *entrant = field_add(field, problem);
        if (!entrant)
            return false;
        char *folder = path_join(kept, json_text(item, "folder"));
        examined_bot(entrant, folder, name, json_text(item, "version"));
        free(folder);
        added++;
    }
    return true;
}

bool league_finalists(const char *path, int top, Field *field, Settings *settings, Words *secrets,
                      Problem *problem) {
    LeagueFolder folder;
    league_folder_find(&folder, path);
    cJSON *table = disk_load_json(folder.finalists, problem);
    if (!table) {
        Text command = {0};
        program_command(&command, "league", NULL);
        program_add_path(&command, path);
        problem_format(problem, EXIT_USAGE, "%s has no table yet; first rate its entrants with: %s --once",
                       path, command.at);
        text_free(&command);
    }
    bool ok = table && options_read(SETTINGS, json_field(table, "settings"), ".", settings, problem) &&
              add_finalists(field, json_field(table, "entrants"), top, folder.kept, problem);
    league_folder_secrets(&folder, secrets);
    cJSON_Delete(table);
    league_folder_free(&folder);
    return ok;
}
