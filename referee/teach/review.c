#include "referee/teach/review.h"

#include "engine/model/advice.h"
#include "referee/base/memory.h"

#include <string.h>

/* Among equal costs the earlier stays first. */
static void list_mistake(Review *review, const Mistake *mistake) {
    int place = review->listed_count;
    for (; place > 0 && mistake_cost(&review->listed[place - 1]) < mistake_cost(mistake); place--)
        review->listed[place] = review->listed[place - 1];
    review->listed[place] = *mistake;
    review->listed_count += review->listed_count < review->most_listed;
}

static void judge_decision(Review *review, const Outcome *outcome, const Replay *replay, Move played) {
    Advice advice;
    advice_for(&replay->game, &advice);
    int index = 0;
    while (advice.move[index] != played)
        index++;
    Habit habit = habit_at_risk(&replay->game, advice.move[advice.best]);
    HabitTally *tally = &review->habits[habit.misstep * SITUATIONS + habit.situation];
    tally->habit = habit;
    tally->occasions++;
    review->decisions++;
    double cost = advice.win[advice.best] - advice.win[index];
    if (cost <= 0)
        return;
    tally->mistakes++;
    tally->cost += cost;
    review->mistakes++;
    review->cost += cost;
    Mistake mistake = {.source = review->source,
                       .outcome = {.game = outcome->game,
                                   .block = outcome->block,
                                   .deal = outcome->deal,
                                   .seats = outcome->seats},
                       .replay = *replay,
                       .played = played,
                       .better = advice.move[advice.best],
                       .played_win = advice.win[index],
                       .better_win = advice.win[advice.best]};
    memcpy(mistake.outcome.bots, outcome->bots, sizeof outcome->bots);
    list_mistake(review, &mistake);
}

/* After a forfeit the moves are the referee's, so they are not held against the bot. */
static void judge_game(Review *review, const Rules *rules, const Outcome *outcome) {
    Replay replay;
    replay_start(&replay, rules, outcome);
    for (Step step; (step = replay_peek(&replay, outcome)).kind != STEP_END; replay_apply(&replay, step)) {
        int seat = replay.game.actor;
        if (step.kind == STEP_MOVE && replay.at >= outcome->from && outcome->bots[seat] == review->bot &&
            !game_has_forfeited(&replay.game, seat))
            judge_decision(review, outcome, &replay, step.value);
    }
}

static int count_seats(const Outcome *outcome, int bot) {
    int seats = 0;
    for (int seat = 0; seat < outcome->seats; seat++)
        seats += outcome->bots[seat] == bot;
    return seats;
}

static int costliest_first(const void *left, const void *right) {
    double gap = ((const HabitTally *)right)->cost - ((const HabitTally *)left)->cost;
    return (gap > 0) - (gap < 0);
}

void review_start(Review *review) {
    /* One spare, for a mistake on its way out of the list. */
    review->listed = allocate((size_t)review->most_listed + 1, sizeof *review->listed);
}

void review_add(Review *review, const Rules *rules, const Outcome *outcome) {
    int seats = count_seats(outcome, review->bot);
    if (seats == 0 || outcome->is_round_only)
        return;
    review->has_more_games = review->games == review->most_games;
    if (review->has_more_games)
        return;
    review->games++;
    review->seats_held += seats;
    judge_game(review, rules, outcome);
}

void review_finish(Review *review) {
    qsort(review->habits, COUNT_OF(review->habits), sizeof *review->habits, costliest_first);
}

void review_free(Review *review) {
    free(review->listed);
    review->listed = NULL;
}
