/* What depends on a person watching: colour, and the status line on standard error. */
#ifndef FLIP7_BASE_TERMINAL_H
#define FLIP7_BASE_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

/* Escape sequences, all empty unless the stream is a terminal and NO_COLOR is unset. */
typedef struct {
    const char *bold, *dim, *red, *green, *yellow, *reset;
} Palette;

const Palette *terminal_palette(FILE *stream);
bool terminal_is_live(FILE *stream);

/* Replaces the status line, cut to the terminal's width. */
void terminal_show_status(const char *line);
void terminal_clear_status(void);

#endif
