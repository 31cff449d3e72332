#include "referee/base/program.h"

#include "referee/base/quote.h"

#include <stdlib.h>

static char *const *invocation = (char *const[]){"flip7", NULL};

void program_set_argv(char *const *argv) {
    invocation = argv;
}

const char *program_name(void) {
    return invocation[0];
}

char *const *program_arguments(void) {
    return invocation + 1;
}

void program_add_word(Text *out, const char *word) {
    text_add_char(out, ' ');
    quote_shell(out, word);
}

void program_command(Text *out, ...) {
    quote_shell(out, program_name());
    va_list words;
    va_start(words, out);
    for (const char *word; (word = va_arg(words, const char *));)
        program_add_word(out, word);
    va_end(words);
}

void program_add_path(Text *out, const char *path) {
    SCOPED char *word = format_string("%s%s", path[0] == '-' && path[1] ? "./" : "", path);
    program_add_word(out, word);
}

void program_replay_command(Text *out, const char *path, long long game) {
    program_command(out, "replay", NULL);
    program_add_path(out, path);
    text_printf(out, " --game %lld", game);
}
