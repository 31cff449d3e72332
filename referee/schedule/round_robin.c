#include "referee/schedule/round_robin.h"

#include "referee/base/memory.h"

void schedule_init(Schedule *schedule, ScheduleKind kind, const char *seed, int seats, int bots,
                   const bool *in_gauntlet) {
    *schedule = (Schedule){.kind = kind, .seats = seats, .seated_block = -1};
    keys_from_seed(&schedule->keys, seed);
    schedule->members = allocate((size_t)bots, sizeof *schedule->members);
    for (int bot = 0; in_gauntlet && bot < bots; bot++)
        if (in_gauntlet[bot])
            schedule->members[schedule->member_count++] = bot;
    int gauntlet = schedule->member_count;
    for (int bot = kind == SCHEDULE_COMPARISON ? FIRST_FIELD_BOT : 0; bot < bots; bot++)
        if (!in_gauntlet || !in_gauntlet[bot])
            schedule->members[schedule->member_count++] = bot;

    int members = schedule->member_count;
    int open_seats = seats - (kind == SCHEDULE_COMPARISON);
    /* With no more bots than seats every table holds them all, and only the seats left over go round. */
    if (members > open_seats)
        rota_init(&schedule->rota, &schedule->keys, members, gauntlet < members ? gauntlet : 0, open_seats);
    else if (members > 0)
        rota_init(&schedule->rota, &schedule->keys, members, 0, open_seats % members);
}

static void seat_members(Schedule *schedule, int64_t block, int count) {
    rota_table(&schedule->rota, block, schedule->seating);
    for (int seat = schedule->rota.size; seat < count; seat++)
        schedule->seating[seat] = seat % schedule->member_count;
    for (int seat = 0; seat < count; seat++)
        schedule->seating[seat] = schedule->members[schedule->seating[seat]];
}

static void seat_block(Schedule *schedule, int64_t block) {
    int seats = schedule->seats;
    if (schedule->kind == SCHEDULE_ROUND_ROBIN) {
        seat_members(schedule, block, seats);
    } else if (schedule->member_count > 0) {
        seat_members(schedule, block, seats - 1);
        schedule->seating[seats - 1] = BOT_NEW;
    } else {
        for (int seat = 0; seat < seats; seat++)
            schedule->seating[seat] = seat < seats / 2 ? BOT_NEW : BOT_OLD;
    }
    Rng rng = keys_generator(&schedule->keys, STREAM_SEATING, block, 0);
    shuffle(&rng, schedule->seating, seats);
    schedule->seated_block = block;
}

void schedule_fixture(Schedule *schedule, int64_t game, Fixture *fixture) {
    int block_size = schedule_block_size(schedule->kind, schedule->seats);
    int within = (int)(game % block_size);
    *fixture =
        (Fixture){.number = game, .block = game / block_size, .deal = schedule_deal(schedule->kind, game)};
    if (fixture->block != schedule->seated_block)
        seat_block(schedule, fixture->block);
    for (int seat = 0; seat < schedule->seats; seat++) {
        if (schedule->kind == SCHEDULE_ROUND_ROBIN) {
            fixture->bots[seat] = schedule->seating[(seat + within) % schedule->seats];
            continue;
        }
        int bot = schedule->seating[seat];
        fixture->bots[seat] = bot < FIRST_FIELD_BOT ? bot ^ within : bot;
        bool is_judged = (schedule->member_count > 0 ? bot : fixture->bots[seat]) == BOT_NEW;
        fixture->judged_seats |= (uint32_t)is_judged << seat;
    }
}

void schedule_free(Schedule *schedule) {
    free(schedule->members);
    rota_free(&schedule->rota);
    *schedule = (Schedule){0};
}
