#include "referee/pages/kept_game.h"

#include "referee/base/memory.h"

#include <string.h>

KeptGame *kept_game_new(const GameSummary *summary, const char *record) {
    KeptGame *game = allocate(1, sizeof *game + summary->record_length + 1);
    game->summary = *summary;
    game->holders = 1;
    memcpy(game->record, record, summary->record_length);
    return game;
}

void kept_game_hold(KeptGame **place, KeptGame *game) {
    KeptGame *old = *place;
    if (game)
        game->holders++;
    *place = game;
    if (old && --old->holders == 0) {
        free(old->frames);
        free(old);
    }
}

Outcome kept_game_outcome(const KeptGame *game) {
    const GameSummary *summary = &game->summary;
    Outcome outcome = {.game = summary->game,
                       .seats = summary->seats,
                       .winner = summary->winner,
                       .fault_count = summary->fault_count,
                       .record = game->record,
                       .record_length = summary->record_length};
    memcpy(outcome.bots, summary->bots, sizeof outcome.bots);
    for (int index = 0; index < summary->fault_count; index++)
        outcome.faults[index] = (SeatFault){summary->faults[index].seat, summary->faults[index].kind, NULL};
    return outcome;
}

bool kept_game_is_better(const GameSummary *game, const KeptGame *other) {
    if (!other)
        return true;
    bool is_clean = game->fault_count == 0;
    return is_clean != (other->summary.fault_count == 0) ? is_clean : game->lot > other->summary.lot;
}

bool kept_game_is_same(const KeptGame *left, const KeptGame *right) {
    return left->summary.run == right->summary.run && left->summary.game == right->summary.game;
}

void kept_games_add(KeptGames *list, KeptGame *game) {
    list->at = grow_array(list->at, (size_t)list->count, sizeof(KeptGame *));
    list->at[list->count] = NULL;
    kept_game_hold(&list->at[list->count++], game);
}

void kept_games_free(KeptGames *list) {
    for (int index = 0; index < list->count; index++)
        kept_game_hold(&list->at[index], NULL);
    free(list->at);
    *list = (KeptGames){0};
}
