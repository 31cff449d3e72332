/* A list of strings that it owns. Zero is empty; otherwise `at` ends with NULL, as exec wants. */
#ifndef FLIP7_BASE_WORDS_H
#define FLIP7_BASE_WORDS_H

#include "referee/base/text.h"

typedef struct {
    char **at;
    int count;
} Words;

void words_add(Words *words, const char *word);

/* The same, unless it is there already. */
void words_add_once(Words *words, const char *word);

/* Takes over an allocated string. */
void words_adopt(Words *words, char *word);

/* Adds copies of the words from number `first` on. */
void words_extend(Words *words, const Words *more, int first);

/* The word's index, or -1. */
int words_find(const Words *words, const char *word);
void words_sort(Words *words);
void words_free(Words *words);
#define SCOPED_WORDS __attribute__((cleanup(words_free))) Words

/* Splits as a shell would, with quotes and backslashes but no expansion. */
bool words_split(Words *words, const char *line, Problem *problem);

/* Adds the parts that lie between any of the separators, less empty ones. */
void words_add_parts(Words *words, const char *text, const char *separators);

/* Appends the words as a shell would need them typed. */
void words_join(Text *out, const Words *words);

/* For a list of NAME=VALUE: replaces any earlier value of that name. */
void words_set_variable(Words *variables, const char *assignment);
const char *words_variable(const Words *variables, const char *name);

/* The candidate that `word` looks like a slip for, or NULL. */
const char *words_nearest(const Words *candidates, const char *word);

#endif
