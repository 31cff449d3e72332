#include "referee/compare/comparison.h"

#include "referee/results/record.h"
#include "referee/results/run_kind.h"

#include <math.h>

bool go_on_alike(const Replay *replay, const Outcome *first, const Outcome *second) {
    Step one = replay_next(replay, first->record, first->record_length);
    Step other = replay_next(replay, second->record, second->record_length);
    return one.kind == other.kind && one.value == other.value && one.kind != STEP_END;
}

static void note_divergence(Comparison *comparison, const Outcome *first, const Outcome *second) {
    Replay replay;
    replay_start(&replay, &comparison->rules, first);
    while (go_on_alike(&replay, first, second))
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

/* In standard errors from zero. Honest bots pass the first in about one comparison of 2,000, and more games
 * then bring them back. So a test goes on while its luck lies between the two. */
static const double SUSPECT_LUCK = 3.5;
static const double UNCANNY_LUCK = 5;

static bool luck_exceeds(const Comparison *comparison, double errors) {
    return comparison->luck * comparison->luck > errors * errors * comparison->luck_squares;
}

bool comparison_luck_is_suspect(const Comparison *comparison) {
    return luck_exceeds(comparison, SUSPECT_LUCK);
}

static void decide(Comparison *comparison, bool is_last) {
    const Sequential *test = &comparison->test;
    int64_t wanted = comparison->blocks_to_measure;
    bool is_measured = test->blocks > 0 && (is_last || test->blocks + comparison->blocks_left_out >= wanted);
    comparison->verdict = wanted == 0   ? sequential_verdict(test)
                          : is_measured ? VERDICT_MEASURED
                                        : VERDICT_UNDECIDED;
    if (comparison->verdict != VERDICT_UNDECIDED && comparison_luck_is_suspect(comparison))
        comparison->verdict = wanted > 0 || is_last || luck_exceeds(comparison, UNCANNY_LUCK)
                                  ? VERDICT_UNTRUSTED
                                  : VERDICT_UNDECIDED;
}

void comparison_decide(Comparison *comparison) {
    decide(comparison, false);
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

void comparison_finish(Comparison *comparison) {
    /* A slow worker may have left gaps. A test must take its pairs in order, but a measurement need not. */
    for (int64_t game = 0; comparison->blocks_to_measure > 0 && comparison->verdict == VERDICT_UNDECIDED &&
                           game < comparison->waiting.size;
         game += 2) {
        const Outcome *first = outcome_queue_peek(&comparison->waiting, game);
        const Outcome *second = outcome_queue_peek(&comparison->waiting, game + 1);
        if (first && second)
            judge_block(comparison, first, second);
    }
    if (comparison->verdict == VERDICT_UNDECIDED)
        decide(comparison, true);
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

static void add_measurement(Text *out, const Sequential *test, const char *new_name, const char *old_name) {
    Estimate estimate = sequential_estimate(test);
    if (estimate.low > 0 || estimate.high < 0)
        text_printf(out, "Measured: %s is about %.1f Elo %s than %s.", new_name, fabs(estimate.elo),
                    estimate.elo > 0 ? "stronger" : "weaker", old_name);
    else
        text_printf(out, "Measured: %s and %s are level, as far as these games can tell.", new_name,
                    old_name);
}

void comparison_conclude(Text *out, const Comparison *comparison, const char *const *names) {
    const Sequential *test = &comparison->test;
    const char *new_name = names[BOT_NEW];
    const char *old_name = names[BOT_OLD];
    if (comparison->verdict == VERDICT_FAULT)
        text_printf(out, "Fault: %s %s, so there is no verdict.", names[comparison->faulty_bot],
                    comparison->faulty_bot == BOT_NEW ? "faulted" : "was retired after too many faults");
    else if (comparison->verdict == VERDICT_MEASURED)
        add_measurement(out, test, new_name, old_name);
    else if (comparison->verdict == VERDICT_UNTRUSTED)
        text_printf(out, "Undecided: %s was so lucky that it may know the cards to come.",
                    comparison->luck > 0 ? new_name : old_name);
    else if (comparison->blocks_to_measure > 0)
        text_add(out, "Undecided: no pair of games was finished.");
    else if (comparison->verdict == VERDICT_UNDECIDED)
        text_printf(out, "Undecided: the test ended before it could tell %+g Elo from %+g.", test->low,
                    test->high);
    else if (comparison->verdict == VERDICT_PASS && test->low == 0)
        text_printf(out, "Pass: %s is stronger than %s.", new_name, old_name);
    else if (comparison->verdict == VERDICT_PASS && test->low > 0)
        text_printf(out, "Pass: %s is stronger than %s, by more than %g Elo.", new_name, old_name, test->low);
    else if (comparison->verdict == VERDICT_PASS)
        text_printf(out, "Pass: %s is no worse than %s, to within %g Elo.", new_name, old_name, -test->low);
    else if (test->high > 0)
        text_printf(out, "Fail: %s is not %g Elo stronger than %s.", new_name, test->high, old_name);
    else
        text_printf(out, "Fail: %s is weaker than %s.", new_name, old_name);
}

void comparison_free(Comparison *comparison) {
    outcome_queue_free(&comparison->waiting);
}

void mirror_pairs_fixture(MirrorPairs *schedule, int64_t game, Fixture *fixture) {
    int seats = schedule->seats;
    bool has_field = schedule->seating.bot_count > 0;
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
