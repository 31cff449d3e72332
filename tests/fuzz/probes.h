/* Each probe gives any bytes to one of our parsers, and aborts if a property of the result fails to hold.
 * libFuzzer drives them in `make fuzz`, and seeded mutations do in `make check`. */
#ifndef FLIP7_TESTS_FUZZ_PROBES_H
#define FLIP7_TESTS_FUZZ_PROBES_H

#include <stdbool.h>
#include <stddef.h>

/* bytes[length] is NUL, and the probe may change them. True if the parser accepted them. */
typedef bool Probe(char *bytes, size_t length);
Probe probe_reply, probe_question, probe_tournament, probe_results, probe_stored, probe_entry, probe_asked;
Probe probe_route, probe_spreadsheet, probe_deadline;

typedef struct {
    const char *name; /* Its samples are in tests/data/fuzz/NAME/. */
    Probe *probe;
} Target;

enum { TARGET_COUNT = 10 };
extern const Target TARGETS[TARGET_COUNT];

/* Probes a copy that is no larger than it must be, so that a sanitizer sees any read past its end. */
bool probe_copy(const Target *target, const void *bytes, size_t length);

_Noreturn void probe_fail(const char *property, const char *file, int line);
#define HOLDS(property) ((property) ? (void)0 : probe_fail(#property, __FILE__, __LINE__))

#endif
