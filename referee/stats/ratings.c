#include "referee/stats/ratings.h"

#include "engine/rules/game.h"
#include "referee/base/memory.h"

#include <math.h>
#include <string.h>

enum { MOST_STEPS = 200 };
static const double PRIOR_WINS = 0.5;
static const double LONGEST_STEP = 4;
static const double SAFE_STEP = 0.25; /* The curvature cannot double over one so short, so it always gains. */
static const double CONVERGED = 1e-9;

typedef struct {
    const Tables *tables;
    const int64_t *wins;
    size_t count;
    double *strength, *weight, *step;
    double *matrix; /* Its lower triangle holds the information, and then that matrix's Cholesky factor. */
} Fit;

static double dot(const double *left, const double *right, size_t count) {
    double sums[4] = {0};
    size_t index = 0;
    for (; index + 4 <= count; index += 4)
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += left[index + lane] * right[index + lane];
    for (; index < count; index++)
        sums[0] += left[index] * right[index];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

static double table_weight(const Fit *fit, size_t table) {
    double sum = 0;
    for (int seat = 0; seat < fit->tables->seats; seat++)
        sum += fit->weight[tables_bots(fit->tables, table)[seat]];
    return sum;
}

/* The log-likelihood `scale` of the way along the step. Leaves the weights at that point. */
static double likelihood(Fit *fit, double scale) {
    double total = 0;
    double all = 0;
    for (size_t bot = 0; bot < fit->count; bot++) {
        double strength = fit->strength[bot] + scale * fit->step[bot];
        all += fit->weight[bot] = exp(strength);
        total += ((double)fit->wins[bot] + PRIOR_WINS) * strength;
    }
    for (size_t table = 0; table < fit->tables->count; table++)
        total -= (double)fit->tables->games[table] * log(table_weight(fit, table));
    return total - PRIOR_WINS * (double)fit->count * log(all);
}

/* The gradient sums to zero, but over many games its rounding errors do not, and the fit would chase them
 * for ever. They are put where they matter least: on the bot that has won most. */
static void balance_gradient(Fit *fit) {
    size_t best = 0;
    double sum = 0;
    for (size_t bot = 0; bot < fit->count; bot++) {
        sum += fit->step[bot];
        best = fit->wins[bot] > fit->wins[best] ? bot : best;
    }
    fit->step[best] -= sum;
}

/* Puts the gradient in `step`. The information is singular, since only differences count; a constant added
 * to every entry mends that and changes no difference. */
static void differentiate(Fit *fit) {
    size_t count = fit->count;
    double prior_games = PRIOR_WINS * (double)count;
    double all = 0;
    for (size_t bot = 0; bot < count; bot++)
        all += fit->weight[bot];
    for (size_t row = 0; row < count; row++) {
        double expected = prior_games * fit->weight[row] / all;
        for (size_t column = 0; column <= row; column++)
            fit->matrix[row * count + column] = 1 / (double)count - expected * fit->weight[column] / all;
        fit->matrix[row * count + row] += expected;
        fit->step[row] = (double)fit->wins[row] + PRIOR_WINS - expected;
    }
    for (size_t table = 0; table < fit->tables->count; table++) {
        const uint16_t *bots = tables_bots(fit->tables, table);
        double sum = table_weight(fit, table);
        for (int seat = 0; seat < fit->tables->seats; seat++) {
            double *row = fit->matrix + bots[seat] * count;
            double expected = (double)fit->tables->games[table] * fit->weight[bots[seat]] / sum;
            fit->step[bots[seat]] -= expected;
            row[bots[seat]] += expected;
            for (int other = 0; other < fit->tables->seats && bots[other] <= bots[seat]; other++)
                row[bots[other]] -= expected * fit->weight[bots[other]] / sum;
        }
    }
    balance_gradient(fit);
}

static void factorise(double *matrix, size_t count) {
    for (size_t row = 0; row < count; row++)
        for (size_t column = 0; column <= row; column++) {
            double rest =
                matrix[row * count + column] - dot(matrix + row * count, matrix + column * count, column);
            matrix[row * count + column] =
                row == column ? sqrt(fmax(rest, 1e-12)) : rest / matrix[column * count + column];
        }
}

/* `vector` is zero before `first`. */
static void solve_lower(const double *factor, size_t count, double *vector, size_t first) {
    for (size_t row = first; row < count; row++)
        vector[row] = (vector[row] - dot(factor + row * count + first, vector + first, row - first)) /
                      factor[row * count + row];
}

static void solve_upper(const double *factor, size_t count, double *vector) {
    for (size_t row = count; row-- > 0;) {
        vector[row] /= factor[row * count + row];
        for (size_t column = 0; column < row; column++)
            vector[column] -= factor[row * count + column] * vector[row];
    }
}

/* Newton's method, with the step halved until the likelihood does not fall. */
static void maximise(Fit *fit) {
    double best = likelihood(fit, 0);
    for (int round = 0; round < MOST_STEPS; round++) {
        differentiate(fit);
        factorise(fit->matrix, fit->count);
        solve_lower(fit->matrix, fit->count, fit->step, 0);
        solve_upper(fit->matrix, fit->count, fit->step);
        double longest = 0;
        for (size_t bot = 0; bot < fit->count; bot++)
            longest = fmax(longest, fabs(fit->step[bot]));
        if (longest < CONVERGED)
            return;
        double scale = fmin(1, LONGEST_STEP / longest);
        double reached = likelihood(fit, scale);
        while (reached < best && scale * longest > SAFE_STEP) {
            scale /= 2;
            reached = likelihood(fit, scale);
        }
        best = reached;
        for (size_t bot = 0; bot < fit->count; bot++)
            fit->strength[bot] += scale * fit->step[bot];
    }
}

static double distance(const double *left, const double *right, size_t count) {
    double sum = 0;
    for (size_t index = 0; index < count; index++)
        sum += (left[index] - right[index]) * (left[index] - right[index]);
    return sqrt(sum);
}

/* The errors are centred as the ratings are; else one winless bot would widen everybody's. */
static void centre(Ratings *ratings, const Fit *fit, int anchor) {
    size_t count = fit->count;
    double *share = allocate(count, sizeof *share);
    double winners = 0;
    for (size_t bot = 0; bot < count; bot++)
        winners += fit->wins[bot] > 0;
    for (size_t bot = 0; bot < count; bot++)
        if (anchor != NO_ANCHOR)
            share[bot] = bot == (size_t)anchor;
        else
            share[bot] = winners > 0 ? (fit->wins[bot] > 0) / winners : 1 / (double)count;
    double middle = dot(share, fit->strength, count);
    solve_lower(fit->matrix, count, share, 0);
    for (size_t bot = 0; bot < count; bot++) {
        double *row = ratings->factor + bot * count;
        row[bot] = 1;
        solve_lower(fit->matrix, count, row, bot);
        ratings->elo[bot] = ELO_PER_UNIT * (fit->strength[bot] - middle);
        ratings->error[bot] = ELO_PER_UNIT * distance(row, share, count);
    }
    free(share);
}

void ratings_fit(Ratings *ratings, const Tables *tables, const int64_t *wins, int bots, int anchor) {
    size_t count = (size_t)bots;
    Fit fit = {tables,
               wins,
               count,
               allocate(count, sizeof(double)),
               allocate(count, sizeof(double)),
               allocate(count, sizeof(double)),
               allocate(count * count, sizeof(double))};
    *ratings = (Ratings){bots, allocate(count, sizeof(double)), allocate(count, sizeof(double)),
                         allocate(count * count, sizeof(double))};
    maximise(&fit);
    centre(ratings, &fit, anchor);
    free(fit.strength);
    free(fit.weight);
    free(fit.step);
    free(fit.matrix);
}

double ratings_lead(const Ratings *ratings, int first, int second) {
    size_t count = (size_t)ratings->count;
    double error = ELO_PER_UNIT * distance(ratings->factor + (size_t)first * count,
                                           ratings->factor + (size_t)second * count, count);
    return (ratings->elo[first] - ratings->elo[second]) / error;
}

void ratings_free(Ratings *ratings) {
    free(ratings->elo);
    free(ratings->error);
    free(ratings->factor);
    *ratings = (Ratings){0};
}

double normal_below(double z) {
    return erfc(-z / sqrt(2)) / 2;
}
