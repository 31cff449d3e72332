#include "referee/stats/cholesky.h"

#include <math.h>

static const double LEAST_PIVOT = 1e-12;

double dot_product(const double *left, const double *right, size_t count) {
    double sums[4] = {0};
    size_t index = 0;
    for (; index + 4 <= count; index += 4)
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += left[index + lane] * right[index + lane];
    for (; index < count; index++)
        sums[0] += left[index] * right[index];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

void cholesky_factorise(double *matrix, size_t count) {
    for (size_t row = 0; row < count; row++) {
        double *own = matrix + row * count;
        for (size_t column = 0; column <= row; column++) {
            const double *above = matrix + column * count;
            double rest = own[column] - dot_product(own, above, column);
            own[column] = row == column ? sqrt(fmax(rest, LEAST_PIVOT)) : rest / above[column];
        }
    }
}

void cholesky_solve_lower(const double *factor, size_t count, double *vector) {
    for (size_t row = 0; row < count; row++) {
        const double *own = factor + row * count;
        vector[row] = (vector[row] - dot_product(own, vector, row)) / own[row];
    }
}

void cholesky_solve(const double *factor, size_t count, double *vector) {
    cholesky_solve_lower(factor, count, vector);
    for (size_t row = count; row-- > 0;) {
        vector[row] /= factor[row * count + row];
        for (size_t column = 0; column < row; column++)
            vector[column] -= factor[row * count + column] * vector[row];
    }
}
