#include "referee/compare/mirror_pairs.h"

#include "referee/results/run_kind.h"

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
