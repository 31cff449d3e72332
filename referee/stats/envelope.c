#include "referee/stats/envelope.h"

#include "referee/base/memory.h"
#include "referee/stats/cholesky.h"

#include <math.h>
#include <string.h>

enum { TILE_ROWS = 8, TILE_COLUMNS = 128 };
static const double LEAST_PIVOT = 1e-12;

static size_t larger(size_t left, size_t right) {
    return left > right ? left : right;
}

static size_t smaller(size_t left, size_t right) {
    return left < right ? left : right;
}

static size_t value_count(const Envelope *matrix) {
    return matrix->count ? matrix->ends[matrix->count - 1] + 1 : 0;
}

void envelope_init(Envelope *matrix, size_t count, const size_t *first) {
    *matrix = (Envelope){count, allocate(count, sizeof(size_t)), allocate(count, sizeof(size_t)), NULL};
    for (size_t row = 0; row < count; row++) {
        matrix->first[row] = first[row];
        matrix->ends[row] = row ? matrix->ends[row - 1] + 1 + row - first[row] : 0;
    }
    matrix->values = allocate(value_count(matrix), sizeof(double));
}

void envelope_clear(Envelope *matrix) {
    memset(matrix->values, 0, value_count(matrix) * sizeof(double));
}

void envelope_free(Envelope *matrix) {
    free(matrix->first);
    free(matrix->ends);
    free(matrix->values);
    *matrix = (Envelope){0};
}

static void scale(Lanes *lanes, double factor) {
    for (int lane = 0; lane < LANES; lane++)
        lanes->at[lane] *= factor;
}

/* Large fits spend most of their time in the two loops of envelope_lanes.inc. Wider vectors give the very
 * same numbers, since each lane's sums stay in order. */
#define PATH(name) name##_portable
#define PATH_TARGET
#define WIDTH 2
#include "referee/stats/envelope_lanes.inc"

#ifdef __x86_64__
#define PATH(name) name##_avx2
#define PATH_TARGET __attribute__((target("avx2")))
#define WIDTH 4
#include "referee/stats/envelope_lanes.inc"
#define WIDEST(name) (__builtin_cpu_supports("avx2") ? name##_avx2 : name##_portable)
#else
#define WIDEST(name) name##_portable
#endif

/* Takes the row's columns from `from` to before `to`, times the vectors there, from the vectors at `row`. */
static void subtract_columns(const Envelope *factor, Lanes *vectors, size_t row, size_t from, size_t to) {
    from = larger(from, factor->first[row]);
    if (from < to)
        WIDEST(gather)(&vectors[row], envelope_at(factor, row, from), vectors + from, to - from);
}

static size_t first_column(const Envelope *matrix, size_t top, size_t end) {
    size_t first = top;
    for (size_t row = top; row < end; row++)
        first = smaller(first, matrix->first[row]);
    return first;
}

/* Goes a tile at a time, so that the vectors' part stays in the nearest cache. */
static void solve_rows(const Envelope *factor, Lanes *vectors, size_t start, size_t end) {
    for (size_t top = start; top < end; top += TILE_ROWS) {
        size_t bottom = smaller(top + TILE_ROWS, end);
        for (size_t left = larger(start, first_column(factor, top, bottom)); left < top; left += TILE_COLUMNS)
            for (size_t row = top; row < bottom; row++)
                subtract_columns(factor, vectors, row, left, smaller(left + TILE_COLUMNS, top));
        for (size_t row = top; row < bottom; row++) {
            subtract_columns(factor, vectors, row, top, row);
            scale(&vectors[row], 1 / *envelope_at(factor, row, row));
        }
    }
}

void envelope_solve_lower(const Envelope *factor, Lanes *vectors, size_t start) {
    solve_rows(factor, vectors, start, factor->count);
}

/* Finishes a row whose columns before `from` are done. */
static void factorise_row(Envelope *matrix, size_t row, size_t from) {
    for (size_t column = larger(from, matrix->first[row]); column <= row; column++) {
        size_t shared = larger(matrix->first[row], matrix->first[column]);
        double *entry = envelope_at(matrix, row, column);
        double rest = *entry - dot_product(envelope_at(matrix, row, shared),
                                           envelope_at(matrix, column, shared), column - shared);
        *entry = column == row ? sqrt(fmax(rest, LEAST_PIVOT)) : rest / *envelope_at(matrix, column, column);
    }
}

/* A row of the factor is a solution with the rows above it, so a lane's worth of rows are found together. */
void envelope_factorise(Envelope *matrix) {
    Lanes *rows = allocate(matrix->count, sizeof *rows);
    for (size_t top = 0; top < matrix->count; top += LANES) {
        size_t end = smaller(top + LANES, matrix->count);
        size_t start = first_column(matrix, top, end);
        memset(rows + start, 0, (top - start) * sizeof *rows);
        for (size_t row = top; row < end; row++)
            for (size_t column = matrix->first[row]; column < top; column++)
                rows[column].at[row - top] = *envelope_at(matrix, row, column);
        solve_rows(matrix, rows, start, top);
        for (size_t row = top; row < end; row++) {
            for (size_t column = matrix->first[row]; column < top; column++)
                *envelope_at(matrix, row, column) = rows[column].at[row - top];
            factorise_row(matrix, row, top);
        }
    }
    free(rows);
}

/* Adds the vectors' entries at `row`, times `sign` and that row of the factor, to their earlier entries. */
static void spread_row(const Envelope *factor, Lanes *vectors, size_t row, double sign) {
    size_t first = factor->first[row];
    Lanes own = vectors[row];
    scale(&own, sign);
    WIDEST(spread)(&own, envelope_at(factor, row, first), vectors + first, row - first);
}

void envelope_solve_upper(const Envelope *factor, Lanes *vectors) {
    for (size_t row = factor->count; row-- > 0;) {
        scale(&vectors[row], 1 / *envelope_at(factor, row, row));
        spread_row(factor, vectors, row, -1);
    }
}

void envelope_multiply_upper(const Envelope *factor, Lanes *vectors) {
    for (size_t row = 0; row < factor->count; row++) {
        spread_row(factor, vectors, row, 1);
        scale(&vectors[row], *envelope_at(factor, row, row));
    }
}
