#include "referee/base/program.h"

#include "referee/base/quote.h"

static const char *invoked_as = "flip7";

void program_set_name(const char *argv0) {
    invoked_as = argv0;
}

const char *program_name(void) {
    return invoked_as;
}

void program_add_word(Text *out, const char *word) {
    text_add_char(out, ' ');
    quote_shell(out, word);
}

void program_command(Text *out, ...) {
    quote_shell(out, invoked_as);
    va_list words;
    va_start(words, out);
    for (const char *word; (word = va_arg(words, const char *));)
        program_add_word(out, word);
    va_end(words);
}
