#include "referee/base/words.h"

#include "referee/base/memory.h"
#include "referee/base/numbers.h"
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

void words_add_once(Words *words, const char *word) {
    if (words_find(words, word) < 0)
        words_add(words, word);
}

void words_add_parts(Words *words, const char *text, const char *separators) {
    for (size_t length; *(text += strspn(text, separators)); text += length) {
        length = strcspn(text, separators);
        words_adopt(words, format_string("%.*s", (int)length, text));
    }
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

static bool same_letter(char left, char right) {
    return tolower((unsigned char)left) == tolower((unsigned char)right);
}

/* How many slips of the hand lie between them: a letter added, dropped or changed, or two swapped. */
static int edit_distance(const char *left, const char *right) {
    int lines = (int)strnlen(left, LONGEST_COMPARED);
    int columns = (int)strnlen(right, LONGEST_COMPARED);
    int slips[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (int line = 0; line <= lines; line++)
        for (int column = 0; column <= columns; column++) {
            int *least = &slips[line][column];
            *least = line + column;
            if (line == 0 || column == 0)
                continue;
            *least =
                (int)least_of(slips[line - 1][column - 1] + !same_letter(left[line - 1], right[column - 1]),
                              1 + least_of(slips[line - 1][column], slips[line][column - 1]));
            if (line > 1 && column > 1 && same_letter(left[line - 1], right[column - 2]) &&
                same_letter(left[line - 2], right[column - 1]))
                *least = (int)least_of(*least, 1 + slips[line - 2][column - 2]);
        }
    return slips[lines][columns];
}

/* A flag's dashes are no likeness. One slip is allowed for every three letters, and a word cut short is
 * close. */
const char *words_nearest(const Words *candidates, const char *word) {
    const char *nearest = NULL;
    word += strspn(word, "-");
    int letters = (int)strnlen(word, LONGEST_COMPARED);
    int allowed = letters < 2 ? 0 : letters < 6 ? 1 : letters < 9 ? 2 : 3;
    int least = allowed + 1;
    for (int index = 0; index < candidates->count; index++) {
        const char *candidate = candidates->at[index] + strspn(candidates->at[index], "-");
        int distance = edit_distance(word, candidate);
        if (letters >= 3 && starts_with(candidate, word))
            distance = (int)least_of(distance, allowed);
        if (distance < least) {
            least = distance;
            nearest = candidates->at[index];
        }
    }
    return nearest;
}
