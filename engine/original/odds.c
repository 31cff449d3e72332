#include "engine/original/odds.h"

#include <math.h>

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

/* The risk that each number in hand brings once the discards are shuffled in. */
static const float RISK_AFTER_REFILL = 0.095F;

/* For each draw, the chance that a number repeats. */
static void estimate_risks(const PileSums *pile, const Player *player, const HandSums *hand, float *risks) {
    float fresh = (float)(pile->numbers - hand->repeats);
    float twins = fresh > 0 ? (float)(pile->pairs - hand->repeat_pairs) / fresh - 1 : 0;
    for (int draw = 0; draw < STREAK_LENGTH; draw++) {
        float left = (float)(pile->numbers - draw);
        float known = left < 1 ? 0.0F : 1.0F;
        float risk = ((float)hand->repeats + (float)draw * twins) / (fabsf(left - 0.5F) + 0.5F);
        risk = known * risk + (1 - known) * RISK_AFTER_REFILL * (float)(player->number_count + draw);
        risks[draw] = risk < 1 ? risk : 1;
    }
}

void odds_streak(const Pile *deck, const PileSums *pile, const Player *player, const HandSums *hand,
                 Streak *streak) {
    float risks[STREAK_LENGTH];
    estimate_risks(pile, player, hand, risks);
    float factor = player_holds(player, CARD_X2) ? 2 : 1;
    float per_number = 1 / (float)(pile->numbers + 2);
    /* One made-up 7 keeps the mean sound when few fresh numbers are left. */
    float step = factor * (float)(pile->number_points - hand->repeat_points + 7) /
                     (float)(pile->numbers - hand->repeats + 1) +
                 (float)(pile->plus_points + deck->count[CARD_X2] * (player->number_sum + 8)) * per_number;
    float rescue = (float)deck->count[CARD_SECOND_CHANCE] * per_number;
    float guarded = player_holds(player, CARD_SECOND_CHANCE);
    float alive = 1;
    int room = FLIP7_NUMBERS - player->number_count;
    for (int draw = 0; draw < STREAK_LENGTH; draw++) {
        float risk = draw < room ? risks[draw] : 0;
        guarded += (alive - guarded) * rescue;
        /* A Second Chance buys one more try at the same risk. */
        alive = (alive + guarded * risk) * (1 - risk);
        guarded *= 1 - risk;
        streak->alive[draw] = alive;
    }
    for (int draw = 0; draw < STREAK_LENGTH; draw++)
        streak->gained[draw] =
            step * (float)(draw < room ? draw + 1 : room) + (draw + 1 < room ? 0 : (float)FLIP7_BONUS);
    streak->doubt = 3 * factor;
}
