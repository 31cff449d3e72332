/* The program around bots/strategy/stay_at.c. Its argument is the points to stay at. */
#include "bots/kit/kit.h"
#include "bots/strategy/strategy.h"

#include <stdio.h>
#include <stdlib.h>

static Move choose(const Question *question, void *context) {
    const long *threshold = context;
    return stay_at_move(&question->position, *threshold);
}

int main(int argc, char **argv) {
    char *end = NULL;
    long threshold = argc > 1 ? strtol(argv[1], &end, 10) : USUAL_STAY_AT;
    if (argc > 2 || threshold < 0 || (end && (end == argv[1] || *end))) {
        fputs("stay-at takes one whole number of points, as in 'stay-at 25'\n", stderr);
        return 2;
    }
    return kit_run(choose, &threshold);
}
