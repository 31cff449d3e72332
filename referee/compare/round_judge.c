/* Let V be the judged seats' chance to win if the rest of the game is played with NEW and OLD swapped. Swap
 * them from round r on, and then from round r + 1 on: the difference is V after the game's round r, less V
 * after its replay. Summed over the rounds, these gaps lead from the swapped game to the real one, so their
 * mean is twice a mirror pair's D. The model supplies V, and the fit corrects it from the games' own results.
 */
#include "referee/compare/round_judge.h"

#include "engine/model/luck.h"
#include "referee/base/memory.h"
#include "referee/results/run_kind.h"

#include <math.h>
#include <string.h>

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

static void add_block(RoundJudge *judge, const ReplayedGame *block) {
    Comparison *comparison = judge->comparison;
    const Outcome *game = block->game;
    bool seats_new = game->bots[__builtin_ctz(block->judged_seats)] == BOT_NEW;
    Judging judging = {block, judge->fit, comparison->test.has_field, .half = seats_new ? 0.5 : -0.5};
    Start *starts = NULL;
    int rounds = 0;
    Walk walk = {0};
    replay_begin(&walk.replay, &comparison->rules, game->seats);
    for (int next = 0; walk.replay.at < game->record_length; next = add_round(&judging, &walk, next)) {
        APPEND(starts, rounds, (Start){.position = walk.replay.game});
        memcpy(starts[rounds - 1].luck, walk.meter.luck, sizeof walk.meter.luck);
    }
    for (int round = 0; round < rounds; round++)
        observe_start(&judging, &starts[round], walk.meter.luck);
    free(starts);
    round_fit_add_gap(judge->fit, -judging.luck);
    round_fit_end_block(judge->fit);
    bool has_won = (block->judged_seats >> game->winner) & 1U;
    double even = judging.has_field ? 1.0 / game->seats : 0.5;
    double merit = has_won - sum_over_seats(walk.meter.luck, block->judged_seats) - even;
    judge->judged_wins += has_won;
    judge->has_met_round_limit |= game->totals[game->winner] < comparison->rules.target;
    sequential_add(&judge->whole_games, 2 * judging.half * merit, false);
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
static void set_old_wins(const RoundJudge *judge, Sequential *test) {
    double blocks = (double)test->blocks;
    test->old_wins = llround(fmax(0, fmin(blocks, (double)judge->judged_wins - blocks * test->mean)));
}

void round_judge_update(RoundJudge *judge) {
    Sequential *test = &judge->comparison->test;
    if (test->blocks == judge->fit->blocks)
        return;
    RoundEstimate estimate = round_fit_estimate(judge->fit);
    double blocks = (double)judge->fit->blocks;
    test->blocks = judge->fit->blocks;
    test->mean = estimate.mean;
    test->squares = blocks * blocks * (estimate.variance + squared_bias(estimate)) + ROUND_UNSEEN;
    set_old_wins(judge, test);
    Estimate gain = sequential_estimate(test);
    if (judge->has_met_round_limit || gain.low > WIDEST_MODELLED_ELO || gain.high < -WIDEST_MODELLED_ELO) {
        test->mean = judge->whole_games.mean;
        test->squares = judge->whole_games.squares + ROUND_UNSEEN;
        set_old_wins(judge, test);
    }
}

static void judge_block(void *context, const ReplayedGame *block) {
    RoundJudge *judge = context;
    Comparison *comparison = judge->comparison;
    if (is_whole(block))
        add_block(judge, block);
    else
        comparison->blocks_left_out++;
    int64_t blocks = judge->fit->blocks;
    if (blocks >= judge->next_look || blocks + comparison->blocks_left_out == comparison->blocks_to_measure) {
        judge->next_look = blocks + FEWEST_BETWEEN_LOOKS + blocks / LOOKS_PER_DOUBLING;
        round_judge_update(judge);
        comparison_decide(comparison);
    }
}

void round_judge_attach(RoundJudge *judge, ByRound *schedule, Comparison *comparison) {
    *judge = (RoundJudge){.comparison = comparison,
                          .fit = round_fit_new(round_feature_count(comparison->test.has_field)),
                          .next_look = FEWEST_BETWEEN_LOOKS};
    comparison->is_by_round = comparison->test.allows_for_unseen = true;
    schedule->comparison = comparison;
    schedule->judge = judge_block;
    schedule->context = judge;
}

void round_judge_free(RoundJudge *judge) {
    free(judge->fit);
    judge->fit = NULL;
}
