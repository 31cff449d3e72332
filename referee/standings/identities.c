/* Warnings of rows that are not one bot, and of bots that are not their own. */
#include "referee/standings/identities.h"

#include "referee/base/memory.h"
#include "referee/roster/bot.h"
#include "referee/standings/warnings.h"

enum { MOST_TWINS_TRIED = 16 };

/* What the files so far have said of a row. */
typedef struct {
    const char *program;
    const Source *program_source;
    bool is_warned_of_builds, is_warned_of_change;
} Known;

static void note_bot(Standings *standings, const Source *source, int bot, Known *all_known) {
    const Bot *own = &source->reader.header.field.at[bot];
    const Row *row = &standings->rows[standings->row_of[source->run][bot]];
    Known *known = &all_known[row - standings->rows];
    if (source_has_changed(source, bot) && !known->is_warned_of_change) {
        known->is_warned_of_change = true;
        standings_warn(standings,
                       "A bot was changed part way through a run, and its row holds both versions' games.",
                       "%s was changed by --force part way through %s, so its row holds both versions' games",
                       row->name, source->path);
    }
    if (!own->program || !same_string(own->version, row->bot->version))
        return;
    if (!known->program) {
        known->program = own->program;
        known->program_source = source;
    } else if (!same_string(known->program, own->program) && !known->is_warned_of_builds) {
        known->is_warned_of_builds = true;
        standings_warn(standings, "A bot's built programs differ from run to run, and its row pools them.",
                       "the built programs of %s differ between %s and %s, though its sources are the same; "
                       "its row pools them, so build it alike everywhere if they might play differently",
                       row->name, known->program_source->path, source->path);
    }
}

static const char *likeness_of(const Row *row) {
    return row->bot->likeness ? row->bot->likeness : row->bot->version;
}

/* Whoever was entered first comes first. */
static int compare_likenesses(const void *left_row, const void *right_row) {
    const Row *left = *(const Row *const *)left_row;
    const Row *right = *(const Row *const *)right_row;
    int order = strcmp(likeness_of(left), likeness_of(right));
    order = order ? order : strcmp(left->first_played, right->first_played);
    return order ? order : left < right ? -1 : 1;
}

/* Among rows that are alike, the first that is another entrant's twin; else NULL. */
static const Row *find_twin(const Row *row, const Row *const *alike, int count) {
    for (int index = 0; index < count && index < MOST_TWINS_TRIED; index++)
        if (!same_string(alike[index]->real_name, row->real_name) && bot_is_twin(row->bot, alike[index]->bot))
            return alike[index];
    return NULL;
}

/* A copy is named beside the earliest that it is like, which may be hidden. The earliest is named in its own
 * right only if that leaves it unnamed. */
static void note_alike(Standings *standings, const Row *const *alike, int count) {
    bool is_first_named = false;
    for (int index = count; index-- > 0;) {
        const Row *row = alike[index];
        const char *bundled = bot_bundled_twin(row->bot);
        if (row->is_hidden)
            continue;
        const Row *twin = bundled || (index == 0 && is_first_named) ? NULL : find_twin(row, alike, count);
        is_first_named |= twin == alike[0];
        if (bundled)
            standings_warn(standings, NULL, "%s is the bundled bot %s under another name", row->name,
                           bundled);
        else if (twin)
            standings_warn(standings, NULL, "%s has the same code as %s", row->name, twin->name);
    }
}

static void note_twins(Standings *standings) {
    SCOPED const Row **rows = allocate((size_t)standings->total, sizeof(const Row *));
    for (int row = 0; row < standings->total; row++)
        rows[row] = &standings->rows[row];
    qsort(rows, (size_t)standings->total, sizeof(const Row *), compare_likenesses);
    for (int first = 0, end = 0; first < standings->total; first = end) {
        while (end < standings->total && same_string(likeness_of(rows[first]), likeness_of(rows[end])))
            end++;
        note_alike(standings, rows + first, end - first);
    }
}

void standings_note_identities(Standings *standings) {
    const ResultSet *results = standings->results;
    SCOPED Known *known = allocate((size_t)standings->total, sizeof *known);
    for (int index = 0; index < results->source_count; index++) {
        const Source *source = results->sources[index];
        for (int bot = 0; standings->row_of[source->run] && bot < source->reader.header.field.count; bot++)
            note_bot(standings, source, bot, known);
    }
    note_twins(standings);
}
