#include "referee/stats/skyline.h"

#include "referee/base/memory.h"
#include "referee/stats/cholesky.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { TILE_ROWS = 8, TILE_COLUMNS = 128 };
static const double LEAST_PIVOT = 1e-12;

static size_t larger(size_t left, size_t right) {
    return left > right ? left : right;
}

static size_t smaller(size_t left, size_t right) {
    return left < right ? left : right;
}

static size_t value_count(const Skyline *matrix) {
    return matrix->count ? matrix->ends[matrix->count - 1] + 1 : 0;
}

void skyline_init(Skyline *matrix, size_t count, const size_t *first) {
    *matrix = (Skyline){count, allocate(count, sizeof(size_t)), allocate(count, sizeof(size_t)), NULL};
    for (size_t row = 0; row < count; row++) {
        matrix->first[row] = first[row];
        matrix->ends[row] = row ? matrix->ends[row - 1] + 1 + row - first[row] : 0;
    }
    matrix->values = allocate(value_count(matrix), sizeof(double));
}

void skyline_clear(Skyline *matrix) {
    memset(matrix->values, 0, value_count(matrix) * sizeof(double));
}

void skyline_free(Skyline *matrix) {
    free(matrix->first);
    free(matrix->ends);
    free(matrix->values);
    *matrix = (Skyline){0};
}

static void scale(Lanes *lanes, double factor) {
    for (int lane = 0; lane < LANES; lane++)
        lanes->at[lane] *= factor;
}

/* Large fits spend most of their time in the two loops of skyline_lanes.inc. Wider vectors give the very
 * same numbers, since each lane's sums stay in order. */
#define PATH(name) name##_portable
#define PATH_TARGET
#define WIDTH 2
#include "referee/stats/skyline_lanes.inc"

#ifdef __x86_64__
#define PATH(name) name##_avx2
#define PATH_TARGET __attribute__((target("avx2")))
#define WIDTH 4
#include "referee/stats/skyline_lanes.inc"
#define WIDEST(name) (__builtin_cpu_supports("avx2") ? name##_avx2 : name##_portable)
#else
#define WIDEST(name) name##_portable
#endif

/* Takes the row's columns from `from` to before `to`, times the vectors there, from the vectors at `row`. */
static void subtract_columns(const Skyline *factor, Lanes *vectors, size_t row, size_t from, size_t to) {
    from = larger(from, factor->first[row]);
    if (from < to)
        WIDEST(gather)(&vectors[row], skyline_at(factor, row, from), vectors + from, to - from);
}

static size_t first_column(const Skyline *matrix, size_t top, size_t end) {
    size_t first = top;
    for (size_t row = top; row < end; row++)
        first = smaller(first, matrix->first[row]);
    return first;
}

/* Goes a tile at a time, so that the vectors' part stays in the nearest cache. */
static void solve_rows(const Skyline *factor, Lanes *vectors, size_t start, size_t end) {
    for (size_t top = start; top < end; top += TILE_ROWS) {
        size_t bottom = smaller(top + TILE_ROWS, end);
        for (size_t left = larger(start, first_column(factor, top, bottom)); left < top; left += TILE_COLUMNS)
            for (size_t row = top; row < bottom; row++)
                subtract_columns(factor, vectors, row, left, smaller(left + TILE_COLUMNS, top));
        for (size_t row = top; row < bottom; row++) {
            subtract_columns(factor, vectors, row, top, row);
            scale(&vectors[row], 1 / *skyline_at(factor, row, row));
        }
    }
}

void skyline_solve_lower(const Skyline *factor, Lanes *vectors, size_t start) {
    solve_rows(factor, vectors, start, factor->count);
}

/* Finishes a row whose columns before `from` are done. */
static void factorise_row(Skyline *matrix, size_t row, size_t from) {
    for (size_t column = larger(from, matrix->first[row]); column <= row; column++) {
        size_t shared = larger(matrix->first[row], matrix->first[column]);
        double *entry = skyline_at(matrix, row, column);
        double rest = *entry - dot_product(skyline_at(matrix, row, shared),
                                           skyline_at(matrix, column, shared), column - shared);
        *entry = column == row ? sqrt(fmax(rest, LEAST_PIVOT)) : rest / *skyline_at(matrix, column, column);
    }
}

/* A row of the factor is a solution with the rows above it, so a lane's worth of rows are found together. */
void skyline_factorise(Skyline *matrix) {
    SCOPED Lanes *rows = allocate(matrix->count, sizeof *rows);
    for (size_t top = 0; top < matrix->count; top += LANES) {
        size_t end = smaller(top + LANES, matrix->count);
        size_t start = first_column(matrix, top, end);
        memset(rows + start, 0, (top - start) * sizeof *rows);
        for (size_t row = top; row < end; row++)
            for (size_t column = matrix->first[row]; column < top; column++)
                rows[column].at[row - top] = *skyline_at(matrix, row, column);
        solve_rows(matrix, rows, start, top);
        for (size_t row = top; row < end; row++) {
            for (size_t column = matrix->first[row]; column < top; column++)
                *skyline_at(matrix, row, column) = rows[column].at[row - top];
            factorise_row(matrix, row, top);
        }
    }
}

/* Adds the vectors' entries at `row`, times `sign` and that row of the factor, to their earlier entries. */
static void spread_row(const Skyline *factor, Lanes *vectors, size_t row, double sign) {
    size_t first = factor->first[row];
    Lanes own = vectors[row];
    scale(&own, sign);
    WIDEST(spread)(&own, skyline_at(factor, row, first), vectors + first, row - first);
}

void skyline_solve_upper(const Skyline *factor, Lanes *vectors) {
    for (size_t row = factor->count; row-- > 0;) {
        scale(&vectors[row], 1 / *skyline_at(factor, row, row));
        spread_row(factor, vectors, row, -1);
    }
}

void skyline_multiply_upper(const Skyline *factor, Lanes *vectors) {
    for (size_t row = 0; row < factor->count; row++) {
        spread_row(factor, vectors, row, 1);
        scale(&vectors[row], *skyline_at(factor, row, row));
    }
}

/* Conjugate gradients, with the diagonal as the preconditioner. A step of the fit needs no exact solution,
 * and this costs a few passes over the entries where a factor would cost hundreds. */

static const double ROUGH_ENOUGH = 1e-8; /* Of the squared residual. */

/* An entry below the diagonal that is not zero. Most of a wide skyline is. */
typedef struct {
    uint32_t row, column;
    double value;
} Entry;

static size_t list_entries(const Skyline *matrix, Entry **entries) {
    size_t count = 0;
    for (size_t row = 0; row < matrix->count; row++)
        for (size_t column = matrix->first[row]; column < row; column++) {
            Entry entry = {(uint32_t)row, (uint32_t)column, *skyline_at(matrix, row, column)};
            if (entry.value != 0)
                APPEND(*entries, count, entry);
        }
    return count;
}

void skyline_solve_roughly(const Skyline *matrix, const double *right, double *x) {
    size_t count = matrix->count;
    SCOPED Entry *entries = NULL;
    size_t entry_count = list_entries(matrix, &entries);
    SCOPED double *residual = allocate(3 * count, sizeof *residual);
    double *direction = residual + count;
    double *product = direction + count;
    memcpy(residual, right, count * sizeof *residual);
    memset(x, 0, count * sizeof *x);
    double first_size = 0;
    double last_size = INFINITY;
    for (size_t round = 0; round < 2 * count + 10; round++) {
        double size = 0;
        for (size_t row = 0; row < count; row++)
            size += residual[row] * residual[row] / *skyline_at(matrix, row, row);
        first_size = round ? first_size : size;
        if (size <= ROUGH_ENOUGH * first_size)
            break;
        for (size_t row = 0; row < count; row++) {
            double diagonal = *skyline_at(matrix, row, row);
            direction[row] = residual[row] / diagonal + size / last_size * direction[row];
            product[row] = diagonal * direction[row];
        }
        for (size_t index = 0; index < entry_count; index++) {
            product[entries[index].row] += entries[index].value * direction[entries[index].column];
            product[entries[index].column] += entries[index].value * direction[entries[index].row];
        }
        double length = size / dot_product(direction, product, count);
        for (size_t row = 0; row < count; row++) {
            x[row] += length * direction[row];
            residual[row] -= length * product[row];
        }
        last_size = size;
    }
}
