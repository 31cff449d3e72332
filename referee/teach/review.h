/* One bot's recorded decisions, each weighed against the champion's. A decision's cost is the chance to win
 * that it gave up, so the costs of a game add up to what the bot lost by not playing as the champion does. */
#ifndef FLIP7_TEACH_REVIEW_H
#define FLIP7_TEACH_REVIEW_H

#include "referee/report/questions.h"
#include "referee/results/reader.h"
#include "referee/teach/habit.h"

enum { REVIEW_MOST_LISTED = 1000 };

typedef struct {
    Outcome outcome; /* Only `game`, `seats` and `bots`. */
    Replay replay;   /* At the question. */
    Move played, better;
    double played_win, better_win;
} Mistake;

typedef struct {
    Habit habit;
    int64_t occasions; /* Decisions at which it could have shown. */
    int64_t mistakes;
    double cost;
} HabitTally;

/* Zero it and set the first three. */
typedef struct {
    int bot;
    int64_t most_games;
    int most_listed;

    int64_t games, seats_held, decisions, mistakes;
    double cost;
    bool has_more_games;
    HabitTally habits[MISSTEPS * SITUATIONS]; /* The costliest first. */
    Mistake *listed;                          /* The same. */
    int listed_count;
} Review;

/* Judges the bot's first `most_games` games, and reads no further than the one after them. */
bool review_read(Review *review, Reader *reader, Problem *problem);
void review_free(Review *review);

/* A cost as wins in 100 games. A bot that held two seats of a game has played it twice. */
static inline double review_in_hundred(const Review *review, double cost) {
    return 100 * cost / (double)review->seats_held;
}

static inline double mistake_cost(const Mistake *mistake) {
    return mistake->better_win - mistake->played_win;
}

/* `reader` is the one that was read, still open. */
void review_print(const Review *review, const Reader *reader);
cJSON *review_to_json(const Review *review, const Reader *reader);

#endif
