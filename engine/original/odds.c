#include "engine/original/odds.h"

static int bonus_for_next_number(const Player *player) {
    return player->number_count == FLIP7_NUMBERS - 1 ? FLIP7_BONUS : 0;
}

PileSums odds_pile_sums(const Pile *deck) {
    PileSums sums = {0};
#pragma GCC unroll 13
    for (int card = 0; card < CARD_NUMBERS; card++) {
        sums.numbers += deck->count[card];
        sums.number_points += deck->count[card] * card;
        sums.pairs += deck->count[card] * deck->count[card];
    }
#pragma GCC unroll 5
    for (int card = CARD_PLUS_2; card <= CARD_PLUS_10; card++)
        sums.plus_points += deck->count[card] * card_plus_value((Card)card);
    return sums;
}

HandSums odds_hand_sums(const Pile *deck, const PileSums *pile, const Player *player) {
    int repeats = 0;
    int repeat_points = 0;
    int repeat_pairs = 0;
    for (unsigned held = player_numbers(player); held; held &= held - 1) {
        int number = __builtin_ctz(held);
        repeats += deck->count[number];
        repeat_points += deck->count[number] * number;
        repeat_pairs += deck->count[number] * deck->count[number];
    }
    int gain = ((pile->number_points - repeat_points) << player_holds(player, CARD_X2)) +
               (pile->numbers - repeats) * bonus_for_next_number(player) + pile->plus_points +
               deck->count[CARD_X2] * player->number_sum;
    int loss = player_holds(player, CARD_SECOND_CHANCE) ? 0 : repeats * player_points(player);
    return (HandSums){repeats, repeat_points, repeat_pairs, gain - loss};
}

static HandSums seat_sums(const Game *game, int seat) {
    PileSums pile = odds_pile_sums(&game->deck);
    return odds_hand_sums(&game->deck, &pile, &game->players[seat]);
}

double odds_bust(const Game *game, int seat) {
    if (game->deck.size == 0 || player_holds(&game->players[seat], CARD_SECOND_CHANCE))
        return 0;
    return (double)seat_sums(game, seat).repeats / game->deck.size;
}

double odds_gain(const Game *game, int seat) {
    return game->deck.size ? (double)seat_sums(game, seat).gain / game->deck.size : 0;
}

int odds_cards_adding(const Pile *deck, const Player *player, int points) {
    int doubled = player_holds(player, CARD_X2);
    int bonus = bonus_for_next_number(player);
    int cards = player->number_sum >= points ? deck->count[CARD_X2] : 0;
    for (int card = CARD_NUMBERS - 1; card >= 0 && (card << doubled) + bonus >= points; card--)
        cards += !player_holds(player, (Card)card) * deck->count[card];
    for (Card card = CARD_PLUS_10; card >= CARD_PLUS_2 && card_plus_value(card) >= points; card--)
        cards += deck->count[card];
    return cards;
}
