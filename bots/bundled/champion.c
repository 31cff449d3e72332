/* Plays the move with the best chance to win the game. `--depth N` looks N moves ahead at close decisions,
 * and `--judge` plays what `flip7 advise` would. */
#include "bots/kit/kit.h"
#include "engine/model/judge.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Move choose(const Question *question, void *context) {
    const int *depth = context;
    Advice advice;
    advice_at_depth(&question->position, *depth, &advice);
    return advice.move[advice.best];
}

static Move choose_as_judge(const Question *question, void *context) {
    (void)context;
    Judgement judgement;
    if (!judge_position(&question->position, JUDGE_BUDGET, &judgement)) {
        fputs("champion --judge is out of memory\n", stderr);
        exit(1);
    }
    return judgement.advice.move[judgement.advice.best];
}

/* Returns 0 if the arguments are wrong. */
static int read_depth(int argc, char **argv) {
    if (argc == 1)
        return 1;
    if (argc != 3 || strcmp(argv[1], "--depth") != 0 || strlen(argv[2]) != 1)
        return 0;
    int depth = argv[2][0] - '0';
    return depth >= 1 && depth <= ADVICE_MAX_DEPTH ? depth : 0;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--judge") == 0)
        return kit_run(choose_as_judge, NULL);
    int depth = read_depth(argc, argv);
    if (depth == 0) {
        fprintf(stderr,
                "champion takes one option: --judge, or a depth from 1 to %d, as in 'champion --depth 2'\n",
                ADVICE_MAX_DEPTH);
        return 2;
    }
    return kit_run(choose, &depth);
}
