/* The program around bots/strategy/random.c. Its randomness comes from the question, so a seeded run repeats
 * exactly. */
#include "bots/kit/kit.h"
#include "bots/strategy/strategy.h"

static Move choose(const Question *question, void *context) {
    (void)context;
    return random_move(&question->position, question->envelope.rand);
}

int main(void) {
    return kit_run(choose, NULL);
}
