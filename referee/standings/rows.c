#include "referee/standings/rows.h"

#include "referee/base/memory.h"

#include <math.h>

/* One bot in one run. */
typedef struct {
    const Bot *bot;
    size_t name_length;
    int age;   /* Its run's place among the runs, oldest first. */
    int index; /* In its run's field. */
} Appearance;

static int compare_names(const Appearance *left, const Appearance *right) {
    size_t shared = left->name_length < right->name_length ? left->name_length : right->name_length;
    int order = memcmp(left->bot->name, right->bot->name, shared);
    return order ? order : (int)left->name_length - (int)right->name_length;
}

static int compare_dates(const Appearance *left, const Appearance *right) {
    return left->age != right->age ? left->age - right->age : left->index - right->index;
}

static int compare_appearances(const void *left_appearance, const void *right_appearance) {
    const Appearance *left = left_appearance;
    const Appearance *right = right_appearance;
    int order = compare_names(left, right);
    order = order ? order : strcmp(left->bot->version, right->bot->version);
    return order ? order : compare_dates(left, right);
}

static int list_appearances(Standings *standings, Appearance **appearances) {
    int count = 0;
    standings->row_of = allocate((size_t)standings->results->run_count, sizeof(int *));
    for (int age = 0; age < standings->run_count; age++) {
        const Field *field = &result_set_header(standings->results, standings->runs[age])->field;
        standings->row_of[standings->runs[age]] = allocate((size_t)field->count, sizeof(int));
        for (int bot = 0; bot < field->count; bot++) {
            APPEND(*appearances, count,
                   ((Appearance){&field->at[bot], untagged_length(&field->at[bot]), age, bot}));
        }
    }
    if (count > 1)
        qsort(*appearances, (size_t)count, sizeof **appearances, compare_appearances);
    return count;
}

static void name_row(Row *row, const char *name, size_t length, const StandingsRequest *request) {
    row->real_name = format_string("%.*s", (int)length, name);
    const char *alias = request->alias ? request->alias(request->context, row->real_name) : NULL;
    row->entrant_name = copy_string(alias ? alias : row->real_name);
    row->name = copy_string(row->entrant_name);
}

/* The rows are sorted by version, so a tag need only differ from its neighbours'. */
static void tag_rows(Row *rows, int count) {
    for (int index = 0; count > 1 && index < count; index++) {
        const char *version = rows[index].bot->version;
        size_t tag = SHORTEST_TAG;
        for (int other = index - 1; other <= index + 1; other += 2)
            while (other >= 0 && other < count && strncmp(rows[other].bot->version, version, tag) == 0)
                tag++;
        free(rows[index].name);
        rows[index].name = format_string("%s@%.*s", rows[index].entrant_name, (int)tag, version);
    }
}

static int compare_debuts(const void *left, const void *right) {
    return compare_dates(left, right);
}

static int *row_of_appearance(const Standings *standings, const Appearance *appearance) {
    return &standings->row_of[standings->runs[appearance->age]][appearance->index];
}

/* `debuts` has the first appearance of each row. */
static void number_versions(Standings *standings, Appearance *debuts, int count) {
    qsort(debuts, (size_t)count, sizeof *debuts, compare_debuts);
    for (int index = 0; index < count; index++) {
        Row *row = &standings->rows[*row_of_appearance(standings, &debuts[index])];
        row->version_number = index + 1;
        row->version_count = count;
        row->first_played = header_bot_date(
            result_set_header(standings->results, standings->runs[debuts[index].age]), debuts[index].index);
    }
}

static void add_rows(Standings *standings, const Appearance *appearances, int count,
                     const StandingsRequest *request) {
    SCOPED Appearance *debuts = allocate((size_t)count, sizeof *debuts);
    const Appearance *latest = appearances;
    int first = standings->total;
    FOR_EACH (const Appearance, appearance, appearances, count) {
        if (appearance == appearances ||
            !same_string(appearance[-1].bot->version, appearance->bot->version)) {
            debuts[standings->total - first] = *appearance;
            APPEND(standings->rows, standings->total, (Row){0});
            name_row(&standings->rows[standings->total - 1], appearance->bot->name, appearance->name_length,
                     request);
        }
        Row *row = &standings->rows[*row_of_appearance(standings, appearance) = standings->total - 1];
        row->bot = appearance->bot;
        tally_add(&row->tally,
                  &standings->results->runs[standings->runs[appearance->age]].bots[appearance->index]);
        latest = compare_dates(appearance, latest) > 0 ? appearance : latest;
    }
    for (int index = first; index < standings->total; index++) {
        Row *row = &standings->rows[index];
        row->is_latest = request->is_current
                             ? request->is_current(request->context, row->real_name, row->bot->version)
                             : index == *row_of_appearance(standings, latest);
        row->is_hidden = (request->latest_only && !row->is_latest) ||
                         (request->has_left && request->has_left(request->context, row->real_name));
    }
    number_versions(standings, debuts, standings->total - first);
    tag_rows(standings->rows + first, standings->total - first);
}

void standings_merge_rows(Standings *standings, const StandingsRequest *request) {
    SCOPED Appearance *appearances = NULL;
    int count = list_appearances(standings, &appearances);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_names(&appearances[first], &appearances[end]) == 0)
            end++;
        add_rows(standings, appearances + first, end - first, request);
    }
}

static bool has_latest(const Standings *standings, const char *name) {
    for (int row = 0; row < standings->total; row++)
        if (standings->rows[row].is_latest && same_string(standings->rows[row].real_name, name))
            return true;
    return false;
}

void standings_add_expected(Standings *standings, const StandingsRequest *request) {
    Field *unplayed = &standings->unplayed;
    unplayed->at = allocate((size_t)request->expected->count, sizeof *unplayed->at);
    for (int index = 0; index < request->expected->count; index++) {
        const char *name = request->expected->at[index];
        if (has_latest(standings, name))
            continue;
        unplayed->at[unplayed->count].name = copy_string(name);
        Row row = {.bot = &unplayed->at[unplayed->count++],
                   .first_played = "",
                   .is_latest = true,
                   .elo = NAN,
                   .elo_low = -INFINITY,
                   .elo_high = INFINITY,
                   .margin = INFINITY,
                   .chance_above_next = NAN,
                   .group = standings->total};
        name_row(&row, name, strlen(name), request);
        APPEND(standings->rows, standings->total, row);
    }
}

static bool is_tagged_as(const char *text, const char *name, const char *version) {
    size_t length = strlen(name);
    return version && starts_with(text, name) && text[length] == '@' && text[length + 1] &&
           starts_with(version, text + length + 1);
}

/* How many rows NAME@VERSION could mean, and the last of them. */
static int find_tagged(const Standings *standings, const char *name, int *found) {
    int matches = 0;
    for (int index = 0; index < standings->total; index++) {
        const Row *row = &standings->rows[index];
        if (is_tagged_as(name, row->real_name, row->bot->version) ||
            is_tagged_as(name, row->entrant_name, row->bot->version)) {
            *found = index;
            matches++;
        }
    }
    return matches;
}

int standings_find(const Standings *standings, const char *name) {
    for (int index = 0; index < standings->total; index++)
        if (standings->rows[index].is_latest && same_string(standings->rows[index].real_name, name))
            return index;
    for (int index = 0; index < standings->total; index++) {
        const Row *row = &standings->rows[index];
        if (same_string(row->name, name) || (row->is_latest && same_string(row->entrant_name, name)))
            return index;
    }
    int found = NO_ROW;
    return find_tagged(standings, name, &found) == 1 ? found : NO_ROW;
}

/* Names the entrant's versions if the name has one that is not there, or else the nearest entrant. */
static void suggest_rows(const Standings *standings, const char *name, Text *out) {
    SCOPED_WORDS names = {0};
    for (int index = 0; index < standings->total; index++) {
        const Row *row = &standings->rows[index];
        if (row->is_latest)
            words_add(&names, row->entrant_name);
        if (starts_with(name, row->entrant_name) && name[strlen(row->entrant_name)] == '@' &&
            row->bot->version)
            text_printf(out, "%s%s", out->length ? ", " : "; there is ", row->name);
    }
    const char *nearest = out->length ? NULL : words_nearest(&names, name);
    if (nearest)
        text_printf(out, "; did you mean %s?", nearest);
}

bool standings_require(const Standings *standings, const char *name, int *row, Problem *problem) {
    *row = standings_find(standings, name);
    if (*row != NO_ROW)
        return true;
    int skipped = field_find(&standings->skipped, name);
    if (skipped >= 0)
        return BAD_INPUT(problem, "%s has no games, since it could not start: %s", name,
                         standings->skipped.at[skipped].broken);
    SCOPED_TEXT hint = {0};
    int last = NO_ROW;
    suggest_rows(standings, name, &hint);
    problem_format(problem, EXIT_USAGE, "%s named %s%s",
                   find_tagged(standings, name, &last) > 1 ? "more than one version is" : "no bot is", name,
                   text_string(&hint));
    return false;
}
