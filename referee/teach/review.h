/* One bot's recorded decisions, each weighed against the champion's. A decision's cost is the chance to win
 * that it gave up, so the costs of a game add up to what the bot lost by not playing as the champion does. */
#ifndef FLIP7_TEACH_REVIEW_H
#define FLIP7_TEACH_REVIEW_H

#include "referee/results/record.h"

enum { REVIEW_MOST_LISTED = 1000 };

typedef struct {
    int source;      /* The review's, when this game was added. */
    Outcome outcome; /* Only `game`, `block`, `deal`, `seats` and `bots`. */
    Replay replay;   /* At the question. */
    Move played, better;
    double played_win, better_win;
    double margin;    /* Of the cost, at 95%. */
    int64_t rollouts; /* Behind those three; 0 if they are the model's, which has no margin. */
    int habit;
} Mistake;

/* A habit is a kind of misstep in a kind of situation. MISSTEP_CARD has the card added. */
enum { MISSTEP_STAY, MISSTEP_HIT, MISSTEP_MODIFIER, MISSTEP_CARD, MISSTEPS = MISSTEP_CARD + MAX_KINDS };
typedef enum { SITUATION_BEHIND, SITUATION_CLOSE, SITUATION_AHEAD, SITUATION_ENDGAME, SITUATIONS } Situation;

typedef struct {
    int number;
    const char *kind, *situation; /* As JSON names them. */
    char words[56];               /* "stays too early when far behind" */
    int64_t occasions;            /* Decisions at which it could have shown. */
    int64_t mistakes;
    double cost;
} HabitTally;

/* Zero it and set the first five. */
typedef struct {
    int bot;    /* Its number in the games being added. These two may change from game to game. */
    int source; /* The caller's own mark of where they come from. */
    int64_t most_games;
    int most_listed;
    int budget; /* For judge_second_opinion. */

    int64_t games, seats_held, decisions, mistakes;
    double cost;
    bool has_more_games;
    HabitTally habits[MISSTEPS * SITUATIONS]; /* The costliest first. */
    Mistake *listed;                          /* The same. */
    int listed_count;
} Review;

void review_start(Review *review);

/* Judges the bot's decisions in a game, unless it has `most_games` already. */
void review_add(Review *review, const Rules *rules, const Outcome *outcome);

/* Gives a listed decision new chances, and changes the sums to match. Its cost may now be negative. Call
 * review_finish again afterwards. */
void review_correct(Review *review, Mistake *mistake, double played_win, double better_win);

/* Puts the habits and the listed decisions in order. */
void review_finish(Review *review);

void review_free(Review *review);

/* A cost as wins in 100 games. A bot that held two seats of a game has played it twice. */
static inline double review_in_hundred(const Review *review, double cost) {
    return 100 * cost / (double)review->seats_held;
}

static inline double mistake_cost(const Mistake *mistake) {
    return mistake->better_win - mistake->played_win;
}

#endif
