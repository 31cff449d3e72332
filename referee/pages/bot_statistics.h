/* What the pages know of one version of a bot, beyond its row in the standings. */
#ifndef FLIP7_PAGES_BOT_STATISTICS_H
#define FLIP7_PAGES_BOT_STATISTICS_H

#include "referee/pages/kept_game.h"

/* Hands of MOST_POINTS and more count together. Within LEVEL_MARGIN of the best rival, a bot is level. */
enum { MOST_POINTS = 50, LEVEL_MARGIN = 25 };
typedef enum { PLACE_BEHIND, PLACE_LEVEL, PLACE_AHEAD, PLACE_KINDS } Place;

/* Turns count only where the bot chose for itself and held no Second Chance, so had something to lose. */
typedef struct {
    int64_t turns[MOST_POINTS + 1], hits[MOST_POINTS + 1]; /* By the hand's points. */
    int64_t stays[PLACE_KINDS], stay_points[PLACE_KINDS];
    int64_t flip7s;
} Style;

/* The games that a bot won with this rival at the table. */
typedef struct {
    int rival;
    uint32_t games;
} Beaten;

/* A bot's first fault of one kind. The detail may quote the bot, so it is private. */
typedef struct {
    KeptGame *game; /* NULL if there has been none. */
    int index;      /* Among that game's faults. */
    char *detail, *question;
} FaultCase;

typedef struct {
    char *name, *version;
    bool is_shared; /* By all the runs of a league. */
    Style style;
    Beaten *beaten; /* By rival, ascending. */
    int beaten_count;
    KeptGame *win, *loss; /* The best example of each, or NULL. */
    FaultCase faults[FAULT_RETIRED];
    KeptGames for_review;
} BotStatistics;

/* How far a seat's banked total is ahead of the best of the others. */
int banked_lead(const Game *game, int seat);

/* Notes the hit or stay that the seat to act is about to make. */
void style_note_turn(Style *style, const Game *game, Move move);
void style_add(Style *sum, const Style *more);

void bot_statistics_note_beaten(BotStatistics *winner, int rival, uint32_t games);
void bot_statistics_free(BotStatistics *bot);

#endif
