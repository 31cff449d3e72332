/* The positions that every bot is asked, so that their play can be compared. */
#ifndef FLIP7_GRADE_POSITIONS_H
#define FLIP7_GRADE_POSITIONS_H

#include "referee/tournament/schedule/dealing.h"
#include "referee/worker/live_bot.h"

enum { POSITIONS_ASKED = 1000 };

/* A bot's answers are text, with this many letters for each position. NO_ANSWER stands for a fault, and the
 * text ends early if the bot ran out of time. */
enum { ANSWER_LETTERS = 2 };
#define NO_ANSWER "--"

typedef struct {
    Game game;
    int64_t rand;
    int record; /* Its game's, of which it is this far in. */
    size_t length;
} Position;

/* Zero is empty. */
typedef struct {
    Position *at;
    int count;
    Words records;
    char *digest; /* Answers are comparable only if they were to the same positions. */
} Positions;

/* Several times as many as are asked, from games that the seed decides. */
void positions_deal(Positions *positions, const Settings *settings);

/* Keeps the first of those on which these bots' answers differ, and sets the digest. */
void positions_keep_contested(Positions *positions, const Words *answers);

/* Appends the answers of a bot in a guarded worker, for at most `patience`. */
void positions_ask(Text *answers, const Positions *positions, LiveBot *bot, int64_t patience);
void positions_free(Positions *positions);

#endif
