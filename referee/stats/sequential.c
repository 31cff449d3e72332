#include "referee/stats/sequential.h"

#include "referee/stats/ratings.h"

#include <math.h>

void sequential_add(Sequential *test, double difference, bool old_won) {
    double deviation = difference - test->mean;
    test->blocks++;
    test->old_wins += old_won;
    test->mean += deviation / (double)test->blocks;
    test->squares += deviation * (difference - test->mean);
}

double sequential_expected(const Sequential *test, double elo) {
    double odds = exp(elo / ELO_PER_UNIT);
    if (test->has_field) {
        /* Half a win more keeps the share off 0 and 1, where every Elo would mean the same. */
        double share = ((double)test->old_wins + 0.5) / ((double)test->blocks + 1);
        return (share * odds / (share * odds + 1 - share) - share) / 2;
    }
    int fewer = test->seats / 2;
    int more = test->seats - fewer;
    return (fewer * odds / (fewer * odds + more) + more * odds / (more * odds + fewer)) / 2 - 0.5;
}

/* The added 1 stands for differences not seen yet; without it, bots that rarely differ are judged too soon.
 */
static double variance(const Sequential *test) {
    return (test->squares + !test->allows_for_unseen) / (double)test->blocks;
}

double sequential_llr(const Sequential *test) {
    if (test->blocks == 0)
        return 0;
    double low = sequential_expected(test, test->low);
    double high = sequential_expected(test, test->high);
    return (double)test->blocks * (high - low) * (test->mean - (low + high) / 2) / variance(test);
}

Verdict sequential_verdict(const Sequential *test) {
    double llr = sequential_llr(test);
    if (test->blocks < FEWEST_BLOCKS || fabs(llr) < LLR_BOUND)
        return VERDICT_UNDECIDED;
    return llr > 0 ? VERDICT_PASS : VERDICT_FAIL;
}

static double elo_for(const Sequential *test, double mean) {
    double low = -MOST_ELO;
    double high = MOST_ELO;
    if (mean < sequential_expected(test, low) || mean > sequential_expected(test, high))
        return copysign(INFINITY, mean);
    for (int step = 0; step < 50; step++) {
        double middle = (low + high) / 2;
        *(sequential_expected(test, middle) < mean ? &low : &high) = middle;
    }
    return (low + high) / 2;
}

static double within_limit(double elo) {
    return fmax(-MOST_ELO, fmin(MOST_ELO, elo));
}

Estimate sequential_estimate(const Sequential *test) {
    if (test->blocks == 0)
        return (Estimate){0, -INFINITY, INFINITY};
    double margin = Z_95 * sqrt(variance(test) / (double)test->blocks);
    return (Estimate){within_limit(elo_for(test, test->mean)),
                      fmin(MOST_ELO, elo_for(test, test->mean - margin)),
                      fmax(-MOST_ELO, elo_for(test, test->mean + margin))};
}
