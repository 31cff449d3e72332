#include "engine/model/forecast.h"

const Forecaster FORECASTER = {{
#include "engine/original/forecaster_weights.inc"
}};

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
static void softmax_columns(const Prior *prior, float table[MAX_SEATS][TRAIT_COLUMNS]) {
    const float out_of_reach = 1e9F;
    float per_spread = 1 / prior->spread;
    float highest[COLUMNS_USED];
    float shares[COLUMNS_USED] = {0};
    for (int card = 0; card < COLUMNS_USED; card++)
        highest[card] = -out_of_reach;
    for (int seat = 0; seat < prior->seats; seat++) {
        float outlook = (prior->forfeited >> seat) & 1U ? -out_of_reach : prior->outlook[seat];
        for (int card = 0; card < COLUMNS_USED; card++) {
            float logit = table[seat][card] = (outlook + POINTS_PER_OUTPUT * table[seat][card]) * per_spread;
            highest[card] = logit > highest[card] ? logit : highest[card];
        }
    }
    for (int seat = 0; seat < prior->seats; seat++)
        for (int card = 0; card < COLUMNS_USED; card++)
            shares[card] += table[seat][card] = decay(highest[card] - table[seat][card]);
    for (int card = 0; card < COLUMNS_USED; card++)
        shares[card] = 1 / shares[card];
    for (int seat = 0; seat < prior->seats; seat++)
        for (int card = 0; card < COLUMNS_USED; card++)
            table[seat][card] *= shares[card];
}

static void average_over_pile(const Game *game, Forecast *forecast) {
    enum { LANES = 4 };
    float copies[COLUMNS_USED] = {0};
    for (int card = 0; card < CARD_KINDS; card++)
        copies[card] = game->deck.count[card];
    double per_card = 1.0 / game->deck.size;
    for (int seat = 0; seat < game->seats; seat++) {
        float sums[LANES] = {0};
        for (int first = 0; first < COLUMNS_USED; first += LANES)
            for (int lane = 0; lane < LANES; lane++)
                sums[lane] += copies[first + lane] * forecast->after[seat][first + lane];
        forecast->mean[seat] = ((sums[0] + sums[2]) + (sums[1] + sums[3])) * per_card;
    }
}

static void find_chances(const Game *game, const Prior *prior, Forecast *forecast) {
    softmax_columns(prior, forecast->after);
    average_over_pile(game, forecast);
}

WIDE_COPY static void find_chances_wide(const Game *game, const Prior *prior, Forecast *forecast) {
    find_chances(game, prior, forecast);
}

void forecast_draw(const Forecaster *forecaster, const Game *game, const Habits *habits, Forecast *forecast) {
    _Alignas(64) float layers[2][MAX_SEATS * NETWORK_MAX_WIDTH];
    _Alignas(64) Traits traits;
    float *const values[NETWORK_MAX_LAYERS + 1] = {layers[0], layers[1], layers[0], layers[1]};
    float worth[MAX_SEATS * LATE_TRAITS];
    Prior prior;
    Stage stage = forecast_stage(game);
    const Network *network = &forecaster->networks[stage];
    forecast_inputs_write(game, habits, stage, &prior, values[0]);
    traits_write(game, &habits[game->actor], stage, traits);
    network_run(network, game->seats, values, worth);
    matrix_product(worth, (const float *)traits, (float *)forecast->after, game->seats, network->outputs,
                   TRAIT_COLUMNS);
    float sparing = trait_sparing(game);
    for (int seat = 0; seat < game->seats; seat++)
        for (unsigned cards = trait_spared_cards(game, seat); cards; cards &= cards - 1)
            forecast->after[seat][__builtin_ctz(cards)] +=
                sparing * worth[seat * network->outputs + TRAIT_SPARES];
    (matrix_widest_vectors() >= VECTORS_AVX2 ? find_chances_wide : find_chances)(game, &prior, forecast);
}
