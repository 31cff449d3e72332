#include "referee/pages/data.h"

#include "referee/base/memory.h"
#include "referee/base/units.h"
#include "referee/pages/pairs.h"
#include "referee/pages/replays.h"

#include <math.h>

enum { FEWEST_TURNS = 5 };

static void add_style(cJSON *profile, const Style *style) {
    static const char *const places[PLACE_KINDS] = {"behind", "level", "ahead"};
    cJSON *rates = cJSON_AddArrayToObject(profile, "hitPercent");
    for (int points = 0; points <= MOST_POINTS; points++) {
        double percent = round(100 * ratio((double)style->hits[points], style->turns[points]));
        cJSON_AddItemToArray(rates, style->turns[points] < FEWEST_TURNS ? cJSON_CreateNull()
                                                                        : cJSON_CreateNumber(percent));
    }
    cJSON *stays = cJSON_AddObjectToObject(profile, "staysOn");
    for (Place place = 0; place < PLACE_KINDS; place++)
        json_add_rounded(stays, places[place], ratio((double)style->stay_points[place], style->stays[place]),
                         1);
}

static cJSON *describe_profile(const Row *row, const Style *style) {
    const BotTally *tally = &row->tally;
    cJSON *profile = cJSON_CreateObject();
    row_add_identity(profile, row);
    json_add_rounded(profile, "score", ratio((double)tally->score, tally->seats), 0);
    json_add_rounded(profile, "busts", ratio((double)tally->busts, tally->rounds), 3);
    json_add_rounded(profile, "flip7s", ratio((double)style->flip7s, tally->rounds), 3);
    json_add_text(profile, "thinks", show_duration(ratio(tally->think_us / 1e6, tally->decisions)).text);
    add_style(profile, style);
    return profile;
}

static cJSON *describe_version(const Row *row) {
    cJSON *version = cJSON_CreateObject();
    row_add_identity(version, row);
    json_add_text(version, "name", row->name);
    json_add_text(version, "date", row->first_played);
    json_add_rounded(version, "elo", row->elo, 0);
    json_add_rounded(version, "margin", row->margin, 0);
    json_add_rounded(version, "low", row->elo_low, 0);
    json_add_rounded(version, "high", row->elo_high, 0);
    cJSON_AddNumberToObject(version, "games", (double)row->tally.games);
    return version;
}

cJSON *data_detail(const Publication *publication) {
    const Standings *standings = publication->standings;
    RowStatistics rows;
    row_statistics_make(&rows, publication);
    cJSON *detail = cJSON_CreateObject();
    cJSON_AddNumberToObject(detail, "levelMargin", LEVEL_MARGIN);
    cJSON *profiles = cJSON_AddArrayToObject(detail, "profiles");
    for (int row = 0; row < rows.shown; row++)
        cJSON_AddItemToArray(profiles, describe_profile(&standings->rows[row], &rows.rows[row].style));
    cJSON *hidden = cJSON_AddArrayToObject(detail, "hiddenVersions");
    for (int row = rows.shown; standings && row < standings->total; row++)
        cJSON_AddItemToArray(hidden, describe_version(&standings->rows[row]));
    char *pairs = pairs_pack(&rows);
    json_add_text(detail, "pairs", pairs);
    free(pairs);
    cJSON_AddItemToObject(detail, "replays", replays_describe(&rows));
    row_statistics_free(&rows);
    return detail;
}
