/* How far the champion and the judge are from perfect play: the figures of docs/methods/judge.md.
 *
 *     distance chase|race [POSITIONS]         against the solver; fails if the judge misses its targets
 *     distance original|vengeance [DECISIONS] against rollouts, over all decisions of duels */
#include "engine/model/judge.h"
#include "engine/model/rollout.h"
#include "engine/original/duel.h"
#include "tests/judge/decisions.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { CHAMPION, JUDGE, ADVISERS };
static const char *const ADVISER_NAMES[ADVISERS] = {"champion", "judge"};

static const double MOST_LOSS = 0.001, MOST_ERROR = 0.005;
static const double TOLERANCES[] = {[SORT_CHASE] = 0.0005, [SORT_RACE] = 0.004};
enum { MOST_STATES = 160000 };

typedef struct {
    double count, sum, squares;
} Mean;

static void mean_add(Mean *mean, double value) {
    mean->count++;
    mean->sum += value;
    mean->squares += value * value;
}

/* These two are in hundredths. */
static double mean_of(const Mean *mean) {
    return 100 * mean->sum / mean->count;
}

static double standard_error(const Mean *mean) {
    return 100 *
           sqrt((mean->squares - mean->sum * mean->sum / mean->count) / (mean->count - 1) / mean->count);
}

static double judge_seconds, longest_judge_seconds;

static Judgement judge(const Game *game) {
    Judgement judgement;
    clock_t start = clock();
    if (!judge_position(game, JUDGE_BUDGET, &judgement))
        abort();
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    judge_seconds += seconds;
    longest_judge_seconds = fmax(longest_judge_seconds, seconds);
    return judgement;
}

static void print_judge_time(int positions) {
    printf("  the judge took %.0f ms of processor on average, and at most %.0f\n",
           1000 * judge_seconds / positions, 1000 * longest_judge_seconds);
}

static void show_progress(int done, int count) {
    if (done % 100 == 0)
        fprintf(stderr, "%d of %d\r", done, count);
}

/* Against the solver. */

static double middle(Bounds bounds) {
    return (bounds.low + bounds.high) / 2;
}

/* Each is by the middle of the solver's bounds, and by their worst case. */
typedef struct {
    Mean loss, most_loss, error, most_error;
} Distance;

static void distance_add(Distance *distance, const Advice *advice, const Bounds solved[2]) {
    Bounds chosen = solved[advice->best];
    Bounds other = solved[!advice->best];
    mean_add(&distance->loss, fmax(0, middle(other) - middle(chosen)));
    mean_add(&distance->most_loss, fmax(0, other.high - chosen.low));
    for (int move = 0; move < 2; move++) {
        double win = advice->win[move];
        mean_add(&distance->error, fabs(win - middle(solved[move])));
        mean_add(&distance->most_error, fmax(win - solved[move].low, solved[move].high - win));
    }
}

typedef struct {
    int trials, every;
    Mean wins, gaps; /* Whether the margin reaches the solver's bounds. */
    Mean strict;     /* Whether a chance's margin reaches their middle. */
} Coverage;

static bool reaches(double value, double margin, double low, double high) {
    return value + margin >= low && value - margin <= high;
}

/* A move that is sure to win or to lose would be covered for nothing, so it is left out. */
static void coverage_add(Coverage *coverage, const Game *game, const Bounds solved[2], uint64_t seed) {
    static Rollouts rollouts;
    rollouts = (Rollouts){.moves = 2};
    for (int number = 0; number < coverage->trials; number++) {
        Trial trial;
        rollout_trial(game, seed, number, &trial);
        rollouts_add(&rollouts, &trial);
    }
    int open = 0;
    for (int move = 0; move < 2; move++) {
        if (solved[move].high == 0 || solved[move].low == 1)
            continue;
        open++;
        double win = rollouts_win(&rollouts, move);
        double margin = rollouts_margin(&rollouts, move);
        mean_add(&coverage->wins, reaches(win, margin, solved[move].low, solved[move].high));
        mean_add(&coverage->strict, reaches(win, margin, middle(solved[move]), middle(solved[move])));
    }
    if (open > 0)
        mean_add(&coverage->gaps, reaches(rollouts_win(&rollouts, 0) - rollouts_win(&rollouts, 1),
                                          rollouts_gap_margin(&rollouts, 0, 1),
                                          solved[0].low - solved[1].high, solved[0].high - solved[1].low));
}

/* How far apart the chances are if every tie is lost, and if every tie is won. */
static void tie_add(Mean *widths, DuelSolver *solver, const Game *game, double tolerance) {
    Bounds lost[2];
    Bounds won[2];
    duel_solve(solver, game, 0, tolerance, lost);
    duel_solve(solver, game, 1, tolerance, won);
    for (int move = 0; move < 2; move++)
        mean_add(widths, won[move].high - lost[move].low);
}

static bool measure_sort(Sort sort, int count) {
    Decisions duels = {.edition = &ORIGINAL, .fewest_seats = 2, .most_seats = 2, .rng = {sort + 1}};
    DuelSolver *solver = duel_solver_new(MOST_STATES);
    if (!solver)
        abort();
    Distance distances[ADVISERS] = {0};
    Coverage coverages[] = {{.trials = 100, .every = 5}, {.trials = 1000, .every = 40}};
    Mean widths = {0}, tie_widths = {0}, finished = {0}, has_margin = {0}, margin_holds = {0};
    for (int done = 0; done < count; show_progress(++done, count)) {
        do
            decisions_next(&duels);
        while (sort_of(&duels.game) != sort);
        Bounds solved[2];
        mean_add(&finished, duel_solve(solver, &duels.game, 0.5, TOLERANCES[sort], solved));
        for (int move = 0; move < 2; move++)
            mean_add(&widths, solved[move].high - solved[move].low);
        Judgement judgement = judge(&duels.game);
        distance_add(&distances[CHAMPION], &duels.advice, solved);
        distance_add(&distances[JUDGE], &judgement.advice, solved);
        for (int move = 0; move < 2; move++) {
            double margin = judgement.margin[move];
            mean_add(&has_margin, !isnan(margin));
            if (!isnan(margin))
                mean_add(&margin_holds, reaches(judgement.advice.win[move], margin + FLT_EPSILON,
                                                solved[move].low, solved[move].high));
        }
        if (sort == SORT_CHASE && done % 10 == 0)
            tie_add(&tie_widths, solver, &duels.game, TOLERANCES[sort]);
        for (int index = 0; index < 2; index++)
            if (done % coverages[index].every == 0)
                coverage_add(&coverages[index], &duels.game, solved, rng_next(&(Rng){(uint64_t)done}));
    }
    free(solver);

    printf("%d %ss, which are %.2f%% of the decisions of %ld duels. Figures are in wins in 100.\n", count,
           sort == SORT_CHASE ? "chase" : "race", 100.0 * count / (double)duels.count, duels.games);
    printf("  the solver's bounds are %.3f apart on average, and within %.2f in %.1f%% of the positions\n",
           mean_of(&widths), 100 * TOLERANCES[sort], mean_of(&finished));
    if (tie_widths.count > 0)
        printf("  with a tie anything from lost to won, they are %.2f apart\n", mean_of(&tie_widths));
    for (int adviser = 0; adviser < ADVISERS; adviser++) {
        const Distance *distance = &distances[adviser];
        printf("  %-8s loses %.4f ± %.4f (at most %.4f), and its chances are off by %.3f (at most %.3f)\n",
               ADVISER_NAMES[adviser], mean_of(&distance->loss), standard_error(&distance->loss),
               mean_of(&distance->most_loss), mean_of(&distance->error), mean_of(&distance->most_error));
    }
    printf(
        "  the judge gives a margin for %.1f%% of the moves, and %.2f%% of those reach the solver's bounds\n",
        mean_of(&has_margin), mean_of(&margin_holds));
    for (const Coverage *coverage = coverages; coverage < coverages + 2; coverage++)
        printf("  %d rollouts cover %.1f%% of %.0f chances (their middle: %.1f%%), and %.1f%% of %.0f gaps\n",
               coverage->trials, mean_of(&coverage->wins), coverage->wins.count, mean_of(&coverage->strict),
               mean_of(&coverage->gaps), coverage->gaps.count);
    print_judge_time(count);
    return mean_of(&distances[JUDGE].loss) <= 100 * MOST_LOSS &&
           mean_of(&distances[JUDGE].error) <= 100 * MOST_ERROR;
}

/* Against rollouts. */

enum { FEWEST_TRIALS = 32, MOST_TRIALS = 256 };

/* Every decision at which the two differ is rolled out, and one in so many of the rest, which stands for all.
 */
enum { AGREED_STEP = 10 };

/* So that few decisions come from one round. */
enum { DECISION_STEP = 11 };

/* All trials, and then the even and the odd ones. */
typedef Rollouts Halves[3];

static int best_move(const Rollouts *rollouts) {
    int best = 0;
    for (int move = 1; move < rollouts->moves; move++)
        best = rollouts->sums[move] > rollouts->sums[best] ? move : best;
    return best;
}

static bool has_clear_best(const Rollouts *rollouts) {
    int best = best_move(rollouts);
    for (int move = 0; move < rollouts->moves; move++)
        if (rollouts_win(rollouts, best) - rollouts_win(rollouts, move) <
            rollouts_gap_margin(rollouts, best, move))
            return false;
    return true;
}

static void roll_out(const Game *game, int moves, bool may_stop, uint64_t seed, Halves halves) {
    for (int half = 0; half < 3; half++)
        halves[half] = (Rollouts){.moves = moves};
    for (int number = 0; number < 2 * MOST_TRIALS / moves || number < FEWEST_TRIALS; number++) {
        if (may_stop && number > 0 && number % FEWEST_TRIALS == 0 && has_clear_best(&halves[0]))
            return;
        Trial trial;
        rollout_trial(game, seed, number, &trial);
        rollouts_add(&halves[0], &trial);
        rollouts_add(&halves[1 + number % 2], &trial);
    }
}

/* The move that rollouts like best has been lucky, so `most_loss` is too high. For `least_loss` one half of
 * the trials picks the move and the other measures it, which is too low since a half may pick wrongly. */
typedef struct {
    Mean least_loss, most_loss, squared_error;
} Estimate;

static void estimate_add(Estimate *estimate, const Advice *advice, Halves halves, double weight) {
    double least = 0;
    double squares = 0;
    for (int half = 1; half <= 2 && weight > 0; half++)
        least += (rollouts_win(&halves[half], best_move(&halves[3 - half])) -
                  rollouts_win(&halves[half], advice->best)) /
                 2;
    for (int move = 0; move < advice->count && weight > 0; move++) {
        double error = advice->win[move] - rollouts_win(halves, move);
        double noise = rollouts_margin(halves, move) / 2;
        squares += (error * error - noise * noise) / advice->count;
    }
    double most =
        weight > 0 ? rollouts_win(halves, best_move(halves)) - rollouts_win(halves, advice->best) : 0;
    mean_add(&estimate->least_loss, weight * least);
    mean_add(&estimate->most_loss, weight * most);
    mean_add(&estimate->squared_error, weight * squares);
}

static void measure_all(const Edition *edition, int count) {
    static Halves halves;
    Decisions duels = {.edition = edition, .fewest_seats = 2, .most_seats = 2, .rng = {3}};
    Estimate estimates[ADVISERS] = {0};
    Mean differs = {0}, gain = {0};
    for (int done = 0, agreed = 0; done < count; show_progress(++done, count)) {
        for (int step = 0; step < DECISION_STEP; step++)
            decisions_next(&duels);
        const Advice *champion = &duels.advice;
        Judgement judgement = judge(&duels.game);
        bool agree = judgement.advice.best == champion->best;
        double weight = !agree ? 1 : agreed++ % AGREED_STEP == 0 ? AGREED_STEP : 0;
        if (weight > 0)
            roll_out(&duels.game, champion->count, agree, rng_next(&(Rng){(uint64_t)done}), halves);
        estimate_add(&estimates[CHAMPION], champion, halves, weight);
        estimate_add(&estimates[JUDGE], &judgement.advice, halves, weight);
        mean_add(&differs, !agree);
        mean_add(&gain,
                 agree ? 0
                       : rollouts_win(halves, judgement.advice.best) - rollouts_win(halves, champion->best));
    }
    printf("%d decisions from duels of %s, where a seat makes %.0f a game. Figures are in wins in 100.\n",
           count, edition->title, (double)duels.count / (double)duels.games / 2);
    for (int adviser = 0; adviser < ADVISERS; adviser++) {
        const Estimate *estimate = &estimates[adviser];
        printf("  %-8s loses from %.4f ± %.4f to %.4f ± %.4f, and its chances are off by %.2f (root mean "
               "square)\n",
               ADVISER_NAMES[adviser], mean_of(&estimate->least_loss), standard_error(&estimate->least_loss),
               mean_of(&estimate->most_loss), standard_error(&estimate->most_loss),
               10 * sqrt(fmax(0, mean_of(&estimate->squared_error))));
    }
    printf("  the judge differs at %.1f%%, and gains %.4f ± %.4f a decision\n", mean_of(&differs),
           mean_of(&gain), standard_error(&gain));
    print_judge_time(count);
}

int main(int argc, char **argv) {
    const char *what = argc > 1 ? argv[1] : "";
    int count = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 2000;
    if (count > 1 && (strcmp(what, "chase") == 0 || strcmp(what, "race") == 0))
        return !measure_sort(what[0] == 'c' ? SORT_CHASE : SORT_RACE, count);
    for (const Edition *const *edition = EDITIONS; *edition; edition++)
        if (count > 1 && strcmp(what, (*edition)->name) == 0) {
            measure_all(*edition, count);
            return 0;
        }
    fputs("usage: distance chase|race|original|vengeance [COUNT]\n", stderr);
    return 2;
}
