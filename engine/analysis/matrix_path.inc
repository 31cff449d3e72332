/* One path of matrix.c, which includes this with PATH(name), PATH_TARGET and LANES defined. */

typedef float PATH(Floats) __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int PATH(Mask) __attribute__((vector_size(4 * LANES)));

/* TILE_ROWS rows by two vectors stay in registers. Rows past the end repeat the last one. */
PATH_TARGET static inline __attribute__((always_inline)) void
PATH(multiply_tile)(const Product *product, size_t top, size_t column) {
    const PATH(Floats) zero = {0};
    PATH(Floats) sums[TILE_ROWS][2];
    size_t rows[TILE_ROWS];
    UNROLL for (size_t row = 0; row < TILE_ROWS; row++) {
        rows[row] = top + row < product->rows ? top + row : product->rows - 1;
        UNROLL for (size_t half = 0; half < 2; half++)
            sums[row][half] = product->bias ? ((const PATH(Floats) *)(product->bias + column))[half] : zero;
    }
    const float *left = product->left;
    const PATH(Floats) *right = (const PATH(Floats) *)(product->right + column);
    for (size_t terms = product->depth; terms > 0; terms--) {
        UNROLL for (size_t row = 0; row < TILE_ROWS; row++) {
            sums[row][0] += left[rows[row] * product->row_stride] * right[0];
            sums[row][1] += left[rows[row] * product->row_stride] * right[1];
        }
        left += product->depth_stride;
        right += product->columns / LANES;
    }
    UNROLL for (size_t row = 0; row < TILE_ROWS; row++) {
        UNROLL for (size_t half = 0; half < 2; half++) {
            PATH(Floats) sum = sums[row][half];
            if (product->rectify)
                sum = (PATH(Floats))((PATH(Mask))sum & (sum > zero));
            ((PATH(Floats) *)(product->out + rows[row] * product->columns + column))[half] = sum;
        }
    }
}

PATH_TARGET static void PATH(multiply)(Product product) {
    for (size_t column = 0; column < product.columns; column += (size_t)2 * LANES)
        for (size_t top = 0; top < product.rows; top += TILE_ROWS)
            PATH(multiply_tile)(&product, top, column);
}

#undef PATH
#undef PATH_TARGET
#undef LANES
