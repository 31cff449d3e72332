#include "referee/tune/template.h"

#include <stdlib.h>

typedef struct {
    const char *name; /* NULL at the end of the command. */
    size_t length;
    const char *rest;
} Blank;

/* The length of the name if the text starts with {NAME}, else 0. */
static size_t braced_name(const char *text) {
    size_t length = *text == '{' ? parameter_name_length(text + 1) : 0;
    return length && text[length + 1] == '}' ? length : 0;
}

/* Finds the next {NAME}, and appends what comes before it. */
static Blank copy_to_blank(Text *out, const char *text) {
    while (*text) {
        size_t length = braced_name(text);
        if (length)
            return (Blank){text + 1, length, text + length + 2};
        size_t inner = braced_name(text + 1);
        bool is_doubled = inner && *text == '{' && text[inner + 3] == '}';
        size_t plain = inner && *text == '$' ? inner + 3 : 1;
        text_add_bytes(out, text + is_doubled, is_doubled ? inner + 2 : plain);
        text += is_doubled ? inner + 4 : plain;
    }
    return (Blank){0};
}

static bool refuse_blank(Blank blank, const Parameters *parameters, Problem *problem) {
    Words names = {0};
    for (int at = 0; at < parameters->count; at++)
        words_add(&names, parameters->at[at].name);
    char *name = format_string("%.*s", (int)blank.length, blank.name);
    const char *nearest = words_nearest(&names, name);
    if (nearest)
        problem_format(problem, EXIT_USAGE,
                       "the command has {%s}, but no --param is named so; did you mean {%s}?", name, nearest);
    else
        problem_format(problem, EXIT_USAGE,
                       "the command has {%s}, but no --param is named so; add --param %s=LOW:HIGH, or write "
                       "{{%s}} to pass it on as it is",
                       name, name, name);
    free(name);
    words_free(&names);
    return false;
}

bool template_check(const char *command, const Parameters *parameters, Problem *problem) {
    bool is_used[MAX_PARAMETERS] = {0};
    Text plain = {0};
    Blank blank = copy_to_blank(&plain, command);
    for (int at; blank.name && (at = parameters_find(parameters, blank.name, blank.length)) >= 0;) {
        is_used[at] = true;
        blank = copy_to_blank(&plain, blank.rest);
    }
    text_free(&plain);
    if (blank.name)
        return refuse_blank(blank, parameters, problem);
    for (int at = 0; at < parameters->count; at++) {
        const char *name = parameters->at[at].name;
        if (!is_used[at])
            return BAD_INPUT(problem,
                             "--param %s: the command has no {%s}; write it where the bot takes that "
                             "number, as in 'bot.py --%s {%s}'",
                             name, name, name, name);
    }
    return true;
}

char *template_fill(const char *command, const Parameters *parameters, const double *values) {
    Text out = {0};
    for (Blank blank = copy_to_blank(&out, command); blank.name; blank = copy_to_blank(&out, blank.rest))
        text_add(&out, decimal(values[parameters_find(parameters, blank.name, blank.length)]).text);
    return text_take(&out);
}
