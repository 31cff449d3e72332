/* Every edition and its rule sets. Only this list, and RuleSet, must know of a new one. */
#include "engine/game/edition.h"

extern const Edition ORIGINAL, VENGEANCE;

const Edition *const EDITIONS[] = {&ORIGINAL, &VENGEANCE, NULL};

#define NAMED(name) name, sizeof(name) - 1

const RuleSetInfo RULE_SETS[RULE_SET_COUNT] = {
    [RULES_CLASSIC] = {NAMED("classic"), "Flip 7, classic rules", &ORIGINAL, .variant = 0},
    [RULES_REVISED] = {NAMED("revised"), "Flip 7", &ORIGINAL, .variant = 1},
    [RULES_VENGEANCE] = {NAMED("vengeance"), "With a Vengeance", &VENGEANCE, .variant = 0},
    [RULES_BRUTAL] = {NAMED("brutal"), "With a Vengeance, brutal", &VENGEANCE, .variant = 1,
                      .totals_can_fall = true},
};
