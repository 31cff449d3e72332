#include "referee/compare/by_round.h"

#include "engine/game/record.h"
#include "referee/base/memory.h"
#include "referee/base/numbers.h"
#include "referee/settings/settings.h"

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

/* `phase`, below EARLY_ROUNDS_PER_REPLAY, picks the early rounds, and must be random. A game that had a fault
 * gets no replays. */
static void replay_plan_make(ReplayPlan *plan, const Rules *rules, const Outcome *game, int phase) {
    free(plan->replays);
    *plan = (ReplayPlan){0};
    Replay replay;
    replay_begin(&replay, rules, game->seats);
    for (int32_t planned = 0; game->fault_count == 0 && replay.at < game->record_length;
         replay_apply(&replay, replay_next(&replay, game->record, game->record_length)))
        if (replay.game.round > planned) {
            planned = replay.game.round;
            plan_round(plan, &replay, phase);
        }
}

/* Games whose rounds are never replayed, because the verdict came first, are wasted. So only a few run ahead
 * at the start, and more as the test proves long. */
enum { FEWEST_AHEAD = 24, MOST_AHEAD = 8192, BLOCKS_PER_ONE_AHEAD = 6 };

/* The other cards of a block are those of this deal plus its own. */
static const int64_t FIRST_REDEAL = INT64_C(1) << 31;

enum { PICK_WHOLE_GAME = 1, PICK_EARLY_ROUNDS };

/* Taking turns instead could fall in step with the field's cycle of tables. */
static int pick(const ByRound *schedule, int64_t block, int what, uint32_t choices) {
    Rng rng = keys_generator(&schedule->pairs.seating.keys, STREAM_SEATING, block, what);
    return (int)rng_below(&rng, choices);
}

static void seat_block(ByRound *schedule, int64_t block, bool is_swapped, Fixture *fixture) {
    mirror_pairs_fixture(&schedule->pairs,
                         2 * block + (pick(schedule, block, PICK_WHOLE_GAME, 2) ^ is_swapped), fixture);
}

/* The cursor's game, once it has been played, with its plan made. */
static const Outcome *reach_block(const ByRound *schedule, BlockCursor *cursor) {
    const Outcome *game = outcome_queue_peek(&schedule->games, cursor->block - schedule->games.next);
    if (game && !cursor->is_planned)
        replay_plan_make(&cursor->plan, &schedule->comparison->rules, game,
                         pick(schedule, cursor->block, PICK_EARLY_ROUNDS, EARLY_ROUNDS_PER_REPLAY));
    cursor->is_planned = game != NULL;
    return game;
}

static void order_next_block(ByRound *schedule) {
    schedule->ordering.block++;
    schedule->ordering.is_planned = false;
    schedule->ordered_of_plan = 0;
}

static bool order_replay(ByRound *schedule, Fixture *fixture) {
    BlockCursor *cursor = &schedule->ordering;
    for (const Outcome *game; (game = reach_block(schedule, cursor)); order_next_block(schedule)) {
        if (!cursor->plan.replays || schedule->ordered_of_plan == cursor->plan.count)
            continue;
        const PlannedReplay *replay = &cursor->plan.replays[schedule->ordered_of_plan++];
        seat_block(schedule, cursor->block, replay->is_swapped, fixture);
        fixture->number = 2 * schedule->replays_ordered++ + 1;
        fixture->deal += replay->is_redealt ? FIRST_REDEAL : 0;
        fixture->prefix = game->record;
        fixture->prefix_length = replay->from;
        fixture->is_round_only = true;
        return true;
    }
    return false;
}

static SchedulerAnswer next_order(Scheduler *scheduler, Order *order) {
    ByRound *schedule = (ByRound *)scheduler;
    if (scheduler->is_decided || schedule->replays_ordered >= MAX_GAMES / 2)
        return SCHEDULER_DONE;
    order->kind = ORDER_PLAY;
    if (!order_replay(schedule, &order->fixture)) {
        int64_t most_ahead =
            least_of(FEWEST_AHEAD + schedule->ordering.block / BLOCKS_PER_ONE_AHEAD, MOST_AHEAD);
        if (schedule->ordering.block >= schedule->blocks)
            return SCHEDULER_DONE;
        if (schedule->games_ordered >= least_of(schedule->blocks, schedule->ordering.block + most_ahead))
            return SCHEDULER_WAIT;
        seat_block(schedule, schedule->games_ordered, false, &order->fixture);
        order->fixture.number = 2 * schedule->games_ordered++;
    }
    /* The judge measures luck itself, since it needs each round's. */
    order->fixture.judged_seats = 0;
    return SCHEDULER_ORDER;
}

static void hand_over(ByRound *schedule, const Outcome *queued, const ReplayPlan *plan) {
    Outcome game = *queued;
    Outcome *replays = allocate((size_t)plan->count + 1, sizeof *replays);
    game.game = 2 * queued->game;
    for (int index = 0; index < plan->count; index++) {
        replays[index] = *outcome_queue_peek(&schedule->replays, index);
        replays[index].game = 2 * replays[index].game + 1;
    }
    Fixture fixture;
    seat_block(schedule, queued->game, false, &fixture);
    schedule->judge(schedule->context, &(ReplayedGame){&game, plan, replays, fixture.judged_seats});
    free(replays);
}

static bool judge_next_block(ByRound *schedule) {
    BlockCursor *cursor = &schedule->judging;
    const Outcome *game = reach_block(schedule, cursor);
    if (!game)
        return false;
    for (int index = cursor->plan.count - 1; index >= 0; index--)
        if (!outcome_queue_peek(&schedule->replays, index))
            return false;
    hand_over(schedule, game, &cursor->plan);
    for (int index = 0; index < cursor->plan.count; index++)
        outcome_queue_pop(&schedule->replays);
    outcome_queue_pop(&schedule->games);
    if (schedule->ordering.block == cursor->block)
        order_next_block(schedule);
    cursor->block++;
    cursor->is_planned = false;
    return true;
}

static void tell(Scheduler *scheduler, const Outcome *outcome) {
    ByRound *schedule = (ByRound *)scheduler;
    Comparison *comparison = schedule->comparison;
    Outcome halved = *outcome;
    halved.game /= 2;
    comparison_note_faults(comparison, outcome);
    outcome_queue_add(outcome->game % 2 ? &schedule->replays : &schedule->games, &halved);
    while (comparison->verdict == VERDICT_UNDECIDED && judge_next_block(schedule))
        continue;
    scheduler->is_decided = comparison->verdict != VERDICT_UNDECIDED;
}

void by_round_init(ByRound *schedule, const char *seed, int seats, int bots) {
    *schedule = (ByRound){.scheduler = {.next = next_order, .tell = tell}};
    mirror_pairs_init(&schedule->pairs, seed, seats, bots);
}

void by_round_free(ByRound *schedule) {
    mirror_pairs_free(&schedule->pairs);
    free(schedule->ordering.plan.replays);
    free(schedule->judging.plan.replays);
    outcome_queue_free(&schedule->games);
    outcome_queue_free(&schedule->replays);
}
