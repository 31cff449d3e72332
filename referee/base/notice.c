#include "referee/base/notice.h"

#include "referee/base/quote.h"
#include "referee/base/terminal.h"

void notice(const char *format, ...) {
    SCOPED_TEXT raw = {0};
    SCOPED_TEXT shown = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);
    quote_lines(&shown, raw.at, raw.length, "");
    terminal_clear_status();
    fprintf(stderr, "flip7: %s\n", text_string(&shown));
}

int problem_report(const Problem *problem) {
    notice("%s", problem->message);
    return problem->status;
}
