/* Flip 7: With a Vengeance, as an Edition. */
#include "engine/vengeance/possible.h"
#include "engine/vengeance/rules.h"
#include "engine/vengeance/wire.h"

static const Pile DECK = {
    {1, 1, 2, 3, 4, 5, 6, 6, 8, 9, 10, 11, 12, 12, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2},
    VENGEANCE_DECK_SIZE};

// clang-format off
#define NUMBER(n) {.name = #n, .title = #n, .face = #n, .card_class = CLASS_NUMBER, .value = (n), .is_held = true, \
    .help = {"A number scores its value, but a second of the same busts you, even after you have stayed."}}
#define MINUS(n) {.name = "-" #n, .title = "-" #n, .face = "−" #n, .card_class = CLASS_MODIFIER, .value = (n), \
    .is_held = true, .is_aimed = true, \
    .help = {"Give it to any player who has not busted: it takes " #n " points off their hand, down to 0.", \
             "Give it to any player, even a busted one: it costs them " #n " points, and can take them below 0."}}

static const CardKind CARDS[VENGEANCE_KINDS + 1] = {
    {.name = "0", .title = "Zero", .brief = "0", .face = "0", .symbol = "ring", .card_class = CLASS_NUMBER,
     .is_held = true,
     .help = {"While you hold it you must hit, and your hand scores 0 unless you get seven numbers."}},
    NUMBER(1), NUMBER(2), NUMBER(3), NUMBER(4), NUMBER(5), NUMBER(6), NUMBER(7), NUMBER(8), NUMBER(9),
    NUMBER(10), NUMBER(11), NUMBER(12), NUMBER(13),
    {.name = "unlucky_7", .title = "Unlucky 7", .brief = "Unlucky7", .face = "7", .symbol = "bolt",
     .card_class = CLASS_NUMBER, .value = 7, .is_held = true,
     .help = {"Whoever gets it loses all their other cards. It never busts you, but a later 7 does."}},
    {.name = "lucky_13", .title = "Lucky 13", .brief = "Lucky13", .face = "13", .symbol = "clover",
     .card_class = CLASS_NUMBER, .value = 13, .is_held = true,
     .help = {"It may lie beside one plain 13. Both score, and both count towards seven numbers."}},
    MINUS(2), MINUS(4), MINUS(6), MINUS(8), MINUS(10),
    {.name = "half", .title = "Half", .face = "÷2", .card_class = CLASS_MODIFIER, .is_held = true,
     .is_aimed = true,
     .help = {"Give it to any player who has not busted: it halves the sum of their numbers.",
              "Give it to any player: it halves the sum of their numbers."}},
    {.name = "just_one_more", .title = "Just One More", .brief = "OneMore", .symbol = "plus-one",
     .card_class = CLASS_ACTION, .is_aimed = true, .makes_draw = true,
     .help = {"Give it to any player who has not busted: they must draw one card, and then stay."}},
    {.name = "flip_four", .title = "Flip Four", .brief = "Flip4", .symbol = "fan",
     .card_class = CLASS_ACTION, .is_aimed = true, .makes_draw = true,
     .help = {"Give it to any player who has not busted: they must draw four cards, or until they bust."}},
    {.name = "swap", .title = "Swap", .symbol = "swap", .card_class = CLASS_ACTION, .is_aimed = true,
     .help = {"Whoever gets it makes two face-up cards of two players change hands. That can bust either."}},
    {.name = "steal", .title = "Steal", .symbol = "grab", .card_class = CLASS_ACTION, .is_aimed = true,
     .help = {"Whoever gets it must take a face-up card from another player, even one that busts them."}},
    {.name = "discard", .title = "Discard", .symbol = "bin", .card_class = CLASS_ACTION, .is_aimed = true,
     .help = {"Whoever gets it removes one face-up card from any player, which may be their own."}},
    {.name = "bonus", .title = "bonus", .brief = "Bonus", .face = "15", .card_class = CLASS_ACTION,
     .help = {"Pick yourself to keep the 15 for your Flip 7, or give it up to make another player lose 15."}},
};

static const SampleKind SAMPLES[] = {
    {"vengeance rules: hit or stay", RULES_VENGEANCE, 4, SAMPLE_TURN, CARD_NONE},
    {"giving a modifier", RULES_VENGEANCE, 4, SAMPLE_AIM, CARD_MINUS_4},
    {"aiming a Flip Four", RULES_VENGEANCE, 4, SAMPLE_AIM, CARD_FLIP_FOUR},
    {"picking a card to steal", RULES_VENGEANCE, 4, SAMPLE_PICK, CARD_STEAL},
    {"giving Half", RULES_VENGEANCE, 4, SAMPLE_AIM, CARD_HALF},
    {"aiming a Just One More", RULES_VENGEANCE, 4, SAMPLE_AIM, CARD_JUST_ONE_MORE},
    {"giving a Swap", RULES_VENGEANCE, 4, SAMPLE_AIM, CARD_SWAP},
    {"giving a Steal", RULES_VENGEANCE, 4, SAMPLE_AIM, CARD_STEAL},
    {"giving a Discard", RULES_VENGEANCE, 4, SAMPLE_AIM, CARD_DISCARD},
    {"picking a card to discard", RULES_VENGEANCE, 4, SAMPLE_PICK, CARD_DISCARD},
    {"picking the first card of a Swap", RULES_VENGEANCE, 4, SAMPLE_PICK, CARD_SWAP},
    {"picking the second card of a Swap", RULES_VENGEANCE, 4, SAMPLE_SECOND_PICK, CARD_NONE},
    {"holding the Zero", RULES_VENGEANCE, 4, SAMPLE_HOLDING, CARD_ZERO},
    {"holding Unlucky 7", RULES_VENGEANCE, 4, SAMPLE_HOLDING, CARD_UNLUCKY_7},
    {"holding Lucky 13", RULES_VENGEANCE, 4, SAMPLE_HOLDING, CARD_LUCKY_13},
    {"six numbers in hand", RULES_VENGEANCE, 4, SAMPLE_SIX_NUMBERS, CARD_NONE},
    {"one card left in the pile", RULES_VENGEANCE, 4, SAMPLE_LAST_CARD, CARD_NONE},
    {"nested forced draws", RULES_VENGEANCE, 4, SAMPLE_NESTED, CARD_NONE},
    {"giving a card after a bust", RULES_VENGEANCE, 4, SAMPLE_AFTER_BUST, CARD_NONE},
    {"a tie past the target", RULES_VENGEANCE, 4, SAMPLE_PAST_TARGET, CARD_NONE},
    {"a forfeited rival", RULES_VENGEANCE, 4, SAMPLE_FORFEIT, CARD_NONE},
    {"brutal rules: giving a modifier", RULES_BRUTAL, 4, SAMPLE_AIM, CARD_MINUS_10},
    {"brutal rules: the bonus", RULES_BRUTAL, 4, SAMPLE_AIM, CARD_BONUS},
    {"brutal rules: a total below 0", RULES_BRUTAL, 4, SAMPLE_BELOW_ZERO, CARD_NONE},
    {"18 seats: hit or stay", RULES_VENGEANCE, MAX_SEATS, SAMPLE_TURN, CARD_NONE},
    {"18 seats: picking a card", RULES_VENGEANCE, MAX_SEATS, SAMPLE_HIGH_SEAT, CARD_NONE},
    {"a duel to 400 with fewer cards", RULES_VENGEANCE, 2, SAMPLE_HOUSE_RULES, CARD_HALF},
    {0},
};
// clang-format on

static int points(const Game *game, int seat) {
    return hand_points(&game->players[seat], game_is_brutal(game));
}

static bool busts(const Game *game, int seat, Card card) {
    return (hand_repeats(&game->players[seat]) >> card) & 1U;
}

const Edition VENGEANCE = {
    .name = "vengeance",
    .title = "Flip 7: With a Vengeance",
    .box_rules = RULES_VENGEANCE,
    .cards = CARDS,
    .kinds = VENGEANCE_KINDS,
    .topics = 1,
    .plain_numbers = PLAIN_KINDS,
    .deck = &DECK,
    .modifier_key = "minus",
    .has_picks = true,
    .samples = SAMPLES,
    .draw = vengeance_draw,
    .move = vengeance_move,
    .legal = vengeance_legal,
    .is_legal = vengeance_is_legal,
    .points = points,
    .busts = busts,
    .check = vengeance_check,
    .write_table = vengeance_write_table,
    .scan_table = vengeance_scan_table,
    .write_pile = vengeance_write_pile,
};
