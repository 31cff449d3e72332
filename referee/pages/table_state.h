/* The cards as they lie before each seat. The engine knows only what counts, and clears the table in the very
 * step that ends a round; a spectator also wants the order, the card that busted, and a last look. This knows
 * no rule: it moves cards as the engine's events say. Zero is an empty table. */
#ifndef FLIP7_PAGES_TABLE_STATE_H
#define FLIP7_PAGES_TABLE_STATE_H

#include "engine/game/game.h"
#include "engine/original/cards.h"
#include "referee/base/text.h"

typedef enum {
    MARK_PLAIN,
    MARK_WAITING, /* An action card that is still to be played. */
    MARK_REPEAT,  /* It busted the hand. */
    MARK_LEAVING, /* A Second Chance, or the repeat that it cancels. */
} Mark;

/* Has no padding, so that spreads compare as bytes. */
typedef struct {
    int total, points;
    uint8_t status; /* Status */
    uint8_t has_forfeited;
    uint16_t count;
    struct {
        Card card;
        uint8_t mark;
    } cards[FULL_DECK_SIZE];
} Spread;

typedef struct {
    Spread seats[MAX_SEATS];
} TableState;

/* Moves cards and sets statuses; points and totals are the caller's to copy from the engine. */
void table_state_apply(TableState *state, const Event *event);

/* Takes away the cards that are leaving. */
void table_state_sweep(TableState *state);

/* Appends the cards' names with spaces between, each with its mark: "3 7 freeze:waiting 7:repeat". */
void spread_describe(const Spread *spread, Text *out);

#endif
