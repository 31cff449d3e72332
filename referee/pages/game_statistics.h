/* What the page needs beyond the standings, gathered as a league is read. Zero is empty. */
#ifndef FLIP7_REPORT_HTML_SURVEY_H
#define FLIP7_REPORT_HTML_SURVEY_H

#include "referee/pages/sample.h"
#include "referee/standings/result_set.h"

/* Hands of MOST_POINTS and more count together. Within LEVEL_MARGIN of the best rival, a bot is level. */
enum { MOST_POINTS = 50, LEVEL_MARGIN = 25 };
typedef enum { PLACE_BEHIND, PLACE_LEVEL, PLACE_AHEAD, PLACE_KINDS } Place;

/* Turns count only where the bot chose for itself and held no Second Chance, so had something to lose. */
typedef struct {
    int64_t turns[MOST_POINTS + 1], hits[MOST_POINTS + 1]; /* By the hand's points. */
    int64_t stays[PLACE_KINDS], stay_points[PLACE_KINDS];
    int64_t flip7s;
} Habits;

typedef struct {
    Habits habits;
    uint32_t *beat; /* By bot: the games that this one won with that one at the table. NULL before a win. */
} BotSurvey;

typedef struct {
    BotSurvey *bots; /* In the order of the run's header. */
    int bot_count;   /* 0 for a run without games. */
} RunSurvey;

typedef struct {
    RunSurvey *runs; /* As in the league, but ending with the last that has a game. */
    int run_count;
    Sample sample;
} Survey;

/* A League's `visit`, with a Survey as its context. */
void survey_visit(void *context, const Source *source);
void survey_free(Survey *survey);

void habits_add(Habits *sum, const Habits *more);

#endif
