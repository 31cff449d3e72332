/* The ratings are made in stages:
 *
 * 1. strengths.c fits each bot's strength while it plays, and gives the information H.
 * 2. luck_shift.c, if asked, moves the strengths by what luck explains, and gives the scatter B.
 * 3. forfeits.c lowers the rating of each bot that has forfeited.
 * 4. This file finds how sure the ratings are. For small errors a rating is a weighted mean a·t of the
 *    strengths, whose covariance is H⁻¹, or the sandwich H⁻¹ B H⁻¹ once luck is subtracted. With H = L Lᵀ and
 *    B = M Mᵀ, each bot gets the point L⁻¹ a, or Mᵀ H⁻¹ a. The standard error of any gap is then the distance
 *    between two points. Nothing is inverted, and only the bots that are asked about cost anything.
 * 5. Those distances are summed up in one margin for each bot. */
#include "referee/stats/ratings.h"

#include "referee/base/memory.h"
#include "referee/stats/cholesky.h"
#include "referee/stats/forfeits.h"
#include "referee/stats/luck_shift.h"

#include <math.h>

static double squared_distance(const float *left, const float *right, size_t count) {
    double sums[4] = {0};
    size_t index = 0;
    for (; index + 4 <= count; index += 4)
        for (size_t lane = 0; lane < 4; lane++) {
            double gap = left[index + lane] - right[index + lane];
            sums[lane] += gap * gap;
        }
    for (; index < count; index++)
        sums[0] += pow(left[index] - right[index], 2);
    return sums[0] + sums[1] + sums[2] + sums[3];
}

double ratings_gap_error(const Ratings *ratings, int first, int second) {
    const Rating *left = &ratings->of[first];
    const Rating *right = &ratings->of[second];
    return sqrt(squared_distance(left->point, right->point, ratings->coordinates) + left->noise +
                right->noise);
}

/* A margin serves for comparing a bot with any other. Margins
 * come from Firth's quasi-variances: numbers q such that q[i] + q[j] is as near as can be, as a ratio, to the
 * variance of the gap between i and j. Unlike an interval, a margin owes nothing to where the scale is
 * centred.
 *
 * Only bots that games link can be compared, so each such group is fitted apart. In a large group the q of a
 * few dozen yardsticks are fitted to each other, and every other bot's to those. */

enum { MOST_YARDSTICKS = 32, SWEEPS = 40, STEPS_FOR_ONE = 8 };

/* The best q for the hub of a star is 0, and for the middle of a chain less. No margin is shown as under this
 * share of the rough one. */
static const double LEAST_SHARE = 0.3;

typedef struct {
    bool is_current;
    double wins;
    int bot;
} Candidate;

static int compare_candidates(const void *left_candidate, const void *right_candidate) {
    const Candidate *left = left_candidate;
    const Candidate *right = right_candidate;
    if (left->is_current != right->is_current)
        return left->is_current ? -1 : 1;
    return left->wins != right->wins ? (left->wins > right->wins ? -1 : 1) : left->bot - right->bot;
}

/* In each group the current bots come first, and of those the ones with most wins. */
static bool *choose_yardsticks(const Ratings *ratings, const Strengths *fit, const bool *is_current) {
    SCOPED Candidate *candidates = allocate(fit->count, sizeof *candidates);
    for (int bot = 0; bot < ratings->count; bot++)
        candidates[bot] = (Candidate){!is_current || is_current[bot], fit->wins[fit->place[bot]], bot};
    qsort(candidates, (size_t)ratings->count, sizeof *candidates, compare_candidates);
    bool *is_yardstick = allocate(fit->count, sizeof *is_yardstick);
    SCOPED int *taken = allocate(fit->count, sizeof *taken);
    FOR_EACH (const Candidate, next, candidates, ratings->count)
        is_yardstick[next->bot] = taken[ratings->of[next->bot].group]++ < MOST_YARDSTICKS;
    return is_yardstick;
}

/* One group's. */
typedef struct {
    int count;
    int bots[MOST_YARDSTICKS];
    double quasi[MOST_YARDSTICKS];
} Yardsticks;

/* A bot's gaps to the yardsticks. */
typedef struct {
    double variances[MOST_YARDSTICKS]; /* 0 for its gap to itself. */
    double least_quasi;
} Gaps;

/* Returns a first guess at the bot's q: two bots alone share the doubt equally. */
static double measure_gaps(const Ratings *ratings, const Yardsticks *yardsticks, int bot, Gaps *gaps) {
    gaps->least_quasi = pow(LEAST_SHARE * ratings->of[bot].margin / Z_95, 2);
    double guess = INFINITY;
    for (int index = 0; index < yardsticks->count; index++) {
        int other = yardsticks->bots[index];
        gaps->variances[index] = other == bot ? 0 : pow(ratings_gap_error(ratings, bot, other), 2);
        guess = other == bot ? guess : fmin(guess, gaps->variances[index] / 2);
    }
    return guess;
}

/* A Gauss-Newton step on the sum of (log(q + q[j]) - log(variance[j]))². */
static double improve(double quasi, const Gaps *gaps, const Yardsticks *yardsticks) {
    double slope = 0;
    double curvature = 0;
    for (int index = 0; index < yardsticks->count; index++) {
        double sum = quasi + yardsticks->quasi[index];
        if (gaps->variances[index] > 0) {
            slope += log(gaps->variances[index] / sum) / sum;
            curvature += 1 / (sum * sum);
        }
    }
    double least = fmin(quasi, gaps->least_quasi);
    return curvature > 0 ? fmax(least, quasi + slope / curvature) : quasi;
}

static void fit_yardsticks(Ratings *ratings, Yardsticks *yardsticks) {
    Gaps gaps[MOST_YARDSTICKS];
    for (int index = 0; index < yardsticks->count; index++)
        yardsticks->quasi[index] = measure_gaps(ratings, yardsticks, yardsticks->bots[index], &gaps[index]);
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (int index = 0; index < yardsticks->count; index++)
            yardsticks->quasi[index] = improve(yardsticks->quasi[index], &gaps[index], yardsticks);
    for (int index = 0; index < yardsticks->count; index++)
        ratings->of[yardsticks->bots[index]].margin = Z_95 * sqrt(yardsticks->quasi[index]);
}

static void fit_other(Ratings *ratings, const Yardsticks *yardsticks, int bot) {
    Gaps gaps;
    double quasi = measure_gaps(ratings, yardsticks, bot, &gaps);
    for (int step = 0; step < STEPS_FOR_ONE; step++)
        quasi = improve(quasi, &gaps, yardsticks);
    ratings->of[bot].margin = Z_95 * sqrt(quasi);
}

/* Replaces the rough margin of each bot that has a point, as every yardstick must. */
static void fit_margins(Ratings *ratings, const bool *is_yardstick) {
    for (int group = 0; group < ratings->count; group++) {
        if (ratings->of[group].group != group)
            continue;
        Yardsticks yardsticks = {0};
        for (int bot = group; bot < ratings->count; bot++)
            if (ratings->of[bot].group == group && is_yardstick[bot])
                yardsticks.bots[yardsticks.count++] = bot;
        fit_yardsticks(ratings, &yardsticks);
        for (int bot = group; bot < ratings->count; bot++)
            if (ratings->of[bot].group == group && !is_yardstick[bot] && ratings->of[bot].point)
                fit_other(ratings, &yardsticks, bot);
    }
}

/* Its arrays are by place, as the strengths' are. */
typedef struct {
    const RatingRequest *request;
    Strengths fit;
    Skyline scatter; /* Empty unless luck is subtracted. */
    Rating **ratings;
    double *shift;     /* Of the strengths, by luck. */
    double *precision; /* One over its variance, were its rivals' strengths known. */
    double *share;     /* In the centre. */
    float *centre;     /* The centre's point, which follows the bots'. */
} Work;

static void subtract_luck_and_factorise(Work *work) {
    Skyline *information = &work->fit.information;
    for (size_t bot = 0; bot < work->fit.count; bot++)
        work->precision[bot] = *skyline_at(information, bot, bot);
    skyline_factorise(information);
    if (!work->request->subtract_luck)
        return;
    luck_shift(&work->fit, work->shift, &work->scatter);
    for (size_t bot = 0; bot < work->fit.count; bot++)
        work->precision[bot] *= work->precision[bot] / *skyline_at(&work->scatter, bot, bot);
    skyline_factorise(&work->scatter);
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
    double centred = dot_product(work->share, work->share, fit->count);
    for (size_t bot = 0; bot < fit->count; bot++)
        work->share[bot] /= centred;
}

/* In the order of the places, so that points which are found together start with as many zeros. */
static void allocate_points(Work *work, Ratings *ratings, const bool *is_yardstick) {
    const RatingRequest *request = work->request;
    size_t count = work->fit.count;
    SCOPED bool *is_wanted = allocate(count, sizeof *is_wanted);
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
    skyline_solve_lower(&work->fit.information, vectors, start);
    if (work->request->subtract_luck) {
        skyline_solve_upper(&work->fit.information, vectors);
        skyline_multiply_upper(&work->scatter, vectors);
        start = 0;
    }
    for (size_t lane = 0; lane < lanes; lane++)
        for (size_t bot = start; bot < count; bot++)
            points[lane * count + bot] = (float)(ELO_PER_UNIT * vectors[bot].at[lane]);
}

static void place_all_points(const Work *work, Ratings *ratings) {
    size_t count = work->fit.count;
    size_t points = (size_t)(work->centre - ratings->points) / count + 1;
    SCOPED Lanes *vectors = allocate(count, sizeof *vectors);
    for (size_t first = 0; first < points; first += LANES)
        place_points(work, ratings->points + first * count, points - first < LANES ? points - first : LANES,
                     vectors);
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
    SCOPED int *groups = allocate(count, sizeof *groups);
    strengths_find_groups(&work.fit, ratings->count, groups);
    for (int bot = 0; bot < ratings->count; bot++)
        ratings->of[bot].group = groups[bot];
    SCOPED bool *is_yardstick = choose_yardsticks(ratings, &work.fit, request->is_current);
    allocate_points(&work, ratings, is_yardstick);
    share_centre(&work);
    rate_with_forfeits(&work);
    place_all_points(&work, ratings);
    add_own_doubt(&work, ratings);
    measure_from_centre(&work);
    fit_margins(ratings, is_yardstick);
    free(work.ratings);
    free(work.shift);
    free(work.precision);
    free(work.share);
    skyline_free(&work.scatter);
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
