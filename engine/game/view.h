/* What lies in front of each seat, for whatever draws a table. It needs no knowledge of the rules. */
#ifndef FLIP7_GAME_VIEW_H
#define FLIP7_GAME_VIEW_H

#include "engine/game/game.h"

typedef enum {
    MARK_PLAIN,
    MARK_WAITING, /* Drawn, and not yet played. */
    MARK_REPEAT,  /* It busted the hand. */
    MARK_LEAVING, /* Used up in a save. Shown once more, until view_sweep. */
} Mark;

enum { MAX_SHOWN = 48 };

/* It has no padding, so views compare as bytes. */
typedef struct {
    int32_t total, points;
    uint8_t status; /* Status */
    bool has_forfeited;
    uint8_t draws; /* That it still owes. */
    uint8_t count;
    struct {
        Card card;
        uint8_t mark;
    } cards[MAX_SHOWN];
} SeatView;

typedef struct {
    SeatView seats[MAX_SEATS];
} View;

/* From a position alone: each hand in card order, and then the cards that wait. */
void view_of(View *view, const Game *game);

/* From a game's events, which keeps the cards in the order that they came, with those that were played on
 * the seat. Zero the view, and give it every event in turn; `after` is the game after the step that caused
 * them. The view is then right after each event, but for `points` and `draws`, which show the step's end. */
void view_follow(View *view, const Game *after, const Events *events, int index);

void view_sweep(View *view);

/* The index of the last event of that kind, or -1. */
int events_find(const Events *events, EventKind kind);

#endif
