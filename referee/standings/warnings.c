#include "referee/standings/stages.h"

void standings_warn(Standings *standings, const char *caveat, const char *format, ...) {
    Text warning = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&warning, format, arguments);
    va_end(arguments);
    words_adopt(&standings->warnings, text_take(&warning));
    if (caveat && words_find(&standings->caveats, caveat) < 0)
        words_add(&standings->caveats, caveat);
}

void standings_warn_openly(Standings *standings, const char *format, ...) {
    Text warning = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&warning, format, arguments);
    va_end(arguments);
    words_add(&standings->caveats, warning.at);
    words_adopt(&standings->warnings, text_take(&warning));
}
