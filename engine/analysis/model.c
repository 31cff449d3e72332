#include "engine/analysis/model.h"

#include "engine/analysis/search.h"

static const Network TRAINED = {
#include "engine/analysis/champion_weights.inc"
};

const Model CHAMPION = {&TRAINED, NO_SEAT};

void model_chances(const Game *game, double chances[MAX_SEATS]) {
    search_position(&CHAMPION, game, 0, chances);
}
