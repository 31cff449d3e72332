#include "engine/model/matrix.h"

enum { TILE_ROWS = 4 };

static inline size_t at_most(size_t value, size_t limit) {
    return value < limit ? value : limit;
}

/* The compiler turns these four lanes into SSE2, NEON or plain arithmetic. */
#define PATH(name) name##_portable
#define PATH_TARGET
#define LANES 4
#include "engine/model/matrix_path.inc"

#ifdef __x86_64__

#define PATH(name) name##_avx2
#define PATH_TARGET __attribute__((target("avx2")))
#define LANES 8
#include "engine/model/matrix_path.inc"

#define PATH(name) name##_avx512
#define PATH_TARGET __attribute__((target("avx512f")))
#define LANES 16
#include "engine/model/matrix_path.inc"

Vectors matrix_widest_vectors(void) {
    if (__builtin_cpu_supports("avx512f"))
        return VECTORS_AVX512;
    return __builtin_cpu_supports("avx2") ? VECTORS_AVX2 : VECTORS_PORTABLE;
}

void matrix_multiply(const Product *product, Vectors vectors) {
    static void (*const paths[VECTORS_KINDS])(Product) = {multiply_portable, multiply_avx2, multiply_avx512};
    paths[vectors](*product);
}

#else

Vectors matrix_widest_vectors(void) {
    return VECTORS_PORTABLE;
}

void matrix_multiply(const Product *product, Vectors vectors) {
    (void)vectors;
    multiply_portable(*product);
}

#endif

void matrix_product(const float *left, const float *right, float *out, size_t rows, size_t depth,
                    size_t columns) {
    matrix_multiply(&(Product){left, depth, 1, right, NULL, out, rows, depth, columns, false},
                    matrix_widest_vectors());
}

void matrix_transposed_product(const float *left, const float *right, float *out, size_t rows, size_t depth,
                               size_t columns) {
    matrix_multiply(&(Product){left, 1, rows, right, NULL, out, rows, depth, columns, false},
                    matrix_widest_vectors());
}
