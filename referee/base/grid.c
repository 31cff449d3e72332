#include "referee/base/grid.h"

#include "referee/base/memory.h"
#include "referee/base/terminal.h"
#include "referee/base/unicode.h"

void grid_add(Grid *grid, const char *format, ...) {
    Text cell = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&cell, format, arguments);
    va_end(arguments);
    words_adopt(&grid->cells, text_take(&cell));
}

void grid_print(Grid *grid, FILE *out) {
    const Palette *palette = terminal_palette(out);
    int columns = (int)strlen(grid->align);
    SCOPED int *widths = allocate((size_t)columns, sizeof *widths);
    for (int cell = 0; cell < grid->cells.count; cell++) {
        int width = unicode_width(grid->cells.at[cell]);
        widths[cell % columns] = width > widths[cell % columns] ? width : widths[cell % columns];
    }
    for (int cell = 0; cell < grid->cells.count; cell++) {
        int column = cell % columns;
        int padding = widths[column] - unicode_width(grid->cells.at[cell]);
        bool is_last = column == columns - 1;
        bool is_right = grid->align[column] == 'r';
        fprintf(out, "%*s", column == 0 ? grid->indent : 0, "");
        fprintf(out, "%s%*s%s%*s", cell == 0 ? palette->bold : "", is_right ? padding : 0, "",
                grid->cells.at[cell], is_right || is_last ? 0 : padding, "");
        fprintf(out, "%s%s", cell == columns - 1 ? palette->reset : "", is_last ? "\n" : "  ");
    }
    words_free(&grid->cells);
}
