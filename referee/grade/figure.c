#include "referee/grade/figure.h"

#include "referee/base/memory.h"
#include "referee/stats/ratings.h"

#include <math.h>

/* Scatter says little where wins or losses are few, so the margin allows for this much more, in wins squared.
 */
static const double SPARE_VARIANCE = 2;

void scores_set(Scores *scores, int64_t deal, bool has_won, double luck) {
    while (scores->count <= deal)
        APPEND(scores->at, scores->count, (Score){0});
    scores->at[deal] = (Score){true, has_won, (float)luck};
}

int64_t scores_unbroken(const Scores *scores) {
    int64_t games = 0;
    while (games < scores->count && scores->at[games].is_played)
        games++;
    return games;
}

typedef struct {
    const Score *scores;
    double uptake; /* How much of its luck the bot turns into wins. A hopeless one turns none. */
    double mean;   /* Of wins less that. */
    double share;  /* The same, kept from 0 and 1. */
} Fit;

static Fit fit(const Scores *scores, int64_t games) {
    double count = (double)games;
    double wins = 0;
    double luck = 0;
    double product = 0;
    double square = 0;
    FOR_EACH (const Score, score, scores->at, games) {
        wins += score->has_won;
        luck += score->luck;
        product += score->has_won ? score->luck : 0;
        square += (double)score->luck * score->luck;
    }
    double spread = square - luck * luck / count;
    double uptake = spread > 1e-9 ? fmin(fmax((product - wins * luck / count) / spread, 0), 1) : 0;
    double earned = wins - uptake * luck;
    return (Fit){scores->at, uptake, earned / count, (fmin(fmax(earned, 0), count) + 0.5) / (count + 1)};
}

static double slope(const Fit *fit) {
    return 1 / (fit->share * (1 - fit->share));
}

/* How far one game pulls the log odds, times the number of games. */
static double pull(const Fit *fit, int64_t deal) {
    const Score *score = &fit->scores[deal];
    return (score->has_won - fit->uptake * score->luck - fit->mean) * slope(fit);
}

static double log_odds(const Fit *fit) {
    return log(fit->share / (1 - fit->share));
}

Figure figure_of(const Scores *own, const Scores *anchor, int64_t games, bool is_cut_short) {
    Fit fits[] = {fit(own, games), fit(anchor, games)};
    double variance = 0;
    for (int64_t deal = 0; deal < games; deal++) {
        double difference = pull(&fits[0], deal) - pull(&fits[1], deal);
        variance += difference * difference;
    }
    if (variance > 0 || is_cut_short)
        variance +=
            SPARE_VARIANCE * (slope(&fits[0]) * slope(&fits[0]) + slope(&fits[1]) * slope(&fits[1])) / 2;
    return (Figure){ELO_PER_UNIT * (log_odds(&fits[0]) - log_odds(&fits[1])),
                    Z_95 * ELO_PER_UNIT * sqrt(variance) / (double)games};
}
