#include "tests/study/trials.h"

#include "referee/compare/round_judge.h"
#include "referee/results/run_kind.h"
#include "tests/study/simulation.h"

#include <math.h>
#include <stdio.h>

enum { MARGIN = 10, MOST_BLOCKS = 100000 };

Sequential mirror_pairs_measure(const Pair *pair, const char *seed, int64_t blocks, bool subtracts_luck) {
    Simulation simulation;
    MirrorPairs schedule;
    Comparison comparison = pair_comparison(pair);
    comparison.blocks_to_measure = blocks;
    simulation_init(&simulation, pair, seed);
    mirror_pairs_init(&schedule, seed, pair->seats, FIRST_FIELD_BOT + pair->field_count);
    for (int64_t game = 0; game < 2 * blocks; game++) {
        Fixture fixture;
        Outcome outcome;
        mirror_pairs_fixture(&schedule, game, &fixture);
        fixture.judged_seats *= subtracts_luck;
        simulation_play(&simulation, &fixture, &outcome);
        comparison_add(&comparison, &outcome);
    }
    mirror_pairs_free(&schedule);
    simulation_free(&simulation);
    comparison_free(&comparison);
    return comparison.test;
}

/* Raw wins need four times the games, but where the bots are quick they cost a tenth as much. */
Sequential pair_truth(const Pair *pair, int64_t blocks) {
    enum { CHAMPIONS_SLOWNESS = 12 };
    bool is_slow = pair->new_is_champion;
    return mirror_pairs_measure(pair, pair->name, is_slow ? blocks / CHAMPIONS_SLOWNESS : blocks, is_slow);
}

double variance_by_wins(const Sequential *truth) {
    double old_share = truth->has_field ? (double)truth->old_wins / (double)truth->blocks : 0.5 - truth->mean;
    double new_share = old_share + 2 * truth->mean;
    return (old_share * (1 - old_share) + new_share * (1 - new_share)) / 4;
}

typedef struct {
    Trials *trials;
    const Sequential *truth;
    double true_elo;
    Comparison comparison;
    RoundJudge judge;
    int64_t looked_at;
    bool is_measured, has_ended[2];
} Trial;

static void note_measurement(Trial *trial, const Sequential *test) {
    Trials *trials = trial->trials;
    Estimate estimate = sequential_estimate(test);
    double blocks = (double)test->blocks;
    trials->trials++;
    trials->mean += test->mean;
    trials->squared_errors += pow(test->mean - trial->truth->mean, 2);
    trials->variances += (test->squares - (test->allows_for_unseen ? ROUND_UNSEEN : 0)) / (blocks * blocks);
    trials->covered += estimate.low <= trial->true_elo && trial->true_elo <= estimate.high;
    trial->is_measured = true;
}

/* Returns whether the trial is over. */
static bool look(Trial *trial) {
    Sequential test = trial->comparison.test;
    for (int side = 0; side < 2 && test.blocks > trial->looked_at; side++) {
        test.low = trial->true_elo - side * MARGIN;
        test.high = test.low + MARGIN;
        Verdict verdict = trial->has_ended[side] ? VERDICT_UNDECIDED : sequential_verdict(&test);
        if (verdict == VERDICT_UNDECIDED)
            continue;
        trial->has_ended[side] = true;
        trial->trials->test_games += 2 * test.blocks;
        trial->trials->false_passes += side == 0 && verdict == VERDICT_PASS;
        trial->trials->false_fails += side == 1 && verdict == VERDICT_FAIL;
    }
    trial->looked_at = test.blocks;
    if (!trial->is_measured && trial->judge.fit && trial->judge.fit->blocks == TRIAL_BLOCKS)
        round_judge_update(&trial->judge);
    if (!trial->is_measured && trial->comparison.test.blocks == TRIAL_BLOCKS)
        note_measurement(trial, &trial->comparison.test);
    return trial->is_measured && trial->has_ended[0] && trial->has_ended[1];
}

static void run_trial(Trial *trial, const Pair *pair, bool is_by_round, const char *seed) {
    Simulation simulation;
    ByRound rounds;
    simulation_init(&simulation, pair, seed);
    by_round_init(&rounds, seed, pair->seats, FIRST_FIELD_BOT + pair->field_count);
    rounds.pairs.comparison = &trial->comparison;
    rounds.blocks = trial->comparison.blocks_to_measure = MOST_BLOCKS;
    rounds.pairs.games = 2 * rounds.blocks;
    if (is_by_round)
        round_judge_attach(&trial->judge, &rounds, &trial->comparison);
    Scheduler *scheduler = is_by_round ? &rounds.scheduler : &rounds.pairs.scheduler;
    Outcome outcome;
    for (Order order; !look(trial) && scheduler->next(scheduler, &order) == SCHEDULER_ORDER;) {
        simulation_play(&simulation, &order.fixture, &outcome);
        scheduler->tell(scheduler, &outcome);
        if (outcome.is_round_only)
            trial->trials->replayed_rounds++;
        else
            trial->trials->rounds += simulation.table.play.game.round;
    }
    round_judge_free(&trial->judge);
    comparison_free(&trial->comparison);
    by_round_free(&rounds);
    simulation_free(&simulation);
}

void trials_run(Trials *trials, const Pair *pair, bool is_by_round, const Sequential *truth, int count) {
    for (int number = 0; number < count; number++) {
        char seed[80];
        snprintf(seed, sizeof seed, "%s %d", pair->name, number);
        Trial trial = {.trials = trials,
                       .truth = truth,
                       .true_elo = sequential_estimate(truth).elo,
                       .comparison = pair_comparison(pair)};
        run_trial(&trial, pair, is_by_round, seed);
    }
}

double trials_saving(const Trials *trials, const Sequential *truth) {
    return variance_by_wins(truth) / TRIAL_BLOCKS / (trials->variances / trials->trials);
}

Bias trials_bias(const Trials *trials, const Sequential *truth) {
    double elo = sequential_estimate(truth).elo;
    double per_elo = sequential_expected(truth, elo + 0.5) - sequential_expected(truth, elo - 0.5);
    double bias = trials->mean / trials->trials - truth->mean;
    double variance = (trials->squared_errors / trials->trials - bias * bias) / (trials->trials - 1) +
                      truth->squares / pow((double)truth->blocks, 2);
    return (Bias){bias / per_elo, sqrt(variance) / per_elo};
}
