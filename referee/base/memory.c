#include "referee/base/memory.h"

#include "referee/base/problem.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

static void *checked(void *memory) {
    if (!memory)
        host_abort("out of memory");
    return memory;
}

void *allocate(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size));
}

void *reallocate(void *memory, size_t count, size_t size) {
    return checked(count <= SIZE_MAX / size ? realloc(memory, (count ? count : 1) * size) : NULL);
}

void *allocate_shared(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return checked(memory == MAP_FAILED ? NULL : memory);
}

void *grow_array(void *array, size_t count, size_t size) {
    bool is_full = (count & (count - 1)) == 0;
    return is_full || !array ? reallocate(array, count ? 2 * count : 1, size) : array;
}

char *copy_string(const char *string) {
    return checked(strdup(string));
}

char *copy_unless_null(const char *string) {
    return string ? copy_string(string) : NULL;
}

void replace_string(char **held, const char *fresh) {
    char *copy = copy_unless_null(fresh);
    free(*held);
    *held = copy;
}
