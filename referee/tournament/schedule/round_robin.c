#include "referee/tournament/schedule/round_robin.h"

void round_robin_fixture(RoundRobin *schedule, int64_t game, Fixture *fixture) {
    int seats = schedule->seating.seats;
    *fixture = (Fixture){.number = game,
                         .block = game / seats,
                         .deal = game,
                         .measures_seat_luck = schedule->measures_seat_luck};
    if (fixture->block != schedule->seated_block) {
        schedule->seated_block = fixture->block;
        seating_fill(&schedule->seating, fixture->block, schedule->table);
        seating_shuffle(&schedule->seating, fixture->block, schedule->table, seats);
    }
    int rotation = (int)(game % seats);
    for (int seat = 0; seat < seats; seat++)
        fixture->bots[seat] = schedule->table[(seat + rotation) % seats];
}

static SchedulerAnswer next_order(Scheduler *scheduler, Order *order) {
    RoundRobin *schedule = (RoundRobin *)scheduler;
    int64_t game = shard_game(schedule->shard, schedule->ordered, schedule->seating.seats);
    if (game >= schedule->games)
        return SCHEDULER_DONE;
    schedule->ordered++;
    order->kind = ORDER_PLAY;
    round_robin_fixture(schedule, game, &order->fixture);
    return SCHEDULER_ORDER;
}

void round_robin_init(RoundRobin *schedule, const char *seed, int seats, int bots, const bool *in_gauntlet) {
    *schedule = (RoundRobin){.scheduler.next = next_order, .seated_block = -1};
    seating_init(&schedule->seating, seed, seats, 0, bots, in_gauntlet);
}

void round_robin_free(RoundRobin *schedule) {
    seating_free(&schedule->seating);
}
