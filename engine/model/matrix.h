/* The one matrix product that runs and trains the network. Every path adds each element's terms in the same
 * order and never fuses a multiply with an add, so all paths give the same bits on any processor. */
#ifndef FLIP7_MODEL_MATRIX_H
#define FLIP7_MODEL_MATRIX_H

#include <stdbool.h>
#include <stddef.h>

enum { MATRIX_COLUMN_STEP = 32 };

typedef enum { VECTORS_PORTABLE, VECTORS_AVX2, VECTORS_AVX512, VECTORS_KINDS } Vectors;

/* out = bias + left x right, where left is rows x depth and right is depth x columns. */
typedef struct {
    const float *left;
    size_t row_stride, depth_stride; /* Of `left`, which may so be read transposed. */
    const float *right;
    const float *bias; /* One for each column, or NULL. */
    float *out;
    size_t rows, depth;
    size_t columns; /* A multiple of MATRIX_COLUMN_STEP. */
    bool rectify;   /* Whether negative results become 0. */
} Product;

/* The widest vectors that this processor has. It has all the narrower ones too. */
Vectors matrix_widest_vectors(void);

/* Marks a second copy of a function, with all that it calls, for processors that have VECTORS_AVX2. Loops
 * that treat each element apart give the same bits in either copy. */
#ifdef __x86_64__
#define WIDE_COPY __attribute__((target("avx2"), flatten))
#else
#define WIDE_COPY
#endif

void matrix_multiply(const Product *product, Vectors vectors);

/* out = left x right, on the widest vectors. */
void matrix_product(const float *left, const float *right, float *out, size_t rows, size_t depth,
                    size_t columns);

/* The same, but `left` holds its transpose, which is depth x rows. */
void matrix_transposed_product(const float *left, const float *right, float *out, size_t rows, size_t depth,
                               size_t columns);

#endif
