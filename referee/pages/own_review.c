#include "referee/pages/own_review.h"

#include "engine/original/cards.h"
#include "referee/base/memory.h"
#include "referee/narrate/position.h"
#include "referee/pages/frames.h"
#include "referee/pages/replays.h"
#include "referee/teach/review.h"

enum { MOST_LISTED = 5 };

static KeptGames gather_games(const RowStatistics *rows, int row) {
    const GameStatistics *statistics = rows->publication->statistics;
    KeptGames games = {0};
    for (int bot = 0; bot < statistics->bot_count; bot++) {
        const KeptGames *kept = &statistics->bots[bot].for_review;
        for (int index = 0; rows->row_of[bot] == row && index < kept->count; index++)
            if (games.count < MOST_REVIEWED)
                kept_games_add(&games, kept->at[index]);
    }
    return games;
}

static cJSON *describe_habit(const Review *review, const HabitTally *tally) {
    cJSON *habit = cJSON_CreateObject();
    char *words = copy_string(tally->words);
    json_add_text(habit, "words", words);
    free(words);
    cJSON_AddNumberToObject(habit, "occasions", (double)tally->occasions);
    cJSON_AddNumberToObject(habit, "mistakes", (double)tally->mistakes);
    json_add_rounded(habit, "cost", review_in_hundred(review, tally->cost), 3);
    return habit;
}

static cJSON *describe_mistake(const GameStatistics *statistics, const KeptGame *kept,
                               const Mistake *mistake) {
    const Game *game = &mistake->replay.game;
    Outcome outcome = kept_game_outcome(kept);
    cJSON *move = cJSON_CreateObject();
    replay_add_id(move, "replay", statistics, kept);
    cJSON_AddNumberToObject(move, "step", frames_before(&game->rules, &outcome, mistake->replay.at) - 1);
    cJSON_AddNumberToObject(move, "round", game->round);
    cJSON_AddNumberToObject(move, "seat", game->actor);
    cJSON_AddNumberToObject(move, "points", player_points(&game->players[game->actor]));
    json_add_text(move, "card", game->need == NEED_TURN ? NULL : card_name(game->card));
    cJSON_AddItemToObject(move, "played", json_from_move(game, mistake->played));
    cJSON_AddItemToObject(move, "better", json_from_move(game, mistake->better));
    json_add_rounded(move, "playedWin", mistake->played_win, 4);
    json_add_rounded(move, "betterWin", mistake->better_win, 4);
    return move;
}

/* The review knows the bots by their rows, and the games by their places in the list. */
static void judge(Review *review, const RowStatistics *rows, const KeptGames *games) {
    Rules rules = settings_rules(rows->publication->settings);
    review_start(review);
    for (int index = 0; index < games->count; index++) {
        Outcome outcome = kept_game_outcome(games->at[index]);
        review->source = index;
        for (int seat = 0; seat < outcome.seats; seat++)
            outcome.bots[seat] = rows->row_of[outcome.bots[seat]];
        review_add(review, &rules, &outcome);
    }
    review_finish(review);
}

cJSON *own_review_describe(const RowStatistics *rows, int row, KeptGames *replays) {
    KeptGames games = gather_games(rows, row);
    if (games.count == 0)
        return cJSON_CreateNull();
    Review review = {.bot = row, .most_games = games.count, .most_listed = MOST_LISTED};
    judge(&review, rows, &games);
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "games", (double)review.games);
    cJSON_AddNumberToObject(root, "decisions", (double)review.decisions);
    cJSON_AddNumberToObject(root, "mistakes", (double)review.mistakes);
    json_add_rounded(root, "cost", review_in_hundred(&review, review.cost), 3);
    cJSON *habits = cJSON_AddArrayToObject(root, "habits");
    for (int index = 0; index < COUNT_OF(review.habits) && review.habits[index].mistakes > 0; index++)
        cJSON_AddItemToArray(habits, describe_habit(&review, &review.habits[index]));
    cJSON *costliest = cJSON_AddArrayToObject(root, "costliest");
    for (int index = 0; index < review.listed_count; index++) {
        KeptGame *game = games.at[review.listed[index].source];
        cJSON_AddItemToArray(costliest,
                             describe_mistake(rows->publication->statistics, game, &review.listed[index]));
        kept_games_add(replays, game);
    }
    review_free(&review);
    kept_games_free(&games);
    return root;
}
