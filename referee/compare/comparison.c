#include "referee/compare/comparison.h"

#include "referee/base/text.h"
#include "referee/results/record.h"
#include "referee/results/run_kind.h"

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

void comparison_note_difference(Comparison *comparison, const Outcome *first, const Outcome *second,
                                double luck) {
    comparison->blocks_differing++;
    comparison->luck += luck;
    comparison->luck_squares += luck * luck;
    if (comparison->example_count < MOST_EXAMPLES)
        note_divergence(comparison, first, second);
}

bool comparison_luck_is_suspect(const Comparison *comparison) {
    /* Honest bots pass this many standard errors in about one comparison of 2,000. */
    const double limit = 3.5;
    return comparison->luck * comparison->luck > limit * limit * comparison->luck_squares;
}

void comparison_decide(Comparison *comparison) {
    if (comparison->blocks_to_measure == 0)
        comparison->verdict = sequential_verdict(&comparison->test);
    else if (comparison->test.blocks > 0 &&
             comparison->test.blocks + comparison->blocks_left_out >= comparison->blocks_to_measure)
        comparison->verdict = VERDICT_MEASURED;
}

static void judge_block(Comparison *comparison, const Outcome *first, const Outcome *second) {
    if (first->fault_count > 0 || second->fault_count > 0) {
        comparison->blocks_left_out++;
        return;
    }
    bool old_won = second->bots[second->winner] == BOT_OLD;
    double difference = 0;
    if (!same_string(first->record, second->record)) {
        /* Head to head, the second game's luck is NEW's too, and OLD's is its opposite. */
        double luck = (first->luck + (comparison->test.has_field ? -second->luck : second->luck)) / 2;
        difference = ((first->bots[first->winner] == BOT_NEW) - old_won) / 2.0 - luck;
        comparison_note_difference(comparison, first, second, luck);
    }
    sequential_add(&comparison->test, difference, old_won);
}

static void judge_ready_blocks(Comparison *comparison) {
    while (comparison->verdict == VERDICT_UNDECIDED) {
        const Outcome *first = outcome_queue_peek(&comparison->waiting, 0);
        const Outcome *second = outcome_queue_peek(&comparison->waiting, 1);
        if (!first || !second)
            return;
        judge_block(comparison, first, second);
        comparison_decide(comparison);
        outcome_queue_pop(&comparison->waiting);
        outcome_queue_pop(&comparison->waiting);
    }
}

void comparison_note_faults(Comparison *comparison, const Outcome *outcome) {
    for (int index = 0; index < outcome->fault_count && comparison->verdict == VERDICT_UNDECIDED; index++) {
        comparison->faulty_bot = outcome->bots[outcome->faults[index].seat];
        if (comparison->faulty_bot == BOT_NEW || outcome->faults[index].kind == FAULT_RETIRED)
            comparison->verdict = VERDICT_FAULT;
    }
}

void comparison_add(Comparison *comparison, const Outcome *outcome) {
    comparison_note_faults(comparison, outcome);
    if (comparison->verdict != VERDICT_UNDECIDED)
        return;
    outcome_queue_add(&comparison->waiting, outcome);
    judge_ready_blocks(comparison);
}

void comparison_free(Comparison *comparison) {
    outcome_queue_free(&comparison->waiting);
}

void mirror_pairs_fixture(MirrorPairs *schedule, int64_t game, Fixture *fixture) {
    int seats = schedule->seats;
    bool has_field = schedule->seating.member_count > 0;
    int table[MAX_SEATS];
    *fixture = (Fixture){.number = game, .block = game / 2, .deal = game / 2};
    for (int seat = 0; seat < seats; seat++)
        table[seat] = has_field || seat < seats / 2 ? BOT_NEW : BOT_OLD;
    if (has_field)
        seating_fill(&schedule->seating, fixture->block, table);
    seating_shuffle(&schedule->seating, fixture->block, table, seats);

    bool is_swapped = game % 2;
    for (int seat = 0; seat < seats; seat++) {
        int bot = table[seat];
        fixture->bots[seat] = !is_swapped || bot >= FIRST_FIELD_BOT ? bot
                              : bot == BOT_NEW                      ? BOT_OLD
                                                                    : BOT_NEW;
        bool is_judged = (has_field ? bot : fixture->bots[seat]) == BOT_NEW;
        fixture->judged_seats |= (uint32_t)is_judged << seat;
    }
}

static SchedulerAnswer next_order(Scheduler *scheduler, Order *order) {
    MirrorPairs *schedule = (MirrorPairs *)scheduler;
    if (schedule->ordered >= schedule->games || scheduler->is_decided)
        return SCHEDULER_DONE;
    order->kind = ORDER_PLAY;
    mirror_pairs_fixture(schedule, schedule->ordered++, &order->fixture);
    return SCHEDULER_ORDER;
}

static void tell(Scheduler *scheduler, const Outcome *outcome) {
    Comparison *comparison = ((MirrorPairs *)scheduler)->comparison;
    comparison_add(comparison, outcome);
    scheduler->is_decided = comparison->verdict != VERDICT_UNDECIDED;
}

void mirror_pairs_init(MirrorPairs *schedule, const char *seed, int seats, int bots) {
    *schedule = (MirrorPairs){.scheduler = {.next = next_order, .tell = tell}, .seats = seats};
    seating_init(&schedule->seating, seed, seats - 1, FIRST_FIELD_BOT, bots, NULL);
}

void mirror_pairs_free(MirrorPairs *schedule) {
    seating_free(&schedule->seating);
}
