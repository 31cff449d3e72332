/* A game of Flip 7 as a state machine. `need` says what comes next: a card for `actor`, an answer from
 * `actor`, or nothing. The caller supplies it, so dealing, replay and search share one code path.
 * A Game copies by assignment and never allocates. */
#ifndef FLIP7_GAME_GAME_H
#define FLIP7_GAME_GAME_H

#include "engine/original/player.h"

enum { MAX_SEATS = 18, MAX_TARGET = 10000, DEFAULT_TARGET = 200, NO_SEAT = -1 };
enum { FLIP_THREE_DRAWS = 3, MAX_PENDING = 3 };

typedef enum { RULES_CLASSIC, RULES_REVISED } RuleSet;
typedef enum { PHASE_DEAL, PHASE_PLAY } Phase;
typedef enum { NEED_CARD, NEED_TURN, NEED_TARGET, NEED_NOTHING } Need;

/* An answer: a seat for NEED_TARGET, else one of these. */
typedef int Move;
enum { MOVE_STAY = MAX_SEATS, MOVE_HIT, MOVE_NONE };

typedef struct {
    Pile deck; /* Every card of the game. */
    uint16_t target;
    uint16_t set; /* RuleSet */
} Rules;

/* An unfinished Flip Three. */
typedef struct {
    uint8_t seat;
    uint8_t draws; /* Still to make. */
    uint8_t held;  /* How many set-aside cards are still to play. */
    Card cards[FLIP_THREE_DRAWS];
} Pending;

typedef struct {
    Rules rules;
    Pile deck, discard;
    Pile spent; /* On the table but in no hand: repeats that busted, dead draws, played actions. */
    int32_t round;
    uint32_t active;    /* Bit s is set while seat s has STATUS_ACTIVE. */
    uint32_t forfeited; /* Bit s is set once seat s cannot win. */
    uint8_t seats, dealer;
    uint8_t phase; /* Phase */
    uint8_t turn;  /* Whose deal slot or turn is being played out. */
    uint8_t need;  /* Need */
    uint8_t actor; /* Who draws or answers next. */
    Card card;     /* What NEED_TARGET asks about, else CARD_NONE. */
    uint8_t depth;
    Pending pending[MAX_PENDING]; /* Outermost first. */
    uint16_t unused;              /* Stands in for padding, so that games compare as bytes. */
    Player players[MAX_SEATS];
} Game;

typedef enum {
    EVENT_ROUND_START,
    EVENT_DRAW,
    EVENT_CHOICE,
    EVENT_ACTION,
    EVENT_SAVED,
    EVENT_BUST,
    EVENT_FLIP7,
    EVENT_SHUFFLE,
    EVENT_ROUND_END,
    EVENT_GAME_END,
} EventKind;

typedef struct {
    EventKind kind;
    int seat;  /* The dealer for ROUND_START, the winner or NO_SEAT for GAME_END. */
    Card card; /* DRAW, ACTION, SAVED and BUST. */
    int value; /* The round, the Move, the action's target (or NO_SEAT), or the shuffled pile's size. */
} Event;

/* What one step caused. A step ends at most one round; `points` is set if it did. */
typedef struct {
    int count;
    Event list[32];
    int points[MAX_SEATS];
} Events;

Rules rules_default(RuleSet set);
const char *rules_set_name(RuleSet set);

/* The three steps overwrite `events`, which may be NULL. The card must be in game->deck and the move
 * legal. */
void game_start(Game *game, const Rules *rules, int seats, Events *events);
void game_draw(Game *game, Card card, Events *events);
void game_move(Game *game, Move move, Events *events);

/* Lists the legal answers, the harmless default first, and returns how many: 0 with no question due. */
int game_legal(const Game *game, Move legal[MAX_SEATS]);
bool game_is_legal(const Game *game, Move move);

/* The highest total among seats that have not forfeited, the lowest seat among equals; or NO_SEAT. */
int game_winner(const Game *game);

static inline bool game_asks(const Game *game) {
    return game->need == NEED_TURN || game->need == NEED_TARGET;
}

static inline void game_forfeit(Game *game, int seat) {
    game->forfeited |= 1U << seat;
}

static inline bool game_has_forfeited(const Game *game, int seat) {
    return (game->forfeited >> seat) & 1U;
}

static inline bool game_is_active(const Game *game, int seat) {
    return (game->active >> seat) & 1U;
}

static inline int game_seat_after(const Game *game, int seat) {
    return seat + 1 == game->seats ? 0 : seat + 1;
}

#endif
