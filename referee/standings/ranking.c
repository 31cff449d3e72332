/* Puts the rated rows in order, and judges the gaps between them. */
#include "referee/base/memory.h"
#include "referee/standings/stages.h"

#include <math.h>

typedef struct {
    bool is_shown;
    double key;
    int row;
} Place;

static int compare_places(const void *left_place, const void *right_place) {
    const Place *left = left_place;
    const Place *right = right_place;
    if (left->is_shown != right->is_shown)
        return left->is_shown ? -1 : 1;
    return left->key != right->key ? (left->key < right->key ? 1 : -1) : left->row - right->row;
}

/* Rounded, so that equals stay in order of name whatever order their games were summed in. A bot yet to play
 * has only the prior's rating, and goes last. */
static double sorting_key(const Row *row) {
    return row->tally.games > 0 ? round(row->elo * 1e4) : -INFINITY;
}

/* A bot that has not played is a group of its own, so nobody is surely ahead of it. */
static void judge_gaps(Standings *standings, const Ratings *ratings, const Place *places) {
    const Row *leader = &standings->rows[0];
    for (int place = 1; place < standings->count && !isnan(standings->rows[place].elo); place++) {
        Row *row = &standings->rows[place];
        if (row->group == row[-1].group)
            row[-1].chance_above_next =
                normal_below(ratings_lead(ratings, places[place - 1].row, places[place].row));
        double lead =
            row->group == leader->group ? ratings_lead(ratings, places[0].row, places[place].row) : 0;
        if (place == 1 || lead < standings->lead) {
            standings->lead = lead;
            standings->closest_rival = place;
        }
    }
}

void standings_rank(Standings *standings, const Ratings *ratings, const StandingsRequest *request) {
    size_t total = (size_t)standings->total;
    Place *places = allocate(total, sizeof *places);
    Row *ordered = allocate(total, sizeof *ordered);
    int *place_of = allocate(total, sizeof *place_of);
    for (int row = 0; row < standings->total; row++)
        places[row] =
            (Place){row_is_shown(&standings->rows[row], request), sorting_key(&standings->rows[row]), row};
    qsort(places, total, sizeof *places, compare_places);
    for (int place = 0; place < standings->total; place++) {
        place_of[places[place].row] = place;
        ordered[place] = standings->rows[places[place].row];
        standings->count += places[place].is_shown;
    }
    for (int age = 0; age < standings->run_count; age++) {
        int run = standings->runs[age];
        for (int bot = 0; bot < result_set_header(standings->results, run)->field.count; bot++)
            standings->row_of[run][bot] = place_of[standings->row_of[run][bot]];
    }
    free(standings->rows);
    standings->rows = ordered;
    judge_gaps(standings, ratings, places);
    free(place_of);
    free(places);
}
