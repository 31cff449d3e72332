#include "referee/compare/by_round.h"

#include "engine/game/record.h"
#include "engine/model/luck.h"
#include "referee/base/memory.h"
#include "referee/base/numbers.h"
#include "referee/compare/round_chances.h"
#include "referee/results/run_kind.h"
#include "referee/settings/settings.h"

#include <math.h>
#include <string.h>

/* Let V be the judged seats' chance to win if the rest of the game is played with NEW and OLD swapped. Swap
 * them from round r on, and then from round r + 1 on: the difference is V after the game's round r, less V
 * after its replay. Summed over the rounds, these gaps lead from the swapped game to the real one, so their
 * mean is twice a mirror pair's D. The model supplies V, and the fit corrects it from the games' own results.
 */

/* A finished block. */
typedef struct {
    const Outcome *game;
    const ReplayPlan *plan;
    const Outcome *replays; /* One for each of the plan's. */
    uint32_t judged_seats;  /* NEW's in the game; or, with a field, the seat that NEW and OLD share. */
} ReplayedGame;

/* Solving the fit costs about as much as a block, so it is done every few, and more seldom as the run grows.
 */
enum { FEWEST_BETWEEN_LOOKS = 5, LOOKS_PER_DOUBLING = 50 };

/* The model has seen no bots further apart, and no game that ends short of the target because its rounds run
 * out. Either is judged by the whole games alone. */
enum { WIDEST_MODELLED_ELO = 150 };

/* The bias that the interval allows for, which no number of games shrinks. It is about what `make study`
 * finds, and grows fast where one bot wins nearly every game, since the model has seen no such table. */
static double squared_bias(RoundEstimate estimate) {
    double from_gain = estimate.mean * (0.02 + 0.6 * estimate.mean * estimate.mean);
    return 0.01 * 0.01 * estimate.gap_variance + from_gain * from_gain;
}

/* A place in a record, and the luck so far. */
typedef struct {
    Replay replay;
    LuckMeter meter;
} Walk;

static void take_step(Walk *walk, const Outcome *outcome) {
    Step step = replay_next(&walk->replay, outcome->record, outcome->record_length);
    luck_meter_add(&walk->meter, &walk->replay.game, step);
    replay_apply(&walk->replay, step);
}

static bool is_in_round(const Walk *walk, const Outcome *outcome, int32_t round) {
    return walk->replay.game.round == round && walk->replay.at < outcome->record_length;
}

static void finish_round(Walk *walk, const Outcome *outcome, int32_t round) {
    while (is_in_round(walk, outcome, round))
        take_step(walk, outcome);
}

/* One block on its way into the fit. */
typedef struct {
    const ReplayedGame *block;
    RoundFit *fit;
    bool has_field;
    double half;                 /* A half, or less a half if the game seats OLD and its replays NEW. */
    double luck;                 /* Subtracted from its gaps. */
    const Outcome *differing[2]; /* The first two plays of a round that differed, or NULL. */
} Judging;

static void add_end_of_round(Judging *judging, const Walk *walk, double weight) {
    const ReplayedGame *block = judging->block;
    RoundChances chances;
    round_chances(&walk->replay.game, block->game->bots, judging->has_field, &chances);
    round_fit_add_chance(judging->fit, &chances, block->judged_seats, weight);
    judging->luck += weight * sum_over_seats(walk->meter.luck, block->judged_seats);
}

/* Takes `walk` through a round of `played`, and adds the gap between that and its `swapped` replay. */
static void add_gap(Judging *judging, Walk *walk, const Outcome *played, const Outcome *swapped,
                    double weight) {
    int32_t round = walk->replay.game.round;
    while (is_in_round(walk, played, round) && go_on_alike(&walk->replay, played, swapped))
        take_step(walk, played);
    if (!is_in_round(walk, played, round))
        return;
    Walk other = *walk;
    finish_round(walk, played, round);
    finish_round(&other, swapped, round);
    add_end_of_round(judging, walk, judging->half * weight);
    add_end_of_round(judging, &other, -judging->half * weight);
    if (!judging->differing[0]) {
        judging->differing[0] = played;
        judging->differing[1] = swapped;
    }
}

/* Takes `walk` through a round of the game. Returns the first of the plan's replays that is of a later one.
 */
static int add_round(Judging *judging, Walk *walk, int next) {
    const ReplayedGame *block = judging->block;
    const Walk start = *walk;
    for (; next < block->plan->count && block->plan->replays[next].from == start.replay.at; next++) {
        const PlannedReplay *planned = &block->plan->replays[next];
        const Outcome *replay = &block->replays[next];
        if (planned->is_swapped && planned->is_redealt)
            add_gap(judging, &(Walk){start.replay, start.meter}, replay - 1, replay, planned->weight);
        else if (planned->is_swapped)
            add_gap(judging, walk, block->game, replay, planned->weight);
    }
    finish_round(walk, block->game, start.replay.game.round);
    return next;
}

/* The start of a round of the game. */
typedef struct {
    Game position;
    double luck[MAX_SEATS]; /* Before it. */
} Start;

static void observe_start(Judging *judging, const Start *start, const double *final_luck) {
    const Outcome *game = judging->block->game;
    RoundChances chances;
    double errors[MAX_SEATS];
    round_chances(&start->position, game->bots, judging->has_field, &chances);
    for (int seat = 0; seat < game->seats; seat++)
        errors[seat] =
            (seat == game->winner) - (final_luck[seat] - start->luck[seat]) - chances.chances[seat];
    round_fit_observe(judging->fit, &chances, errors);
}

static void add_block(ByRound *schedule, const ReplayedGame *block) {
    Comparison *comparison = schedule->comparison;
    const Outcome *game = block->game;
    bool seats_new = game->bots[__builtin_ctz(block->judged_seats)] == BOT_NEW;
    Judging judging = {block, schedule->fit, comparison->test.has_field, .half = seats_new ? 0.5 : -0.5};
    SCOPED Start *starts = NULL;
    int rounds = 0;
    Walk walk = {0};
    replay_begin(&walk.replay, &comparison->rules, game->seats);
    for (int next = 0; walk.replay.at < game->record_length; next = add_round(&judging, &walk, next)) {
        APPEND(starts, rounds, (Start){.position = walk.replay.game});
        memcpy(starts[rounds - 1].luck, walk.meter.luck, sizeof walk.meter.luck);
    }
    for (int round = 0; round < rounds; round++)
        observe_start(&judging, &starts[round], walk.meter.luck);
    round_fit_end_block(schedule->fit, -judging.luck);
    bool has_won = (block->judged_seats >> game->winner) & 1U;
    double even = judging.has_field ? 1.0 / game->seats : 0.5;
    double merit = has_won - sum_over_seats(walk.meter.luck, block->judged_seats) - even;
    schedule->judged_wins += has_won;
    schedule->has_met_round_limit |= game->totals[game->winner] < comparison->rules.target;
    sequential_add(&schedule->whole_games, 2 * judging.half * merit, false);
    if (judging.differing[0])
        comparison_note_difference(comparison, judging.differing[0], judging.differing[1], judging.luck);
}

/* Short of a fault, only an edited results file fails this. */
static bool is_whole(const ReplayedGame *block) {
    bool ok = block->game->fault_count == 0 && !block->game->is_round_only;
    for (int index = 0; index < block->plan->count; index++) {
        const Outcome *replay = &block->replays[index];
        ok = ok && replay->fault_count == 0 && replay->from == block->plan->replays[index].from &&
             strncmp(replay->record, block->game->record, replay->from) == 0;
    }
    return ok;
}

/* NEW has half of the games, and wins 2 D more of them than OLD would. */
static void set_old_wins(const ByRound *schedule, Sequential *test) {
    double blocks = (double)test->blocks;
    test->old_wins = llround(fmax(0, fmin(blocks, (double)schedule->judged_wins - blocks * test->mean)));
}

void by_round_update(ByRound *schedule) {
    Sequential *test = &schedule->comparison->test;
    if (test->blocks == schedule->fit->blocks)
        return;
    RoundEstimate estimate = round_fit_estimate(schedule->fit);
    double blocks = (double)schedule->fit->blocks;
    test->blocks = schedule->fit->blocks;
    test->mean = estimate.mean;
    test->squares = blocks * blocks * (estimate.variance + squared_bias(estimate)) + ROUND_UNSEEN;
    set_old_wins(schedule, test);
    Estimate gain = sequential_estimate(test);
    if (schedule->has_met_round_limit || gain.low > WIDEST_MODELLED_ELO || gain.high < -WIDEST_MODELLED_ELO) {
        test->mean = schedule->whole_games.mean;
        test->squares = schedule->whole_games.squares + ROUND_UNSEEN;
        set_old_wins(schedule, test);
    }
}

static void judge_block(ByRound *schedule, const ReplayedGame *block) {
    Comparison *comparison = schedule->comparison;
    if (is_whole(block))
        add_block(schedule, block);
    else
        comparison->blocks_left_out++;
    int64_t blocks = schedule->fit->blocks;
    if (blocks >= schedule->next_look ||
        blocks + comparison->blocks_left_out == comparison->blocks_to_measure) {
        schedule->next_look = blocks + FEWEST_BETWEEN_LOOKS + blocks / LOOKS_PER_DOUBLING;
        by_round_update(schedule);
        comparison_decide(comparison);
    }
}

void by_round_attach(ByRound *schedule, Comparison *comparison) {
    schedule->comparison = comparison;
    schedule->fit = round_fit_new(round_feature_count(comparison->test.has_field));
    schedule->next_look = FEWEST_BETWEEN_LOOKS;
    comparison->is_by_round = comparison->test.allows_for_unseen = true;
}

/* Which rounds of a game are replayed, and how often. The rounds that may end the game hold most of the
 * noise, and the first ones almost none. So only one early round in three is replayed, and counts threefold;
 * and what that spares pays for playing each closing round twice more, on other cards. On average a game's
 * replays are as many rounds as it has. A round's treatment depends only on its start, so it biases nothing.
 */
enum { EARLY_ROUNDS_PER_REPLAY = 3 };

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
        if (schedule->ordered_of_plan == cursor->plan.count)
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
    SCOPED Outcome *replays = allocate((size_t)plan->count + 1, sizeof *replays);
    game.game = 2 * queued->game;
    for (int index = 0; index < plan->count; index++) {
        replays[index] = *outcome_queue_peek(&schedule->replays, index);
        replays[index].game = 2 * replays[index].game + 1;
    }
    Fixture fixture;
    seat_block(schedule, queued->game, false, &fixture);
    judge_block(schedule, &(ReplayedGame){&game, plan, replays, fixture.judged_seats});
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
    free(schedule->fit);
    free(schedule->ordering.plan.replays);
    free(schedule->judging.plan.replays);
    outcome_queue_free(&schedule->games);
    outcome_queue_free(&schedule->replays);
}
