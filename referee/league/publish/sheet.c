#include "referee/league/publish/sheet.h"

#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/quote.h"
#include "referee/league/publish/status.h"
#include "referee/standings/standings_print.h"

#include <math.h>
#include <stdio.h>

/* Standings with rows of its own, which borrow their strings. */
typedef struct {
    Standings standings;
    const Entrant **entrants; /* By row. */
    int playing;              /* How many of the rows have a bot. They come first. */
} Sheet;

static void add_row(Sheet *sheet, Row row, const Entrant *entrant, bool is_public) {
    static const Bot nobody;
    row.name = row.entrant_name = is_public ? entrant->public_name : entrant->sheet_name;
    row.bot = entrant->bot ? entrant->bot->bot : &nobody;
    if (row.tally.games == 0)
        row.elo = row.elo_low = row.elo_high = row.margin = row.chance_above_next = NAN;
    sheet->entrants[sheet->standings.count] = entrant;
    sheet->standings.rows[sheet->standings.count++] = row;
}

static Sheet sheet_make(const League *league, const Standings *standings, bool is_public) {
    size_t most = (size_t)league->entrants.count;
    Sheet sheet = {*standings, allocate(most, sizeof(Entrant *)), standings->count};
    sheet.standings.rows = allocate(most, sizeof(Row));
    sheet.standings.count = 0;
    for (int index = 0; index < standings->count; index++)
        add_row(&sheet, standings->rows[index],
                entrants_find(&league->entrants, standings->rows[index].real_name), is_public);
    for (int index = 0; !is_public && index < league->entrants.count; index++) {
        const Entrant *entrant = league->entrants.at[index];
        if (!entrant->bot && (entrant_takes_part(entrant) || entrant->source_count))
            add_row(&sheet, (Row){0}, entrant, false);
    }
    sheet.standings.total = sheet.standings.count;
    return sheet;
}

static void sheet_free(Sheet *sheet) {
    free(sheet->standings.rows);
    free(sheet->entrants);
}

static void list_warnings(Words *warnings, const Sheet *sheet) {
    words_extend(warnings, &sheet->standings.warnings, 0);
    for (int index = 0; index < sheet->standings.count; index++)
        if (entrant_is_being_checked(sheet->entrants[index]))
            words_adopt(warnings,
                        format_string("the latest entry of %s %s, so it is not in this sheet",
                                      sheet->standings.rows[index].name,
                                      sheet->entrants[index]->is_settled ? "has not been checked yet"
                                                                         : "is still changing"));
}

static cJSON *describe(const League *league, const Sheet *sheet, bool is_public) {
    cJSON *root = is_public ? standings_public_json(&sheet->standings) : standings_json(&sheet->standings);
    const Entrant **entrant = sheet->entrants;
    for (cJSON *bot = json_field(root, "bots")->child; bot; bot = bot->next, entrant++) {
        json_add_text(bot, "status",
                      is_public ? status_by_verdicts(league, *entrant) : status_on_sheet(league, *entrant));
        if (!is_public) {
            SCOPED char *cause = status_cause(league, *entrant, true);
            json_add_text(bot, "cause", cause);
            json_add_text(bot, "alias", (*entrant)->alias);
            json_add_text(bot, "id", entrant_id(*entrant));
        }
        cJSON_AddBoolToObject(bot, "house", (*entrant)->is_house);
    }
    json_add_text(root, "title", league->config.title);
    return root;
}

cJSON *sheet_public_json(const League *league, const Standings *standings) {
    Sheet sheet = sheet_make(league, standings, true);
    cJSON *root = describe(league, &sheet, true);
    sheet_free(&sheet);
    return root;
}

void sheet_csv(Text *out, const League *league, const Standings *standings) {
    Sheet sheet = sheet_make(league, standings, false);
    standings_csv_heading(out);
    bool has_ids = false;
    for (int index = 0; index < sheet.standings.count; index++)
        has_ids |= entrant_id(sheet.entrants[index]) != NULL;
    text_printf(out, ",status,cause,alias,house%s\n", has_ids ? ",id" : "");
    for (int index = 0; index < sheet.standings.count; index++) {
        const Entrant *entrant = sheet.entrants[index];
        SCOPED char *cause = status_cause(league, entrant, true);
        standings_csv_row(out, &sheet.standings, index);
        text_printf(out, ",%s,", status_on_sheet(league, entrant));
        quote_csv_line(out, cause ? cause : "");
        text_add_char(out, ',');
        quote_csv(out, entrant->alias ? entrant->alias : "");
        text_printf(out, ",%s%s", entrant->is_house ? "true" : "false", has_ids ? "," : "");
        quote_csv(out, entrant_id(entrant) ? entrant_id(entrant) : "");
        text_add_char(out, '\n');
    }
    sheet_free(&sheet);
}

static void print_for_people(const League *league, Sheet *sheet) {
    int everybody = sheet->standings.count;
    sheet->standings.count = sheet->standings.total = sheet->playing;
    if (sheet->standings.games > 0 && sheet->playing > 0)
        standings_print_table(&sheet->standings);
    else
        puts("No games have been played yet.");
    sheet->standings.count = sheet->standings.total = everybody;
    SCOPED_TEXT notes = {0};
    for (int index = 0; index < everybody; index++) {
        const Entrant *entrant = sheet->entrants[index];
        const char *status = status_on_sheet(league, entrant);
        SCOPED char *cause = status_cause(league, entrant, true);
        if (cause || !same_string(status, "rated")) {
            const Entry *latest = entrant_latest_decided(entrant);
            bool is_earlier = entrant->bot && latest && latest->number != entrant->bot->entry;
            text_printf(&notes, "%-8s  %s%s", status, entrant->sheet_name,
                        !cause       ? ""
                        : is_earlier ? ", in an earlier version. The latest: "
                                     : ": ");
            quote_lines(&notes, cause ? cause : "", cause ? strlen(cause) : 0, "          ");
            text_add_char(&notes, '\n');
        }
    }
    printf("%s%s", notes.length ? "\n" : "", text_string(&notes));
}

void sheet_print(const League *league, const Standings *standings) {
    Sheet sheet = sheet_make(league, standings, false);
    Words warnings = {0};
    SCOPED_TEXT csv = {0};
    list_warnings(&warnings, &sheet);
    for (int index = 0; index < warnings.count; index++)
        notice("warning: %s", warnings.at[index]);
    words_extend(&warnings, &league->inbox.warnings, 0);
    if (league->history.warning)
        words_add(&warnings, league->history.warning);
    sheet.standings.warnings = warnings;
    if (league->config.settings.json) {
        json_print_line(describe(league, &sheet, false));
    } else if (league->config.settings.csv) {
        sheet_csv(&csv, league, standings);
        fputs(csv.at, stdout);
    } else {
        print_for_people(league, &sheet);
    }
    fflush(stdout);
    words_free(&warnings);
    sheet_free(&sheet);
}
