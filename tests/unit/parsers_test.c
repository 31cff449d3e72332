/* The fuzzers' probes, on their samples and on seeded mutations of them. A sample whose name starts with
 * "bad" must be refused, and any other accepted. */
#include "engine/game/rng.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "tests/fuzz/probes.h"
#include "tests/unit/suite.h"

enum { MUTANTS_A_TARGET = 6000 };

static const char *const SPLINTERS[] = {
    "\"",   "\\",   "{",  "}",  "[",    "]",  ",",       ":",       "-",           ".5", "1e99", "null",
    "true", "\xff", "\r", "\n", "\x1b", "//", "\\u0000", "\\ud800", "99999999999", " ",  "[]",   "{}"};

static void replace(Text *text, size_t at, size_t removed, const char *added, size_t length) {
    Text result = {0};
    text_add_bytes(&result, text->at, at);
    text_add_bytes(&result, added, length);
    text_add_bytes(&result, text->at + at + removed, text->length - at - removed);
    text_free(text);
    *text = result;
}

static void mutate(Text *text, Rng *rng) {
    size_t at = rng_below(rng, (uint32_t)text->length);
    size_t span = rng_below(rng, (uint32_t)(text->length - at < 12 ? text->length - at : 12));
    const char *splinter = SPLINTERS[rng_below(rng, COUNT_OF(SPLINTERS))];
    uint32_t kind = rng_below(rng, 5);
    if (kind == 0)
        text->at[at] = (char)rng_below(rng, 256);
    else if (kind == 1)
        replace(text, at, span, splinter, strlen(splinter));
    else if (kind == 2)
        replace(text, rng_below(rng, (uint32_t)text->length), 0, text->at + at, span);
    else if (kind == 3)
        replace(text, at, span, "", 0);
    else if ((at += strcspn(text->at + at, "0123456789")) < text->length) /* Gets past the syntax. */
        text->at[at] = (char)('0' + rng_below(rng, 10));
}

static int probe_mutants(const Target *target, const Text *sample, int count, Rng *rng) {
    int accepted = 0;
    for (int index = 0; index < count; index++) {
        Text mutant = {0};
        text_add_bytes(&mutant, sample->at, sample->length);
        do
            mutate(&mutant, rng);
        while (rng_below(rng, 2));
        accepted += probe_copy(target, mutant.at, mutant.length);
        text_free(&mutant);
    }
    return accepted;
}

START_TEST(a_parser_keeps_its_promises_on_any_input) {
    const Target *target = &TARGETS[_i];
    const char *data = getenv("TEST_DATA");
    char *folder = format_string("%s/fuzz/%s", data ? data : "tests/data", target->name);
    Words names = {0};
    Rng rng = {(uint64_t)_i};
    int accepted = 0;
    path_glob(&names, folder, "*");
    for (int index = 0; index < names.count; index++) {
        char *path = path_join(folder, names.at[index]);
        Text sample = {0};
        Problem problem;
        ck_assert(file_read(&sample, path, 1 << 20, &problem) && sample.length > 0);
        ck_assert_msg(probe_copy(target, sample.at, sample.length) != starts_with(names.at[index], "bad"),
                      "%s is misjudged", path);
        accepted += probe_mutants(target, &sample, MUTANTS_A_TARGET / names.count, &rng);
        text_free(&sample);
        free(path);
    }
    /* Or the mutants would show nothing of one side of the parser. */
    ck_assert_int_gt(accepted, MUTANTS_A_TARGET / 100);
    ck_assert_int_lt(accepted, MUTANTS_A_TARGET / 2);
    words_free(&names);
    free(folder);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_parser_keeps_its_promises_on_any_input, 0, TARGET_COUNT);
}
