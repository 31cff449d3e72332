#include "engine/model/forecast.h"

#include <string.h>

/* A seat is near the target if a good hand, or one good card more, would take it there. */
enum { GOOD_HAND = 44, GOOD_CARD = 14 };

/* Only the columns of the edition's kinds are worked out, rounded up to a multiple of this. */
enum { VECTOR = 8 };

Stage forecast_stage(const Game *game) {
    int (*points_of)(const Game *, int) = game_edition(game)->points;
    bool is_near = false;
    for (int seat = 0; seat < game->seats; seat++) {
        int points = points_of(game, seat);
        int hope = points + GOOD_CARD > GOOD_HAND ? points + GOOD_CARD : GOOD_HAND;
        is_near |=
            game->players[seat].total + (game_is_active(game, seat) ? hope : points) >= game->rules.target;
    }
    return is_near ? STAGE_LATE : STAGE_EARLY;
}

static inline void add_own_traits(const Traits *restrict traits, const float *restrict worth, int seat,
                                  int columns, float *restrict corrections) {
    for (size_t own = 0; own < traits->own_count; own++)
        for (int card = 0; card < columns; card++)
            corrections[card] += traits->own[seat][own][card] * worth[traits->first_own + own];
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
static inline void softmax_columns(const Prior *prior, int columns, float table[MAX_SEATS][TRAIT_COLUMNS]) {
    const float out_of_reach = 1e9F;
    float per_spread = 1 / prior->spread;
    float highest[TRAIT_COLUMNS];
    float shares[TRAIT_COLUMNS];
    for (int card = 0; card < columns; card++) {
        highest[card] = -out_of_reach;
        shares[card] = 0;
    }
    for (int seat = 0; seat < prior->seats; seat++) {
        float outlook = (prior->forfeited >> seat) & 1U ? -out_of_reach : prior->outlook[seat];
        for (int card = 0; card < columns; card++) {
            float logit = table[seat][card] = (outlook + POINTS_PER_OUTPUT * table[seat][card]) * per_spread;
            highest[card] = logit > highest[card] ? logit : highest[card];
        }
    }
    for (int seat = 0; seat < prior->seats; seat++)
        for (int card = 0; card < columns; card++)
            shares[card] += table[seat][card] = decay(highest[card] - table[seat][card]);
    for (int card = 0; card < columns; card++)
        shares[card] = 1 / shares[card];
    for (int seat = 0; seat < prior->seats; seat++)
        for (int card = 0; card < columns; card++)
            table[seat][card] *= shares[card];
}

static inline void average_over_pile(const Game *game, int columns, Forecast *forecast) {
    enum { LANES = 4 };
    uint8_t counts[TRAIT_COLUMNS] = {0};
    float copies[TRAIT_COLUMNS];
    memcpy(counts, game->deck.count, MAX_KINDS);
    for (int card = 0; card < columns; card++)
        copies[card] = counts[card];
    double per_card = 1.0 / game->deck.size;
    for (int seat = 0; seat < game->seats; seat++) {
        float sums[LANES] = {0};
        for (int first = 0; first < columns; first += LANES)
            for (int lane = 0; lane < LANES; lane++)
                sums[lane] += copies[first + lane] * forecast->after[seat][first + lane];
        forecast->mean[seat] = ((sums[0] + sums[2]) + (sums[1] + sums[3])) * per_card;
    }
}

/* What the network made of one draw. */
typedef struct {
    Prior prior;
    Traits traits;
    size_t outputs;
    float worth[MAX_SEATS * MOST_TRAITS];
} Reading;

static inline void find_columns(const Game *game, const Reading *reading, int columns, Forecast *forecast) {
    for (int seat = 0; seat < game->seats; seat++)
        add_own_traits(&reading->traits, reading->worth + (size_t)seat * reading->outputs, seat, columns,
                       forecast->after[seat]);
    softmax_columns(&reading->prior, columns, forecast->after);
    average_over_pile(game, columns, forecast);
}

/* The compiler unrolls the loops only where it knows their length. */
__attribute__((flatten)) static void find_chances(const Game *game, const Reading *reading,
                                                  Forecast *forecast) {
    if (game_edition(game)->kinds <= TRAIT_COLUMNS - VECTOR)
        find_columns(game, reading, TRAIT_COLUMNS - VECTOR, forecast);
    else
        find_columns(game, reading, TRAIT_COLUMNS, forecast);
}

WIDE_COPY static void find_chances_wide(const Game *game, const Reading *reading, Forecast *forecast) {
    find_chances(game, reading, forecast);
}

void forecast_draw(const Forecaster *forecaster, const Game *game, const Habits *habits, Forecast *forecast) {
    _Alignas(64) float layers[2][MAX_SEATS * NETWORK_MAX_WIDTH];
    float *const values[NETWORK_MAX_LAYERS + 1] = {layers[0], layers[1], layers[0], layers[1]};
    Reading reading;
    Vectors vectors = matrix_widest_vectors();
    Stage stage = forecast_stage(game);
    const Network *network = &forecaster->networks[stage];
    game_analysis(game)->describe_draw(game, habits, stage, &reading.prior, values[0], &reading.traits);
    network_run(network, game->seats, values, reading.worth);
    reading.outputs = network->outputs;
    Product shared = {.left = reading.worth,
                      .row_stride = network->outputs,
                      .depth_stride = 1,
                      .right = (const float *)reading.traits.shared,
                      .out = (float *)forecast->after,
                      .rows = game->seats,
                      .depth = reading.traits.shared_count,
                      .columns = TRAIT_COLUMNS};
    matrix_multiply(&shared, vectors);
    (vectors >= VECTORS_AVX2 ? find_chances_wide : find_chances)(game, &reading, forecast);
}

void forecast_chances(const Game *game, double chances[MAX_SEATS]) {
    static const Habits unknown[MAX_SEATS];
    Forecast forecast;
    forecast_draw(game_analysis(game)->forecaster, game, unknown, &forecast);
    memcpy(chances, forecast.mean, game->seats * sizeof *chances);
}
