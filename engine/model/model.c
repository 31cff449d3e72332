#include "engine/model/model.h"

#include "engine/model/lookahead.h"

static const Network TRAINED = {
#include "engine/original/champion_weights.inc"
};

const Model CHAMPION = {&TRAINED, NO_SEAT};

void model_chances(const Game *game, double chances[MAX_SEATS]) {
    search_position(&CHAMPION, game, 0, chances);
}
