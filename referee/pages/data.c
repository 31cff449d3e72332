/* A figure that the terminal prints too goes to the page as text, rounded here in the same way. Numbers
 * beside it are only for drawing. */
#include "referee/pages/data.h"

#include "engine/game/edition.h"
#include "referee/base/memory.h"
#include "referee/base/units.h"
#include "referee/knockout/bracket_page.h"
#include "referee/pages/page.h"
#include "referee/pages/replays.h"
#include "referee/standings/standings_print.h"

#include <math.h>

enum { MOST_SKIPPED = 1000, FEWEST_TURNS = 5 };

void data_add_time(cJSON *object, const char *key, time_t time) {
    char text[32];
    struct tm parts;
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&time, &parts));
    json_add_text(object, key, time ? text : NULL);
}

static cJSON *describe_version(const Row *row) {
    cJSON *version = add_identity(cJSON_CreateObject(), row->entrant_name, row->version_number);
    json_add_text(version, "name", row->name);
    json_add_text(version, "date", row->first_played);
    json_adopt_text(version, "rating",
                    isfinite(row->margin) ? format_string("%ld \u00b1%.0f", lrint(row->elo), row->margin)
                                          : standings_format_elo(row));
    json_add_rounded(version, "elo", row->elo, 1);
    json_add_rounded(version, "margin", row->margin, 1);
    json_add_rounded(version, "low", row->elo_low, 1);
    json_add_rounded(version, "high", row->elo_high, 1);
    cJSON_AddNumberToObject(version, "games", (double)row->tally.games);
    return version;
}

static bool is_house(const Publication *publication, const Row *row) {
    return publication->is_house && publication->is_house(publication->context, row->real_name);
}

static cJSON *describe_bot(const Publication *publication, const Row *row) {
    const BotTally *tally = &row->tally;
    cJSON *bot = describe_version(row);
    cJSON_AddNumberToObject(bot, "versions", row->version_count);
    cJSON_AddBoolToObject(bot, "isHouse", is_house(publication, row));
    json_add_text(bot, "ahead", show_chance(row->chance_above_next).text);
    cJSON_AddNumberToObject(bot, "wins", (double)tally->wins);
    json_add_text(bot, "winShare", show_share(ratio((double)tally->wins, tally->games)).text);
    cJSON *faults = cJSON_AddObjectToObject(bot, "faults");
    for (FaultKind kind = 0; kind < FAULT_KINDS; kind++)
        cJSON_AddNumberToObject(faults, fault_name(kind), (double)tally->faults[kind]);
    return bot;
}

/* Finds the leader's closest rival again, from the margins, once the house bots are left out. */
static void judge_lead_of_class(Standings *class) {
    class->closest_rival = NO_ROW;
    const Row *leader = class->rows;
    for (int index = 1; index < class->count && !isnan(class->rows[index].elo); index++) {
        const Row *row = &class->rows[index];
        double above = isfinite(leader->margin) ? leader->margin : leader->elo - leader->elo_low;
        double below = isfinite(row->margin) ? row->margin : row->elo_high - row->elo;
        double lead = row->group == leader->group ? Z_95 * (leader->elo - row->elo) / hypot(above, below) : 0;
        if (index == 1 || lead < class->lead) {
            class->closest_rival = index;
            class->lead = lead;
        }
    }
}

/* The headline is about the entrants, and calls a version by its number where the terminal gives its hash. */
static char *describe_lead(const Publication *publication, const Standings *standings) {
    Standings class = *standings;
    class.rows = allocate((size_t)standings->count, sizeof(Row));
    class.count = 0;
    SCOPED_WORDS names = {0};
    for (int index = 0; index < standings->count; index++) {
        Row row = standings->rows[index];
        if (row.version_count > 1)
            words_adopt(&names, row.name = format_string("%s v%d", row.entrant_name, row.version_number));
        if (!is_house(publication, &row))
            class.rows[class.count++] = row;
    }
    bool has_house = class.count < standings->count;
    if (has_house)
        judge_lead_of_class(&class);
    Text lead = {0};
    if (has_house && (class.count == 0 || class.rows->tally.games == 0))
        text_add(&lead, "No entrant has played yet.");
    else if (has_house && class.closest_rival == NO_ROW)
        text_printf(&lead, "%s is the only entrant who has played.", class.rows->name);
    else
        standings_describe_lead(&class, &lead);
    free(class.rows);
    return text_take(&lead);
}

static void add_standings(cJSON *table, const Publication *publication, const Standings *standings) {
    cJSON_AddNumberToObject(table, "games", (double)standings->games);
    json_adopt_text(table, "verdict", describe_lead(publication, standings));
    json_add_text(table, "method", standings_method(standings));
    cJSON_AddItemToObject(table, "caveats", json_from_words(&standings->caveats));
    cJSON *skipped = cJSON_AddArrayToObject(table, "skipped");
    for (int bot = 0; bot < standings->skipped.count && bot < MOST_SKIPPED; bot++)
        cJSON_AddItemToArray(skipped, cJSON_CreateString(standings->skipped.at[bot].name));
    cJSON *bots = cJSON_AddArrayToObject(table, "bots");
    for (int row = 0; row < standings->count; row++)
        cJSON_AddItemToArray(bots, describe_bot(publication, &standings->rows[row]));
}

static void add_cards(cJSON *table, const Rules *rules) {
    static const char *const classes[] = {
        [CLASS_NUMBER] = "number", [CLASS_MODIFIER] = "modifier", [CLASS_ACTION] = "action"};
    const Edition *edition = rules_edition(rules);
    cJSON *cards = cJSON_AddArrayToObject(table, "cards");
    for (int index = 0; index < edition->kinds + edition->topics; index++) {
        const CardKind *kind = &edition->cards[index];
        cJSON *card = cJSON_CreateObject();
        json_add_text(card, "name", kind->name);
        json_add_text(card, "title", kind->title);
        json_add_text(card, "class", classes[kind->card_class]);
        json_add_text(card, "face", kind->face);
        json_add_text(card, "symbol", kind->symbol);
        json_add_text(card, "use",
                      index >= edition->kinds                             ? "topic"
                      : kind->is_shield                                   ? "shield"
                      : kind->makes_draw || kind->status != STATUS_ACTIVE ? "played"
                                                                          : "held");
        cJSON_AddItemToArray(cards, card);
    }
}

cJSON *data_table(const Publication *publication) {
    const Settings *settings = publication->settings;
    Rules rules = settings_rules(settings);
    cJSON *table = cJSON_CreateObject();
    json_add_text(table, "title", publication_title(publication));
    data_add_time(table, "made", time(NULL) / 60 * 60);
    json_add_text(table, "program", PACKAGE_VERSION);
    json_add_text(table, "rules", rules_set_name(settings->rules));
    cJSON_AddNumberToObject(table, "target", (double)settings->target);
    cJSON_AddNumberToObject(table, "seats", (double)settings->seats);
    cJSON_AddItemToObject(table, "deck", settings_deck_changes(settings));
    add_cards(table, &rules);
    cJSON_AddBoolToObject(table, "isLive", publication->is_live);
    cJSON_AddItemToObject(table, "beingRated", json_from_words(&publication->being_rated));
    add_standings(table, publication, publication->standings ? publication->standings : &(Standings){0});
    return table;
}

static cJSON *describe_profile(const Row *row, const Style *style) {
    static const char *const positions[POSITION_KINDS] = {"behind", "level", "ahead"};
    const BotTally *tally = &row->tally;
    cJSON *profile = add_identity(cJSON_CreateObject(), row->entrant_name, row->version_number);
    json_adopt_text(profile, "score",
                    tally->seats ? format_string("%ld", lrint(ratio((double)tally->score, tally->seats)))
                                 : copy_string("-"));
    json_add_text(profile, "busts", show_share(ratio((double)tally->busts, tally->rounds)).text);
    json_add_text(profile, "flip7s", show_share(ratio((double)style->flip7s, tally->rounds)).text);
    json_add_text(profile, "thinks", show_duration(ratio(tally->think_us / 1e6, tally->decisions)).text);
    cJSON *rates = cJSON_AddArrayToObject(profile, "hitPercent");
    for (int points = 0; points <= MOST_POINTS; points++) {
        double percent = round(100 * ratio((double)style->hits[points], style->turns[points]));
        cJSON_AddItemToArray(rates, style->turns[points] < FEWEST_TURNS ? cJSON_CreateNull()
                                                                        : cJSON_CreateNumber(percent));
    }
    cJSON *stays = cJSON_AddObjectToObject(profile, "staysOn");
    for (RacePosition position = 0; position < POSITION_KINDS; position++)
        json_add_rounded(stays, positions[position],
                         ratio((double)style->stay_points[position], style->stays[position]), 1);
    return profile;
}

static char *pack_pairs(const RowStatistics *rows) {
    int count = 0;
    SCOPED Pair *pairs = row_statistics_pairs(rows, &count);
    Text json = {0};
    text_add_char(&json, '[');
    for (int row = 0, next = 0; row < rows->shown; row++) {
        text_add(&json, row ? ",[" : "[");
        for (int previous = row; next < count && pairs[next].upper == row; previous = pairs[next++].lower) {
            const Pair *pair = &pairs[next];
            text_printf(&json, "%s%d,%lld,%lld,%lld,%d", previous == row ? "" : ",", pair->lower - previous,
                        (long long)pair->games, (long long)pair->won, (long long)pair->lost,
                        pair_is_clear(pair));
        }
        text_add_char(&json, ']');
    }
    text_add_char(&json, ']');
    return page_pack(&json);
}

cJSON *data_detail(const Publication *publication) {
    const Standings *standings = publication->standings;
    RowStatistics rows;
    row_statistics_make(&rows, publication->statistics, standings);
    cJSON *detail = cJSON_CreateObject();
    cJSON_AddNumberToObject(detail, "levelMargin", LEVEL_MARGIN);
    cJSON *profiles = cJSON_AddArrayToObject(detail, "profiles");
    cJSON *hidden = cJSON_AddArrayToObject(detail, "hiddenVersions");
    for (int row = 0; standings && row < standings->total; row++)
        if (row < standings->count)
            cJSON_AddItemToArray(profiles, describe_profile(&standings->rows[row], &rows.rows[row].style));
        else
            cJSON_AddItemToArray(hidden, describe_version(&standings->rows[row]));
    json_adopt_text(detail, "pairs", pack_pairs(&rows));
    cJSON_AddItemToObject(detail, "replays",
                          standings ? replays_describe(publication, &rows) : cJSON_CreateArray());
    row_statistics_free(&rows);
    return detail;
}
