/* `make study` and `make study-sequel`: the figures of docs/methods/compare.md. It fails if a target is
 * missed. Usage: study [sequel] */
#include "referee/base/text.h"
#include "referee/stats/ratings.h"
#include "tests/study/trials.h"

#include <math.h>
#include <sodium.h>
#include <stdio.h>

enum { TRUTH_BLOCKS = 360000, MIRROR_TRIALS = 12, ROUND_TRIALS = 44 };

/* The sequel's games are several times as slow. */
enum { SEQUEL_TRUTH_BLOCKS = 60000, SEQUEL_ROUND_TRIALS = 12 };

/* Sums over some of the pairs, for one method. */
typedef struct {
    int pairs;
    double log_saving, log_saving_by_errors;
    double squared_bias; /* Less what chance alone would give it. */
    Trials trials;
} Summary;

typedef struct {
    Summary mirror, chosen, held_out, all;
    double least_mirror_saving; /* Among versions of one bot. */
    double least_ratio;         /* Of what rounds save to what mirror pairs do. */
} Study;

static void summary_add(Summary *summary, const Trials *trials, const Sequential *truth) {
    Bias bias = trials_bias(trials, truth);
    summary->pairs++;
    summary->log_saving += log(trials_saving(trials, truth));
    summary->log_saving_by_errors +=
        log(variance_by_wins(truth) / TRIAL_BLOCKS * trials->trials / trials->squared_errors);
    summary->squared_bias += bias.elo * bias.elo - bias.error * bias.error;
    summary->trials.trials += trials->trials;
    summary->trials.covered += trials->covered;
    summary->trials.false_passes += trials->false_passes;
    summary->trials.false_fails += trials->false_fails;
    summary->trials.test_games += trials->test_games;
    summary->trials.rounds += trials->rounds;
    summary->trials.replayed_rounds += trials->replayed_rounds;
}

static double saving_of(const Summary *summary) {
    return exp(summary->log_saving / summary->pairs);
}

static double bias_of(const Summary *summary) {
    return sqrt(fmax(0, summary->squared_bias / summary->pairs));
}

static double percent(int count, const Summary *summary) {
    return 100.0 * count / summary->trials.trials;
}

static void study_pair(Study *study, const Pair *pair) {
    Sequential truth = pair_truth(pair, pair->is_sequel ? SEQUEL_TRUTH_BLOCKS : TRUTH_BLOCKS);
    Estimate gain = sequential_estimate(&truth);
    Trials mirror = {0};
    Trials rounds = {0};
    trials_run(&mirror, pair, false, &truth, MIRROR_TRIALS);
    trials_run(&rounds, pair, true, &truth, pair->is_sequel ? SEQUEL_ROUND_TRIALS : ROUND_TRIALS);
    summary_add(&study->mirror, &mirror, &truth);
    summary_add(pair->is_held_out ? &study->held_out : &study->chosen, &rounds, &truth);
    summary_add(&study->all, &rounds, &truth);
    double saving = trials_saving(&mirror, &truth);
    if (!pair->is_unlike)
        study->least_mirror_saving = fmin(study->least_mirror_saving, saving);
    study->least_ratio = fmin(study->least_ratio, trials_saving(&rounds, &truth) / saving);
    Bias bias = trials_bias(&rounds, &truth);
    printf("%-40s%c %5d %+6.1f (%.1f) %7.1f %7.1f %+6.1f (%.1f) %5d %6.0f %6.0f\n", pair->name,
           pair->is_held_out ? '*' : ' ', pair->seats, gain.elo, (gain.high - gain.low) / 2 / Z_95, saving,
           trials_saving(&rounds, &truth), bias.elo, bias.error, rounds.covered,
           (double)mirror.test_games / (2 * MIRROR_TRIALS), (double)rounds.test_games / (2 * rounds.trials));
    fflush(stdout);
}

static void print_summary(const char *title, const Summary *summary) {
    const Trials *trials = &summary->trials;
    printf("%-20s saves %.1f (%.1f by its actual errors); bias %.1f; of %d trials, %.1f%% cover, %.1f%% pass "
           "wrongly and %.1f%% fail wrongly\n",
           title, saving_of(summary), exp(summary->log_saving_by_errors / summary->pairs), bias_of(summary),
           trials->trials, percent(trials->covered, summary), percent(trials->false_passes, summary),
           percent(trials->false_fails, summary));
}

static bool check(bool is_met, const char *target) {
    printf("%s: %s\n", is_met ? "met" : "MISSED", target);
    return is_met;
}

static bool is_near_five_percent(int errors, const Summary *summary) {
    return fabs(percent(errors, summary) - 5) <= 2.5;
}

static bool check_targets(const Study *study) {
    const Summary *all = &study->all;
    bool ok = check(study->least_mirror_saving >= 6,
                    "mirror pairs save 6 times or more on every pair of similar bots");
    ok &= check(saving_of(all) >= 30, "rounds save 30 times or more, as a geometric mean");
    ok &= check(study->least_ratio >= 0.8, "on no pair do they save under 0.8 times what mirror pairs do");
    ok &= check(bias_of(all) < 1, "their bias is under 1 Elo, as a root mean square");
    ok &= check(percent(all->trials.covered, all) >= 93, "their intervals cover 93% or more");
    ok &= check(is_near_five_percent(all->trials.false_passes, all) &&
                    is_near_five_percent(all->trials.false_fails, all),
                "each of their test's errors is from 2.5% to 7.5%");
    return ok;
}

static bool check_sequel_targets(const Study *study) {
    bool ok = check(saving_of(&study->mirror) >= 5, "mirror pairs save 5 times or more, as a geometric mean");
    return ok & check(percent(study->mirror.trials.covered, &study->mirror) >= 93 &&
                          percent(study->all.trials.covered, &study->all) >= 93,
                      "both methods' intervals cover 93% or more");
}

int main(int count, char **arguments) {
    bool of_sequel = count > 1 && same_string(arguments[1], "sequel");
    if (sodium_init() < 0)
        return 1;
    Study study = {.least_mirror_saving = INFINITY, .least_ratio = INFINITY};
    printf(
        "Elo, with standard errors in brackets; * is held out. Intervals are after %d games, in %d trials.\n",
        2 * TRIAL_BLOCKS, of_sequel ? SEQUEL_ROUND_TRIALS : ROUND_TRIALS);
    printf("%-41s %5s %12s %15s %12s %5s %13s\n", "", "", "", "games saved by", "rounds'", "",
           "a test's games");
    printf("%-41s %5s %12s %7s %7s %12s %5s %6s %6s\n", "NEW, OLD", "seats", "true gain", "mirror", "rounds",
           "bias", "cover", "mirror", "rounds");
    for (int index = 0; index < PAIR_COUNT; index++)
        if (PAIRS[index].is_sequel == of_sequel)
            study_pair(&study, &PAIRS[index]);
    print_summary("Mirror pairs", &study.mirror);
    if (!of_sequel) {
        print_summary("By round, chosen", &study.chosen);
        print_summary("By round, held out", &study.held_out);
    }
    print_summary("By round, all", &study.all);
    printf("%.2f rounds were replayed for each round of a whole game\n",
           (double)study.all.trials.replayed_rounds / (double)study.all.trials.rounds);
    return !(of_sequel ? check_sequel_targets : check_targets)(&study);
}
