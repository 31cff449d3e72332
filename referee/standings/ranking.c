#include "referee/standings/ranking.h"

#include "referee/base/memory.h"

#include <math.h>

/* How many times the variance of a bot's wins is what independent games would give; 1 or more. */
static double repetition_of(const BotTally *tally) {
    if (tally->wins == 0 || tally->wins == tally->seats)
        return 1;
    const SharedDeals *shared = &tally->shared;
    double share = (double)tally->wins / (double)tally->seats;
    double covariance = shared->both_won - share * shared->wins + share * share * shared->pairs;
    return fmax(1, 1 + 2 * covariance / ((double)tally->wins * (1 - share)));
}

void ranking_rate(Row *rows, RatingRequest request, double centre, Ratings *ratings) {
    SCOPED bool *is_current = allocate((size_t)request.bots, sizeof *is_current);
    SCOPED double *repetition = allocate((size_t)request.bots, sizeof *repetition);
    for (int index = 0; index < request.bots; index++) {
        is_current[index] = rows[index].is_latest;
        repetition[index] = repetition_of(&rows[index].tally);
    }
    request.is_current = is_current;
    request.repetition = repetition;
    ratings_fit(ratings, &request);
    for (int index = 0; index < request.bots; index++) {
        Row *row = &rows[index];
        const Rating *rating = &ratings->of[index];
        bool has_won = row->tally.wins > 0;
        bool has_lost = row->tally.wins < row->tally.games;
        double reach = index == request.anchor ? 0 : rating->point ? Z_95 * rating->error : rating->margin;
        row->elo = centre + rating->elo;
        row->elo_low = has_won || index == request.anchor ? row->elo - reach : -INFINITY;
        row->elo_high = has_lost || index == request.anchor ? row->elo + reach : INFINITY;
        row->margin = has_won && has_lost ? rating->margin : INFINITY;
        row->group = rating->group;
        row->chance_above_next = NAN;
    }
}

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
static Lead judge_gaps(Row *rows, int count, const Ratings *ratings, const Place *places) {
    Lead least = {NO_ROW, 0};
    for (int place = 1; place < count && !rows[place].is_hidden && !isnan(rows[place].elo); place++) {
        Row *row = &rows[place];
        if (row->group == row[-1].group)
            row[-1].chance_above_next =
                normal_below(ratings_lead(ratings, places[place - 1].row, places[place].row));
        double lead = row->group == rows->group ? ratings_lead(ratings, places[0].row, places[place].row) : 0;
        if (place == 1 || lead < least.errors)
            least = (Lead){place, lead};
    }
    return least;
}

Lead ranking_sort(Row *rows, int count, const Ratings *ratings, int *place_of) {
    SCOPED Place *places = allocate((size_t)count, sizeof *places);
    SCOPED Row *unsorted = allocate((size_t)count, sizeof *unsorted);
    for (int row = 0; row < count; row++) {
        places[row] = (Place){!rows[row].is_hidden, sorting_key(&rows[row]), row};
        unsorted[row] = rows[row];
    }
    qsort(places, (size_t)count, sizeof *places, compare_places);
    for (int place = 0; place < count; place++) {
        place_of[places[place].row] = place;
        rows[place] = unsorted[places[place].row];
    }
    return judge_gaps(rows, count, ratings, places);
}
