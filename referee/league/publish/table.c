#include "referee/league/publish/table.h"

#include <math.h>

static bool is_current(void *league, const char *name, const char *version) {
    const Member *member = members_find(&((League *)league)->members, name);
    return member && member->player && same_string(member->name, name) &&
           same_string(member->player->entrant->version, version);
}

static const char *public_name(void *league, const char *name) {
    return members_public_name(&((League *)league)->members, name);
}

Member *table_member(const League *league, const Row *row) {
    return members_find(&league->members, row->real_name);
}

static Evidence evidence_of(const Row *row) {
    const BotTally *tally = &row->tally;
    return (Evidence){.games = tally->games,
                      .wins = tally->wins,
                      .faults = tally->faults[FAULT_TIMEOUT] + tally->faults[FAULT_CRASH] +
                                tally->faults[FAULT_INVALID],
                      .retired = tally->faults[FAULT_RETIRED],
                      .seconds = tally->think_us / 1e6,
                      .margin = row->margin};
}

bool table_make(Standings *standings, League *league, Problem *problem) {
    Words playing = {0};
    for (int index = 0; index < league->members.count; index++)
        if (league->members.at[index]->player)
            words_add(&playing, league->members.at[index]->name);
    members_name_for_public(&league->members);
    StandingsRequest request = {.anchor = league->rules.settings.anchor,
                                .anchor_is_optional = true,
                                .latest_only = true,
                                .expected = &playing,
                                .is_current = is_current,
                                .alias = public_name,
                                .context = league};
    bool ok = standings_make(standings, &league->history.results, &request, problem);
    for (int index = 0; ok && index < standings->count; index++) {
        Evidence evidence = evidence_of(&standings->rows[index]);
        matchmaker_inform(&league->matchmaker,
                          &table_member(league, &standings->rows[index])->player->contender, &evidence);
    }
    words_free(&playing);
    return ok;
}

enum { GAMES, WINS, FAULTS, RETIRED, SECONDS, MARGIN, NUMBERS };

cJSON *table_news(const League *league) {
    cJSON *news = cJSON_CreateArray();
    for (int index = 0; index < league->matchmaker.count; index++) {
        const LeaguePlayer *player = (const LeaguePlayer *)league->matchmaker.all[index];
        const Evidence *rated = &player->contender.rated;
        double numbers[NUMBERS] = {(double)rated->games,   (double)rated->wins, (double)rated->faults,
                                   (double)rated->retired, rated->seconds,      rated->margin};
        cJSON *item = cJSON_CreateObject();
        json_add_text(item, "name", player->contender.name);
        json_add_text(item, "version", player->entrant->version);
        cJSON_AddItemToObject(item, "evidence", cJSON_CreateDoubleArray(numbers, NUMBERS));
        cJSON_AddItemToArray(news, item);
    }
    return news;
}

void table_take_news(League *league, const cJSON *news) {
    for (const cJSON *item = news->child; item; item = item->next) {
        if (!is_current(league, json_text(item, "name"), json_text(item, "version")))
            continue;
        double numbers[NUMBERS];
        for (int index = 0; index < NUMBERS; index++) {
            const cJSON *number = cJSON_GetArrayItem(json_field(item, "evidence"), index);
            numbers[index] =
                cJSON_IsNumber(number) ? number->valuedouble : INFINITY; /* JSON has it as null. */
        }
        Evidence evidence = {(int64_t)numbers[GAMES],   (int64_t)numbers[WINS], (int64_t)numbers[FAULTS],
                             (int64_t)numbers[RETIRED], numbers[SECONDS],       numbers[MARGIN]};
        LeaguePlayer *player = members_find(&league->members, json_text(item, "name"))->player;
        matchmaker_inform(&league->matchmaker, &player->contender, &evidence);
    }
}
