#include "referee/results/run_kind.h"

#include "referee/base/text.h"

const RunKind RUN_ROUND_ROBIN = {"run", "run", .format = 1, .games_per_deal = 1};
const RunKind RUN_MIRROR_PAIRS = {"compare", "compare", .format = 1, .games_per_deal = 2,
                                  .repeats_deals = true};
const RunKind RUN_BY_ROUND = {"compare-by-round", "compare", .format = 2};
const RunKind RUN_TUNING = {"tune", "tune", .format = 2, .repeats_deals = true, .is_unrated = true};
const RunKind RUN_LEAGUE = {"league", "league", .format = 2};
const RunKind RUN_KNOCKOUT = {"knockout", "knockout", .format = 2};

const RunKind *run_kind_named(const char *name) {
    static const RunKind *const kinds[] = {&RUN_ROUND_ROBIN, &RUN_MIRROR_PAIRS, &RUN_BY_ROUND,
                                           &RUN_TUNING,      &RUN_LEAGUE,       &RUN_KNOCKOUT};
    for (size_t index = 0; index < sizeof kinds / sizeof(const RunKind *); index++)
        if (same_string(kinds[index]->name, name))
            return kinds[index];
    return NULL;
}
