#include "referee/standings/standings_print.h"

#include "referee/base/grid.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/program.h"
#include "referee/base/quote.h"
#include "referee/base/terminal.h"
#include "referee/base/units.h"
#include "referee/stats/ratings.h"

#include <math.h>
#include <stdio.h>

/* These two give what all the files share, or else NULL. */
static const char *shared_seed(const Standings *standings) {
    const char *seed = NULL;
    for (int age = 0; age < standings->run_count; age++) {
        const char *own = result_set_header(standings->results, standings->runs[age])->settings.seed;
        if (age > 0 && !same_string(own, seed))
            return NULL;
        seed = own;
    }
    return seed;
}

static const char *shared_path(const Standings *standings) {
    const ResultSet *results = standings->results;
    for (int source = 1; source < results->source_count; source++)
        if (!same_string(results->sources[source]->path, results->sources[0]->path))
            return NULL;
    return results->source_count > 0 ? results->sources[0]->path : NULL;
}

/* A whole number is rounded once, from the exact figure. */
char *standings_format_elo(const Row *row) {
    if (isfinite(row->elo_low) && isfinite(row->elo_high))
        return format_string("%ld", lrint(row->elo));
    return isfinite(row->elo_high)  ? format_string("< %ld", lrint(row->elo_high))
           : isfinite(row->elo_low) ? format_string("> %ld", lrint(row->elo_low))
                                    : copy_string("-");
}

static int64_t real_faults(const BotTally *tally) {
    return tally_forfeits(tally) - tally->faults[FAULT_RETIRED];
}

static void print_rows(const Standings *standings) {
    static const char *const headings[] = {"#",    "Bot",   "Elo",   "95%",   "Ahead", "Games",
                                           "Wins", "Score", "Busts", "Think", "Faults"};
    Grid grid = {.align = "rlrrrrrrrrr"};
    for (size_t column = 0; column < strlen(grid.align); column++)
        grid_add(&grid, "%s", headings[column]);
    for (int index = 0; index < standings->count; index++) {
        const Row *row = &standings->rows[index];
        const BotTally *tally = &row->tally;
        grid_add(&grid, isnan(row->elo) ? "-" : "%d", index + 1);
        grid_add(&grid, "%s", row->name);
        words_adopt(&grid.cells, standings_format_elo(row));
        words_adopt(&grid.cells,
                    isfinite(row->margin) ? format_string("\u00b1%.0f", row->margin) : copy_string(""));
        grid_add(&grid, "%s", show_chance(row->chance_above_next).text);
        grid_add(&grid, "%s", grouped(tally->games).text);
        grid_add(&grid, "%s", show_share(ratio((double)tally->wins, tally->games)).text);
        grid_add(&grid, "%ld", tally->seats ? lrint(ratio((double)tally->score, tally->seats)) : 0);
        grid_add(&grid, "%s", show_share(ratio((double)tally->busts, tally->rounds)).text);
        grid_add(&grid, "%s", show_duration(ratio(tally->think_us / 1e6, tally->decisions)).text);
        grid_add(&grid, "%s", grouped(real_faults(tally)).text);
    }
    grid_print(&grid, stdout);
}

static void print_troubles(const Standings *standings) {
    for (int index = 0; index < standings->count; index++) {
        const Row *row = &standings->rows[index];
        const int64_t *faults = row->tally.faults;
        if (real_faults(&row->tally) > 0)
            printf("%s forfeited by timeout %s, crash %s, invalid answer %s.\n", row->name,
                   grouped(faults[FAULT_TIMEOUT]).text, grouped(faults[FAULT_CRASH]).text,
                   grouped(faults[FAULT_INVALID]).text);
        if (faults[FAULT_RETIRED] > 0)
            printf("%s was retired for too many faults, and forfeited %s more seats unasked.\n", row->name,
                   grouped(faults[FAULT_RETIRED]).text);
    }
    for (int bot = 0; bot < standings->skipped.count; bot++)
        print_safely(stdout, "%s was left out, since it could not start: %s", standings->skipped.at[bot].name,
                     standings->skipped.at[bot].broken);
}

static long long round_up_roughly(double count) {
    double unit = pow(10, fmax(0, floor(log10(count)) - 1));
    return (long long)(ceil(count / unit) * unit);
}

void standings_describe_lead(const Standings *standings, Text *out) {
    if (standings->games == 0 || standings->closest_rival == NO_ROW) {
        text_add(out, standings->games ? "There is only one bot to show." : "No game has been played.");
        return;
    }
    const Row *leader = &standings->rows[0];
    const Row *rival = &standings->rows[standings->closest_rival];
    double gap = leader->elo - rival->elo;
    if (rival->tally.games == 0) {
        text_printf(out, "More games are needed: %s has not played yet.", rival->name);
        return;
    }
    if (leader->group != rival->group && tally_forfeits(&leader->tally) + tally_forfeits(&rival->tally) > 0) {
        text_printf(out,
                    "There is no leader yet: forfeited games cannot rank %s and %s, so mend their faults.",
                    leader->name, rival->name);
        return;
    }
    if (leader->group != rival->group) {
        text_printf(out, "There is no leader yet: no games link %s and %s, so play them in one run.",
                    leader->name, rival->name);
        return;
    }
    if (standings->lead >= Z_95) {
        text_printf(out, "%s is really ahead: its lead of %.0f Elo over %s is more than luck explains.",
                    leader->name, leader->elo - standings->rows[1].elo, standings->rows[1].name);
        return;
    }
    text_printf(out, "More games are needed: luck could explain %s's lead of %.0f Elo over %s.", leader->name,
                gap, rival->name);
    /* Enough for a true gap of this size to show four times in five. */
    double factor = pow((Z_95 + 0.8416) / standings->lead, 2);
    if (standings->lead >= 0.5)
        text_printf(out, "\nIf that lead is real, about %s games in all should show it.",
                    grouped(round_up_roughly(factor * (double)standings->games)).text);
}

const char *standings_method(const Standings *standings) {
    static const char *const sentences[] = {
        [LUCK_KEPT] = "",
        [LUCK_KEPT_THOUGH_SOME_IS_KNOWN] =
            "Luck is not subtracted, since only some games were played with --subtract-luck.",
        [LUCK_SUBTRACTED_AS_ASKED] = "Luck is subtracted from the ratings; wins are as counted.",
        [LUCK_SUBTRACTED_AS_PLAYED] =
            "Luck is subtracted from the ratings, as the games were played with that; wins are as counted.",
    };
    return sentences[standings->luck];
}

static void suggest_subtracting_luck(const Standings *standings) {
    const char *path = shared_path(standings);
    SCOPED_TEXT line = {0};
    text_add(&line, "--subtract-luck would spare most of them, and works on games already played");
    if (path && !same_string(path, "-")) {
        text_add(&line, ":\n  ");
        program_command(&line, "standings", NULL);
        program_add_path(&line, path);
        text_add(&line, " --subtract-luck");
    } else {
        text_add_char(&line, '.');
    }
    print_safely(stdout, "%s", line.at);
}

static void print_verdict(const Standings *standings, const Palette *palette) {
    SCOPED_TEXT line = {0};
    standings_describe_lead(standings, &line);
    printf("%s%s%s\n", standings->lead >= Z_95 ? palette->green : palette->yellow, line.at, palette->reset);
    if (standings->luck != LUCK_KEPT)
        puts(standings_method(standings));
    if (standings->lead < Z_95 && standings->closest_rival != NO_ROW && !standings_subtract_luck(standings) &&
        standings->rows[standings->closest_rival].group == standings->rows[0].group)
        suggest_subtracting_luck(standings);
}

static void print_sources(const Standings *standings) {
    const ResultSet *results = standings->results;
    const char *seed = shared_seed(standings);
    printf("\nGames:   %s\nSeed:    %s\n", grouped(standings->games).text, seed ? seed : "-");
    if (shared_path(standings))
        print_safely(stdout, "Results: %s", shared_path(standings));
    else
        printf("Results: %d files, of %d run%s\n", results->source_count, results->run_count,
               plural(results->run_count));
}

void standings_print_table(const Standings *standings) {
    const Palette *palette = terminal_palette(stdout);
    print_rows(standings);
    printf("%s95%%: the margin of error. That of a gap between two bots is about 1.4 times as wide.\n"
           "Ahead: the chance that it is really stronger than the bot below it.%s\n\n",
           palette->dim, palette->reset);
    print_verdict(standings, palette);
    print_troubles(standings);
    print_sources(standings);
}

/* The standings for programs. Thinking times stay out of the JSON's `bots`, so that a seeded run repeats
 * that list exactly. */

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
    json_add_text(bot, "version", row->bot->version);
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
        json_add_text(root, "seed", shared_seed(standings));
        json_add_text(root, "results", shared_path(standings));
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
    quote_csv(out, row->bot->version ? row->bot->version : "");
    add_number(out, think_ms(row), 5);
    add_number(out, row->margin, 1);
    text_add_char(out, ',');
    quote_csv(out, row->entrant_name);
}

static void print_csv(const Standings *standings) {
    SCOPED_TEXT line = {0};
    standings_csv_heading(&line);
    puts(line.at);
    for (int index = 0; index < standings->count; index++) {
        text_clear(&line);
        standings_csv_row(&line, standings, index);
        puts(line.at);
    }
}

bool standings_print(const ResultSet *results, const Settings *settings, StandingsRequest request,
                     Problem *problem) {
    SCOPED_BY(standings_free) Standings standings = {0};
    request.anchor = settings->anchor;
    if (!standings_make(&standings, results, &request, problem))
        return false;
    if (settings->json) {
        cJSON *root = standings_json(&standings);
        for (const cJSON *field = request.extra_json ? request.extra_json->child : NULL; field;
             field = field->next)
            cJSON_AddItemToObject(root, field->string, cJSON_Duplicate(field, true));
        json_print_line(root);
    } else {
        (settings->csv ? print_csv : standings_print_table)(&standings);
    }
    fflush(stdout);
    if (settings->csv && standings.luck != LUCK_KEPT)
        notice("%s", standings_method(&standings)); /* A CSV has no room for it. */
    for (int index = 0; index < standings.warnings.count; index++)
        notice("warning: %s", standings.warnings.at[index]);
    return true;
}
