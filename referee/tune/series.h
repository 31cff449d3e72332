/* A series of matches among the settings of a generation. A match is a short
 * `compare`: the same seats, the same mirror pairs and the same subtraction of luck. */
#ifndef FLIP7_TUNE_SERIES_H
#define FLIP7_TUNE_SERIES_H

#include "referee/compare/comparison.h"
#include "referee/tune/search.h"

/* Zero is a series of no games. */
typedef struct {
    Generation players; /* Their soundness is as this series has shown it. */
    Comparison matches[GENERATION_SIZE];
    int match_count;
    int64_t match_games;
    int64_t first_pair; /* Its number among the mirror pairs, which gives its seats. */
    int64_t ordered, told;
    int retired_bot; /* A field bot that has stopped playing, as the mirror pairs number it; else 0. */
} Series;

/* A lone player plays itself, and two play one match. The games are rounded up to whole pairs for each. */
void series_start(Series *series, const Generation *players, int64_t first_pair, const Comparison *blank);
void series_free(Series *series);

static inline int64_t series_games(const Series *series) {
    return series->match_count * series->match_games;
}

/* Which of the players is BOT_NEW or BOT_OLD in a game of the series. */
int series_player(const Series *series, int64_t game, int role);

/* A game of the series, with the bots, the number and the deal that the mirror pairs give it. */
void series_fixture(const Series *series, MirrorPairs *pairs, int64_t game, Fixture *fixture);
void series_tell(Series *series, MirrorPairs *pairs, int64_t game, const Outcome *outcome);

/* Tells a search which players faulted, and how the matches among the others have gone so far. */
void series_report_players(const Series *series, Search *search);
void series_report_matches(const Series *series, Search *search);

#endif
