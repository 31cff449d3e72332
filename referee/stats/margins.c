#include "referee/stats/margins.h"

#include "referee/base/memory.h"

#include <math.h>

enum { MOST_YARDSTICKS = 32, SWEEPS = 40, STEPS_FOR_ONE = 8 };

/* The best q for the hub of a star is 0, and for the middle of a chain less. No margin is shown as under this
 * share of the rough one. */
static const double LEAST_SHARE = 0.3;

static size_t root_of(size_t *links, size_t bot) {
    while (links[bot] != bot)
        bot = links[bot] = links[links[bot]];
    return bot;
}

/* Links each table's seats that played on, and notes which bots so had a rival. */
static void link_players(const Strengths *fit, size_t *links, bool *had_rival) {
    for (size_t table = 0; table < fit->table_count; table++) {
        size_t first = SIZE_MAX;
        for (int seat = 0; seat < fit->seats; seat++) {
            Sitter sitter = table_sitters(fit, table)[seat];
            if (sitter_has_forfeited(sitter) || sitter_bot(sitter) == first)
                continue;
            if (first == SIZE_MAX) {
                first = sitter_bot(sitter);
                continue;
            }
            had_rival[first] = had_rival[sitter_bot(sitter)] = true;
            links[root_of(links, sitter_bot(sitter))] = root_of(links, first);
        }
    }
}

/* A bot that never played a rival to the end is rated against those that it forfeited to. It joins one of
 * their groups, but is no link between them. */
static void link_forfeiters(const Strengths *fit, size_t *links, bool *had_rival) {
    for (size_t table = 0; table < fit->table_count; table++) {
        const Sitter *sitters = table_sitters(fit, table);
        for (int seat = 0; seat < fit->seats; seat++) {
            size_t bot = sitter_bot(sitters[seat]);
            for (int other = 0; sitter_has_forfeited(sitters[seat]) && other < fit->seats; other++)
                if (!had_rival[bot] && !sitter_has_forfeited(sitters[other]) &&
                    sitter_bot(sitters[other]) != bot) {
                    links[root_of(links, bot)] = root_of(links, sitter_bot(sitters[other]));
                    had_rival[bot] = true;
                }
        }
    }
}

void margins_find_groups(Ratings *ratings, const Strengths *fit) {
    size_t *links = allocate(fit->count, sizeof *links);
    bool *had_rival = allocate(fit->count, sizeof *had_rival);
    int *lowest = allocate(fit->count, sizeof *lowest);
    for (size_t bot = 0; bot < fit->count; bot++)
        links[bot] = bot;
    link_players(fit, links, had_rival);
    link_forfeiters(fit, links, had_rival);
    for (int bot = ratings->count; bot-- > 0;)
        lowest[root_of(links, fit->place[bot])] = bot;
    for (int bot = 0; bot < ratings->count; bot++)
        ratings->of[bot].group = lowest[root_of(links, fit->place[bot])];
    free(lowest);
    free(had_rival);
    free(links);
}

typedef struct {
    bool is_current;
    double wins;
    int bot;
} Candidate;

static int compare_candidates(const void *left_candidate, const void *right_candidate) {
    const Candidate *left = left_candidate;
    const Candidate *right = right_candidate;
    if (left->is_current != right->is_current)
        return left->is_current ? -1 : 1;
    return left->wins != right->wins ? (left->wins > right->wins ? -1 : 1) : left->bot - right->bot;
}

bool *margins_choose_yardsticks(const Ratings *ratings, const Strengths *fit, const bool *is_current) {
    Candidate *candidates = allocate(fit->count, sizeof *candidates);
    for (int bot = 0; bot < ratings->count; bot++)
        candidates[bot] = (Candidate){!is_current || is_current[bot], fit->wins[fit->place[bot]], bot};
    qsort(candidates, (size_t)ratings->count, sizeof *candidates, compare_candidates);
    bool *is_yardstick = allocate(fit->count, sizeof *is_yardstick);
    int *taken = allocate(fit->count, sizeof *taken);
    for (const Candidate *next = candidates; next < candidates + ratings->count; next++)
        is_yardstick[next->bot] = taken[ratings->of[next->bot].group]++ < MOST_YARDSTICKS;
    free(taken);
    free(candidates);
    return is_yardstick;
}

/* One group's. */
typedef struct {
    int count;
    int bots[MOST_YARDSTICKS];
    double quasi[MOST_YARDSTICKS];
} Yardsticks;

/* A bot's gaps to the yardsticks. */
typedef struct {
    double variances[MOST_YARDSTICKS]; /* 0 for its gap to itself. */
    double least_quasi;
} Gaps;

/* Returns a first guess at the bot's q: two bots alone share the doubt equally. */
static double measure_gaps(const Ratings *ratings, const Yardsticks *yardsticks, int bot, Gaps *gaps) {
    gaps->least_quasi = pow(LEAST_SHARE * ratings->of[bot].margin / Z_95, 2);
    double guess = INFINITY;
    for (int index = 0; index < yardsticks->count; index++) {
        int other = yardsticks->bots[index];
        gaps->variances[index] = other == bot ? 0 : pow(ratings_gap_error(ratings, bot, other), 2);
        guess = other == bot ? guess : fmin(guess, gaps->variances[index] / 2);
    }
    return guess;
}

/* A Gauss-Newton step on the sum of (log(q + q[j]) - log(variance[j]))². */
static double improve(double quasi, const Gaps *gaps, const Yardsticks *yardsticks) {
    double slope = 0;
    double curvature = 0;
    for (int index = 0; index < yardsticks->count; index++) {
        double sum = quasi + yardsticks->quasi[index];
        if (gaps->variances[index] > 0) {
            slope += log(gaps->variances[index] / sum) / sum;
            curvature += 1 / (sum * sum);
        }
    }
    double least = fmin(quasi, gaps->least_quasi);
    return curvature > 0 ? fmax(least, quasi + slope / curvature) : quasi;
}

static void fit_yardsticks(Ratings *ratings, Yardsticks *yardsticks) {
    Gaps gaps[MOST_YARDSTICKS];
    for (int index = 0; index < yardsticks->count; index++)
        yardsticks->quasi[index] = measure_gaps(ratings, yardsticks, yardsticks->bots[index], &gaps[index]);
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (int index = 0; index < yardsticks->count; index++)
            yardsticks->quasi[index] = improve(yardsticks->quasi[index], &gaps[index], yardsticks);
    for (int index = 0; index < yardsticks->count; index++)
        ratings->of[yardsticks->bots[index]].margin = Z_95 * sqrt(yardsticks->quasi[index]);
}

static void fit_other(Ratings *ratings, const Yardsticks *yardsticks, int bot) {
    Gaps gaps;
    double quasi = measure_gaps(ratings, yardsticks, bot, &gaps);
    for (int step = 0; step < STEPS_FOR_ONE; step++)
        quasi = improve(quasi, &gaps, yardsticks);
    ratings->of[bot].margin = Z_95 * sqrt(quasi);
}

void margins_fit(Ratings *ratings, const bool *is_yardstick) {
    for (int group = 0; group < ratings->count; group++) {
        if (ratings->of[group].group != group)
            continue;
        Yardsticks yardsticks = {0};
        for (int bot = group; bot < ratings->count; bot++)
            if (ratings->of[bot].group == group && is_yardstick[bot])
                yardsticks.bots[yardsticks.count++] = bot;
        fit_yardsticks(ratings, &yardsticks);
        for (int bot = group; bot < ratings->count; bot++)
            if (ratings->of[bot].group == group && !is_yardstick[bot] && ratings->of[bot].point)
                fit_other(ratings, &yardsticks, bot);
    }
}
