/* Conjugate gradients, with the diagonal as the preconditioner. A step of the fit needs no exact solution,
 * and this costs a few passes over the entries where a factor would cost hundreds. */
#include "referee/base/memory.h"
#include "referee/stats/cholesky.h"
#include "referee/stats/envelope.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

static const double ROUGH_ENOUGH = 1e-8; /* Of the squared residual. */

/* An entry below the diagonal that is not zero. Most of a wide envelope is. */
typedef struct {
    uint32_t row, column;
    double value;
} Entry;

static size_t list_entries(const Envelope *matrix, Entry **entries) {
    size_t count = 0;
    for (size_t row = 0; row < matrix->count; row++)
        for (size_t column = matrix->first[row]; column < row; column++) {
            Entry entry = {(uint32_t)row, (uint32_t)column, *envelope_at(matrix, row, column)};
            if (entry.value != 0)
                APPEND(*entries, count, entry);
        }
    return count;
}

void envelope_solve_roughly(const Envelope *matrix, const double *right, double *x) {
    size_t count = matrix->count;
    Entry *entries = NULL;
    size_t entry_count = list_entries(matrix, &entries);
    double *residual = allocate(3 * count, sizeof *residual);
    double *direction = residual + count;
    double *product = direction + count;
    memcpy(residual, right, count * sizeof *residual);
    memset(x, 0, count * sizeof *x);
    double first_size = 0;
    double last_size = INFINITY;
    for (size_t round = 0; round < 2 * count + 10; round++) {
        double size = 0;
        for (size_t row = 0; row < count; row++)
            size += residual[row] * residual[row] / *envelope_at(matrix, row, row);
        first_size = round ? first_size : size;
        if (size <= ROUGH_ENOUGH * first_size)
            break;
        for (size_t row = 0; row < count; row++) {
            double diagonal = *envelope_at(matrix, row, row);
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
    free(residual);
    free(entries);
}
