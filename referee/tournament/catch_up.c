#include "referee/tournament/catch_up.h"

#include "referee/base/memory.h"
#include "referee/results/reader.h"

static bool is_played(const CatchUp *catch_up, const Order *order) {
    return order->kind == ORDER_PLAY && catch_up->played &&
           game_set_has(catch_up->played, order->fixture.number);
}

static void add_to_backlog(CatchUp *catch_up, Order order) {
    Fixture *fixture = &order.fixture;
    if (order.kind != ORDER_PLAY)
        *fixture = (Fixture){0};
    fixture->prefix = fixture->prefix_length ? memcpy(allocate(fixture->prefix_length, 1), fixture->prefix,
                                                      fixture->prefix_length)
                                             : NULL;
    APPEND(catch_up->backlog, catch_up->backlog_count, order);
}

static uint32_t fingerprint_of(int64_t deal, const int *bots, int seats) {
    uint32_t fingerprint = (uint32_t)deal;
    for (int seat = 0; seat < seats; seat++)
        fingerprint = fingerprint * 1031 + (uint32_t)bots[seat];
    return fingerprint;
}

/* Takes orders until this game's, and says whether it is the same game. */
static bool order_up_to(CatchUp *catch_up, GameSet *ordered, const Outcome *outcome) {
    Scheduler *scheduler = catch_up->scheduler;
    for (Order order; !game_set_has(ordered, outcome->game);) {
        if (scheduler->next(scheduler, &order) != SCHEDULER_ORDER)
            return false;
        const Fixture *fixture = &order.fixture;
        if (order.kind == ORDER_PLAY)
            game_set_add(ordered, fixture->number,
                         fingerprint_of(fixture->deal, fixture->bots, catch_up->seats));
        if (!is_played(catch_up, &order))
            add_to_backlog(catch_up, order);
    }
    return game_set_add(ordered, outcome->game,
                        fingerprint_of(outcome->deal, outcome->bots, outcome->seats)) == GAME_REPEATED;
}

bool catch_up_read(CatchUp *catch_up, const char *path, Problem *problem) {
    Scheduler *scheduler = catch_up->scheduler;
    if (!scheduler->tell)
        return true;
    Reader reader;
    GameSet ordered = {0};
    GameSet told = {0};
    bool ok = reader_open(&reader, path, problem);
    for (ReadResult result;
         ok && !scheduler->is_decided && (result = reader_next(&reader, problem)) != READ_END;) {
        const Outcome *outcome = &reader.outcome;
        ok =
            result == READ_GAME &&
            (order_up_to(catch_up, &ordered, outcome) ||
             BAD_INPUT(problem,
                       "%s: line %lld: game %lld is not one that this run would have played, so the file has "
                       "been changed and cannot be resumed; start a new run",
                       path, (long long)reader.line_number, (long long)outcome->game));
        if (ok && game_set_add(&told, outcome->game, 0) == GAME_NEW)
            scheduler->tell(scheduler, outcome);
    }
    game_set_free(&ordered);
    game_set_free(&told);
    reader_close(&reader);
    return ok;
}

SchedulerAnswer catch_up_next(CatchUp *catch_up, Order *order) {
    Scheduler *scheduler = catch_up->scheduler;
    if (scheduler->is_decided)
        return SCHEDULER_DONE;
    if (catch_up->backlog_taken < catch_up->backlog_count) {
        *order = catch_up->backlog[catch_up->backlog_taken++];
        return SCHEDULER_ORDER;
    }
    SchedulerAnswer answer = SCHEDULER_ORDER;
    do
        answer = scheduler->next(scheduler, order);
    while (answer == SCHEDULER_ORDER && is_played(catch_up, order));
    return answer;
}

void catch_up_free(CatchUp *catch_up) {
    for (int index = 0; index < catch_up->backlog_count; index++)
        free((char *)catch_up->backlog[index].fixture.prefix);
    free(catch_up->backlog);
    *catch_up = (CatchUp){0};
}
