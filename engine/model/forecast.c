#include "engine/model/forecast.h"

#include <math.h>
#include <string.h>

const Network FORECASTER = {
#include "engine/model/forecaster_weights.inc"
};

/* CARD_KINDS, rounded up to whole vectors. */
enum { COLUMNS_USED = 24 };

static int best_rival_standing(const Game *game) {
    int best = 0;
    for (int seat = 0; seat < game->seats; seat++) {
        int standing = game->players[seat].total + player_points(&game->players[seat]);
        best = seat != game->actor && standing > best ? standing : best;
    }
    return best;
}

/* Marks the traits that follow from each card's kind, and notes the points that it adds. */
static void describe_kinds(const Player *player, Traits traits, float added[COLUMNS_USED]) {
    int doubled = player_holds(player, CARD_X2);
    int bonus = player->number_count == FLIP7_NUMBERS - 1 ? FLIP7_BONUS : 0;
    for (int card = 0; card < CARD_NUMBERS; card++) {
        added[card] = (float)((card << doubled) + bonus);
        traits[TRAIT_NUMBER_POINTS][card] = (float)(card << doubled) * 0.1F;
    }
    for (unsigned held = player_numbers(player); held; held &= held - 1) {
        int card = __builtin_ctz(held);
        added[card] = traits[TRAIT_NUMBER_POINTS][card] = 0;
        traits[player_holds(player, CARD_SECOND_CHANCE) ? TRAIT_IS_SAVED : TRAIT_BUSTS][card] = 1;
    }
    for (int card = CARD_PLUS_2; card <= CARD_X2; card++) {
        added[card] = (float)(card == CARD_X2 ? player->number_sum : card_plus_value((Card)card));
        traits[TRAIT_MODIFIER][card] = 1;
        traits[TRAIT_MODIFIER_POINTS][card] = (card == CARD_X2 ? added[card] / 2 + 10 : added[card]) * 0.1F;
    }
}

static void describe_scores(const Game *game, const float added[COLUMNS_USED], Traits traits) {
    const Player *player = &game->players[game->actor];
    int standing = player->total + player_points(player);
    float points = (float)player_points(player);
    float to_target = (float)(game->rules.target - standing);
    float to_lead = (float)(best_rival_standing(game) + 1 - standing);
    for (int card = 0; card < COLUMNS_USED; card++) {
        float lives = 1 - traits[TRAIT_BUSTS][card];
        float reaches = added[card] >= to_target ? lives : 0;
        float leads = added[card] >= to_lead ? lives : 0;
        float surplus = points + added[card] - 25;
        traits[TRAIT_FILLS_HAND][card] = lives * (0.5F + 0.5F * surplus / (3 + fabsf(surplus)));
        traits[TRAIT_REACHES_TARGET][card] = reaches;
        traits[TRAIT_LEADS][card] = leads;
        traits[TRAIT_LEADS_AT_TARGET][card] = leads * reaches;
    }
}

void forecast_traits(const Game *game, Traits traits) {
    memset(traits, 0, sizeof(Traits));
    for (int card = 0; card < COLUMNS_USED; card++)
        traits[TRAIT_ANY][card] = 1;
    traits[TRAIT_FREEZE][CARD_FREEZE] = 1;
    traits[TRAIT_FLIP_THREE][CARD_FLIP_THREE] = 1;
    traits[TRAIT_SECOND_CHANCE][CARD_SECOND_CHANCE] = 1;
    if (!game_is_active(game, game->actor))
        return;
    float added[COLUMNS_USED] = {0};
    describe_kinds(&game->players[game->actor], traits, added);
    describe_scores(game, added, traits);
}

/* Stands in for exp(-distance), as in batch.c, but is rougher and fits in vectors. */
static inline float decay(float distance) {
    float step = distance * (1.0F / 16);
    float growth = 1 + step * (1 + step * 0.5F);
    float shrink = 1 / growth;
    shrink *= shrink;
    shrink *= shrink;
    shrink *= shrink;
    return shrink * shrink;
}

/* Turns each column from the network's corrections into chances. */
static void softmax_columns(const Prior *prior, float table[MAX_SEATS][FORECAST_COLUMNS]) {
    const float out_of_reach = 1e9F;
    float highest[COLUMNS_USED];
    float sums[COLUMNS_USED] = {0};
    for (int card = 0; card < COLUMNS_USED; card++)
        highest[card] = -out_of_reach;
    for (int seat = 0; seat < prior->seats; seat++) {
        float outlook = (prior->forfeited >> seat) & 1U ? -out_of_reach : prior->outlook[seat];
        for (int card = 0; card < COLUMNS_USED; card++) {
            float logit = table[seat][card] =
                (outlook + POINTS_PER_OUTPUT * table[seat][card]) / prior->spread;
            highest[card] = logit > highest[card] ? logit : highest[card];
        }
    }
    for (int seat = 0; seat < prior->seats; seat++)
        for (int card = 0; card < COLUMNS_USED; card++)
            sums[card] += table[seat][card] = decay(highest[card] - table[seat][card]);
    for (int seat = 0; seat < prior->seats; seat++)
        for (int card = 0; card < COLUMNS_USED; card++)
            table[seat][card] /= sums[card];
}

void forecast_draw(const Network *network, const Game *game, Forecast *forecast) {
    _Alignas(64) float layers[2][MAX_SEATS * NETWORK_MAX_WIDTH];
    _Alignas(64) Traits traits;
    float *const values[NETWORK_MAX_LAYERS + 1] = {layers[0], layers[1], layers[0], layers[1]};
    float worth[MAX_SEATS * TRAITS];
    Prior prior;
    inputs_write(game, game->actor, &prior, values[0]);
    forecast_traits(game, traits);
    network_run(network, game->seats, values, worth);
    matrix_product(worth, (const float *)traits, (float *)forecast->after, game->seats, TRAITS,
                   FORECAST_COLUMNS);
    softmax_columns(&prior, forecast->after);
    for (int seat = 0; seat < game->seats; seat++) {
        double sum = 0;
        for (int card = 0; card < CARD_KINDS; card++)
            sum += game->deck.count[card] * (double)forecast->after[seat][card];
        forecast->mean[seat] = sum / game->deck.size;
    }
}
