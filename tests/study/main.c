/* "make study": the figures of docs/compare.md. */
#include "referee/stats/ratings.h"
#include "tests/study/simulation.h"

#include <math.h>
#include <sodium.h>
#include <stdio.h>

enum { TRIALS = 10000, FIXED_BLOCKS = 500 };

/* Near equality, D rises by a quarter for each unit of strength. */
static void print_elo(const char *label, Mean mean) {
    printf("  %-28s %+6.2f Elo, standard error %.2f\n", label, 4 * ELO_PER_UNIT * mean.mean,
           4 * ELO_PER_UNIT * mean.error);
}

static void study(const char *title, Pairing pairing, int blocks, double high) {
    Sample sample = sample_play(pairing, blocks);
    Mean adjusted = mean_of(sample.adjusted, NULL, blocks);
    printf("%s, %d pairs, bounds 0,%g\n", title, blocks, high);
    print_elo("by raw wins", mean_of(sample.raw, NULL, blocks));
    print_elo("with luck subtracted", adjusted);
    print_elo("the luck subtracted", mean_of(sample.raw, sample.adjusted, blocks));
    /* An independent game's raw win has a variance of a quarter, and a block is two games. */
    printf("  %.1f times fewer games than independent raw wins\n",
           0.25 / (2 * blocks * pow(adjusted.error, 2)));
    for (int half = 0; half <= 2; half++) {
        double elo = half * high / 2;
        Trials stopped = trials_run(&sample, 0, high, elo, TRIALS, 0);
        Trials fixed = trials_run(&sample, 0, high, elo, TRIALS, FIXED_BLOCKS);
        printf("  truly %+4.1f Elo: passes %4.1f%%, in %4.0f games; the interval covers %.1f%%, or %.1f%% "
               "after a fixed %d\n",
               elo, 100 * stopped.passed, stopped.mean_games, 100 * stopped.covered, 100 * fixed.covered,
               2 * FIXED_BLOCKS);
    }
    sample_free(&sample);
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    study("Staying at 27 against 25", (Pairing){27, 0}, 200000, 10);
    study("Differing on one decision in a thousand", (Pairing){25, 1000}, 200000, 5);
    return 0;
}
