#include "referee/tune/search/terms.h"

#include "referee/base/memory.h"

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

void terms_write(const Terms *terms, const Point *point, double *values) {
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
double terms_expected_weight(const Terms *terms, int term) {
    if (term >= terms->parameters * CURVE_TERMS || term % CURVE_TERMS != PARABOLA)
        return 0;
    return fmin(1, terms->usual_size / terms->sizes[term / CURVE_TERMS]);
}

double terms_distance_outside(const Terms *terms, const Point *point) {
    double distance = 0;
    for (int at = 0; at < terms->parameters; at++)
        distance += terms->sizes[at] * fmax(0, fabs(offset_of(terms, at, point->at[at])) - 1);
    return distance;
}

void terms_change(const Terms *terms, const Point *from, int parameter, double place, TermChanges *changes) {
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
