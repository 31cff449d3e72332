#include "referee/teach/review.h"

#include "engine/game/edition.h"
#include "engine/model/judge.h"
#include "referee/base/memory.h"
#include "referee/base/problem.h"

#include <limits.h>
#include <stdio.h>

/* More than an ordinary good round makes up. */
enum { FAR = 30 };

static Situation situation_of(const Game *game) {
    int own = game_standing(game, game->actor);
    int best_rival = INT_MIN;
    for (int seat = 0; seat < game->seats; seat++)
        if (seat != game->actor && !game_has_forfeited(game, seat) && game_standing(game, seat) > best_rival)
            best_rival = game_standing(game, seat);
    best_rival = best_rival == INT_MIN ? 0 : best_rival;
    if (own >= game->rules.target || best_rival >= game->rules.target)
        return SITUATION_ENDGAME;
    return best_rival - own >= FAR   ? SITUATION_BEHIND
           : own - best_rival >= FAR ? SITUATION_AHEAD
                                     : SITUATION_CLOSE;
}

/* What any answer but `best` would be: a wrong stay, a wrong hit, or a misplay of a modifier or of one
 * action. */
static int misstep_at_risk(const Game *game, Move best) {
    if (game->need == NEED_TURN)
        return best == MOVE_HIT ? MISSTEP_STAY : MISSTEP_HIT;
    bool is_modifier =
        !game_asks_about_topic(game) && game_card(game, game->card)->card_class == CLASS_MODIFIER;
    return is_modifier ? MISSTEP_MODIFIER : MISSTEP_CARD + game->card;
}

static void name_habit(HabitTally *tally, const Game *game, int misstep, Situation situation) {
    static const char *const missteps[][2] = {
        {"stay", "stays too early"}, {"hit", "hits too long"}, {"modifier", "misplays modifiers"}};
    static const char *const situations[][2] = {{"behind", "when far behind"},
                                                {"close", "in a close game"},
                                                {"ahead", "when far ahead"},
                                                {"endgame", "in the endgame"}};
    const CardKind *card = misstep >= MISSTEP_CARD ? game_card(game, game->card) : NULL;
    tally->kind = card ? card->name : missteps[misstep][0];
    tally->situation = situations[situation][0];
    snprintf(tally->words, sizeof tally->words, "%s%s %s", card ? "misplays " : "",
             card ? card->title : missteps[misstep][1], situations[situation][1]);
}

static HabitTally *habit_at_risk(Review *review, const Game *game, Move best) {
    int misstep = misstep_at_risk(game, best);
    Situation situation = situation_of(game);
    HabitTally *tally = &review->habits[misstep * SITUATIONS + (int)situation];
    tally->number = misstep * SITUATIONS + (int)situation + 1;
    if (!tally->kind)
        name_habit(tally, game, misstep, situation);
    return tally;
}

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
    if (!judge_second_opinion(&replay->game, played, review->budget, &advice))
        host_abort("out of memory");
    int index = game_legal_index(&replay->game, played);
    HabitTally *tally = habit_at_risk(review, &replay->game, advice.move[advice.best]);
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
                       .habit = tally->number,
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

void review_correct(Review *review, Mistake *mistake, double played_win, double better_win) {
    HabitTally *tally = review->habits;
    while (tally->number != mistake->habit)
        tally++;
    double change = better_win - played_win - mistake_cost(mistake);
    int is_cleared = (mistake_cost(mistake) > 0) - (better_win > played_win);
    mistake->played_win = played_win;
    mistake->better_win = better_win;
    tally->cost += change;
    review->cost += change;
    tally->mistakes -= is_cleared;
    review->mistakes -= is_cleared;
}

void review_finish(Review *review) {
    int count = review->listed_count;
    for (review->listed_count = 0; review->listed_count < count;) {
        Mistake mistake = review->listed[review->listed_count];
        list_mistake(review, &mistake);
    }
    qsort(review->habits, COUNT_OF(review->habits), sizeof *review->habits, costliest_first);
}

void review_free(Review *review) {
    free(review->listed);
    review->listed = NULL;
}
