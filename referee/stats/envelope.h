/* A large symmetric matrix that keeps each row only from its first entry to the diagonal. Its Cholesky factor
 * fits in the same room. With the bots in the order in which they stopped playing, a row reaches back only as
 * far as that bot's first game, so the work follows how many bots play at a time, not how many ever did. */
#ifndef FLIP7_STATS_ENVELOPE_H
#define FLIP7_STATS_ENVELOPE_H

#include <stddef.h>

typedef struct {
    size_t count;
    size_t *first; /* By row: its first column. */
    size_t *ends;  /* By row: where its diagonal is among the values. */
    double *values;
} Envelope;

/* All zero. `first` is copied. */
void envelope_init(Envelope *matrix, size_t count, const size_t *first);
void envelope_clear(Envelope *matrix);
void envelope_free(Envelope *matrix);

/* `column` must lie from the row's first column to `row`. */
static inline double *envelope_at(const Envelope *matrix, size_t row, size_t column) {
    return matrix->values + (matrix->ends[row] - (row - column));
}

/* Sets x to about the solution of matrix x = right, by conjugate gradients. The matrix is positive definite,
 * and is not factorised. */
void envelope_solve_roughly(const Envelope *matrix, const double *right, double *x);

/* Replaces a positive definite matrix by the L whose L Lᵀ it is. */
void envelope_factorise(Envelope *matrix);

/* An entry of several vectors, which are worked on together since each pass over a factor is costly. */
enum { LANES = 16 };
typedef struct {
    double at[LANES];
} Lanes;

/* These replace the vectors by L⁻¹, L⁻ᵀ and Lᵀ times them. For the first, they are zero before `start`. */
void envelope_solve_lower(const Envelope *factor, Lanes *vectors, size_t start);
void envelope_solve_upper(const Envelope *factor, Lanes *vectors);
void envelope_multiply_upper(const Envelope *factor, Lanes *vectors);

#endif
