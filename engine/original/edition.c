/* The first game as an Edition. */
#include "engine/original/parts.h"

const Pile FULL_DECK = {{1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1, 1, 1, 1, 1, 1, 3, 3, 3},
                        FULL_DECK_SIZE};

#define NUMBER(n)                                                                                            \
    {                                                                                                        \
        .name = #n, .title = #n, .face = #n, .card_class = CLASS_NUMBER, .value = (n), .is_held = true,      \
        .help = {                                                                                            \
            "A number scores its value, but a second of the same busts you. The higher it is, the more "     \
            "copies there are."                                                                              \
        }                                                                                                    \
    }
#define PLUS(n)                                                                                              \
    {                                                                                                        \
        .name = "+" #n, .title = "+" #n, .face = "+" #n, .card_class = CLASS_MODIFIER, .value = (n),         \
        .is_held = true, .help = {                                                                           \
            "It adds " #n " points, never busts you, and is not one of the seven numbers."                   \
        }                                                                                                    \
    }

// clang-format off
static const CardKind CARDS[CARD_KINDS] = {
    NUMBER(0), NUMBER(1), NUMBER(2), NUMBER(3), NUMBER(4), NUMBER(5), NUMBER(6), NUMBER(7), NUMBER(8),
    NUMBER(9), NUMBER(10), NUMBER(11), NUMBER(12), PLUS(2), PLUS(4), PLUS(6), PLUS(8), PLUS(10),
    {.name = "x2", .title = "x2", .face = "×2", .card_class = CLASS_MODIFIER, .is_held = true,
     .help = {"It doubles the sum of your numbers, but not your plus cards or the bonus."}},
    {.name = "freeze", .title = "Freeze", .symbol = "snowflake", .card_class = CLASS_ACTION,
     .is_aimed = true, .status = STATUS_FROZEN,
     .help = {"Give it to any player who is still in the round: they keep their points, but must stop."}},
    {.name = "flip_three", .title = "Flip Three", .brief = "Flip3", .symbol = "fan",
     .card_class = CLASS_ACTION, .is_aimed = true, .makes_draw = true,
     .help = {"Give it to any player who is still in the round: they must draw three cards, even after a bust.",
              "Give it to any player who is still in the round: they must draw three cards, or until they bust."}},
    {.name = "second_chance", .title = "Second Chance", .brief = "SC", .symbol = "shield",
     .card_class = CLASS_ACTION, .is_aimed = true, .is_held = true, .is_shield = true,
     .help = {"It saves its holder from one repeat. Keep it or give it away; nobody holds two.",
              "It saves you from one repeat. If you hold one already, you give the new one away."}},
};

static const SampleKind SAMPLES[] = {
    {"classic rules: hit or stay", RULES_CLASSIC, 4, SAMPLE_TURN, CARD_NONE},
    {"classic rules: aiming a Freeze", RULES_CLASSIC, 4, SAMPLE_AIM, CARD_FREEZE},
    {"classic rules: aiming a Flip Three", RULES_CLASSIC, 4, SAMPLE_AIM, CARD_FLIP_THREE},
    {"classic rules: giving a Second Chance", RULES_CLASSIC, 4, SAMPLE_AIM, CARD_SECOND_CHANCE},
    {"an empty hand", RULES_CLASSIC, 4, SAMPLE_EMPTY_HAND, CARD_NONE},
    {"six numbers in hand", RULES_CLASSIC, 4, SAMPLE_SIX_NUMBERS, CARD_NONE},
    {"one card left in the pile", RULES_CLASSIC, 4, SAMPLE_LAST_CARD, CARD_NONE},
    {"nested Flip Threes", RULES_CLASSIC, 4, SAMPLE_NESTED, CARD_NONE},
    {"aiming a card after a bust", RULES_CLASSIC, 4, SAMPLE_AFTER_BUST, CARD_NONE},
    {"a tie past the target", RULES_CLASSIC, 4, SAMPLE_PAST_TARGET, CARD_NONE},
    {"a forfeited rival", RULES_CLASSIC, 4, SAMPLE_FORFEIT, CARD_NONE},
    {"revised rules: hit or stay", RULES_REVISED, 4, SAMPLE_TURN, CARD_NONE},
    {"revised rules: aiming a Freeze", RULES_REVISED, 4, SAMPLE_AIM, CARD_FREEZE},
    {"revised rules: aiming a Flip Three", RULES_REVISED, 4, SAMPLE_AIM, CARD_FLIP_THREE},
    {"revised rules: giving a Second Chance", RULES_REVISED, 4, SAMPLE_AIM, CARD_SECOND_CHANCE},
    {"18 seats: hit or stay", RULES_CLASSIC, MAX_SEATS, SAMPLE_TURN, CARD_NONE},
    {"18 seats: aiming a card", RULES_CLASSIC, MAX_SEATS, SAMPLE_HIGH_SEAT, CARD_NONE},
    {"a duel to 400 with fewer cards", RULES_CLASSIC, 2, SAMPLE_HOUSE_RULES, CARD_X2},
    {0},
};
// clang-format on

static int points(const Game *game, int seat) {
    return player_points(&game->players[seat]);
}

static bool busts(const Game *game, int seat, Card card) {
    const Player *player = &game->players[seat];
    return card_is_number(card) && player_holds(player, card) && !player_holds(player, CARD_SECOND_CHANCE);
}

const Edition ORIGINAL = {
    .name = "original",
    .title = "Flip 7",
    .box_rules = RULES_REVISED,
    .cards = CARDS,
    .kinds = CARD_KINDS,
    .plain_numbers = CARD_NUMBERS,
    .deck = &FULL_DECK,
    .modifier_key = "plus",
    .samples = SAMPLES,
    .draw = original_draw,
    .move = original_move,
    .legal = original_legal,
    .is_legal = original_is_legal,
    .points = points,
    .busts = busts,
    .check = original_check,
    .write_table = original_write_table,
    .scan_table = original_scan_table,
    .write_pile = original_write_pile,
};
