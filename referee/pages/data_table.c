#include "referee/pages/data.h"

#include "referee/base/memory.h"
#include "referee/base/units.h"
#include "referee/pages/row_statistics.h"
#include "referee/standings/standings_print.h"

enum { MOST_SKIPPED = 1000 };

void data_add_time(cJSON *object, const char *key, time_t time) {
    char text[32];
    struct tm parts;
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&time, &parts));
    json_add_text(object, key, time ? text : NULL);
}

static cJSON *describe_bot(const Row *row) {
    cJSON *bot = cJSON_CreateObject();
    json_add_text(bot, "name", row->name);
    row_add_identity(bot, row);
    cJSON_AddNumberToObject(bot, "versions", row->version_count);
    json_add_text(bot, "date", row->first_played);
    json_add_rounded(bot, "elo", row->elo, 2);
    json_add_rounded(bot, "margin", row->margin, 2);
    json_add_rounded(bot, "low", row->elo_low, 2);
    json_add_rounded(bot, "high", row->elo_high, 2);
    json_add_text(bot, "ahead", show_chance(row->chance_above_next).text);
    cJSON_AddNumberToObject(bot, "games", (double)row->tally.games);
    cJSON_AddNumberToObject(bot, "wins", (double)row->tally.wins);
    cJSON *faults = cJSON_AddObjectToObject(bot, "faults");
    for (FaultKind kind = 0; kind < FAULT_KINDS; kind++)
        cJSON_AddNumberToObject(faults, fault_name(kind), (double)row->tally.faults[kind]);
    return bot;
}

static void add_sentence(cJSON *table, const char *key, const Standings *standings,
                         void (*describe)(const Standings *, Text *)) {
    Text sentence = {0};
    if (standings->results)
        describe(standings, &sentence);
    json_add_text(table, key, text_string(&sentence));
    text_free(&sentence);
}

/* The page calls a version by its number, where the terminal gives its hash. */
static void describe_lead(const Standings *standings, Text *out) {
    Standings renamed = *standings;
    renamed.rows = allocate((size_t)standings->count, sizeof(Row));
    Words names = {0};
    for (int index = 0; index < standings->count; index++) {
        Row *row = &renamed.rows[index];
        *row = standings->rows[index];
        if (row->version_count > 1) {
            row->name = format_string("%s v%d", row->entrant_name, row->version_number);
            words_adopt(&names, row->name);
        }
    }
    standings_describe_lead(&renamed, out);
    words_free(&names);
    free(renamed.rows);
}

static void add_standings(cJSON *table, const Standings *standings) {
    cJSON_AddNumberToObject(table, "games", (double)standings->games);
    add_sentence(table, "verdict", standings, describe_lead);
    add_sentence(table, "method", standings, standings_describe_method);
    cJSON_AddItemToObject(table, "caveats", json_from_words(&standings->caveats));
    cJSON *skipped = cJSON_AddArrayToObject(table, "skipped");
    for (int bot = 0; bot < standings->skipped.count && bot < MOST_SKIPPED; bot++)
        cJSON_AddItemToArray(skipped, cJSON_CreateString(standings->skipped.at[bot].name));
    cJSON *bots = cJSON_AddArrayToObject(table, "bots");
    for (int row = 0; row < standings->count; row++)
        cJSON_AddItemToArray(bots, describe_bot(&standings->rows[row]));
}

cJSON *data_table(const Publication *publication) {
    const Settings *settings = publication->settings;
    cJSON *table = cJSON_CreateObject();
    json_add_text(table, "title", publication_title(publication));
    data_add_time(table, "made", time(NULL) / 60 * 60);
    json_add_text(table, "program", PACKAGE_VERSION);
    json_add_text(table, "rules", rules_set_name(settings->rules));
    cJSON_AddNumberToObject(table, "target", (double)settings->target);
    cJSON_AddNumberToObject(table, "seats", (double)settings->seats);
    cJSON_AddItemToObject(table, "deck", settings_deck_changes(settings));
    cJSON_AddBoolToObject(table, "isLive", publication->is_live);
    cJSON_AddItemToObject(table, "beingRated", json_from_words(&publication->being_rated));
    add_standings(table, publication->standings ? publication->standings : &(Standings){0});
    return table;
}
