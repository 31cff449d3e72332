#include "referee/standings/statistics/kept_games.h"

#include "engine/game/rng.h"
#include "referee/base/memory.h"

#include <string.h>

KeptGame *kept_game_new(const Outcome *outcome, int run, uint32_t fingerprint) {
    KeptGame *game = allocate(1, kept_game_size(outcome->record_length));
    game->holders = 1;
    game->run = run;
    game->number = outcome->game;
    game->deal = outcome->deal;
    game->lot = rng_next(&(Rng){(uint64_t)outcome->game << 32 | fingerprint});
    game->seats = outcome->seats;
    game->winner = outcome->winner;
    game->fault_count = outcome->fault_count;
    for (int index = 0; index < outcome->fault_count; index++) {
        game->faults[index].seat = (uint8_t)outcome->faults[index].seat;
        game->faults[index].kind = (uint8_t)outcome->faults[index].kind;
    }
    game->record_length = outcome->record_length;
    memcpy(game->record, outcome->record, outcome->record_length);
    return game;
}

void kept_game_hold(KeptGame **place, KeptGame *game) {
    KeptGame *old = *place;
    if (game)
        game->holders++;
    *place = game;
    if (old && --old->holders == 0)
        free(old);
}

Outcome kept_game_outcome(const KeptGame *game) {
    Outcome outcome = {.game = game->number,
                       .deal = game->deal,
                       .seats = game->seats,
                       .winner = game->winner,
                       .fault_count = game->fault_count,
                       .record = game->record,
                       .record_length = game->record_length};
    memcpy(outcome.bots, game->bots, sizeof outcome.bots);
    for (int index = 0; index < game->fault_count; index++)
        outcome.faults[index] = (SeatFault){game->faults[index].seat, game->faults[index].kind, NULL};
    return outcome;
}

static bool outdraws(const KeptGame *game, const KeptGame *other) {
    return !other || game->lot > other->lot;
}

bool kept_game_is_better(const KeptGame *game, const KeptGame *other) {
    bool is_clean = game->fault_count == 0;
    return other && is_clean != (other->fault_count == 0) ? is_clean : outdraws(game, other);
}

void kept_games_add(KeptGames *list, KeptGame *game) {
    APPEND(list->at, list->count, NULL);
    kept_game_hold(&list->at[list->count - 1], game);
}

void kept_games_free(KeptGames *list) {
    for (int index = 0; index < list->count; index++)
        kept_game_hold(&list->at[index], NULL);
    free(list->at);
    *list = (KeptGames){0};
}

void sample_offer(Sample *sample, KeptGame *game, const int merits[HIGHLIGHT_KINDS]) {
    for (Highlight kind = 0; kind < HIGHLIGHT_KINDS; kind++) {
        bool is_tied = merits[kind] > 0 && merits[kind] == sample->merits[kind];
        if (merits[kind] > sample->merits[kind] || (is_tied && outdraws(game, sample->highlights[kind]))) {
            kept_game_hold(&sample->highlights[kind], game);
            sample->merits[kind] = merits[kind];
        }
    }
    for (int place = MOST_DRAWN - 1; place >= 0 && outdraws(game, sample->drawn[place]); place--) {
        if (place + 1 < MOST_DRAWN)
            kept_game_hold(&sample->drawn[place + 1], sample->drawn[place]);
        kept_game_hold(&sample->drawn[place], game);
    }
}

void sample_free(Sample *sample) {
    for (Highlight kind = 0; kind < HIGHLIGHT_KINDS; kind++)
        kept_game_hold(&sample->highlights[kind], NULL);
    for (int place = 0; place < MOST_DRAWN; place++)
        kept_game_hold(&sample->drawn[place], NULL);
    *sample = (Sample){0};
}
