#include "tests/study/pairs.h"

#include "referee/base/memory.h"
#include "referee/base/text.h"

#define STAY_AT(points) .hits = HITS_BY_POINTS, .limit = (points)
#define YARDSTICK(points) STAY_AT(points), .aims = AIMS_AT_LEADER, .trusts_second_chance = true
#define COUNTER(margin) .hits = HITS_BY_GAIN, .aims = AIMS_LIKE_COUNTER, .temper = {margin, 0, 0}
#define RACER(margin, urgency, lead)                                                                         \
    .hits = HITS_LIKE_RACER, .aims = AIMS_LIKE_RACER, .temper = {margin, urgency, lead}
#define RISKS(percent) .hits = HITS_BY_RISK, .limit = (percent)

const Pair PAIRS[] = {
    {"stay at 27, 25", 4, .bots = {{STAY_AT(27)}, {STAY_AT(25)}}},
    {"yardstick at 27, 25", 4, .bots = {{YARDSTICK(27)}, {YARDSTICK(25)}}},
    {"counter, margin 0, 0.5", 4, .bots = {{COUNTER(0)}, {COUNTER(0.5)}}},
    {"racer, urgency 3, 1.5", 4, .bots = {{RACER(0, 3, 8)}, {RACER(0, 1.5, 8)}}},
    {"racer, urgency 8, 3", 4, .bots = {{RACER(0, 8, 8)}, {RACER(0, 3, 8)}}},
    {"racer, safe lead 8, 16", 4, .bots = {{RACER(0, 3, 8)}, {RACER(0, 3, 16)}}},
    {"racer, counter", 4, .bots = {{RACER(0, 3, 8)}, {COUNTER(0)}}, .is_unlike = true},
    {"stay at 25, with an endgame or not", 2,
     .bots = {{STAY_AT(25), .banks = true, .chases = true}, {STAY_AT(25)}}},
    {"racer, urgency 6, 3, in a field", 4,
     .bots = {{RACER(0, 6, 8)}, {RACER(0, 3, 8)}, {COUNTER(0)}, {STAY_AT(25)}}, .field_count = 2},

    {"stay at 30, 27", 4, .bots = {{STAY_AT(30)}, {STAY_AT(27)}}, .is_held_out = true},
    {"stay at 25, aiming at the leader or not", 4,
     .bots = {{STAY_AT(25), .aims = AIMS_AT_LEADER}, {STAY_AT(25)}}, .is_held_out = true},
    {"stay at a risk of 30%, 24%", 4, .bots = {{RISKS(30)}, {RISKS(24)}}, .is_held_out = true},
    {"racer, margin -1, 0", 6, .bots = {{RACER(-1, 3, 8)}, {RACER(0, 3, 8)}}, .is_held_out = true},
    {"racer, urgency 6, 2, revised rules", 2, .bots = {{RACER(0, 6, 8)}, {RACER(0, 2, 8)}},
     .rules = RULES_REVISED, .is_held_out = true},
    {"stay at 28, 25, in a field", 6,
     .bots = {{STAY_AT(28)}, {STAY_AT(25)}, {RACER(0, 3, 8)}, {YARDSTICK(25)}}, .field_count = 2,
     .is_held_out = true},
    {"champion, racer", 2, .bots = {{STAY_AT(0)}, {RACER(0, 3, 8)}}, .new_is_champion = true,
     .is_unlike = true, .is_held_out = true},

    {"vengeance: stay at 30, 25", 4, .bots = {{STAY_AT(30)}, {STAY_AT(25)}}, .rules = RULES_VENGEANCE,
     .is_sequel = true},
    {"vengeance: racer, urgency 8, 3", 4, .bots = {{RACER(0, 8, 8)}, {RACER(0, 3, 8)}},
     .rules = RULES_VENGEANCE, .is_sequel = true},
    {"vengeance: racer, counter", 2, .bots = {{RACER(0, 3, 8)}, {COUNTER(0)}}, .rules = RULES_VENGEANCE,
     .is_unlike = true, .is_sequel = true},
    {"brutal: yardstick at 30, 25", 4, .bots = {{YARDSTICK(30)}, {YARDSTICK(25)}}, .rules = RULES_BRUTAL,
     .is_sequel = true},
    {"brutal: counter, margin 0, 1", 2, .bots = {{COUNTER(0)}, {COUNTER(1)}}, .rules = RULES_BRUTAL,
     .is_sequel = true},
};

const int PAIR_COUNT = COUNT_OF(PAIRS);

const Pair *pair_named(const char *name) {
    for (int index = 0; index < PAIR_COUNT; index++)
        if (same_string(PAIRS[index].name, name))
            return &PAIRS[index];
    return NULL;
}
