/* The sequel's rules of thumb for giving a card away and for picking cards. Each tries every way to play the
 * card, and takes the one that most raises its own points over its rivals', or the first among equals. */
#ifndef FLIP7_VENGEANCE_TACTICS_H
#define FLIP7_VENGEANCE_TACTICS_H

#include "engine/model/analysis.h"
#include "engine/vengeance/prospects.h"

/* About how many points it is worth to draw a card that is aimed. */
enum { WORTH_OF_AIMING = 7 };

/* One table, as one rule of thumb sees it. */
typedef struct {
    const Game *game;
    const Prospects *prospects;
    AimRule rule;
    float worth[MAX_SEATS];  /* Of each hand: its points, or its outlook. */
    float threat[MAX_SEATS]; /* How much the others count each seat's points against their own. */
    float threats;
} Tactics;

/* The game and its prospects must outlive the tactics. */
void tactics_start(Tactics *tactics, const Game *game, const Prospects *prospects, AimRule rule);

/* One way to play a modifier or an action. */
typedef struct {
    Card card;
    int receiver;       /* NO_SEAT if nobody can use it. */
    Move first, second; /* The receiver's picks, or 0. */
} Play;

/* How the card would be played if `seat` had just drawn it. */
Play tactics_play(const Tactics *tactics, int seat, Card card);

/* A hand after a play. */
typedef struct {
    int seat;
    Prospect prospect;
} Change;

/* Returns how many hands the play changes. */
int play_changes(const Play *play, const Prospects *prospects, Change changes[2]);

/* As `aim` in engine/model/analysis.h. */
Move tactics_aim(const Game *game, AimRule rule);

#endif
