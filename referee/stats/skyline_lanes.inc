/* skyline.c includes this once for each width of vector, having defined PATH, PATH_TARGET and WIDTH. The lanes
 * of `own` are meant to stay in registers. */
typedef double PATH(Vector) __attribute__((vector_size(8 * WIDTH), aligned(8), may_alias));

/* Takes each of the others, times its entry, from `own`. */
PATH_TARGET static void PATH(gather)(Lanes *own, const double *entries, const Lanes *others, size_t count) {
    PATH(Vector) sums[LANES / WIDTH];
#pragma GCC unroll 8
    for (int part = 0; part < LANES / WIDTH; part++)
        sums[part] = ((const PATH(Vector) *)own)[part];
    for (size_t index = 0; index < count; index++) {
#pragma GCC unroll 8
        for (int part = 0; part < LANES / WIDTH; part++)
            sums[part] -= entries[index] * ((const PATH(Vector) *)&others[index])[part];
    }
#pragma GCC unroll 8
    for (int part = 0; part < LANES / WIDTH; part++)
        ((PATH(Vector) *)own)[part] = sums[part];
}

/* Adds `own`, times each entry, to each of the others. */
PATH_TARGET static void PATH(spread)(const Lanes *own, const double *entries, Lanes *others, size_t count) {
    PATH(Vector) values[LANES / WIDTH];
#pragma GCC unroll 8
    for (int part = 0; part < LANES / WIDTH; part++)
        values[part] = ((const PATH(Vector) *)own)[part];
    for (size_t index = 0; index < count; index++) {
        double entry = entries[index];
#pragma GCC unroll 8
        for (int part = 0; part < LANES / WIDTH; part++)
            ((PATH(Vector) *)&others[index])[part] += entry * values[part];
    }
}

#undef PATH
#undef PATH_TARGET
#undef WIDTH
