/* The standings for programs. Thinking times stay out of the JSON's `bots`, so that a seeded run repeats
 * that list exactly. */
#include "referee/base/quote.h"
#include "referee/standings/standings_print.h"
#include "referee/stats/ratings.h"

#include <math.h>
#include <stdio.h>

static cJSON *describe_row(const Row *row, int rank) {
    const BotTally *tally = &row->tally;
    cJSON *bot = cJSON_CreateObject();
    cJSON_AddStringToObject(bot, "name", row->name);
    json_add_rounded(bot, "rank", isnan(row->elo) ? NAN : (double)rank, 0);
    json_add_rounded(bot, "elo", row->elo, 1);
    json_add_rounded(bot, "elo_low", row->elo_low, 1);
    json_add_rounded(bot, "elo_high", row->elo_high, 1);
    json_add_rounded(bot, "chance_above_next", row->chance_above_next, 4);
    cJSON_AddNumberToObject(bot, "games", (double)tally->games);
    cJSON_AddNumberToObject(bot, "wins", (double)tally->wins);
    json_add_rounded(bot, "win_share", ratio((double)tally->wins, tally->games), 4);
    json_add_rounded(bot, "mean_score", ratio((double)tally->score, tally->seats), 2);
    json_add_rounded(bot, "bust_rate", ratio((double)tally->busts, tally->rounds), 4);
    cJSON *faults = cJSON_AddObjectToObject(bot, "faults");
    for (FaultKind kind = 0; kind < FAULT_RETIRED; kind++)
        cJSON_AddNumberToObject(faults, fault_name(kind), (double)tally->faults[kind]);
    cJSON_AddBoolToObject(bot, "retired", tally->faults[FAULT_RETIRED] > 0);
    json_add_text(bot, "version", row->entrant->version);
    json_add_rounded(bot, "margin", row->margin, 1);
    cJSON_AddStringToObject(bot, "entrant", row->entrant_name);
    return bot;
}

static double think_ms(const Row *row) {
    return ratio(row->tally.think_us / 1000, row->tally.decisions);
}

static void add_sources(cJSON *root, const ResultSet *results) {
    cJSON *runs = cJSON_AddArrayToObject(root, "runs");
    for (int index = 0; index < results->source_count; index++) {
        const Source *source = results->sources[index];
        cJSON *run = cJSON_CreateObject();
        json_add_text(run, "run", source->reader.header.run);
        json_add_text(run, "seed", source->reader.header.settings.seed);
        json_add_text(run, "results", source->reader.path);
        cJSON_AddNumberToObject(run, "games", (double)source->games);
        cJSON_AddItemToArray(runs, run);
    }
}

static cJSON *describe_standings(const Standings *standings, bool is_public) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "games", (double)standings->games);
    cJSON_AddNumberToObject(root, "decisions", (double)standings->decisions);
    if (!is_public) {
        json_add_text(root, "seed", standings_seed(standings));
        json_add_text(root, "results", standings_path(standings));
    }
    cJSON *bots = cJSON_AddArrayToObject(root, "bots");
    cJSON *thinking = cJSON_AddObjectToObject(root, "think_ms");
    for (int index = 0; index < standings->count; index++) {
        cJSON_AddItemToArray(bots, describe_row(&standings->rows[index], index + 1));
        json_add_rounded(thinking, standings->rows[index].name, think_ms(&standings->rows[index]), 5);
    }
    cJSON_AddBoolToObject(root, "leader_is_ahead", standings->lead >= Z_95);
    if (!is_public) {
        add_sources(root, standings->results);
        header_list_skipped(cJSON_AddArrayToObject(root, "skipped"), &standings->skipped);
        cJSON_AddItemToObject(root, "missing_shards", json_from_words(&standings->missing_shards));
    }
    cJSON_AddItemToObject(root, "warnings",
                          json_from_words(is_public ? &standings->caveats : &standings->warnings));
    cJSON_AddBoolToObject(root, "luck_subtracted", standings_subtract_luck(standings));
    return root;
}

cJSON *standings_json(const Standings *standings) {
    return describe_standings(standings, false);
}

cJSON *standings_public_json(const Standings *standings) {
    return describe_standings(standings, true);
}

void standings_print_json(const Standings *standings) {
    json_print_line(standings_json(standings));
}

static void add_number(Text *line, double value, int decimals) {
    double scale = pow(10, decimals);
    text_add_char(line, ',');
    if (isfinite(value))
        text_printf(line, "%.*f", decimals, round(value * scale) / scale + 0.0);
}

void standings_csv_heading(Text *out) {
    text_add(out,
             "rank,name,elo,elo_low,elo_high,chance_above_next,games,wins,win_share,mean_score,bust_rate,"
             "timeout,crash,invalid,retired,version,think_ms,margin,entrant");
}

void standings_csv_row(Text *out, const Standings *standings, int index) {
    const Row *row = &standings->rows[index];
    const BotTally *tally = &row->tally;
    if (!isnan(row->elo))
        text_printf(out, "%d", index + 1);
    text_add_char(out, ',');
    quote_csv(out, row->name);
    add_number(out, row->elo, 1);
    add_number(out, row->elo_low, 1);
    add_number(out, row->elo_high, 1);
    add_number(out, row->chance_above_next, 4);
    text_printf(out, ",%lld,%lld", (long long)tally->games, (long long)tally->wins);
    add_number(out, ratio((double)tally->wins, tally->games), 4);
    add_number(out, ratio((double)tally->score, tally->seats), 2);
    add_number(out, ratio((double)tally->busts, tally->rounds), 4);
    for (FaultKind kind = 0; kind < FAULT_RETIRED; kind++)
        text_printf(out, ",%lld", (long long)tally->faults[kind]);
    text_add(out, tally->faults[FAULT_RETIRED] > 0 ? ",true," : ",false,");
    quote_csv(out, row->entrant->version ? row->entrant->version : "");
    add_number(out, think_ms(row), 5);
    add_number(out, row->margin, 1);
    text_add_char(out, ',');
    quote_csv(out, row->entrant_name);
}

void standings_print_csv(const Standings *standings) {
    Text line = {0};
    standings_csv_heading(&line);
    puts(line.at);
    for (int index = 0; index < standings->count; index++) {
        text_clear(&line);
        standings_csv_row(&line, standings, index);
        puts(line.at);
    }
    text_free(&line);
}
