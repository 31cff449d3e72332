#include "referee/league/publish/sheet.h"

#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/quote.h"
#include "referee/league/store/status.h"
#include "referee/standings/standings_print.h"

#include <math.h>
#include <stdio.h>

/* Standings with rows of its own, which borrow their strings. */
typedef struct {
    Standings standings;
    const Member **members; /* By row. */
    int playing;            /* How many of the rows have a player. They come first. */
} Sheet;

static void add_row(Sheet *sheet, Row row, const Member *member, bool is_public) {
    static const Bot nobody;
    row.name = row.entrant_name = is_public ? member->public_name : (char *)member_own_name(member);
    row.entrant = member->player ? member->player->entrant : &nobody;
    if (row.tally.games == 0)
        row.elo = row.elo_low = row.elo_high = row.margin = row.chance_above_next = NAN;
    sheet->members[sheet->standings.count] = member;
    sheet->standings.rows[sheet->standings.count++] = row;
}

static Sheet sheet_make(const League *league, const Standings *standings, bool is_public) {
    size_t most = (size_t)league->members.count;
    Sheet sheet = {*standings, allocate(most, sizeof(Member *)), standings->count};
    sheet.standings.rows = allocate(most, sizeof(Row));
    sheet.standings.count = 0;
    for (int index = 0; index < standings->count; index++)
        add_row(&sheet, standings->rows[index], table_member(league, &standings->rows[index]), is_public);
    for (int index = 0; !is_public && index < league->members.count; index++) {
        const Member *member = league->members.at[index];
        if (!member->player && (member_takes_part(member) || member->handed.path))
            add_row(&sheet, (Row){0}, member, false);
    }
    sheet.standings.total = sheet.standings.count;
    return sheet;
}

static void sheet_free(Sheet *sheet) {
    free(sheet->standings.rows);
    free(sheet->members);
}

/* A sheet that is made before an entry has been checked must not pass for final. */
static const char *status_of(const League *league, const Member *member) {
    return member_is_being_checked(member, league->rules.deadline)
               ? "playing"
               : member_status(member, league->matchmaker.goal, league->rules.deadline);
}

static void list_warnings(Words *warnings, const League *league, const Sheet *sheet) {
    words_extend(warnings, &sheet->standings.warnings, 0);
    for (int index = 0; index < sheet->standings.count; index++)
        if (member_is_being_checked(sheet->members[index], league->rules.deadline))
            words_adopt(warnings,
                        format_string("the latest entry of %s %s, so it is not in this table",
                                      sheet->standings.rows[index].name,
                                      sheet->members[index]->handed.is_settled ? "has not been checked yet"
                                                                               : "is still changing"));
}

static cJSON *describe(const League *league, const Sheet *sheet, bool is_public) {
    cJSON *root = is_public ? standings_public_json(&sheet->standings) : standings_json(&sheet->standings);
    const Member **member = sheet->members;
    for (cJSON *bot = json_field(root, "bots")->child; bot; bot = bot->next, member++) {
        json_add_text(bot, "status",
                      is_public ? member_status(*member, league->matchmaker.goal, league->rules.deadline)
                                : status_of(league, *member));
        if (!is_public) {
            char *cause = member_cause(*member, league->rules.deadline);
            json_add_text(bot, "cause", cause);
            json_add_text(bot, "alias", (*member)->alias);
            free(cause);
        }
        cJSON_AddBoolToObject(bot, "house", (*member)->is_house);
    }
    json_add_text(root, "title", league->rules.title);
    return root;
}

cJSON *sheet_public_json(const League *league, const Standings *standings) {
    Sheet sheet = sheet_make(league, standings, true);
    cJSON *root = describe(league, &sheet, true);
    sheet_free(&sheet);
    return root;
}

/* One line for each entrant, whatever reads the file. */
static void add_cause(Text *out, const char *cause) {
    Text line = {0};
    Text shown = {0};
    for (const char *next = cause ? cause : ""; *next; next++) {
        bool is_break = *next == '\n';
        next += is_break ? strspn(next + 1, " \n") : 0;
        text_add(&line, !is_break ? (char[]){*next, '\0'} : next[1] ? " / " : "");
    }
    quote_lines(&shown, text_string(&line), line.length, "");
    quote_csv(out, text_string(&shown));
    text_free(&shown);
    text_free(&line);
}

void sheet_csv(Text *out, const League *league, const Standings *standings) {
    Sheet sheet = sheet_make(league, standings, false);
    standings_csv_heading(out);
    text_add(out, ",status,cause,alias,house\n");
    for (int index = 0; index < sheet.standings.count; index++) {
        const Member *member = sheet.members[index];
        char *cause = member_cause(member, league->rules.deadline);
        standings_csv_row(out, &sheet.standings, index);
        text_printf(out, ",%s,", status_of(league, member));
        add_cause(out, cause);
        text_add_char(out, ',');
        quote_csv(out, member->alias ? member->alias : "");
        text_add(out, member->is_house ? ",true\n" : ",false\n");
        free(cause);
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
    Text notes = {0};
    for (int index = 0; index < everybody; index++) {
        const Member *member = sheet->members[index];
        const char *status = status_of(league, member);
        char *cause = member_cause(member, league->rules.deadline);
        if (cause || !same_string(status, "rated")) {
            text_printf(&notes, "%-8s  %s%s", status, member_own_name(member),
                        !cause           ? ""
                        : member->player ? ", in an earlier version. The latest: "
                                         : ": ");
            quote_lines(&notes, cause ? cause : "", cause ? strlen(cause) : 0, "          ");
            text_add_char(&notes, '\n');
        }
        free(cause);
    }
    printf("%s%s", notes.length ? "\n" : "", text_string(&notes));
    text_free(&notes);
}

void sheet_print(const League *league, const Standings *standings) {
    Sheet sheet = sheet_make(league, standings, false);
    Words warnings = {0};
    Text csv = {0};
    list_warnings(&warnings, league, &sheet);
    for (int index = 0; index < warnings.count; index++)
        notice("warning: %s", warnings.at[index]);
    words_extend(&warnings, &league->inbox.warnings, 0);
    if (league->history.warning)
        words_add(&warnings, league->history.warning);
    sheet.standings.warnings = warnings;
    if (league->rules.settings.json) {
        json_print_line(describe(league, &sheet, false));
    } else if (league->rules.settings.csv) {
        sheet_csv(&csv, league, standings);
        fputs(csv.at, stdout);
    } else {
        print_for_people(league, &sheet);
    }
    fflush(stdout);
    text_free(&csv);
    words_free(&warnings);
    sheet_free(&sheet);
}
