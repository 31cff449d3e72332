/* Warnings of ratings that are less sure than they look. */
#include "referee/base/memory.h"
#include "referee/standings/stages.h"

#include <math.h>

enum { MOST_NAMED = 4, MOST_GROUPS_NAMED = 8, PAIRS_TRIED_FOR_EACH = 8, FEWEST_SEATS_TO_JUDGE_LUCK = 30 };

/* In standard errors. Chance passes it for one bot in a million or two. */
static const double UNCANNY_LUCK = 5;

/* Margins that fall short of a gap's own by this much do not serve for that pair. */
static const double MISLEADING_RATIO = 1.5;

static bool is_rated_and_shown(const Row *row, const StandingsRequest *request) {
    return row->tally.games > 0 && row_is_shown(row, request);
}

static void name_group(const Standings *standings, const StandingsRequest *request, int first, Text *out) {
    int members = 0;
    for (const Row *row = &standings->rows[first]; row < standings->rows + standings->total; row++)
        if (row->group == standings->rows[first].group && is_rated_and_shown(row, request) &&
            members++ < MOST_NAMED)
            text_printf(out, "%s%s", members == 1 ? " (" : ", ", row->name);
    if (members > MOST_NAMED)
        text_printf(out, " and %d more", members - MOST_NAMED);
    text_add(out, ")");
}

static void note_groups(Standings *standings, const StandingsRequest *request) {
    bool *is_counted = allocate((size_t)standings->total, sizeof *is_counted);
    Text list = {0};
    for (int index = 0; index < standings->total; index++) {
        const Row *row = &standings->rows[index];
        if (!is_rated_and_shown(row, request) || is_counted[row->group])
            continue;
        is_counted[row->group] = true;
        if (standings->group_count++ < MOST_GROUPS_NAMED)
            name_group(standings, request, index, &list);
    }
    if (standings->group_count > 1)
        standings_warn_openly(
            standings, "%d groups of bots never met, so their ratings cannot be compared until some do:%s",
            standings->group_count, text_string(&list));
    text_free(&list);
    free(is_counted);
}

/* One margin for each bot cannot show that two crowds, each well known within, have hardly met. Trying each
 * bot against a few others, spread over the list, finds such crowds. */
static void note_thin_links(Standings *standings, const Ratings *ratings, const StandingsRequest *request) {
    int *rows = NULL;
    int count = 0;
    for (int row = 0; row < standings->total; row++)
        if (standings->rows[row].is_latest && row_is_shown(&standings->rows[row], request) &&
            isfinite(standings->rows[row].margin))
            APPEND(rows, count, row);
    const Row *worst[2] = {NULL, NULL};
    double worst_ratio = MISLEADING_RATIO;
    for (int index = 0; index < count; index++)
        for (int other = index + 1; other < count; other += 1 + count / PAIRS_TRIED_FOR_EACH / 2) {
            const Row *pair[2] = {&standings->rows[rows[index]], &standings->rows[rows[other]]};
            double shortfall = Z_95 * ratings_gap_error(ratings, rows[index], rows[other]) /
                               hypot(pair[0]->margin, pair[1]->margin);
            if (pair[0]->group == pair[1]->group && shortfall > worst_ratio) {
                memcpy(worst, pair, sizeof pair);
                worst_ratio = shortfall;
            }
        }
    if (worst[0])
        standings_warn_openly(
            standings,
            "few games link some of the bots, so their margins understate the doubt: the gap "
            "between %s and %s is known only to within %.0f Elo, until they meet in a run",
            worst[0]->name, worst[1]->name, worst_ratio * hypot(worst[0]->margin, worst[1]->margin));
    free(rows);
}

static void note_shared_seed(Standings *standings, int first) {
    const ResultSet *results = standings->results;
    Text paths = {0};
    int runs = 0;
    int64_t repeats = 0;
    for (const Run *run = &results->runs[first]; run < results->runs + results->run_count; run++) {
        if (run->same_seed_as != first)
            continue;
        repeats += run->repeats;
        if (runs++ < MOST_NAMED)
            text_printf(&paths, "%s%s", runs > 1 ? ", " : "", results->sources[run->source]->path);
    }
    if (runs > MOST_NAMED)
        text_printf(&paths, " and %d more", runs - MOST_NAMED);
    if (result_set_header(results, first)->settings.seed || repeats > 0)
        standings_warn(
            standings,
            "Some runs were dealt the same cards. A repeated game counts once, and the margins allow "
            "for the rest.",
            "%d runs share one seed, and so their deals (%s): %s repeated game%s left out, and the "
            "margins allow for the rest; leave out --seed to get fresh deals",
            runs, paths.at, grouped(repeats).text, repeats == 1 ? " is" : "s are");
    text_free(&paths);
}

/* Luck averages 0 for a bot that cannot see the cards to come. */
static void note_luck(Standings *standings, const Row *row) {
    double errors = row->tally.luck / sqrt(row->tally.luck_squares);
    if (row->tally.seats >= FEWEST_SEATS_TO_JUDGE_LUCK && fabs(errors) > UNCANNY_LUCK)
        standings_warn_openly(
            standings,
            "%s's luck is %.0f standard errors from zero, which chance does not explain: a bot "
            "here may know the cards to come, and subtracting luck hides that, so go by the wins",
            row->name, fabs(errors));
}

void standings_note_doubts(Standings *standings, const Ratings *ratings, const StandingsRequest *request,
                           int anchor) {
    const ResultSet *results = standings->results;
    note_groups(standings, request);
    note_thin_links(standings, ratings, request);
    for (int run = 0; run < results->run_count; run++)
        if (results->runs[run].shares_seed && results->runs[run].same_seed_as == run)
            note_shared_seed(standings, run);
    for (int row = 0; row < standings->total && standings_subtract_luck(standings); row++)
        if (row_is_shown(&standings->rows[row], request))
            note_luck(standings, &standings->rows[row]);
    if (anchor != NO_ANCHOR && standings->games > 0 && standings->rows[anchor].tally.wins == 0)
        standings_warn_openly(
            standings,
            "the anchor, %s, has won no game, so only the gaps between the other ratings mean "
            "anything",
            standings->rows[anchor].name);
}
