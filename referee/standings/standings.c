#include "referee/standings/standings.h"

#include "referee/base/memory.h"
#include "referee/standings/identities.h"
#include "referee/standings/warnings.h"

/* Each row that is shown takes four bytes for every version. */
enum { MOST_SHOWN = 10000 };

static void total_runs(Standings *standings) {
    const ResultSet *results = standings->results;
    int64_t with_luck = 0;
    standings->runs = result_set_rated_runs(results, &standings->run_count);
    for (int age = 0; age < standings->run_count; age++) {
        const Run *run = &results->runs[standings->runs[age]];
        standings->games += run->games;
        standings->decisions += run->decisions;
        with_luck += run->games_with_luck;
    }
    if (with_luck < standings->games)
        standings->luck = with_luck > 0 ? LUCK_KEPT_THOUGH_SOME_IS_KNOWN : LUCK_KEPT;
    else if (results->subtract_luck)
        standings->luck = LUCK_SUBTRACTED_AS_ASKED;
    else
        standings->luck = with_luck > 0 ? LUCK_SUBTRACTED_AS_PLAYED : LUCK_KEPT;
}

static bool check_size(const Standings *standings, const StandingsRequest *request, Problem *problem) {
    const ResultSet *results = standings->results;
    if (standings->run_count == 0 && results->run_count > 0)
        return BAD_INPUT(
            problem,
            "%s is from `flip7 %s`, whose games never enter standings; bots are rated by `flip7 run`",
            results->sources[0]->path, result_set_header(results, 0)->kind->command);
    int shown = 0;
    for (int row = 0; row < standings->total; row++)
        shown += !standings->rows[row].is_hidden;
    return shown <= MOST_SHOWN ||
           BAD_INPUT(problem, "these files hold %d versions of bots, past the limit of %d; %spool fewer runs",
                     shown, MOST_SHOWN, request->latest_only ? "" : "add --latest, or ");
}

/* Sets the row whose rating is fixed, or NO_ANCHOR, and the rating of the centre. */
static bool find_anchor(const Standings *standings, const StandingsRequest *request, int *row, double *elo,
                        Problem *problem) {
    const Anchor *anchor = &request->anchor;
    bool is_optional = request->anchor_is_optional;
    if (!anchor->name && standings->run_count > 0) {
        const Header *newest =
            result_set_header(standings->results, standings->runs[standings->run_count - 1]);
        is_optional = newest->kind == &RUN_LEAGUE;
        anchor = standings->run_count == 1 || is_optional ? &newest->settings.anchor : anchor;
    }
    *row = NO_ANCHOR;
    *elo = AVERAGE_ELO;
    int found = NO_ROW;
    if (anchor->name && !standings_require(standings, anchor->name, &found, problem) && !is_optional)
        return PROBLEM_IN(problem, "--anchor: ");
    if (found != NO_ROW && !(is_optional && standings->rows[found].tally.games == 0)) {
        *row = found;
        *elo = anchor->elo;
    }
    return true;
}

static void rate(Standings *standings, const StandingsRequest *request, int anchor, double centre,
                 Ratings *ratings) {
    SCOPED CountedPart *parts = allocate((size_t)standings->run_count, sizeof *parts);
    for (int age = 0; age < standings->run_count; age++) {
        int run = standings->runs[age];
        parts[age] = (CountedPart){&standings->results->runs[run].counts, standings->row_of[run]};
    }
    RatingRequest rating = {parts,
                            standings->run_count,
                            standings->total,
                            anchor,
                            standings_subtract_luck(standings),
                            .current_only = request->latest_only};
    ranking_rate(standings->rows, rating, centre, ratings);
}

static void rank(Standings *standings, const Ratings *ratings) {
    SCOPED int *place_of = allocate((size_t)standings->total, sizeof *place_of);
    Lead lead = ranking_sort(standings->rows, standings->total, ratings, place_of);
    standings->closest_rival = lead.closest_rival;
    standings->lead = lead.errors;
    for (int row = 0; row < standings->total; row++)
        standings->count += !standings->rows[row].is_hidden;
    for (int age = 0; age < standings->run_count; age++) {
        int run = standings->runs[age];
        for (int bot = 0; bot < result_set_header(standings->results, run)->field.count; bot++)
            standings->row_of[run][bot] = place_of[standings->row_of[run][bot]];
    }
}

bool standings_make(Standings *standings, const ResultSet *results, const StandingsRequest *request,
                    Problem *problem) {
    *standings = (Standings){.results = results, .closest_rival = NO_ROW};
    total_runs(standings);
    standings_merge_rows(standings, request);
    standings_note_gaps(standings);
    int anchor = NO_ANCHOR;
    double centre = 0;
    if (!check_size(standings, request, problem) ||
        !find_anchor(standings, request, &anchor, &centre, problem))
        return false;
    Ratings ratings;
    rate(standings, request, anchor, centre, &ratings);
    standings_note_doubts(standings, &ratings, anchor);
    standings_note_identities(standings);
    if (request->expected)
        standings_add_expected(standings, request);
    rank(standings, &ratings);
    ratings_free(&ratings);
    return true;
}

void standings_free(Standings *standings) {
    for (int row = 0; row < standings->total; row++) {
        free(standings->rows[row].name);
        free(standings->rows[row].entrant_name);
        free(standings->rows[row].real_name);
    }
    for (int age = 0; standings->row_of && age < standings->run_count; age++)
        free(standings->row_of[standings->runs[age]]);
    free(standings->row_of);
    free(standings->runs);
    free(standings->rows);
    field_free(&standings->skipped);
    field_free(&standings->unplayed);
    words_free(&standings->missing_shards);
    words_free(&standings->warnings);
    words_free(&standings->caveats);
    *standings = (Standings){0};
}
