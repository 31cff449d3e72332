/* The program around bots/strategy/counter.c, which is where it thinks. */
#include "bots/kit/kit.h"
#include "bots/strategy/strategy.h"

static Move choose(const Question *question, void *context) {
    (void)context;
    return counter_move(&question->position);
}

int main(void) {
    return kit_run(choose, NULL);
}
