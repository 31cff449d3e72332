/* The first stage of the ratings: each bot's strength t while it plays. Among the seats that did not forfeit,
 * one wins with a chance in proportion to exp(t). The strengths maximise the likelihood of the wins, under a
 * weak prior: at one imagined table of all the bots, each has won half a game. */
#ifndef FLIP7_STATS_STRENGTHS_H
#define FLIP7_STATS_STRENGTHS_H

#include "referee/stats/game_counts.h"
#include "referee/stats/skyline.h"

#define PRIOR_WINS 0.5

/* Some games, and for each of their bots its number among all the bots that are rated. */
typedef struct {
    const GameCounts *counts;
    const int *rated_as;
} CountedPart;

/* Within it, each strength counts as a bot, though a bot that broke may have two. They are numbered by their
 * `place`: the order in which they stopped playing. */
typedef struct {
    const CountedPart *parts;
    int part_count;
    int seats;
    size_t count, table_count;
    size_t *place;   /* By the number under which it is rated. */
    size_t *owner;   /* Itself; for a second strength, its bot's first. */
    Sitter *sitters; /* Of all the parts' tables in turn. */
    uint32_t *games;
    double *wins;
    double *strength;
    double *weight;      /* By sitter: exp(t), and 0 for a forfeit. */
    double total_weight; /* Of the imagined table. */

    /* The curvature of the likelihood, less the imagined table's entries off the diagonal. That keeps it
     * sparse and makes it definite, and changes the variance of no difference between strengths. */
    Skyline information;
} Strengths;

/* The parts should come oldest first, which is quickest. They must outlive the fit. */
void strengths_fit(Strengths *fit, const CountedPart *parts, int part_count, int bots);
void strengths_free(Strengths *fit);

/* Sets, for each of the first `bots` by its rated number, the lowest-numbered bot that games link it to. */
void strengths_find_groups(const Strengths *fit, int bots, int *groups);

/* Visits the luck of all the parts, with the tables numbered as they are here. */
void strengths_visit_luck(const Strengths *fit, VisitSample *visit, void *context);

static inline const Sitter *table_sitters(const Strengths *fit, size_t table) {
    return fit->sitters + table * (size_t)fit->seats;
}

static inline double bot_weight(const Strengths *fit, size_t bot) {
    return fit->weight[make_sitter(bot, false)];
}

static inline double prior_games(const Strengths *fit) {
    return PRIOR_WINS * (double)fit->count;
}

/* Each sitter's chance to win there. */
static inline void table_chances(const Strengths *fit, size_t table, double *chances) {
    double sum = 0;
    for (int seat = 0; seat < fit->seats; seat++)
        sum += chances[seat] = fit->weight[table_sitters(fit, table)[seat]];
    double share = 1 / sum;
    for (int seat = 0; seat < fit->seats; seat++)
        chances[seat] *= share;
}

/* Adds scale × v vᵀ to a matrix with the information's shape, where v has a value for each sitter. */
static inline void table_add_products(const Strengths *fit, size_t table, const double *values, double scale,
                                      Skyline *matrix) {
    const Sitter *sitters = table_sitters(fit, table);
    for (int seat = 0; seat < fit->seats; seat++) {
        size_t own = sitter_bot(sitters[seat]);
        double scaled = scale * values[seat];
        *skyline_at(matrix, own, own) += scaled * values[seat];
        for (int earlier = 0; earlier < seat; earlier++) {
            size_t other = sitter_bot(sitters[earlier]);
            *skyline_at(matrix, own > other ? own : other, own > other ? other : own) +=
                (own == other ? 2 : 1) * scaled * values[earlier];
        }
    }
}

#endif
