/* The standings for programs. Thinking times stay out of the JSON's `bots`, so that a seeded run repeats
 * that list exactly. */
#include "referee/base/quote.h"
#include "referee/report/standings_print.h"
#include "referee/stats/ratings.h"

#include <math.h>
#include <stdio.h>

static cJSON *describe_row(const Row *row, int rank) {
    const BotTally *tally = &row->tally;
    cJSON *bot = cJSON_CreateObject();
    cJSON_AddStringToObject(bot, "name", row->name);
    cJSON_AddNumberToObject(bot, "rank", rank);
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
    cJSON_AddStringToObject(bot, "version", row->entrant->version);
    return bot;
}

static double think_ms(const Row *row) {
    return ratio(row->tally.think_us / 1000, row->tally.decisions);
}

static void add_sources(cJSON *root, const League *league) {
    cJSON *runs = cJSON_AddArrayToObject(root, "runs");
    for (int index = 0; index < league->source_count; index++) {
        const Source *source = league->sources[index];
        cJSON *run = cJSON_CreateObject();
        json_add_text(run, "run", source->reader.header.run);
        json_add_text(run, "seed", source->reader.header.settings.seed);
        json_add_text(run, "results", source->reader.path);
        cJSON_AddNumberToObject(run, "games", (double)source->games);
        cJSON_AddItemToArray(runs, run);
    }
}

void standings_print_json(const Standings *standings) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "games", (double)standings->games);
    cJSON_AddNumberToObject(root, "decisions", (double)standings->decisions);
    json_add_text(root, "seed", standings_seed(standings));
    json_add_text(root, "results", standings_path(standings));
    cJSON *bots = cJSON_AddArrayToObject(root, "bots");
    cJSON *thinking = cJSON_AddObjectToObject(root, "think_ms");
    for (int index = 0; index < standings->count; index++) {
        cJSON_AddItemToArray(bots, describe_row(&standings->rows[index], index + 1));
        json_add_rounded(thinking, standings->rows[index].name, think_ms(&standings->rows[index]), 5);
    }
    cJSON_AddBoolToObject(root, "leader_is_ahead", standings->lead >= Z_95);
    add_sources(root, standings->league);
    header_list_skipped(cJSON_AddArrayToObject(root, "skipped"), &standings->skipped);
    cJSON_AddItemToObject(root, "missing_shards", json_from_words(&standings->missing_shards));
    cJSON_AddItemToObject(root, "warnings", json_from_words(&standings->warnings));
    json_print_line(root);
}

static void add_number(Text *line, double value, int decimals) {
    double scale = pow(10, decimals);
    text_add_char(line, ',');
    if (isfinite(value))
        text_printf(line, "%.*f", decimals, round(value * scale) / scale + 0.0);
}

void standings_print_csv(const Standings *standings) {
    puts("rank,name,elo,elo_low,elo_high,chance_above_next,games,wins,win_share,mean_score,bust_rate,timeout,"
         "crash,invalid,retired,version,think_ms");
    for (int index = 0; index < standings->count; index++) {
        const Row *row = &standings->rows[index];
        const BotTally *tally = &row->tally;
        Text line = {0};
        text_printf(&line, "%d,", index + 1);
        quote_csv(&line, row->name);
        add_number(&line, row->elo, 1);
        add_number(&line, row->elo_low, 1);
        add_number(&line, row->elo_high, 1);
        add_number(&line, row->chance_above_next, 4);
        text_printf(&line, ",%lld,%lld", (long long)tally->games, (long long)tally->wins);
        add_number(&line, ratio((double)tally->wins, tally->games), 4);
        add_number(&line, ratio((double)tally->score, tally->seats), 2);
        add_number(&line, ratio((double)tally->busts, tally->rounds), 4);
        for (FaultKind kind = 0; kind < FAULT_RETIRED; kind++)
            text_printf(&line, ",%lld", (long long)tally->faults[kind]);
        text_add(&line, tally->faults[FAULT_RETIRED] > 0 ? ",true," : ",false,");
        quote_csv(&line, row->entrant->version);
        add_number(&line, think_ms(row), 5);
        puts(line.at);
        text_free(&line);
    }
}
