/* The sequel's exact odds, and its Analysis. */
#include "engine/vengeance/forecast_inputs.h"
#include "engine/vengeance/tactics.h"

static double bust(const Game *game, int seat) {
    int repeats = 0;
    for (uint32_t held = hand_repeats(&game->players[seat]); held; held &= held - 1)
        repeats += game->deck.count[__builtin_ctz(held)];
    return repeats ? (double)repeats / game->deck.size : 0;
}

/* Summed over the pile's cards. */
static int change_in_points(const Game *game, const Player *player) {
    int points = hand_points(player, game_is_brutal(game));
    int sum = 0;
    for (Card card = 0; card < NUMBER_KINDS; card++) {
        Player after = *player;
        hand_receive(&after, card);
        sum += game->deck.count[card] * (hand_points(&after, game_is_brutal(game)) - points);
    }
    return sum;
}

static double gain(const Game *game, int seat) {
    return game->deck.size ? (double)change_in_points(game, &game->players[seat]) / game->deck.size : 0;
}

static double hit_worth(const Game *game) {
    int aimed = 0;
    for (Card card = NUMBER_KINDS; card < VENGEANCE_KINDS; card++)
        aimed += game->deck.count[card];
    return (double)(change_in_points(game, &game->players[game->actor]) + WORTH_OF_AIMING * aimed) /
           game->deck.size;
}

static void describe(const Game *game, int marked, Prior *prior, float *rows) {
    Survey survey;
    survey_take(&survey, game, prior);
    survey_write(&survey, marked, rows, INPUTS);
}

static const Network CHAMPION = {
#include "engine/vengeance/champion_weights.inc"
};

static const Forecaster FORECASTER = {{
#include "engine/vengeance/forecaster_weights.inc"
}};

_Static_assert((int)LATE_INPUTS <= (int)NETWORK_MAX_WIDTH && LATE_SHARED + LATE_OWN <= MOST_TRAITS &&
                   (int)LATE_OWN <= (int)MOST_OWN_TRAITS,
               "the model has room for the sequel");

const Analysis VENGEANCE_ANALYSIS = {
    .bust = bust,
    .gain = gain,
    .hit_worth = hit_worth,
    .aim = tactics_aim,
    .settles_by_aim = true,
    .champion = &CHAMPION,
    .inputs = INPUTS,
    .marks = {SEAT_IS_MARKED, AT_RIVAL + SEAT_IS_MARKED},
    .describe = describe,
    .forecaster = &FORECASTER,
    .stages = {{EARLY_INPUTS, EARLY_SHARED + EARLY_OWN}, {LATE_INPUTS, LATE_SHARED + LATE_OWN}},
    .describe_draw = vengeance_describe_draw,
    .note_move = vengeance_note_move,
};
