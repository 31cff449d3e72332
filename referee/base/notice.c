#include "referee/base/notice.h"

#include "referee/base/quote.h"
#include "referee/base/terminal.h"

__attribute__((format(printf, 3, 0))) static void print_line(FILE *out, const char *prefix,
                                                             const char *format, va_list arguments) {
    SCOPED_TEXT raw = {0};
    SCOPED_TEXT shown = {0};
    text_vprintf(&raw, format, arguments);
    quote_lines(&shown, raw.at, raw.length, "");
    terminal_clear_status();
    fprintf(out, "%s%s\n", prefix, text_string(&shown));
}

void notice(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stderr, "flip7: ", format, arguments);
    va_end(arguments);
}

void print_safely(FILE *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(out, "", format, arguments);
    va_end(arguments);
}

int problem_report(const Problem *problem) {
    notice("%s", problem->message);
    return problem->status;
}
