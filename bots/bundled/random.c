/* Picks any legal move. Its randomness comes from the question, so a seeded run repeats exactly. */
#include "bots/kit/kit.h"

static Move choose(const Question *question, void *context) {
    (void)context;
    Move legal[MAX_SEATS];
    int count = game_legal(&question->position, legal);
    return legal[question->envelope.rand % count];
}

int main(void) {
    return kit_run(choose, NULL);
}
