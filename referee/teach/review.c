#include "referee/teach/review.h"

#include "engine/model/advice.h"
#include "referee/base/memory.h"
#include "referee/base/terminal.h"

enum { GAMES_BETWEEN_STATUSES = 250 };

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
    Mistake mistake = {.outcome = {.game = outcome->game, .seats = outcome->seats},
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
        if (step.kind == STEP_MOVE && outcome->bots[seat] == review->bot &&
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

static void show_status(const Review *review) {
    if (review->games % GAMES_BETWEEN_STATUSES != 0 || !terminal_is_live(stderr))
        return;
    char *line = format_string("%s games judged", grouped(review->games).text);
    terminal_show_status(line);
    free(line);
}

bool review_read(Review *review, Reader *reader, Problem *problem) {
    Rules rules = settings_rules(&reader->header.settings);
    /* One spare, for a mistake on its way out of the list. */
    review->listed = allocate((size_t)review->most_listed + 1, sizeof *review->listed);
    ReadResult result = READ_GAME;
    while (!review->has_more_games && (result = reader_next(reader, problem)) == READ_GAME) {
        int seats = count_seats(&reader->outcome, review->bot);
        review->has_more_games = seats > 0 && review->games == review->most_games;
        if (seats == 0 || review->has_more_games)
            continue;
        review->games++;
        review->seats_held += seats;
        judge_game(review, &rules, &reader->outcome);
        show_status(review);
    }
    terminal_clear_status();
    qsort(review->habits, COUNT_OF(review->habits), sizeof *review->habits, costliest_first);
    return result != READ_FAILED &&
           (review->games > 0 || BAD_INPUT(problem, "%s holds no game that %s played", reader->path,
                                           reader->header.field.at[review->bot].name));
}

void review_free(Review *review) {
    free(review->listed);
    review->listed = NULL;
}
