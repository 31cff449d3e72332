/* A skyline matrix: symmetric, with each row kept only from its first entry to the diagonal. Its Cholesky
 * factor fits in the same room. With the bots in the order in which they stopped playing, a row reaches back
 * only as far as that bot's first game, so the work follows how many bots play at a time, not how many ever
 * did. */
#ifndef FLIP7_STATS_SKYLINE_H
#define FLIP7_STATS_SKYLINE_H

#include <stddef.h>

typedef struct {
    size_t count;
    size_t *first; /* By row: its first column. */
    size_t *ends;  /* By row: where its diagonal is among the values. */
    double *values;
} Skyline;

/* All zero. `first` is copied. */
void skyline_init(Skyline *matrix, size_t count, const size_t *first);
void skyline_clear(Skyline *matrix);
void skyline_free(Skyline *matrix);

/* `column` must lie from the row's first column to `row`. */
static inline double *skyline_at(const Skyline *matrix, size_t row, size_t column) {
    return matrix->values + (matrix->ends[row] - (row - column));
}

/* Sets x to about the solution of matrix x = right, by conjugate gradients. The matrix is positive definite,
 * and is not factorised. */
void skyline_solve_roughly(const Skyline *matrix, const double *right, double *x);

/* Replaces a positive definite matrix by the L whose L Lᵀ it is. */
void skyline_factorise(Skyline *matrix);

/* An entry of several vectors, which are worked on together since each pass over a factor is costly. */
enum { LANES = 16 };
typedef struct {
    double at[LANES];
} Lanes;

/* These replace the vectors by L⁻¹, L⁻ᵀ and Lᵀ times them. For the first, they are zero before `start`. */
void skyline_solve_lower(const Skyline *factor, Lanes *vectors, size_t start);
void skyline_solve_upper(const Skyline *factor, Lanes *vectors);
void skyline_multiply_upper(const Skyline *factor, Lanes *vectors);

#endif
