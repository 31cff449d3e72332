/* A position as a person at a real table describes it. That person is seat 0. */
#ifndef FLIP7_TEACH_TYPED_POSITION_H
#define FLIP7_TEACH_TYPED_POSITION_H

#include "engine/game/game.h"
#include "referee/base/words.h"

/* The values of the options with these names; NULL, empty or NO_SEAT where one is not given. */
typedef struct {
    char *hand, *totals;
    Words rival;
    char *seen, *aim;
    int64_t dealer;
} TypedPosition;

/* Every card that is not mentioned is in the draw pile. The round is not known, and is left 0. */
bool typed_position_read(const TypedPosition *typed, const Rules *rules, Game *game, Problem *problem);

#endif
