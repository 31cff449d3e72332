#include "engine/game/record.h"

bool step_is_legal(const Game *game, Step step) {
    if (step.kind == STEP_DRAW)
        return step.value >= 0 && step.value < MAX_KINDS && game->deck.count[step.value] > 0;
    if (step.kind == STEP_MOVE)
        return game_is_legal(game, step.value);
    return step.kind == STEP_FORFEIT && game->need != NEED_NOTHING && step.value >= 0 &&
           step.value < game->seats && !game_has_forfeited(game, step.value);
}

void replay_begin(Replay *replay, const Rules *rules, int seats) {
    replay->at = 0;
    replay->questions = replay->forfeits = 0;
    game_start(&replay->game, rules, seats, &replay->events);
}

void replay_apply(Replay *replay, Step step) {
    replay->at += step_length(step);
    if (step.kind == STEP_DRAW) {
        game_draw(&replay->game, (Card)step.value, &replay->events);
    } else if (step.kind == STEP_MOVE) {
        replay->questions++;
        game_move(&replay->game, step.value, &replay->events);
    } else {
        replay->forfeits++;
        replay->events.count = 0;
        game_forfeit(&replay->game, step.value);
    }
}
