#include "tests/fuzz/probes.h"

#include "referee/base/memory.h"

#include <stdio.h>
#include <string.h>

const Target TARGETS[TARGET_COUNT] = {
    {"reply", probe_reply},      {"question", probe_question}, {"tournament", probe_tournament},
    {"results", probe_results},  {"entry", probe_entry},       {"asked", probe_asked},
    {"stored", probe_stored},    {"route", probe_route},       {"spreadsheet", probe_spreadsheet},
    {"deadline", probe_deadline}};

bool probe_copy(const Target *target, const void *bytes, size_t length) {
    char *copy = allocate(length + 1, 1);
    if (length > 0)
        memcpy(copy, bytes, length);
    bool accepted = target->probe(copy, length);
    free(copy);
    return accepted;
}

void probe_fail(const char *property, const char *file, int line) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, property);
    abort();
}
