/* Looking ahead with a model. Cards are averaged over the pile, and each seat picks what is best for itself.
 * A depth of 1 looks at one move and the card that it draws; each further level adds the next move or card.
 */
#ifndef FLIP7_MODEL_LOOKAHEAD_H
#define FLIP7_MODEL_LOOKAHEAD_H

#include "engine/model/batch.h"

typedef struct {
    double after[MAX_KINDS][MAX_SEATS]; /* Chances by seat, for each card that is in the pile. */
    double mean[MAX_SEATS];
} Outcomes;

typedef struct {
    int count, best;
    Move move[MAX_LEGAL];               /* In the order of game_legal. */
    double after[MAX_LEGAL][MAX_SEATS]; /* Chances by seat, for each move. */
    Outcomes drawn;                     /* Of the card that a hit draws, if hitting is legal. */
} Options;

/* Each seat's chance, from any state. The depth may be 0. */
void lookahead_position(const Model *model, const Game *game, int depth, double *chances);

/* The game must need a card. */
void lookahead_outcomes(const Model *model, const Game *game, int depth, Outcomes *outcomes);

/* The game must ask a question. */
void lookahead_options(const Model *model, const Game *game, int depth, Options *options);

#endif
