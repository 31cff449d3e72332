#include "referee/standings/comparison.h"

#include "referee/base/memory.h"
#include "referee/base/text.h"
#include "referee/results/record.h"
#include "referee/schedule/round_robin.h"

struct WaitingGame {
    Outcome outcome; /* The details of its faults are gone. */
    char record[];
};

static void widen_ring(Comparison *comparison, int64_t game) {
    int64_t size = 2 * (game - comparison->next_game) + 64;
    WaitingGame **ring = allocate((size_t)size, sizeof(WaitingGame *));
    for (int64_t slot = 0; slot < comparison->ring_size; slot++)
        if (comparison->waiting[slot])
            ring[comparison->waiting[slot]->outcome.game % size] = comparison->waiting[slot];
    free(comparison->waiting);
    comparison->waiting = ring;
    comparison->ring_size = size;
}

static void note_divergence(Comparison *comparison, const Outcome *first, const Outcome *second) {
    Replay replay;
    replay_start(&replay, &comparison->rules, first);
    while (first->record[replay.at] == second->record[replay.at])
        replay_apply(&replay, replay_peek(&replay, first));
    int bot = first->bots[replay.game.actor];
    if (!game_asks(&replay.game) || bot >= FIRST_FIELD_BOT)
        return;
    Divergence *example = &comparison->examples[comparison->example_count++];
    example->position = replay.game;
    example->games[bot] = first->game;
    example->moves[bot] = replay_peek(&replay, first).value;
    example->games[!bot] = second->game;
    example->moves[!bot] = replay_peek(&replay, second).value;
}

/* 1 if that bot won and 0 if not, less the luck of its seats. */
static double merit(const Outcome *outcome, int bot) {
    return (outcome->bots[outcome->winner] == bot) - outcome->luck;
}

static void judge_block(Comparison *comparison, const Outcome *first, const Outcome *second) {
    if (first->fault_count > 0 || second->fault_count > 0) {
        comparison->blocks_left_out++;
        return;
    }
    double difference = 0;
    if (!same_string(first->record, second->record)) {
        difference = comparison->test.has_field ? (merit(first, BOT_NEW) - merit(second, BOT_OLD)) / 2
                                                : (merit(first, BOT_NEW) + merit(second, BOT_NEW) - 1) / 2;
        comparison->blocks_differing++;
        if (comparison->example_count < MOST_EXAMPLES)
            note_divergence(comparison, first, second);
    }
    sequential_add(&comparison->test, difference, second->bots[second->winner] == BOT_OLD);
    comparison->verdict = sequential_verdict(&comparison->test);
}

static void judge_ready_blocks(Comparison *comparison) {
    while (comparison->verdict == VERDICT_UNDECIDED) {
        WaitingGame **first = &comparison->waiting[comparison->next_game % comparison->ring_size];
        WaitingGame **second = &comparison->waiting[(comparison->next_game + 1) % comparison->ring_size];
        if (!*first || !*second)
            return;
        judge_block(comparison, &(*first)->outcome, &(*second)->outcome);
        free(*first);
        free(*second);
        *first = *second = NULL;
        comparison->next_game += 2;
    }
}

void comparison_add(Comparison *comparison, const Outcome *outcome) {
    for (int index = 0; index < outcome->fault_count && comparison->verdict == VERDICT_UNDECIDED; index++) {
        comparison->faulty_bot = outcome->bots[outcome->faults[index].seat];
        if (comparison->faulty_bot == BOT_NEW || outcome->faults[index].kind == FAULT_RETIRED)
            comparison->verdict = VERDICT_FAULT;
    }
    if (comparison->verdict != VERDICT_UNDECIDED)
        return;
    if (outcome->game - comparison->next_game >= comparison->ring_size)
        widen_ring(comparison, outcome->game);
    WaitingGame *copy = allocate(1, sizeof *copy + outcome->record_length + 1);
    copy->outcome = *outcome;
    copy->outcome.record = memcpy(copy->record, outcome->record, outcome->record_length);
    comparison->waiting[outcome->game % comparison->ring_size] = copy;
    judge_ready_blocks(comparison);
}

void comparison_free(Comparison *comparison) {
    for (int64_t slot = 0; slot < comparison->ring_size; slot++)
        free(comparison->waiting[slot]);
    free(comparison->waiting);
    comparison->waiting = NULL;
    comparison->ring_size = 0;
}
