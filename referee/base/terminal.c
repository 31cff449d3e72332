#include "referee/base/terminal.h"

#include "referee/base/text.h"
#include "referee/base/unicode.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

static bool status_is_shown;

bool terminal_is_live(FILE *stream) {
    return isatty(fileno(stream)) && !same_string(getenv("TERM"), "dumb");
}

const Palette *terminal_palette(FILE *stream) {
    static const Palette plain = {"", "", "", "", "", ""};
    static const Palette coloured = {"\033[1m", "\033[2m", "\033[31m", "\033[32m", "\033[33m", "\033[0m"};
    const char *no_colour = getenv("NO_COLOR");
    return terminal_is_live(stream) && !(no_colour && no_colour[0]) ? &coloured : &plain;
}

void terminal_show_status(const char *line) {
    struct winsize size;
    int columns = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
    fprintf(stderr, "\r%.*s\033[K", (int)unicode_fit(line, columns - 1), line);
    status_is_shown = true;
}

void terminal_clear_status(void) {
    if (status_is_shown)
        fputs("\r\033[K", stderr);
    status_is_shown = false;
}
