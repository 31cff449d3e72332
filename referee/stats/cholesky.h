/* Solving small symmetric systems. A matrix is `count` rows of `count` numbers, and only its lower triangle
 * is read or written. */
#ifndef FLIP7_STATS_CHOLESKY_H
#define FLIP7_STATS_CHOLESKY_H

#include <stddef.h>

double dot_product(const double *left, const double *right, size_t count);

/* Replaces a matrix by the L whose L Lᵀ it is. A pivot is held at 1e-12 or more, so that a matrix that is
 * only semi-definite has a factor too. */
void cholesky_factorise(double *matrix, size_t count);

/* These replace `vector` by the x of L x = vector, and of L Lᵀ x = vector. */
void cholesky_solve_lower(const double *factor, size_t count, double *vector);
void cholesky_solve(const double *factor, size_t count, double *vector);

#endif
