/* A table for the terminal, its columns as wide as their text. Zero it and set `align`. */
#ifndef FLIP7_BASE_GRID_H
#define FLIP7_BASE_GRID_H

#include "referee/base/words.h"

#include <stdio.h>

typedef struct {
    const char *align; /* 'l' or 'r' for each column. */
    int indent;
    Words cells; /* Row by row, the headings first. */
} Grid;

void grid_add(Grid *grid, const char *format, ...) PRINTF_LIKE(2);

/* Prints and frees it. */
void grid_print(Grid *grid, FILE *out);

#endif
