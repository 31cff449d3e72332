#include "referee/compare/by_round_plan.h"

#include "engine/game/record.h"
#include "referee/base/memory.h"

/* By what the leader lacks of the target. */
enum { EARLY_BEYOND = 100, CLOSING_WITHIN = 30 };

static void add_replay(ReplayPlan *plan, PlannedReplay replay) {
    APPEND(plan->replays, plan->count, replay);
}

static void plan_round(ReplayPlan *plan, const Replay *start, int phase) {
    const Game *game = &start->game;
    int lacking = game->rules.target - game->players[game_winner(game)].total;
    /* A shorter game has too few early rounds to pay for the others. */
    bool is_long = game->rules.target >= DEFAULT_TARGET;
    if (is_long && lacking > EARLY_BEYOND) {
        if (game->round % EARLY_ROUNDS_PER_REPLAY == phase)
            add_replay(plan,
                       (PlannedReplay){start->at, .is_swapped = true, .weight = EARLY_ROUNDS_PER_REPLAY});
    } else if (is_long && lacking <= CLOSING_WITHIN) {
        add_replay(plan, (PlannedReplay){start->at, .is_swapped = true, .weight = 0.5});
        add_replay(plan, (PlannedReplay){start->at, .is_redealt = true});
        add_replay(plan, (PlannedReplay){start->at, .is_swapped = true, .is_redealt = true, .weight = 0.5});
    } else {
        add_replay(plan, (PlannedReplay){start->at, .is_swapped = true, .weight = 1});
    }
}

void replay_plan_make(ReplayPlan *plan, const Rules *rules, const Outcome *game, int phase) {
    replay_plan_free(plan);
    Replay replay;
    replay_begin(&replay, rules, game->seats);
    for (int32_t planned = 0; game->fault_count == 0 && replay.at < game->record_length;
         replay_apply(&replay, replay_next(&replay, game->record, game->record_length)))
        if (replay.game.round > planned) {
            planned = replay.game.round;
            plan_round(plan, &replay, phase);
        }
}

void replay_plan_free(ReplayPlan *plan) {
    free(plan->replays);
    *plan = (ReplayPlan){0};
}
