/* The sequential test behind `compare`. Each block gives one number, D: by how much NEW did better than OLD,
 * in wins a game, with luck subtracted. docs/methods/compare.md has the method. */
#ifndef FLIP7_STATS_SEQUENTIAL_H
#define FLIP7_STATS_SEQUENTIAL_H

#include <stdbool.h>
#include <stdint.h>

#define LLR_BOUND 2.9444389791664403 /* ln 19, for error rates of 5% */
enum { FEWEST_BLOCKS = 50, MOST_ELO = 1000 };

typedef enum {
    VERDICT_UNDECIDED,
    VERDICT_PASS,
    VERDICT_FAIL,
    VERDICT_FAULT,
    VERDICT_MEASURED,
    VERDICT_UNTRUSTED, /* A bot seems to know the cards to come. */
} Verdict;

/* Set the first four fields and zero the rest. */
typedef struct {
    double low, high; /* The two hypotheses, in Elo. */
    int seats;
    bool has_field;

    int64_t blocks, old_wins;
    double mean, squares;
    bool allows_for_unseen; /* Whoever sets `squares` has added to it for differences not seen yet. */
} Sequential;

/* `old_won` counts only with a field. */
void sequential_add(Sequential *test, double difference, bool old_won);

/* The mean of D if NEW is that much stronger. */
double sequential_expected(const Sequential *test, double elo);

double sequential_llr(const Sequential *test);
Verdict sequential_verdict(const Sequential *test);

/* `elo` is held within MOST_ELO; an end of the 95% interval beyond that is infinite. */
typedef struct {
    double elo, low, high;
} Estimate;
Estimate sequential_estimate(const Sequential *test);

#endif
