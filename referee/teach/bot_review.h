/* `flip7 review`: one version of a bot, judged over some results files. */
#ifndef FLIP7_TEACH_BOT_REVIEW_H
#define FLIP7_TEACH_BOT_REVIEW_H

#include "engine/game/edition.h"
#include "referee/results/game_walk.h"
#include "referee/settings/settings.h"
#include "referee/teach/review.h"

/* Zero it, and set the review's limits and the walk's files. */
typedef struct {
    Review review; /* A mistake's `source` is its part of the walk. */
    GameWalk walk;
    GameWalk headers; /* The same files, read beforehand for their bots unless one is a pipe. */
    char *name, *version;
    const Edition *edition; /* Of the games judged so far. */
    const char *seed;       /* Of the rollouts, if there were any. Borrowed. */
} BotReview;

/* Judges the first games of the bot's newest version, or of the one that NAME@VERSION picks. */
bool bot_review_read(BotReview *judged, const char *name, Problem *problem);

/* Judges the listed decisions again by that many rollouts, which may be 0, until interrupted. Appends each to
 * `positions` as a line for `check --ask`, with the chances that it then has. */
void bot_review_examine(BotReview *judged, int64_t trials, const Settings *settings, Text *positions);
void bot_review_free(BotReview *judged);

void bot_review_print(const BotReview *judged);
cJSON *bot_review_to_json(const BotReview *judged);

#endif
