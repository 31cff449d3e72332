/* A game of any edition, as a state machine. `need` says what comes next: a card for `actor`, an answer from
 * `actor`, or nothing. The caller supplies it, so dealing, replay and look-ahead share one code path.
 * A Game copies by assignment, has no padding, and never allocates. */
#ifndef FLIP7_GAME_GAME_H
#define FLIP7_GAME_GAME_H

#include "engine/game/cards.h"

enum { MAX_SEATS = 18, MAX_TARGET = 10000, DEFAULT_TARGET = 200, NO_SEAT = -1 };
enum { FLIP7_NUMBERS = 7, FLIP7_BONUS = 15 };
enum { MAX_TOTAL = 100000000, CAUSE_SIZE = 200 };
enum { MAX_PENDING = 4, MAX_WAITING = 4, MAX_LEGAL = 104, MAX_EVENTS = 64 };

/* Indexes RULE_SETS in edition.h. */
typedef enum { RULES_CLASSIC, RULES_REVISED, RULES_VENGEANCE, RULES_BRUTAL, RULE_SET_COUNT } RuleSet;

typedef enum { PHASE_DEAL, PHASE_PLAY } Phase;
typedef enum { NEED_CARD, NEED_TURN, NEED_TARGET, NEED_NOTHING } Need;
typedef enum { STATUS_ACTIVE, STATUS_STAYED, STATUS_FROZEN, STATUS_BUSTED, STATUS_KINDS } Status;

/* An answer: stay or hit on a turn; for a target a seat, or one of a seat's cards as made by move_pick. */
typedef int Move;
enum { MOVE_STAY = MAX_SEATS, MOVE_HIT, MOVE_NONE, MOVE_FIRST_PICK = 32 };

static inline Move move_pick(int seat, Card card) {
    return (seat + 1) * MOVE_FIRST_PICK + card;
}

static inline bool move_is_pick(Move move) {
    return move >= MOVE_FIRST_PICK;
}

/* The seat that a move names, or NO_SEAT. */
static inline int move_seat(Move move) {
    return move < MAX_SEATS ? move : move / MOVE_FIRST_PICK - 1;
}

/* The card that a move names, or CARD_NONE. */
static inline Card move_card(Move move) {
    return move_is_pick(move) ? (Card)(move % MOVE_FIRST_PICK) : CARD_NONE;
}

typedef struct {
    Pile deck; /* Every card of the game. */
    uint16_t target;
    uint16_t set; /* RuleSet */
} Rules;

/* A seat's banked total, and its hand in this round. */
typedef struct {
    int32_t total;
    uint32_t hand; /* Bit c is set for each Card c held. The three sums below follow from it. */
    uint8_t number_count;
    uint8_t number_sum;
    uint8_t modifier_sum; /* Of the modifiers' values, without their sign. */
    uint8_t status;
} Player;

/* A card that makes a seat draw, and is not finished. */
typedef struct {
    uint8_t seat;
    Card card;
    uint8_t draws; /* Still to make. */
    uint8_t held;  /* How many of `cards` wait to be played. The rest are 0. */
    Card cards[MAX_WAITING];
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
    uint16_t picks_card;          /* Whether NEED_TARGET asks for a card and not for a seat. */
    uint16_t picked;              /* The first of two picks while the second is asked for, else 0. */
    Player players[MAX_SEATS];
} Game;

/*                     seat                card         value */
typedef enum {
    EVENT_ROUND_START, /* the dealer                    the round */
    EVENT_DRAW,        /* who draws        the card */
    EVENT_CHOICE,      /* who answers                   the Move */
    EVENT_ACTION,      /* who plays it     the card     who gets it, or NO_SEAT */
    EVENT_SAVED,       /* who is saved     the repeat   the Card that saved them, which is used up */
    EVENT_BUST,        /* who busts        the repeat */
    EVENT_FLIP7,       /* who made it */
    EVENT_SHUFFLE,     /*                               the new pile's size */
    EVENT_ROUND_END,   /*                               the round */
    EVENT_GAME_END,    /* the winner or NO_SEAT */
    EVENT_TRANSFER,    /* who loses it     the card     who gets it, or NO_SEAT */
} EventKind;

typedef struct {
    EventKind kind;
    int seat;
    Card card;
    int value;
} Event;

/* What one step caused. A step ends at most one round; `points` is set if it did. */
typedef struct {
    int count;
    Event list[MAX_EVENTS];
    int points[MAX_SEATS];
} Events;

Rules rules_default(RuleSet set);
const char *rules_set_name(RuleSet set);

/* The three steps overwrite `events`, which may be NULL. The card must be in game->deck and the move
 * legal. */
void game_start(Game *game, const Rules *rules, int seats, Events *events);
void game_draw(Game *game, Card card, Events *events);
void game_move(Game *game, Move move, Events *events);

/* Lists the legal answers, with the harmless default first. Returns how many: 0 with no
 * question due. */
int game_legal(const Game *game, Move legal[MAX_LEGAL]);
bool game_is_legal(const Game *game, Move move);

/* The move's place in that list, or -1. */
int game_legal_index(const Game *game, Move move);

/* What the seat's hand would score if the round ended now. */
int game_points(const Game *game, int seat);

/* The chance that the pile's next card would bust the seat by itself. */
double game_bust_odds(const Game *game, int seat);

/* The card in the seat's hand that would save it from a repeat, or CARD_NONE. */
Card game_shield(const Game *game, int seat);

/* The highest total among seats that have not forfeited, the lowest seat among equals; or NO_SEAT. */
int game_winner(const Game *game);

/* The seat's total if the round ended now. */
static inline int game_standing(const Game *game, int seat) {
    return game->players[seat].total + game_points(game, seat);
}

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

static inline bool player_holds(const Player *player, Card card) {
    return (player->hand >> card) & 1U;
}

/* Every name has this many letters, so a question's writer copies one without measuring it. */
enum { STATUS_NAME_LENGTH = 6 };

static inline const char *status_name(Status status) {
    static const char names[STATUS_KINDS][STATUS_NAME_LENGTH + 1] = {"active", "stayed", "frozen", "busted"};
    return names[status];
}

#endif
