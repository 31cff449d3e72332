/* Cards and positions as a person types them. Items stand between commas or spaces. A card goes by its name,
 * its title, its brief form or its face, whatever the case, and with spaces, dashes or underscores. */
#ifndef FLIP7_TEACH_TYPED_H
#define FLIP7_TEACH_TYPED_H

#include "engine/game/game.h"
#include "referee/base/words.h"

/* Reads the first cards of a game, and refuses those that the deck cannot supply before its first shuffle.
 * The caller frees `cards`, even on failure. */
bool typed_stack_read(const char *list, const Rules *rules, Card **cards, int *count, Problem *problem);

/* The values of the options with these names; NULL, empty or NO_SEAT where one is not given. The person is
 * seat 0. */
typedef struct {
    char *hand, *totals;
    Words rival;
    char *seen, *aim, *pick, *picked;
    int64_t dealer;
} TypedPosition;

/* Every card that is not mentioned is in the draw pile. The round is not known, and is left 0. */
bool typed_position_read(const TypedPosition *typed, const Rules *rules, Game *game, Problem *problem);

#endif
