#include "referee/standings/standings.h"

#include "referee/base/memory.h"
#include "referee/stats/ratings.h"

#include <math.h>

enum { MOST_ROWS = 5000, SHORTEST_TAG = 4, MOST_NAMED = 4 };

/* One bot in one run. */
typedef struct {
    const Entrant *entrant;
    int run, bot;
} Entry;

static int compare_entries(const void *left_entry, const void *right_entry) {
    const Entrant *left = ((const Entry *)left_entry)->entrant;
    const Entrant *right = ((const Entry *)right_entry)->entrant;
    int order = strcmp(left->name, right->name);
    return order ? order : strcmp(left->version, right->version);
}

static void add_tally(BotTally *sum, const BotTally *more) {
    sum->games += more->games;
    sum->wins += more->wins;
    sum->seats += more->seats;
    sum->score += more->score;
    sum->rounds += more->rounds;
    sum->busts += more->busts;
    sum->decisions += more->decisions;
    sum->think_us += more->think_us;
    for (FaultKind kind = 0; kind < FAULT_KINDS; kind++)
        sum->faults[kind] += more->faults[kind];
}

/* Makes a row for each name and version, sorted by those, so that the order of the files cannot matter. */
static void merge_rows(Standings *standings) {
    const League *league = standings->league;
    Entry *entries = NULL;
    int count = 0;
    standings->row_of = allocate((size_t)league->run_count, sizeof(int *));
    for (int run = 0; run < league->run_count; run++) {
        const Header *header = league_header(league, run);
        standings->row_of[run] = allocate((size_t)header->field.count, sizeof(int));
        standings->games += league->runs[run].games;
        standings->decisions += league->runs[run].decisions;
        for (int bot = 0; bot < header->field.count; bot++)
            APPEND(entries, count, ((Entry){&header->field.at[bot], run, bot}));
    }
    if (count > 1)
        qsort(entries, (size_t)count, sizeof *entries, compare_entries);
    const Entry *latest = NULL;
    for (int index = 0; index < count; index++) {
        const Entry *entry = &entries[index];
        if (index == 0 || compare_entries(entry - 1, entry) != 0)
            APPEND(standings->rows, standings->count, ((Row){.entrant = entry->entrant}));
        standings->row_of[entry->run][entry->bot] = standings->count - 1;
        add_tally(&standings->rows[standings->count - 1].tally, &league->runs[entry->run].bots[entry->bot]);
        if (!latest || league_is_later(league, entry->run, latest->run))
            latest = entry;
        if (index + 1 == count || !same_string(entry[1].entrant->name, entry->entrant->name)) {
            standings->rows[standings->row_of[latest->run][latest->bot]].is_latest = true;
            latest = NULL;
        }
    }
    free(entries);
}

static void label_rows(Standings *standings) {
    for (int index = 0; index < standings->count; index++) {
        const Entrant *own = standings->rows[index].entrant;
        size_t tag = 0;
        for (int other = index - 1; other <= index + 1; other += 2) {
            if (other < 0 || other == standings->count ||
                !same_string(standings->rows[other].entrant->name, own->name))
                continue;
            tag = tag ? tag : SHORTEST_TAG;
            while (strncmp(standings->rows[other].entrant->version, own->version, tag) == 0)
                tag++;
        }
        standings->rows[index].name =
            tag ? format_string("%s@%.*s", own->name, (int)tag, own->version) : copy_string(own->name);
    }
}

static void merge_tables(const Standings *standings, Tables *merged) {
    for (int run = 0; run < standings->league->run_count; run++) {
        const Tables *tables = &standings->league->runs[run].tables;
        merged->seats = tables->seats;
        for (size_t table = 0; table < tables->count; table++) {
            int rows[MAX_SEATS];
            for (int seat = 0; seat < tables->seats; seat++)
                rows[seat] = standings->row_of[run][tables_bots(tables, table)[seat]];
            tables_add(merged, rows, tables->games[table]);
        }
    }
}

static void note_groups(Standings *standings, const Tables *tables) {
    int *group = allocate((size_t)standings->count, sizeof *group);
    tables_group(tables, standings->count, group);
    Text list = {0};
    int groups = 0;
    for (int root = 0; root < standings->count; root++) {
        if (group[root] != root || standings->rows[root].tally.games == 0 || ++groups > 2 * MOST_NAMED)
            continue;
        int members = 0;
        for (int row = root; row < standings->count; row++)
            if (group[row] == root && members++ < MOST_NAMED)
                text_printf(&list, "%s%s", row == root ? " (" : ", ", standings->rows[row].name);
        if (members > MOST_NAMED)
            text_printf(&list, " and %d more", members - MOST_NAMED);
        text_add(&list, ")");
    }
    if (groups > 1)
        words_adopt(&standings->warnings,
                    format_string("%d groups of bots never met, so their ratings cannot be "
                                  "compared until some do:%s",
                                  groups, text_string(&list)));
    text_free(&list);
    free(group);
}

static bool find_anchor(const Standings *standings, const Anchor *anchor, int *row, Problem *problem) {
    *row = NO_ANCHOR;
    for (int index = 0; anchor->name && index < standings->count; index++) {
        const Row *candidate = &standings->rows[index];
        if (same_string(candidate->name, anchor->name) ||
            (candidate->is_latest && same_string(candidate->entrant->name, anchor->name)))
            *row = index;
    }
    return !anchor->name || *row != NO_ANCHOR ||
           BAD_INPUT(problem, "--anchor: no bot is named %s", anchor->name);
}

static void rate(Standings *standings, Ratings *ratings, int anchor, double centre) {
    Tables tables = {0};
    merge_tables(standings, &tables);
    note_groups(standings, &tables);
    int64_t *wins = allocate((size_t)standings->count, sizeof *wins);
    for (int row = 0; row < standings->count; row++)
        wins[row] = standings->rows[row].tally.wins;
    ratings_fit(ratings, &tables, wins, standings->count, anchor);
    for (int index = 0; index < standings->count; index++) {
        Row *row = &standings->rows[index];
        bool is_fixed = index == anchor;
        row->elo = centre + ratings->elo[index];
        row->elo_low = row->tally.wins > 0 || is_fixed ? row->elo - Z_95 * ratings->error[index] : -INFINITY;
        row->elo_high = row->tally.wins < row->tally.games || is_fixed
                            ? row->elo + Z_95 * ratings->error[index]
                            : INFINITY;
    }
    free(wins);
    tables_free(&tables);
}

typedef struct {
    double key;
    int row;
} Place;

static int compare_places(const void *left_place, const void *right_place) {
    const Place *left = left_place;
    const Place *right = right_place;
    return left->key != right->key ? (left->key < right->key ? 1 : -1) : left->row - right->row;
}

/* Rounded, so that equals stay in order of name whatever order their games were summed in. A bot yet to play
 * has only the prior's rating, and goes last. */
static double sorting_key(const Row *row) {
    return row->tally.games > 0 ? round(row->elo * 1e4) : -INFINITY;
}

static void put_in_order(Standings *standings, const Ratings *ratings, bool latest_only) {
    Place *places = allocate((size_t)standings->count, sizeof *places);
    Row *ordered = allocate((size_t)standings->count, sizeof *ordered);
    int *place_of = allocate((size_t)standings->count, sizeof *place_of);
    int shown = 0;
    for (int row = 0; row < standings->count; row++) {
        place_of[row] = NO_ROW;
        if (standings->rows[row].is_latest || !latest_only)
            places[shown++] = (Place){sorting_key(&standings->rows[row]), row};
        else
            free(standings->rows[row].name);
    }
    qsort(places, (size_t)shown, sizeof *places, compare_places);
    for (int place = 0; place < shown; place++) {
        int row = places[place].row;
        place_of[row] = place;
        ordered[place] = standings->rows[row];
        ordered[place].chance_above_next =
            place + 1 < shown && isfinite(places[place + 1].key)
                ? normal_below(ratings_lead(ratings, row, places[place + 1].row))
                : NAN;
        double lead = place > 0 ? ratings_lead(ratings, places[0].row, row) : 0;
        if (place == 1 || (place > 1 && lead < standings->lead && ordered[place].tally.wins > 0)) {
            standings->lead = lead;
            standings->closest_rival = place;
        }
    }
    for (int run = 0; run < standings->league->run_count; run++)
        for (int bot = 0; bot < standings->league->runs[run].bot_count; bot++)
            standings->row_of[run][bot] = place_of[standings->row_of[run][bot]];
    free(standings->rows);
    standings->rows = ordered;
    standings->count = shown;
    free(place_of);
    free(places);
}

bool standings_compute(Standings *standings, const League *league, const Anchor *anchor, bool latest_only,
                       Problem *problem) {
    *standings = (Standings){.league = league, .closest_rival = NO_ROW};
    if (!anchor->name && league->run_count == 1)
        anchor = &league_header(league, 0)->settings.anchor;
    merge_rows(standings);
    label_rows(standings);
    int anchor_row = NO_ANCHOR;
    if (standings->count > MOST_ROWS)
        return BAD_INPUT(problem,
                         "these files hold %d versions of bots, past the limit of %d; pool fewer runs",
                         standings->count, MOST_ROWS);
    if (!find_anchor(standings, anchor, &anchor_row, problem))
        return false;
    standings_note_gaps(standings);
    Ratings ratings;
    rate(standings, &ratings, anchor_row, anchor->name ? anchor->elo : AVERAGE_ELO);
    put_in_order(standings, &ratings, latest_only);
    ratings_free(&ratings);
    return true;
}

void standings_free(Standings *standings) {
    for (int row = 0; row < standings->count; row++)
        free(standings->rows[row].name);
    for (int run = 0; standings->row_of && run < standings->league->run_count; run++)
        free(standings->row_of[run]);
    free(standings->row_of);
    free(standings->rows);
    field_free(&standings->skipped);
    words_free(&standings->missing_shards);
    words_free(&standings->warnings);
    *standings = (Standings){0};
}

const char *standings_seed(const Standings *standings) {
    const char *seed = league_header(standings->league, 0)->settings.seed;
    for (int run = 1; run < standings->league->run_count; run++)
        if (!same_string(league_header(standings->league, run)->settings.seed, seed))
            return NULL;
    return seed;
}

const char *standings_path(const Standings *standings) {
    const char *path = standings->league->sources[0]->reader.path;
    for (int source = 1; source < standings->league->source_count; source++)
        if (!same_string(standings->league->sources[source]->reader.path, path))
            return NULL;
    return path;
}
