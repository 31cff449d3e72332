#include "referee/pages/verdicts.h"

#include "referee/base/memory.h"

enum { MOST_BYTES = 8 << 10 };

static Text *lines_of(Verdicts *verdicts, const char *version) {
    int index = words_find(&verdicts->versions, version);
    if (index < 0) {
        index = verdicts->versions.count;
        verdicts->lines = grow_array(verdicts->lines, (size_t)index, sizeof(Text));
        verdicts->lines[index] = (Text){0};
        words_add(&verdicts->versions, version);
    }
    return &verdicts->lines[index];
}

void verdicts_note(Verdicts *verdicts, const Reader *reader, int seat) {
    const Outcome *outcome = &reader->outcome;
    for (const SeatFault *fault = outcome->faults; fault < outcome->faults + outcome->fault_count; fault++) {
        if (fault->seat != seat || fault->kind == FAULT_RETIRED)
            continue;
        Text *lines = lines_of(verdicts, reader->header.field.at[outcome->bots[seat]].version);
        const char *detail = fault->detail ? fault->detail : "";
        const char *quoted = strstr(detail, ". The "); /* What it printed is in the log already. */
        size_t length = quoted ? (size_t)(quoted - detail) : strlen(detail);
        if (lines->length < MOST_BYTES)
            text_printf(lines, "flip7: forfeits game %lld (%s): %.*s\n", (long long)outcome->game,
                        fault_name(fault->kind), (int)length, detail);
    }
}

const char *verdicts_on(const Verdicts *verdicts, const char *version) {
    int index = words_find(&verdicts->versions, version);
    return index < 0 ? NULL : verdicts->lines[index].at;
}

void verdicts_free(Verdicts *verdicts) {
    for (int index = 0; index < verdicts->versions.count; index++)
        text_free(&verdicts->lines[index]);
    free(verdicts->lines);
    words_free(&verdicts->versions);
    *verdicts = (Verdicts){0};
}
