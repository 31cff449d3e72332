/* Who sits where in each game. It depends on the seed, the seats and the field, and never on how many games
 * are played, so any run can be extended or split. */
#ifndef FLIP7_MATCH_SCHEDULE_H
#define FLIP7_MATCH_SCHEDULE_H

#include "referee/schedule/table_cycle.h"

/* In a comparison bot 0 is the new one, bot 1 the old, and any others are the field. */
enum { BOT_NEW, BOT_OLD, FIRST_FIELD_BOT };

typedef enum {
    SCHEDULE_ROUND_ROBIN, /* A block is one table with the seats rotated, each game on a fresh deal. */
    SCHEDULE_COMPARISON,  /* A block is one deal played twice, with NEW and OLD swapped. */
} ScheduleKind;

typedef struct {
    int64_t number, block, deal;
    int bots[MAX_SEATS];
    uint32_t judged_seats; /* Whose luck to measure, as a bit for each seat. */
} Fixture;

/* It points into itself, so it must stay where schedule_init put it. */
typedef struct {
    ScheduleKind kind;
    Keys keys;
    int seats;
    int *members; /* The bots that the rota places. */
    int member_count;
    Rota rota;
    int64_t seated_block;
    int seating[MAX_SEATS];
} Schedule;

/* `in_gauntlet` has a flag for each bot, or is NULL. */
void schedule_init(Schedule *schedule, ScheduleKind kind, const char *seed, int seats, int bots,
                   const bool *in_gauntlet);
void schedule_fixture(Schedule *schedule, int64_t game, Fixture *fixture);
void schedule_free(Schedule *schedule);

static inline int schedule_block_size(ScheduleKind kind, int seats) {
    return kind == SCHEDULE_COMPARISON ? 2 : seats;
}

static inline int64_t schedule_deal(ScheduleKind kind, int64_t game) {
    return kind == SCHEDULE_COMPARISON ? game / 2 : game;
}

#endif
