#include "referee/tune/surface.h"

#include "referee/base/memory.h"
#include "referee/stats/cholesky.h"

#include <math.h>

/* Where the pieces meet, in half-widths of the window from its middle. */
static const double KNOTS[] = {0, 0.33, 0.67, 1, 1.5, 2.5, 5, 12, 40};
enum { PIECES = COUNT_OF(KNOTS) - 1 };
enum { SLOPE, PARABOLA, FIRST_BEND };
_Static_assert(CURVE_TERMS == FIRST_BEND + 2 * PIECES, "a piece on each side of the middle");

/* Beside a parameter's size. */
static const double SLOPE_SCALE = 1.7;
static const double PARABOLA_SCALE = 1.2;
static const double INNER_BEND_SCALE = 0.5;
static const double OUTER_BEND_SCALE = 1.6;

static int terms_count(const Terms *terms) {
    return terms->parameters * (2 * CURVE_TERMS + terms->parameters - 1) / 2;
}

/* From -1 to 1 across the window. */
static double offset_of(const Terms *terms, int parameter, double place) {
    Span span = terms->window.at[parameter];
    return (2 * place - span.low - span.high) / span_width(span);
}

/* Flat up to `from`, a parabola from there to `to`, and straight beyond. */
static double bend(double offset, double from, double to) {
    if (offset <= from)
        return 0;
    return offset <= to ? (offset - from) * (offset - from) : (to - from) * (2 * offset - from - to);
}

static void write_curve(const Terms *terms, int parameter, double place, double values[CURVE_TERMS]) {
    double offset = offset_of(terms, parameter, place);
    double size = terms->sizes[parameter];
    values[SLOPE] = size * SLOPE_SCALE * offset;
    values[PARABOLA] = -size * PARABOLA_SCALE * bend(fabs(offset), 0, 1);
    for (int piece = 0; piece < PIECES; piece++) {
        double from = KNOTS[piece];
        double to = KNOTS[piece + 1];
        double scale = size * (to <= 1 ? INNER_BEND_SCALE : OUTER_BEND_SCALE) / sqrt(to - from);
        values[FIRST_BEND + 2 * piece] = scale * bend(offset, from, to);
        values[FIRST_BEND + 2 * piece + 1] = scale * bend(-offset, from, to);
    }
}

/* A parameter's factor in its products. */
static double factor(const Terms *terms, int parameter, double place) {
    return sqrt(terms->sizes[parameter]) * offset_of(terms, parameter, place);
}

static int product_term(const Terms *terms, int one, int other) {
    int later = one > other ? one : other;
    int earlier = one + other - later;
    return terms->parameters * CURVE_TERMS + later * (later - 1) / 2 + earlier;
}

static void terms_write(const Terms *terms, const Point *point, double *values) {
    double factors[MAX_PARAMETERS];
    for (int one = 0; one < terms->parameters; one++) {
        write_curve(terms, one, point->at[one], values + (size_t)one * CURVE_TERMS);
        factors[one] = factor(terms, one, point->at[one]);
        for (int other = 0; other < one; other++)
            values[product_term(terms, one, other)] = terms->coupling * factors[one] * factors[other];
    }
}

/* Strength is expected to have a peak, but never one so sharp that believing in it would narrow the window.
 */
static double terms_expected_weight(const Terms *terms, int term) {
    if (term >= terms->parameters * CURVE_TERMS || term % CURVE_TERMS != PARABOLA)
        return 0;
    return fmin(1, terms->usual_size / terms->sizes[term / CURVE_TERMS]);
}

/* How far a point lies outside the window, in Elo as the sizes have it. */
static double terms_distance_outside(const Terms *terms, const Point *point) {
    double distance = 0;
    for (int at = 0; at < terms->parameters; at++)
        distance += terms->sizes[at] * fmax(0, fabs(offset_of(terms, at, point->at[at])) - 1);
    return distance;
}

/* The few terms that change when one parameter moves. */
typedef struct {
    int count;
    int terms[CURVE_TERMS + MAX_PARAMETERS];
    double by[CURVE_TERMS + MAX_PARAMETERS];
} TermChanges;

static void terms_change(const Terms *terms, const Point *from, int parameter, double place,
                         TermChanges *changes) {
    double before[CURVE_TERMS];
    write_curve(terms, parameter, from->at[parameter], before);
    write_curve(terms, parameter, place, changes->by);
    for (int term = 0; term < CURVE_TERMS; term++) {
        changes->terms[term] = parameter * CURVE_TERMS + term;
        changes->by[term] -= before[term];
    }
    changes->count = CURVE_TERMS;
    double moved = factor(terms, parameter, place) - factor(terms, parameter, from->at[parameter]);
    for (int other = 0; other < terms->parameters; other++) {
        if (other == parameter)
            continue;
        changes->terms[changes->count] = product_term(terms, parameter, other);
        changes->by[changes->count++] = terms->coupling * moved * factor(terms, other, from->at[other]);
    }
}

/* Bayesian linear regression of the matches' results on the differences of their settings' terms. It is
 * solved with a row for each match, since there are fewer matches than terms.
 *
 * It is solved three times. After each of the first two, every size is set to what its weights turned out to
 * need (MacKay's rule), so that a parameter which does nothing adds little noise; and matches of weak
 * settings are given less say, since the model need only be right near the top. */

enum { REFITS = 2 };

/* The model's own error at a setting, as a share of these two distances from the top. */
static const double MISFIT_OUTSIDE = 0.35;
static const double MISFIT_BELOW = 0.3;

/* As how many known weights the first guesses count. */
static const double TRUST_IN_SIZE = 0.3;
static const double TRUST_IN_COUPLING = 1;
static const double USUAL_COUPLING = 1.8;

static double square(double value) {
    return value * value;
}

static double misfit_variance(const Terms *terms, const Point *point, double below_top) {
    return square(MISFIT_OUTSIDE * terms_distance_outside(terms, point)) + square(MISFIT_BELOW * below_top);
}

/* Sets each match's variance about the model, going by the latest weights. */
static void find_noise(Surface *surface, const Evidence *evidence) {
    double(*strengths)[2] = allocate((size_t)surface->matches + 1, sizeof *strengths);
    double top = -INFINITY;
    for (int match = 0; match < surface->matches; match++) {
        strengths[match][0] = surface_strength(surface, &evidence[match].first);
        strengths[match][1] = surface_strength(surface, &evidence[match].second);
        top = fmax(top, fmax(strengths[match][0], strengths[match][1]));
    }
    for (int match = 0; match < surface->matches; match++)
        surface->noise[match] =
            evidence[match].variance +
            misfit_variance(&surface->terms, &evidence[match].first, top - strengths[match][0]) +
            misfit_variance(&surface->terms, &evidence[match].second, top - strengths[match][1]);
    free(strengths);
}

static void solve(Surface *surface, const Evidence *evidence) {
    size_t matches = (size_t)surface->matches;
    size_t terms = (size_t)terms_count(&surface->terms);
    double *rows = allocate(matches * terms + 1, sizeof *rows);
    double *covariance = surface->factor;
    double *surprise = allocate(matches + 1, sizeof *surprise);
    for (size_t term = 0; term < terms; term++)
        surface->weights[term] = terms_expected_weight(&surface->terms, (int)term);
    for (size_t match = 0; match < matches; match++) {
        double *row = rows + match * terms;
        double second[MOST_TERMS] = {0};
        terms_write(&surface->terms, &evidence[match].first, row);
        terms_write(&surface->terms, &evidence[match].second, second);
        for (size_t term = 0; term < terms; term++)
            row[term] -= second[term];
        surprise[match] = evidence[match].elo - dot_product(row, surface->weights, terms);
        for (size_t other = 0; other <= match; other++)
            covariance[match * matches + other] = dot_product(row, rows + other * terms, terms);
        covariance[match * matches + match] += surface->noise[match];
    }
    cholesky_factorise(covariance, matches);
    cholesky_solve_lower(covariance, matches, surprise);
    for (size_t term = 0; term < terms; term++) {
        double *explained = surface->explained + term * matches;
        for (size_t match = 0; match < matches; match++)
            explained[match] = rows[match * terms + term];
        cholesky_solve_lower(covariance, matches, explained);
        surface->weights[term] += dot_product(explained, surprise, matches);
    }
    free(rows);
    free(surprise);
}

/* The scale that the terms from `first` up to `end` call for. They were fitted with `scale`. */
static double rescaled(const Surface *surface, int first, int end, double scale, double usual, double trust) {
    size_t matches = (size_t)surface->matches;
    double squares = trust * square(usual);
    double known = trust;
    for (int term = first; term < end; term++) {
        const double *explained = surface->explained + (size_t)term * matches;
        squares += square(scale * surface->weights[term]);
        known +=
            dot_product(explained, explained, matches) + square(terms_expected_weight(&surface->terms, term));
    }
    return sqrt(squares / known);
}

void surface_fit(Surface *surface, int parameters, const Window *window, double usual_size,
                 const Evidence *evidence, int matches) {
    double usual_coupling = USUAL_COUPLING / sqrt(parameters);
    surface_free(surface);
    Terms *terms = &surface->terms;
    *terms = (Terms){parameters, *window, usual_size, .coupling = usual_coupling};
    for (int at = 0; at < parameters; at++)
        terms->sizes[at] = usual_size;
    surface->matches = matches;
    surface->explained = allocate((size_t)terms_count(terms) * (size_t)matches + 1, sizeof(double));
    surface->noise = allocate((size_t)matches + 1, sizeof(double));
    surface->factor = allocate((size_t)matches * (size_t)matches + 1, sizeof(double));
    find_noise(surface, evidence);
    solve(surface, evidence);
    for (int refit = 0; refit < REFITS; refit++) {
        find_noise(surface, evidence);
        for (int at = 0; at < parameters; at++)
            terms->sizes[at] = rescaled(surface, at * CURVE_TERMS, (at + 1) * CURVE_TERMS, terms->sizes[at],
                                        usual_size, TRUST_IN_SIZE);
        terms->coupling = rescaled(surface, parameters * CURVE_TERMS, terms_count(terms), terms->coupling,
                                   usual_coupling, TRUST_IN_COUPLING);
        solve(surface, evidence);
    }
}

void surface_free(Surface *surface) {
    free(surface->noise);
    free(surface->factor);
    free(surface->explained);
    *surface = (Surface){0};
}

/* With a mean of 0 and a variance of 1. */
static double jitter(Rng *rng) {
    return sqrt(12) * (rng_unit(rng) - 0.5);
}

/* Makes up weights and the matches that they would give. What a fit to those gets wrong is a typical error.
 */
void surface_guess(const Surface *surface, Rng *rng, double boldness, Surface *guess) {
    size_t matches = (size_t)surface->matches;
    size_t terms = (size_t)terms_count(&surface->terms);
    double *surprise = allocate(matches + 1, sizeof *surprise);
    for (size_t match = 0; match < matches; match++)
        surprise[match] = sqrt(surface->noise[match]) * jitter(rng);
    cholesky_solve_lower(surface->factor, matches, surprise);
    *guess = (Surface){.terms = surface->terms};
    for (size_t term = 0; term < terms; term++) {
        guess->weights[term] = jitter(rng);
        for (size_t match = 0; match < matches; match++)
            surprise[match] += guess->weights[term] * surface->explained[term * matches + match];
    }
    for (size_t term = 0; term < terms; term++) {
        double error =
            guess->weights[term] - dot_product(surface->explained + term * matches, surprise, matches);
        guess->weights[term] = surface->weights[term] + boldness * error;
    }
    free(surprise);
}

double surface_strength(const Surface *surface, const Point *point) {
    double values[MOST_TERMS];
    terms_write(&surface->terms, point, values);
    return dot_product(values, surface->weights, (size_t)terms_count(&surface->terms));
}

double surface_gain(const Surface *surface, const Point *from, int parameter, double place) {
    TermChanges changes;
    terms_change(&surface->terms, from, parameter, place, &changes);
    double gain = 0;
    for (int index = 0; index < changes.count; index++)
        gain += changes.by[index] * surface->weights[changes.terms[index]];
    return gain;
}

double surface_error(const Surface *surface, const Point *from, int parameter, double place) {
    TermChanges changes;
    terms_change(&surface->terms, from, parameter, place, &changes);
    size_t matches = (size_t)surface->matches;
    double variance = dot_product(changes.by, changes.by, (size_t)changes.count);
    for (size_t match = 0; match < matches; match++) {
        double explained = 0;
        for (int index = 0; index < changes.count; index++)
            explained +=
                changes.by[index] * surface->explained[(size_t)changes.terms[index] * matches + match];
        variance -= square(explained);
    }
    return sqrt(fmax(0, variance));
}
