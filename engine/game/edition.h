/* What an edition of the game supplies: its cards, its rules and its questions. All else is written once,
 * against this. Most code only calls game.h, and comes here to learn about a card.
 *
 * Odds and chances are in engine/model/, so that a program which only plays links no network. */
#ifndef FLIP7_GAME_EDITION_H
#define FLIP7_GAME_EDITION_H

#include "engine/game/game.h"
#include "engine/game/scan.h"

typedef enum { CLASS_NUMBER, CLASS_MODIFIER, CLASS_ACTION } CardClass;

enum { MAX_VARIANTS = 2 };

typedef struct {
    const char *name;   /* On the wire: "flip_three". */
    const char *title;  /* In a sentence: "Flip Three". */
    const char *brief;  /* In a row of cards, if the title is too long for that: "Flip3". Else NULL. */
    const char *face;   /* What the card shows in large print, as UTF-8: "7", "×2". Or NULL. */
    const char *symbol; /* A word for its picture: "snowflake". Or NULL. */
    const char *help[MAX_VARIANTS]; /* What it does, in a sentence, by variant. NULL repeats the first. */
    CardClass card_class;
    uint8_t value;   /* Of a number, or of a modifier that adds or subtracts, without its sign. */
    uint8_t status;  /* The Status that its receiver gets at once, if that is not STATUS_ACTIVE. */
    bool is_aimed;   /* Whoever draws it gives it to a seat, in an EVENT_ACTION. */
    bool is_held;    /* It can be part of a hand. */
    bool is_shield;  /* It saves its holder from a repeat. */
    bool makes_draw; /* It becomes a Pending. */
} CardKind;

/* A sort of question that `flip7 check` puts to a bot. It is looked for in random games, so it must occur. */
typedef enum {
    SAMPLE_TURN,
    SAMPLE_AIM,  /* Of the card. */
    SAMPLE_PICK, /* For the card. */
    SAMPLE_SECOND_PICK,
    SAMPLE_HOLDING, /* The asked seat holds the card. */
    SAMPLE_EMPTY_HAND,
    SAMPLE_SIX_NUMBERS,
    SAMPLE_LAST_CARD,
    SAMPLE_NESTED,
    SAMPLE_AFTER_BUST,
    SAMPLE_PAST_TARGET,
    SAMPLE_BELOW_ZERO,
    SAMPLE_FORFEIT,
    SAMPLE_HIGH_SEAT,   /* A target, for a seat whose rivals have two digits. */
    SAMPLE_HOUSE_RULES, /* Another target, and a deck without the card. */
} SampleTrait;

typedef struct {
    const char *name;
    RuleSet rules;
    int seats;
    SampleTrait trait;
    Card card;
} SampleKind;

typedef struct {
    const char *name;  /* "original" */
    const char *title; /* "Flip 7" */
    RuleSet box_rules; /* The rules that come with the cards. */

    const CardKind *cards;
    int kinds;
    int topics;        /* Entries after the kinds that a question can be about, but that are no card. */
    int plain_numbers; /* The first kinds, which a pile on the wire lists as `counts`. */
    const Pile *deck;  /* The full one. */
    const char *modifier_key; /* The wire's name for a list of modifiers' values. */
    bool has_picks; /* A move can name a card, so a target has `pick` and a pending entry has `card`. */

    /* Ends with a NULL name. The first four are common, and the very first is a turn. Kinds that share a
     * greeting stand together. */
    const SampleKind *samples;

    /* As their namesakes in game.h. */
    void (*draw)(Game *game, Card card, Events *events);
    void (*move)(Game *game, Move move, Events *events);
    int (*legal)(const Game *game, Move *legal);
    bool (*is_legal)(const Game *game, Move move);
    int (*points)(const Game *game, int seat);

    /* Whether getting this card would bust the seat. */
    bool (*busts)(const Game *game, int seat, Card card);

    /* The edition's part of position_check, which has already checked the seats, the target, the range of
     * the totals, the count of every card, that the pile has one, and that no live hand has seven numbers
     * unless a topic is asked about. */
    bool (*check)(const Game *game, char cause[CAUSE_SIZE]);

    /* The end of a question, from "players" up to the closing brace: written, and matched byte for byte.
     * question_read needs nothing here, since it goes by `cards`. */
    char *(*write_table)(char *out, const Game *game);
    bool (*scan_table)(Scan scan, Game *game);
    char *(*write_pile)(char *out, const Pile *pile);
} Edition;

typedef struct {
    char name[15]; /* "classic". Its length is kept, since every question has it. */
    uint8_t name_length;
    const char *title; /* For a menu. */
    const Edition *edition;
    int variant; /* Its place among the edition's rule sets. */
    bool totals_can_fall;
} RuleSetInfo;

/* Both are in editions.c. The list of editions ends with NULL. */
extern const RuleSetInfo RULE_SETS[RULE_SET_COUNT];
extern const Edition *const EDITIONS[];

static inline const Edition *rules_edition(const Rules *rules) {
    return RULE_SETS[rules->set].edition;
}

static inline const Edition *game_edition(const Game *game) {
    return rules_edition(&game->rules);
}

static inline const CardKind *game_card(const Game *game, Card card) {
    return &game_edition(game)->cards[card];
}

static inline bool game_asks_about_topic(const Game *game) {
    return game->card != CARD_NONE && game->card >= game_edition(game)->kinds;
}

/* Whether an aimed card is handed to a seat, to keep or to use, and not played on it. */
static inline bool card_kind_is_given(const CardKind *kind) {
    return kind->status == STATUS_ACTIVE && !kind->makes_draw;
}

/* RULE_SET_COUNT if none has that name. */
RuleSet rules_set_named(const char *name);

/* The rules in the box of the first edition that has a card of this name, or RULE_SET_COUNT. */
RuleSet rules_set_with_card(const char *name);

const char *rules_card_help(const Rules *rules, Card card);

/* The card or topic with that name on the wire, or CARD_NONE. */
Card edition_card_named(const Edition *edition, const char *name, size_t length);

/* The modifier that a list on the wire gives as `value`, or CARD_NONE. */
Card edition_modifier_worth(const Edition *edition, int value);

/* The first kind that makes a seat draw. Without `has_picks` it is the only one, so the wire leaves it out.
 */
Card edition_drawing_card(const Edition *edition);

/* Adds a card that the hand can hold and does not hold yet, with no effect but on its sums. */
void edition_hand_add(const Edition *edition, Player *player, Card card);

/* For an edition's rules. */

static inline void events_add(Events *events, EventKind kind, int seat, Card card, int value) {
    if (events)
        events->list[events->count++] = (Event){kind, seat, card, value};
}

static inline void game_leave_round(Game *game, int seat, Status status) {
    game->players[seat].status = (uint8_t)status;
    game->active &= ~(1U << seat);
}

/* The first seat of the non-empty set `seats` in turn order after `seat`, which itself comes last. */
static inline int seats_first_after(uint32_t seats, int seat) {
    uint32_t later = seats & (~1U << seat);
    return __builtin_ctz(later ? later : seats);
}

#endif
