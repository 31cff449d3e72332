#include "bots/trainer/calibration.h"

#include "engine/model/advice.h"
#include "engine/model/model.h"

static void play_game(Game game, Band bands[BANDS], Rng *rng) {
    int calls[MAX_SEATS][BANDS] = {{0}};
    while (game.need != NEED_NOTHING) {
        if (game.need == NEED_CARD) {
            game_draw(&game, rng_card(rng, &game.deck), NULL);
            continue;
        }
        double chances[MAX_SEATS];
        model_chances(&game, chances);
        for (int seat = 0; seat < game.seats; seat++) {
            int band = (int)(chances[seat] * (2 * (BANDS - 1)) + 1) / 2;
            calls[seat][band]++;
            bands[band].calls++;
            bands[band].predicted += chances[seat];
        }
        Advice advice;
        advice_for(&game, &advice);
        game_move(&game, advice.move[advice.best], NULL);
    }
    for (int band = 0; band < BANDS; band++)
        bands[band].won += calls[game_winner(&game)][band];
}

void calibration_play(const Edition *edition, int seats, int games, Band bands[BANDS], Rng *rng) {
    for (int number = 0; number < games; number++) {
        Rules rules = arena_rules(edition, number % 2);
        Game game;
        game_start(&game, &rules, seats, NULL);
        play_game(game, bands, rng);
    }
}
