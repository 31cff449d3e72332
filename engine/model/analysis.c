#include "engine/model/analysis.h"

extern const Analysis ORIGINAL_ANALYSIS, VENGEANCE_ANALYSIS;

const Analysis *const ANALYSES[RULE_SET_COUNT] = {
    [RULES_CLASSIC] = &ORIGINAL_ANALYSIS,
    [RULES_REVISED] = &ORIGINAL_ANALYSIS,
    [RULES_VENGEANCE] = &VENGEANCE_ANALYSIS,
    [RULES_BRUTAL] = &VENGEANCE_ANALYSIS,
};

Move game_aim(const Game *game, AimRule rule) {
    if (rule != AIMS_AT_FIRST)
        return game_analysis(game)->aim(game, rule);
    Move legal[MAX_LEGAL];
    game_legal(game, legal);
    return legal[0];
}
