#include "engine/analysis/odds.h"

static int busting_cards(const Pile *deck, const Player *player) {
    if (player_holds(player, CARD_SECOND_CHANCE))
        return 0;
    int cards = 0;
    for (unsigned held = player_numbers(player); held; held &= held - 1)
        cards += deck->count[__builtin_ctz(held)];
    return cards;
}

double odds_bust(const Game *game, int seat) {
    const Pile *deck = &game->deck;
    return deck->size ? (double)busting_cards(deck, &game->players[seat]) / deck->size : 0;
}

double odds_gain(const Game *game, int seat) {
    const Pile *deck = &game->deck;
    const Player *player = &game->players[seat];
    int factor = player_holds(player, CARD_X2) ? 2 : 1;
    int bonus = player->number_count == FLIP7_NUMBERS - 1 ? FLIP7_BONUS : 0;
    int sum = deck->count[CARD_X2] * player->number_sum - busting_cards(deck, player) * player_points(player);
    for (Card card = 0; card < CARD_NUMBERS; card++)
        sum += !player_holds(player, card) * deck->count[card] * (factor * card + bonus);
    for (Card card = CARD_PLUS_2; card <= CARD_PLUS_10; card++)
        sum += deck->count[card] * card_plus_value(card);
    return deck->size ? (double)sum / deck->size : 0;
}
