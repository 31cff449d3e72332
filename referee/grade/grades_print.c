#include "referee/grade/grades_print.h"

#include "referee/base/grid.h"
#include "referee/base/memory.h"
#include "referee/base/quote.h"

#include <math.h>
#include <strings.h>

static int64_t all_faults(const Grade *grade) {
    int64_t faults = 0;
    for (FaultKind kind = 0; kind < FAULT_KINDS; kind++)
        faults += grade->transcript->faults[kind];
    return faults;
}

static void add_number(Grid *grid, const char *before, double value, int decimals) {
    if (isnan(value))
        grid_add(grid, "-");
    else
        grid_add(grid, "%s%.*f", before, decimals, value);
}

static void print_rows(const Grades *grades) {
    bool has_points = grades->grading->scale.count > 0;
    bool has_copies = !grades->grading->request.no_copies;
    SCOPED char *align = format_string("lrr%srr%s", has_points ? "r" : "", has_copies ? "l" : "");
    Grid grid = {.align = align};
    const char *headings[] = {"Bot",
                              "Elo",
                              "95%",
                              has_points ? "Points" : NULL,
                              "Games",
                              "Faults",
                              has_copies ? "Plays like" : NULL};
    for (int column = 0; column < COUNT_OF(headings); column++)
        if (headings[column])
            grid_add(&grid, "%s", headings[column]);
    FOR_EACH (const Grade, grade, grades->at, grades->count) {
        grid_add(&grid, "%s%s", grade->name, grade->is_house ? " (house)" : "");
        add_number(&grid, "", grade->elo, 1);
        add_number(&grid, "±", grade->margin, 1);
        if (has_points)
            add_number(&grid, "", grade->points, 2);
        grid_add(&grid, "%s", grouped(grade->games).text);
        grid_add(&grid, "%s", grouped(all_faults(grade)).text);
        if (grade->plays_like)
            grid_add(&grid, "%s (%.1f%%)", grade->plays_like, 100 * grade->agreement);
        else if (has_copies)
            grid_add(&grid, "%s", "");
    }
    grid_print(&grid, stdout);
}

static void add_causes(Text *out, const Grades *grades) {
    FOR_EACH (const Grade, grade, grades->at, grades->count) {
        SCOPED char *cause = grade_full_cause(grade);
        if (cause) {
            text_printf(out, "\n%-8s  %s: ", grade->status, grade->name);
            quote_lines(out, cause, strlen(cause), "          ");
        }
    }
    text_add(out, out->length ? "\n" : "");
}

/* A name may hold a comma. */
static void add_names(Text *out, const Words *names) {
    for (int index = 0; index < names->count; index++)
        text_printf(out, "%s%s", index == 0 ? "" : "; ", names->at[index]);
}

static void add_groups(Text *out, const Grades *grades) {
    if (grades->group_count == 0)
        return;
    text_printf(out, "\nThese agree on at least %.0f%% of the positions that every bot was asked:\n",
                100 * AGREEMENT_OF_COPIES);
    FOR_EACH (const CopyGroup, group, grades->groups, grades->group_count) {
        text_add(out, "  ");
        add_names(out, &group->graded);
        text_add(out,
                 group->others.count ? (group->graded.count > 1 ? ", who play like " : " plays like ") : "");
        add_names(out, &group->others);
        if (group->graded.count > 1 && group->shared < group->answered)
            text_printf(
                out, "\n    They differ on %d of %d positions, as bots with one idea and other numbers do.",
                group->answered - group->shared, group->answered);
        else if (group->graded.count > 1)
            text_printf(out, "\n    They gave the very same answers to all %d positions%s.", group->answered,
                        group->others.count ? "" : ", and no bundled or course bot comes near");
        if (group->classmates > 0)
            text_printf(
                out,
                "\n    %d of %s %d answers are unusual: at most a tenth of the %d other entrant%s gave them.",
                group->unusual, group->graded.count > 1 ? "their shared" : "its", group->shared,
                group->classmates, plural(group->classmates));
        text_add_char(out, '\n');
    }
    text_add(
        out,
        "That is evidence, not a verdict: two students who both stay at 25 agree fully. Read the code.\n");
}

static void add_footer(Text *out, const Grades *grades) {
    const Tournament *tournament = &grades->grading->tournament;
    const Settings *settings = &tournament->settings;
    SCOPED_TEXT command = {0};
    tournament_resume_command(tournament, &command);
    text_printf(out, "\nAll had the same seats and deals, and luck is subtracted. %s is %g.\nSeed:    ",
                settings->anchor.name, settings->anchor.elo);
    quote_shell(out, settings->seed);
    text_add(out, "\nResults: ");
    quote_excerpt(out, tournament->writer.path, strlen(tournament->writer.path), SIZE_MAX);
    text_add(out, "\nFor these grades again, with --csv, --into or other --points:\n  ");
    quote_excerpt(out, command.at, command.length, SIZE_MAX);
}

void grades_print_table(const Grades *grades) {
    SCOPED_TEXT rest = {0};
    print_rows(grades);
    add_causes(&rest, grades);
    add_groups(&rest, grades);
    add_footer(&rest, grades);
    puts(rest.at);
}

static cJSON *grade_to_json(const Grade *grade) {
    cJSON *item = cJSON_CreateObject();
    SCOPED char *cause = grade_full_cause(grade);
    json_add_text(item, "name", grade->name);
    json_add_text(item, "version", grade->version);
    json_add_text(item, "status", grade->status);
    json_add_text(item, "cause", cause);
    json_add_rounded(item, "elo", grade->elo, 1);
    json_add_rounded(item, "margin", grade->margin, 1);
    json_add_rounded(item, "points", grade->points, 2);
    cJSON *faults = cJSON_AddObjectToObject(item, "faults");
    for (FaultKind kind = 0; kind < FAULT_KINDS; kind++)
        cJSON_AddNumberToObject(faults, fault_name(kind), (double)grade->transcript->faults[kind]);
    json_add_text(item, "plays_like", grade->plays_like);
    json_add_rounded(item, "agreement", grade->agreement, 4);
    cJSON_AddNumberToObject(item, "games", (double)grade->games);
    cJSON_AddBoolToObject(item, "house", grade->is_house);
    return item;
}

void grades_print_json(const Grades *grades) {
    const Grading *grading = grades->grading;
    cJSON *root = cJSON_CreateObject();
    cJSON *bots = cJSON_AddArrayToObject(root, "bots");
    FOR_EACH (const Grade, grade, grades->at, grades->count) {
        cJSON *item = grade_to_json(grade);
        json_add_text(item, "id", grade->entrant ? entrant_id(grade->entrant) : NULL);
        cJSON_AddItemToArray(bots, item);
    }
    cJSON *groups = cJSON_AddArrayToObject(root, "groups");
    FOR_EACH (const CopyGroup, group, grades->groups, grades->group_count) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddItemToObject(item, "bots", json_from_words(&group->graded));
        cJSON_AddItemToObject(item, "like", json_from_words(&group->others));
        cJSON_AddNumberToObject(item, "shared", group->shared);
        json_add_rounded(item, "unusual", group->classmates > 0 ? (double)group->unusual : NAN, 0);
        cJSON_AddItemToArray(groups, item);
    }
    cJSON *marks = cJSON_AddArrayToObject(root, "scale");
    FOR_EACH (const Mark, mark, grading->scale.marks, grading->scale.count) {
        cJSON *item = cJSON_CreateObject();
        json_add_text(item, "bot", mark->bot);
        cJSON_AddNumberToObject(item, "elo", mark->elo);
        cJSON_AddNumberToObject(item, "points", mark->points);
        cJSON_AddItemToArray(marks, item);
    }
    cJSON_AddNumberToObject(root, "games", (double)grading->tournament.settings.games);
    json_add_text(root, "seed", grading->tournament.settings.seed);
    json_add_text(root, "results", grading->tournament.writer.path);
    json_print_line(root);
}

static void add_cell(Text *out, const cJSON *value, const Grade *grade) {
    if (cJSON_IsString(value))
        quote_csv_line(out, value->valuestring);
    else if (cJSON_IsNumber(value))
        text_printf(out, "%.15g", value->valuedouble);
    else if (cJSON_IsObject(value))
        text_printf(out, "%lld", (long long)all_faults(grade));
    else if (cJSON_IsBool(value))
        text_add(out, cJSON_IsTrue(value) ? "true" : "false");
}

/* The class list's `name` is ours already. Any other heading that we have too is told apart. */
static void add_listed_cells(Text *out, const Csv *list, const CsvRow *row, const cJSON *ours) {
    for (int column = 0; list->count > 0 && column < list->rows[0].cells.count; column++) {
        const char *heading = list->rows[0].cells.at[column];
        if (same_string(heading, "name"))
            continue;
        SCOPED char *cell =
            format_string("%s%s", row == list->rows && json_field(ours, heading) ? "listed_" : "",
                          row ? csv_cell(row, column) : "");
        text_add_char(out, ',');
        quote_csv(out, cell);
    }
    text_add_char(out, '\n');
}

void grades_print_csv(const Grades *grades) {
    const Csv *list = &grades->grading->view.league.entrants.list.csv;
    SCOPED_TEXT out = {0};
    FOR_EACH (const Grade, grade, grades->at, grades->count) {
        SCOPED_JSON item = grade_to_json(grade);
        for (const cJSON *value = item->child; grade == grades->at && value; value = value->next)
            text_printf(&out, "%s%s", value == item->child ? "" : ",", value->string);
        if (grade == grades->at)
            add_listed_cells(&out, list, list->rows, item);
        for (const cJSON *value = item->child; value; value = value->next) {
            text_add(&out, value == item->child ? "" : ",");
            add_cell(&out, value, grade);
        }
        add_listed_cells(&out, list,
                         grade->entrant && grade->entrant->listing ? grade->entrant->listing->row : NULL,
                         item);
    }
    fputs(text_string(&out), stdout);
}

static void describe_for_author(Text *out, const Grade *grade, const Grades *grades) {
    if (isnan(grade->elo))
        text_add(out, "Your bot could not be rated.");
    else
        text_printf(out, "Your bot is rated %.1f ±%.1f Elo, after %s games.", grade->elo, grade->margin,
                    grouped(grade->games).text);
    if (grade->cause)
        text_printf(out, "\nThe cause: %s", grade->cause);
    if (grade->transcript->first_fault)
        text_add(out, "\nTo see such a fault on your own machine, run: flip7 run YOUR-BOT --strict");
    text_add(out, "\n\nOn the same deals:");
    FOR_EACH (const Grade, house, grades->at, grades->count)
        if (house->is_house)
            text_printf(out, "\n  %s is rated %.1f, for %g points", house->name, house->elo, house->points);
}

bool grades_print_gradescope(const Grades *grades, Problem *problem) {
    const Grade *grade = grades->at;
    while (grade->is_house)
        grade++;
    if (isnan(grade->points))
        return HOST_FAILED(problem, "%s cannot be graded on this machine: %s", grade->name, grade->cause);
    SCOPED_TEXT told = {0};
    describe_for_author(&told, grade, grades);
    cJSON *root = cJSON_CreateObject();
    cJSON *test = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "score", grade->points);
    json_add_text(root, "output", told.at);
    json_add_text(root, "stdout_visibility", "hidden");
    json_add_text(test, "name", "Strength against the house bots");
    cJSON_AddNumberToObject(test, "score", grade->points);
    cJSON_AddNumberToObject(test, "max_score", points_most(&grades->grading->scale));
    cJSON_AddItemToArray(cJSON_AddArrayToObject(root, "tests"), test);
    cJSON *rank = cJSON_CreateObject();
    json_add_text(rank, "name", "Elo");
    cJSON_AddNumberToObject(rank, "value", isnan(grade->elo) ? 0 : grade->elo);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(root, "leaderboard"), rank);
    json_print_line(root);
    return true;
}
