/* Plays the move with the best chance to win the game. */
#include "bots/kit/kit.h"
#include "engine/analysis/advice.h"

static Move choose(const Question *question, void *context) {
    (void)context;
    Advice advice;
    advice_for(&question->position, &advice);
    return advice.move[advice.best];
}

int main(void) {
    return kit_run(choose, NULL);
}
