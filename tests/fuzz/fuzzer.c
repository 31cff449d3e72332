/* libFuzzer's way in. FUZZ_TARGET names the probe. */
#include "referee/base/text.h"
#include "tests/fuzz/probes.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static const Target *target;
    for (int index = 0; !target && index < TARGET_COUNT; index++)
        if (same_string(TARGETS[index].name, getenv("FUZZ_TARGET")))
            target = &TARGETS[index];
    HOLDS(target != NULL);
    probe_copy(target, bytes, length);
    return 0;
}
