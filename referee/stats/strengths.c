/* The likelihood is concave, so Newton's method finds its one maximum. A few rounds of scaling each weight by
 * its wins over its expected wins come first, since Newton's steps take a hopeless bot down only slowly. */
#include "referee/stats/strengths.h"

#include "referee/base/memory.h"
#include "referee/stats/cholesky.h"

#include <math.h>

enum { SCALING_ROUNDS = 4, MOST_STEPS = 200 };
static const double LONGEST_STEP = 4;
static const double SAFE_STEP = 0.25; /* The curvature cannot double over one so short, so it always gains. */
static const double CONVERGED = 1e-14;        /* A step's squared length, in standard errors. */
static const double ROUNDING_PER_WIN = 1e-14; /* Sums over many games are no more exact than this. */

static void shape_information(Strengths *fit) {
    size_t *first = allocate(fit->count, sizeof *first);
    for (size_t bot = 0; bot < fit->count; bot++)
        first[bot] = bot;
    for (size_t table = 0; table < fit->table_count; table++) {
        const Sitter *sitters = table_sitters(fit, table);
        Sitter lowest = sitters[0];
        for (int seat = 1; seat < fit->seats; seat++)
            lowest = sitters[seat] < lowest ? sitters[seat] : lowest;
        for (int seat = 0; seat < fit->seats; seat++)
            if (sitter_bot(lowest) < first[sitter_bot(sitters[seat])])
                first[sitter_bot(sitters[seat])] = sitter_bot(lowest);
    }
    envelope_init(&fit->information, fit->count, first);
    free(first);
}

/* Sets the weights to where `scale` of the step would take them. */
static void weigh(Strengths *fit, const double *step, double scale) {
    fit->total_weight = 0;
    for (size_t bot = 0; bot < fit->count; bot++)
        fit->total_weight += fit->weight[make_sitter(bot, false)] =
            exp(fit->strength[bot] + scale * step[bot]);
}

static double log_likelihood(Strengths *fit, const double *step, double scale) {
    weigh(fit, step, scale);
    double total = -prior_games(fit) * log(fit->total_weight);
    for (size_t bot = 0; bot < fit->count; bot++)
        total += (fit->wins[bot] + PRIOR_WINS) * (fit->strength[bot] + scale * step[bot]);
    for (size_t table = 0; table < fit->table_count; table++) {
        double sum = 0;
        for (int seat = 0; seat < fit->seats; seat++)
            sum += fit->weight[table_sitters(fit, table)[seat]];
        total -= fit->games[table] * log(sum);
    }
    return total;
}

/* Finds each bot's expected wins, and the information too unless that is NULL. */
static void expect_wins(const Strengths *fit, double *expected, Envelope *information) {
    for (size_t bot = 0; bot < fit->count; bot++)
        expected[bot] = prior_games(fit) * bot_weight(fit, bot) / fit->total_weight;
    if (information)
        envelope_clear(information);
    double chances[LARGEST_TABLE] = {0};
    for (size_t table = 0; table < fit->table_count; table++) {
        table_chances(fit, table, chances);
        for (int seat = 0; seat < fit->seats; seat++)
            expected[sitter_bot(table_sitters(fit, table)[seat])] += fit->games[table] * chances[seat];
        if (information)
            table_add_products(fit, table, chances, -(double)fit->games[table], information);
    }
    for (size_t bot = 0; information && bot < fit->count; bot++)
        *envelope_at(information, bot, bot) += expected[bot];
}

/* How much of the step to take: it is halved until the likelihood does not fall. */
static double choose_scale(Strengths *fit, const double *step) {
    double longest = 0;
    for (size_t bot = 0; bot < fit->count; bot++)
        longest = fmax(longest, fabs(step[bot]));
    if (longest <= SAFE_STEP)
        return 1;
    double before = log_likelihood(fit, step, 0);
    double scale = fmin(1, LONGEST_STEP / longest);
    while (scale * longest > SAFE_STEP && log_likelihood(fit, step, scale) < before)
        scale /= 2;
    return scale;
}

static void take_step(Strengths *fit, const double *step, double scale) {
    weigh(fit, step, scale);
    for (size_t bot = 0; bot < fit->count; bot++)
        fit->strength[bot] += scale * step[bot];
}

static void maximise(Strengths *fit) {
    double *expected = allocate(3 * fit->count, sizeof *expected);
    double *slope = expected + fit->count;
    double *step = slope + fit->count;
    weigh(fit, step, 0);
    for (int round = 0; round < SCALING_ROUNDS; round++) {
        expect_wins(fit, expected, NULL);
        for (size_t bot = 0; bot < fit->count; bot++)
            step[bot] = log((fit->wins[bot] + PRIOR_WINS) / expected[bot]);
        take_step(fit, step, 1);
    }
    double rounding = pow(ROUNDING_PER_WIN, 2) * dot_product(fit->wins, fit->wins, fit->count);
    for (int round = 0; round < MOST_STEPS; round++) {
        expect_wins(fit, expected, &fit->information);
        for (size_t bot = 0; bot < fit->count; bot++)
            slope[bot] = fit->wins[bot] + PRIOR_WINS - expected[bot];
        envelope_solve_roughly(&fit->information, slope, step);
        take_step(fit, step, choose_scale(fit, step));
        if (dot_product(slope, step, fit->count) < CONVERGED + rounding)
            break;
    }
    free(expected);
}

void strengths_fit(Strengths *fit, const CountedPart *parts, int part_count, int bots) {
    strengths_gather(fit, parts, part_count, (size_t)bots);
    fit->strength = allocate(fit->count, sizeof *fit->strength);
    fit->weight = allocate(2 * fit->count, sizeof *fit->weight);
    shape_information(fit);
    maximise(fit);
}

void strengths_free(Strengths *fit) {
    free(fit->place);
    free(fit->owner);
    free(fit->sitters);
    free(fit->games);
    free(fit->wins);
    free(fit->strength);
    free(fit->weight);
    envelope_free(&fit->information);
    *fit = (Strengths){0};
}

void strengths_visit_luck(const Strengths *fit, VisitSample *visit, void *context) {
    size_t first_table = 0;
    for (int part = 0; part < fit->part_count; part++) {
        counts_visit_luck(fit->parts[part].counts, first_table, visit, context);
        first_table += fit->parts[part].counts->table_count;
    }
}
