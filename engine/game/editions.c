/* Every edition and its rule sets. Only this list, and RuleSet, must know of a new one. */
#include "engine/game/edition.h"

extern const Edition ORIGINAL;

const Edition *const EDITIONS[] = {&ORIGINAL, NULL};

#define NAMED(name) name, sizeof(name) - 1

const RuleSetInfo RULE_SETS[RULE_SET_COUNT] = {
    [RULES_CLASSIC] = {NAMED("classic"), "Flip 7, classic rules", &ORIGINAL, .variant = 0},
    [RULES_REVISED] = {NAMED("revised"), "Flip 7", &ORIGINAL, .variant = 1},
};
