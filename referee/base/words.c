#include "referee/base/words.h"

#include "referee/base/memory.h"
#include "referee/base/quote.h"

#include <ctype.h>

void words_adopt(Words *words, char *word) {
    words->at = grow_array(words->at, (size_t)words->count + 1, sizeof *words->at);
    words->at[words->count++] = word;
    words->at[words->count] = NULL;
}

void words_add(Words *words, const char *word) {
    words_adopt(words, copy_string(word));
}

void words_extend(Words *words, const Words *more, int first) {
    for (int index = first; index < more->count; index++)
        words_add(words, more->at[index]);
}

int words_find(const Words *words, const char *word) {
    for (int index = 0; index < words->count; index++)
        if (same_string(words->at[index], word))
            return index;
    return -1;
}

static int compare_words(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

void words_sort(Words *words) {
    if (words->count > 1)
        qsort(words->at, (size_t)words->count, sizeof *words->at, compare_words);
}

void words_free(Words *words) {
    for (int index = 0; index < words->count; index++)
        free(words->at[index]);
    free(words->at);
    *words = (Words){0};
}

/* Reads one word, and returns where it ends; NULL if a quote is left open. */
static const char *split_word(Text *word, const char *next) {
    char quote = '\0';
    for (; *next && (quote || !isspace((unsigned char)*next)); next++) {
        bool escapes = *next == '\\' && next[1] && (!quote || (quote == '"' && strchr("\"\\$`", next[1])));
        if (escapes)
            text_add_char(word, *++next);
        else if (*next == quote)
            quote = '\0';
        else if (!quote && (*next == '\'' || *next == '"'))
            quote = *next;
        else
            text_add_char(word, *next);
    }
    return quote ? NULL : next;
}

bool words_split(Words *words, const char *line, Problem *problem) {
    for (const char *next = line;;) {
        while (isspace((unsigned char)*next))
            next++;
        if (!*next)
            return true;
        Text word = {0};
        next = split_word(&word, next);
        words_adopt(words, text_take(&word));
        if (!next)
            return BAD_INPUT(problem, "a quote is never closed in: %s", line);
    }
}

void words_join(Text *out, const Words *words) {
    for (int index = 0; index < words->count; index++) {
        text_add(out, index ? " " : "");
        quote_shell(out, words->at[index]);
    }
}

static int find_variable(const Words *variables, const char *name) {
    size_t length = strcspn(name, "=");
    for (int index = 0; index < variables->count; index++)
        if (strncmp(variables->at[index], name, length) == 0 && variables->at[index][length] == '=')
            return index;
    return -1;
}

void words_set_variable(Words *variables, const char *assignment) {
    int index = find_variable(variables, assignment);
    if (index < 0) {
        words_add(variables, assignment);
        return;
    }
    free(variables->at[index]);
    variables->at[index] = copy_string(assignment);
}

const char *words_variable(const Words *variables, const char *name) {
    int index = find_variable(variables, name);
    return index < 0 ? NULL : variables->at[index] + strlen(name) + 1;
}

enum { LONGEST_COMPARED = 80 };

static int smaller(int left, int right) {
    return left < right ? left : right;
}

static int edit_distance(const char *left, const char *right) {
    int length = (int)strnlen(right, LONGEST_COMPARED);
    int row[LONGEST_COMPARED + 1] = {0};
    for (int column = 0; column <= length; column++)
        row[column] = column;
    for (int line = 0; line < LONGEST_COMPARED && left[line]; line++) {
        int diagonal = row[0]++;
        for (int column = 1; column <= length; column++) {
            int replaced =
                diagonal + (tolower((unsigned char)left[line]) != tolower((unsigned char)right[column - 1]));
            diagonal = row[column];
            row[column] = smaller(replaced, 1 + smaller(row[column], row[column - 1]));
        }
    }
    return row[length];
}

const char *words_nearest(const Words *candidates, const char *word) {
    const char *nearest = NULL;
    int least = 2 + (int)strnlen(word, LONGEST_COMPARED) / 3;
    for (int index = 0; index < candidates->count; index++) {
        const char *candidate = candidates->at[index];
        int distance = edit_distance(word, candidate);
        if (strlen(word) >= 3 && starts_with(candidate, word))
            distance = smaller(distance, 2);
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}
