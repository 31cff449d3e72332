#include "referee/worker/worker.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/quote.h"
#include "referee/process/guard.h"
#include "referee/results/game_line.h"
#include "referee/worker/driver.h"

enum { REPORT_BYTES = 1 << 15, MOST_OPEN_GAMES = 2048 };

typedef struct {
    const WorkerOrders *orders;
    Words quoted_names;
    Text reports;
} Worker;

static void hand_in(void *context) {
    Worker *worker = context;
    /* A failure means that the referee is gone, which the host is about to notice. */
    file_write_all(GUARD_REPORTS, worker->reports.at, worker->reports.length);
    text_clear(&worker->reports);
}

static bool claim_fixture(void *context, Fixture *fixture) {
    const WorkerOrders *orders = ((Worker *)context)->orders;
    const Plan *plan = &orders->plan;
    Shard shard = plan->settings->shard;
    int block_size = schedule_block_size(plan->schedule->kind, plan->schedule->seats);
    for (;;) {
        int64_t game = atomic_fetch_add(&orders->board->next_claim, 1);
        if (shard.count && game < plan->settings->games)
            game = shard_game(shard, game, block_size);
        if (game >= plan->settings->games)
            return false;
        if (!plan->played || !game_set_has(plan->played, game)) {
            schedule_fixture(plan->schedule, game, fixture);
            return true;
        }
    }
}

static void report_game(void *context, const Table *table) {
    Worker *worker = context;
    Outcome outcome;
    table_outcome(table, &outcome);
    outcome.has_luck = table->fixture.judged_seats != 0;
    outcome.luck = outcome.has_luck ? table_luck(table) : 0;
    bool has_crash = false;
    for (int index = 0; index < outcome.fault_count; index++)
        has_crash |= outcome.faults[index].kind == FAULT_CRASH;
    text_add_char(&worker->reports, has_crash ? REPORT_CRASH_GAME : REPORT_GAME);
    game_line_write(&worker->reports, &outcome, &worker->quoted_names);
    if (worker->reports.length >= REPORT_BYTES || outcome.fault_count > 0)
        hand_in(worker);
    if (outcome.fault_count > 0 && worker->orders->plan.settings->strict)
        atomic_store(&worker->orders->board->halt, true);
}

static void report_debug(void *context, int bot) {
    text_printf(&((Worker *)context)->reports, "%c%d\n", REPORT_DEBUG, bot);
}

static void greet_share(Worker *worker, Driver *driver) {
    const WorkerOrders *orders = worker->orders;
    int *share = NULL;
    int count = 0;
    for (int bot = orders->index; bot < orders->plan.field->count; bot += orders->count)
        APPEND(share, count, bot);
    driver_greet(driver, share, count);
    int64_t memory_kib = 0;
    for (int index = 0; index < count; index++) {
        const Lane *lane = &driver->lanes[share[index]];
        if (lane->start_failed) {
            text_printf(&worker->reports, "%c%d ", REPORT_BROKEN, share[index]);
            quote_json(&worker->reports, text_string(&lane->bot.detail));
            text_add_char(&worker->reports, '\n');
        } else {
            memory_kib += platform_usage(lane->bot.process.child.pid).memory_kib;
        }
    }
    text_printf(&worker->reports, "%c%lld\n", REPORT_GREETED, (long long)memory_kib);
    hand_in(worker);
    free(share);
}

int worker_run(void *orders) {
    Worker worker = {.orders = orders};
    const Plan *plan = &worker.orders->plan;
    for (int bot = 0; bot < plan->field->count; bot++) {
        Text quoted = {0};
        quote_json(&quoted, plan->field->at[bot].name);
        words_adopt(&worker.quoted_names, text_take(&quoted));
    }
    /* A pipe's round trip is several times quicker with both ends on one processor. */
    if (!plan->settings->no_pin)
        platform_pin();
    Host host;
    host_open(&host);
    host.hand_in = hand_in;
    host.context = &worker;

    int64_t fair_share = (plan->games_left + worker.orders->count - 1) / worker.orders->count;
    Driver driver;
    driver_open(&driver, &(DriverPlan){.host = &host,
                                       .field = plan->field,
                                       .settings = plan->settings,
                                       .keys = &plan->schedule->keys,
                                       .hooks = {.next_fixture = claim_fixture,
                                                 .game_over = report_game,
                                                 .debug_printed = report_debug,
                                                 .context = &worker},
                                       .most_open = (int)least_of(fair_share, MOST_OPEN_GAMES),
                                       .halt = &worker.orders->board->halt});
    greet_share(&worker, &driver);
    while (!host.has_order)
        host_wait(&host);
    driver_play(&driver);
    hand_in(&worker);
    driver_close(&driver);
    text_printf(&worker.reports, "%c\n", REPORT_DONE);
    hand_in(&worker);
    text_free(&worker.reports);
    words_free(&worker.quoted_names);
    return EXIT_DONE;
}
