/* One path of matrix.c, which includes this with PATH(name), PATH_TARGET and LANES defined. A tile of four
 * rows by two vectors stays in registers: in named variables, since an array would go to memory under the
 * sanitizers and be many times slower. */

typedef float PATH(Floats) __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int PATH(Mask) __attribute__((vector_size(4 * LANES)));

PATH_TARGET static inline void PATH(store)(float *out, PATH(Floats) low, PATH(Floats) high, bool rectify) {
    const PATH(Floats) zero = {0};
    *(PATH(Floats) *)out = rectify ? (PATH(Floats))((PATH(Mask))low & (low > zero)) : low;
    *(PATH(Floats) *)(out + LANES) = rectify ? (PATH(Floats))((PATH(Mask))high & (high > zero)) : high;
}

/* Rows past the end repeat the last one. */
PATH_TARGET static inline void PATH(multiply_tile)(const Product *product, size_t top, size_t column) {
    const PATH(Floats) zero = {0};
    const size_t last = product->rows - 1, columns = product->columns;
    const size_t row_stride = product->row_stride, depth_stride = product->depth_stride;
    const size_t row1 = at_most(top + 1, last), row2 = at_most(top + 2, last), row3 = at_most(top + 3, last);
    const float *left = product->left, *right = product->right, *bias = product->bias;
    PATH(Floats) low0 = bias ? *(const PATH(Floats) *)(bias + column) : zero;
    PATH(Floats) high0 = bias ? *(const PATH(Floats) *)(bias + column + LANES) : zero;
    PATH(Floats) low1 = low0, low2 = low0, low3 = low0, high1 = high0, high2 = high0, high3 = high0;
    for (size_t terms = product->depth, across = 0, down = column; terms > 0; terms--) {
        PATH(Floats) low = *(const PATH(Floats) *)(right + down);
        PATH(Floats) high = *(const PATH(Floats) *)(right + down + LANES);
        float left0 = left[top * row_stride + across], left1 = left[row1 * row_stride + across];
        float left2 = left[row2 * row_stride + across], left3 = left[row3 * row_stride + across];
        low0 += left0 * low, high0 += left0 * high;
        low1 += left1 * low, high1 += left1 * high;
        low2 += left2 * low, high2 += left2 * high;
        low3 += left3 * low, high3 += left3 * high;
        across += depth_stride;
        down += columns;
    }
    PATH(store)(product->out + top * columns + column, low0, high0, product->rectify);
    PATH(store)(product->out + row1 * columns + column, low1, high1, product->rectify);
    PATH(store)(product->out + row2 * columns + column, low2, high2, product->rectify);
    PATH(store)(product->out + row3 * columns + column, low3, high3, product->rectify);
}

PATH_TARGET static void PATH(multiply)(Product product) {
    for (size_t column = 0; column < product.columns; column += (size_t)2 * LANES)
        for (size_t top = 0; top < product.rows; top += TILE_ROWS)
            PATH(multiply_tile)(&product, top, column);
}

#undef PATH
#undef PATH_TARGET
#undef LANES
