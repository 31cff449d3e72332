/* The ratings are made in stages:
 *
 * 1. strengths.c fits each bot's strength while it plays, and gives the information H.
 * 2. luck_shift.c, if asked, moves the strengths by what luck explains, and gives the scatter B.
 * 3. forfeits.c lowers the rating of each bot that has forfeited.
 * 4. This file finds how sure the ratings are. For small errors a rating is a weighted mean a·t of the
 *    strengths, whose covariance is H⁻¹, or the sandwich H⁻¹ B H⁻¹ once luck is subtracted. With H = L Lᵀ and
 *    B = M Mᵀ, each bot gets the point L⁻¹ a, or Mᵀ H⁻¹ a. The standard error of any gap is then the distance
 *    between two points. Nothing is inverted, and only the bots that are asked about cost anything.
 * 5. margins.c sums up those distances in one margin for each bot. */
#include "referee/stats/ratings.h"

#include "referee/base/memory.h"
#include "referee/stats/cholesky.h"
#include "referee/stats/forfeits.h"
#include "referee/stats/luck_shift.h"
#include "referee/stats/margins.h"

#include <math.h>

/* Its arrays are by place, as the strengths' are. */
typedef struct {
    const RatingRequest *request;
    Strengths fit;
    Envelope scatter; /* Empty unless luck is subtracted. */
    Rating **ratings;
    double *shift;     /* Of the strengths, by luck. */
    double *precision; /* One over its variance, were its rivals' strengths known. */
    double *share;     /* In the centre. */
    float *centre;     /* The centre's point, which follows the bots'. */
} Work;

static void subtract_luck_and_factorise(Work *work) {
    Envelope *information = &work->fit.information;
    for (size_t bot = 0; bot < work->fit.count; bot++)
        work->precision[bot] = *envelope_at(information, bot, bot);
    envelope_factorise(information);
    if (!work->request->subtract_luck)
        return;
    luck_shift(&work->fit, work->shift, &work->scatter);
    for (size_t bot = 0; bot < work->fit.count; bot++)
        work->precision[bot] *= work->precision[bot] / *envelope_at(&work->scatter, bot, bot);
    envelope_factorise(&work->scatter);
}

/* A winless bot's rating is all doubt, and as part of the average it would widen everybody's interval. */
static void share_centre(Work *work) {
    const Strengths *fit = &work->fit;
    int anchor = work->request->anchor;
    bool has_winner = false;
    for (size_t bot = 0; bot < fit->count; bot++)
        has_winner |= fit->wins[bot] > 0;
    for (size_t bot = 0; bot < fit->count; bot++)
        if (anchor != NO_ANCHOR ? bot == fit->place[anchor] : fit->wins[bot] > 0 || !has_winner)
            work->share[fit->owner[bot]] = 1;
    double members = dot_product(work->share, work->share, fit->count);
    for (size_t bot = 0; bot < fit->count; bot++)
        work->share[bot] /= members;
}

/* In the order of the places, so that points which are found together start with as many zeros. */
static void allocate_points(Work *work, Ratings *ratings, const bool *is_yardstick) {
    const RatingRequest *request = work->request;
    size_t count = work->fit.count;
    bool *is_wanted = allocate(count, sizeof *is_wanted);
    size_t wanted = 0;
    for (int bot = 0; bot < ratings->count; bot++)
        wanted += is_wanted[work->fit.place[bot]] =
            !request->current_only || !request->is_current || request->is_current[bot] || is_yardstick[bot];
    work->centre = ratings->points = allocate((wanted + 1) * count, sizeof(float));
    for (size_t bot = 0; bot < count; bot++)
        if (is_wanted[bot]) {
            work->ratings[bot]->point = work->centre;
            work->centre += count;
        }
    free(is_wanted);
}

static void lean(void *context, size_t bot, size_t strength, double weight) {
    const Work *work = context;
    Rating *rating = work->ratings[bot];
    rating->elo += ELO_PER_UNIT * weight * work->shift[strength];
    if (rating->point)
        rating->point[strength] += (float)weight;
    work->centre[strength] += (float)(work->share[bot] * weight);
}

static void rate_with_forfeits(Work *work) {
    Forfeits forfeits;
    forfeits_fit(&forfeits, &work->fit, work->request->subtract_luck);
    for (size_t bot = 0; bot < work->fit.count; bot++) {
        work->ratings[bot]->elo = ELO_PER_UNIT * (log(forfeits.weight[bot]) + forfeits.shift[bot]);
        work->ratings[bot]->noise = ELO_PER_UNIT * ELO_PER_UNIT * forfeits.noise[bot];
    }
    forfeits_tell_leanings(&forfeits, lean, work);
    forfeits_free(&forfeits);
}

/* Turns up to a lane's worth of points from the weights of their means into what they are meant to be. */
static void place_points(const Work *work, float *points, size_t lanes, Lanes *vectors) {
    size_t count = work->fit.count;
    size_t start = count;
    for (size_t bot = count; bot-- > 0;) {
        vectors[bot] = (Lanes){0};
        for (size_t lane = 0; lane < lanes; lane++)
            if (points[lane * count + bot] != 0) {
                vectors[bot].at[lane] = points[lane * count + bot];
                start = bot;
            }
    }
    envelope_solve_lower(&work->fit.information, vectors, start);
    if (work->request->subtract_luck) {
        envelope_solve_upper(&work->fit.information, vectors);
        envelope_multiply_upper(&work->scatter, vectors);
        start = 0;
    }
    for (size_t lane = 0; lane < lanes; lane++)
        for (size_t bot = start; bot < count; bot++)
            points[lane * count + bot] = (float)(ELO_PER_UNIT * vectors[bot].at[lane]);
}

static void place_all_points(const Work *work, Ratings *ratings) {
    size_t count = work->fit.count;
    size_t points = (size_t)(work->centre - ratings->points) / count + 1;
    Lanes *vectors = allocate(count, sizeof *vectors);
    for (size_t first = 0; first < points; first += LANES)
        place_points(work, ratings->points + first * count, points - first < LANES ? points - first : LANES,
                     vectors);
    free(vectors);
}

/* Starts each margin at what the bot's own games leave in doubt. Repeated deals add to that doubt. */
static void add_own_doubt(const Work *work, Ratings *ratings) {
    const double *repetition = work->request->repetition;
    double share = work->fit.seats > 1 ? 1 - 1.0 / work->fit.seats : 1;
    for (size_t strength = 0; strength < work->fit.count; strength++)
        if (work->fit.owner[strength] != strength)
            work->precision[work->fit.owner[strength]] += work->precision[strength];
    for (int bot = 0; bot < ratings->count; bot++) {
        double variance = share * ELO_PER_UNIT * ELO_PER_UNIT / work->precision[work->fit.place[bot]];
        ratings->of[bot].noise += repetition ? (repetition[bot] - 1) * variance : 0;
        ratings->of[bot].margin = Z_95 * sqrt(variance + ratings->of[bot].noise);
    }
}

static void measure_from_centre(const Work *work) {
    size_t count = work->fit.count;
    double middle = 0;
    double noise = 0;
    for (size_t bot = 0; bot < count; bot++) {
        middle += work->share[bot] * work->ratings[bot]->elo;
        noise += work->share[bot] * work->share[bot] * work->ratings[bot]->noise;
    }
    for (size_t bot = 0; bot < count; bot++) {
        Rating *rating = work->ratings[bot];
        double own_noise = fmax(0, noise + (1 - 2 * work->share[bot]) * rating->noise);
        rating->elo -= middle;
        rating->error =
            rating->point ? sqrt(squared_distance(rating->point, work->centre, count) + own_noise) : NAN;
    }
}

void ratings_fit(Ratings *ratings, const RatingRequest *request) {
    *ratings = (Ratings){.count = request->bots};
    if (request->bots == 0)
        return;
    Strengths fit;
    strengths_fit(&fit, request->parts, request->part_count, request->bots);
    size_t count = ratings->coordinates = fit.count;
    ratings->of = allocate(count, sizeof(Rating));
    Work work = {.request = request,
                 .fit = fit,
                 .ratings = allocate(count, sizeof(Rating *)),
                 .shift = allocate(count, sizeof(double)),
                 .precision = allocate(count, sizeof(double)),
                 .share = allocate(count, sizeof(double))};
    for (size_t bot = 0; bot < count; bot++)
        work.ratings[work.fit.place[bot]] = &ratings->of[bot];
    subtract_luck_and_factorise(&work);
    margins_find_groups(ratings, &work.fit);
    bool *is_yardstick = margins_choose_yardsticks(ratings, &work.fit, request->is_current);
    allocate_points(&work, ratings, is_yardstick);
    share_centre(&work);
    rate_with_forfeits(&work);
    place_all_points(&work, ratings);
    add_own_doubt(&work, ratings);
    measure_from_centre(&work);
    margins_fit(ratings, is_yardstick);
    free(is_yardstick);
    free(work.ratings);
    free(work.shift);
    free(work.precision);
    free(work.share);
    envelope_free(&work.scatter);
    strengths_free(&work.fit);
}

double ratings_lead(const Ratings *ratings, int first, int second) {
    return (ratings->of[first].elo - ratings->of[second].elo) / ratings_gap_error(ratings, first, second);
}

void ratings_free(Ratings *ratings) {
    free(ratings->of);
    free(ratings->points);
    *ratings = (Ratings){0};
}

double normal_below(double z) {
    return erfc(-z / sqrt(2)) / 2;
}
