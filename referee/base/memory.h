/* Allocation that never returns NULL: running out of memory ends the program as a host failure. */
#ifndef FLIP7_BASE_MEMORY_H
#define FLIP7_BASE_MEMORY_H

#include <stdlib.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* A loop that points `item` at each of an array's items. An empty array may be NULL. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name cannot be put in brackets.
#define FOR_EACH(Type, item, array, count)                                                                   \
    for (Type *item = (array); (count) > 0 && item < (array) + (count); item++)
// NOLINTEND(bugprone-macro-parentheses)

/* Marks a local pointer whose memory is freed when its block ends. It must be initialised, and must not be
 * returned or kept. Text, words and JSON have marks of their own. */
#define SCOPED __attribute__((cleanup(free_scoped)))
static inline void free_scoped(void *variable) {
    free(*(void **)variable);
}

/* The same for a local struct, by the function that frees what it holds. */
#define SCOPED_BY(function) __attribute__((cleanup(function)))

/* Zeroed. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
void *reallocate(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));

/* Zeroed, and shared with the processes that are forked later. munmap() frees it. */
void *allocate_shared(size_t size) __attribute__((returns_nonnull));

/* Makes room for item number `count` in an array that grows only through this function. */
void *grow_array(void *array, size_t count, size_t size) __attribute__((returns_nonnull));

/* Appends to such an array, and counts the new item. */
#define APPEND(array, count, item)                                                                           \
    do {                                                                                                     \
        (array) = grow_array(array, (size_t)(count), sizeof(__typeof__(*(array))));                          \
        (array)[(count)++] = (item);                                                                         \
    } while (0)

char *copy_string(const char *string) __attribute__((returns_nonnull));
char *copy_unless_null(const char *string);

/* Frees what is held, and holds a copy of `fresh` instead. Either may be NULL. */
void replace_string(char **held, const char *fresh);

#endif
