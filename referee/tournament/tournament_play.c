/* A tournament in play: orders on their way to the pool, and games on their way back. */
#include "referee/base/now.h"
#include "referee/base/terminal.h"
#include "referee/tournament/tournament.h"

static bool record_joining(Tournament *tournament, int bot, const Bot *entrant) {
    const Header *header = &tournament_reader(tournament)->header;
    if (bot < header->field.count)
        return same_string(entrant->name, header->field.at[bot].name) ||
               BAD_INPUT(tournament->problem,
                         "%s has %s where %s would join, so it cannot be resumed; start a new run",
                         tournament->writer.path, header->field.at[bot].name, entrant->name);
    Text line = {0};
    header_write_join(&line, entrant);
    bool ok = tournament_append_line(tournament, &line, tournament->problem);
    text_free(&line);
    return ok;
}

static bool is_out_of_time(const Tournament *tournament) {
    double limit = tournament->settings.max_seconds;
    return limit > 0 && in_seconds(now() - tournament->progress.started) >= limit;
}

/* Whether a run that is wrapping up stops before this order. */
static bool starts_something_new(const Tournament *tournament, const Order *order) {
    return order->kind != ORDER_PLAY || order->fixture.block != tournament->latest_block;
}

static SchedulerAnswer on_pool_order(void *context, Order *order, const Bot **joining) {
    Tournament *tournament = context;
    SchedulerAnswer answer = catch_up_next(&tournament->orders, order);
    if (answer == SCHEDULER_DONE)
        return answer;
    tournament->was_cut_short =
        tournament->is_wrapping_up && (answer == SCHEDULER_WAIT || starts_something_new(tournament, order));
    if (tournament->was_cut_short)
        return SCHEDULER_DONE;
    if (answer == SCHEDULER_ORDER && order->kind == ORDER_PLAY)
        tournament->latest_block = order->fixture.block;
    if (answer == SCHEDULER_ORDER && order->kind == ORDER_JOIN) {
        *joining = tournament->provide_bot(tournament, order->bot, tournament->problem);
        tournament->has_failed = !*joining || !record_joining(tournament, order->bot, *joining);
    }
    return tournament->has_failed ? SCHEDULER_DONE : answer;
}

static bool on_pool_game(void *context, char *line, size_t length) {
    Tournament *tournament = context;
    Scheduler *scheduler = tournament->scheduler;
    const Reader *reader = tournament_reader(tournament);
    if (tournament->has_failed)
        return false;
    tournament->has_failed = tournament_append(tournament, line, length, tournament->problem) != READ_GAME;
    if (!tournament->has_failed && reader->outcome.fault_count > 0 && !tournament->hides_faults) {
        /* The report's command reads the game from the file. */
        tournament->has_failed = !writer_flush(&tournament->writer, false, tournament->problem);
        faults_report(&tournament->fault_reports, reader);
    }
    if (tournament->has_failed)
        return false;
    if (scheduler->tell)
        scheduler->tell(scheduler, &reader->outcome);
    return (!tournament->on_game || tournament->on_game(tournament, reader)) && !scheduler->is_decided;
}

static void on_pool_debug(void *context, int bot) {
    Tournament *tournament = context;
    if (!tournament->hides_faults)
        faults_report_debug(&tournament->fault_reports, tournament_reader(tournament), bot);
}

static bool on_pool_tick(void *context) {
    Tournament *tournament = context;
    tournament->has_failed =
        tournament->has_failed || !writer_flush(&tournament->writer, false, tournament->problem);
    tournament->is_wrapping_up |= is_out_of_time(tournament);
    return !tournament->has_failed && (!tournament->on_tick || tournament->on_tick(tournament)) &&
           !tournament->scheduler->is_decided;
}

bool tournament_play(Tournament *tournament, Problem *problem) {
    Problem from_pool;
    Problem from_writer;
    tournament->problem = problem;
    tournament->latest_block = -1;
    progress_start(&tournament->progress, tournament->results.runs[0].games);
    PoolListener listener = {.order = on_pool_order,
                             .game = on_pool_game,
                             .debug_printed = on_pool_debug,
                             .tick = on_pool_tick,
                             .context = tournament};
    bool pool_ok = pool_play(&tournament->pool, listener, &from_pool);
    if (!writer_flush(&tournament->writer, true, &from_writer) && !tournament->has_failed) {
        tournament->has_failed = true;
        *problem = from_writer;
    }
    pool_stop(&tournament->pool);
    terminal_clear_status();
    if (!tournament->has_failed && !pool_ok)
        *problem = from_pool;
    return !tournament->has_failed && pool_ok;
}
