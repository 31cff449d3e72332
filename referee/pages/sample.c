#include "referee/pages/sample.h"

#include "engine/rules/rng.h"
#include "referee/base/memory.h"

enum { MOST_DRAWN_BYTES = 2 << 20 };

static KeptGame *keep(const Source *source, uint64_t lot) {
    KeptGame *kept = allocate(1, sizeof *kept);
    *kept = (KeptGame){source->run, lot, source->reader.outcome};
    Text record = {0};
    text_add_bytes(&record, kept->outcome.record, kept->outcome.record_length);
    kept->outcome.record = text_take(&record);
    for (int index = 0; index < kept->outcome.fault_count; index++)
        kept->outcome.faults[index].detail = NULL;
    return kept;
}

static void release(KeptGame *kept) {
    if (kept)
        free((char *)kept->outcome.record);
    free(kept);
}

static void draw_in(Sample *sample, KeptGame *kept) {
    int place = sample->drawn_count++;
    for (; place > 0 && sample->drawn[place - 1]->lot < kept->lot; place--)
        sample->drawn[place] = sample->drawn[place - 1];
    sample->drawn[place] = kept;
    sample->drawn_bytes += kept->outcome.record_length;
    while (sample->drawn_count > MOST_DRAWN ||
           (sample->drawn_count > 1 && sample->drawn_bytes > MOST_DRAWN_BYTES)) {
        KeptGame *last = sample->drawn[--sample->drawn_count];
        sample->drawn_bytes -= last->outcome.record_length;
        sample->lot_to_beat = last->lot;
        release(last);
    }
}

void sample_offer(Sample *sample, const Source *source, const int merits[HIGHLIGHT_KINDS]) {
    Rng mixer = {(uint64_t)source->reader.outcome.game << 32 | source->reader.facts.fingerprint};
    uint64_t lot = rng_next(&mixer);
    for (Highlight kind = 0; kind < HIGHLIGHT_KINDS; kind++) {
        KeptGame *held = sample->highlights[kind];
        if (merits[kind] > sample->merits[kind] ||
            (held && merits[kind] == sample->merits[kind] && lot > held->lot)) {
            release(held);
            sample->highlights[kind] = keep(source, lot);
            sample->merits[kind] = merits[kind];
        }
    }
    if (lot > sample->lot_to_beat)
        draw_in(sample, keep(source, lot));
}

void sample_free(Sample *sample) {
    for (Highlight kind = 0; kind < HIGHLIGHT_KINDS; kind++)
        release(sample->highlights[kind]);
    for (int index = 0; index < sample->drawn_count; index++)
        release(sample->drawn[index]);
    *sample = (Sample){0};
}
