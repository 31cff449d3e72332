#include "referee/worker/worker.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/base/quote.h"
#include "referee/process/guard.h"
#include "referee/results/game_line.h"
#include "referee/worker/driver.h"

enum { REPORT_BYTES = 1 << 15, MOST_OPEN_GAMES = 2048 };

#define PERIOD (100 * MILLISECOND)
enum { LEAST_RESERVE = 2, MOST_RESERVE = 1024, BYTES_KEPT = 1 << 16 };

/* A worker's end of its orders. It keeps a reserve of fixtures, about as many as it opened in the last tenth
 * of a second or two: enough to play on while the referee is busy, and few enough that the workers finish a
 * run together. */
typedef struct {
    WorkerLoop *loop;
    size_t taken;  /* How much of the loop's bytes has been read. */
    int reserve;   /* Fixtures asked for and not yet taken. */
    int recent[2]; /* Fixtures taken in this period, and in the one before. */
    int64_t period;
} Orders;

static void note_fixture(Orders *orders) {
    int64_t period = now() / PERIOD;
    if (period != orders->period) {
        orders->recent[1] = period == orders->period + 1 ? orders->recent[0] : 0;
        orders->recent[0] = 0;
        orders->period = period;
    }
    orders->recent[0]++;
    orders->reserve--;
}

/* The next message, if it has come. It lasts until the loop next runs. */
static bool orders_take(Orders *orders, Message *message) {
    Text *bytes = &orders->loop->inbox;
    if (orders->taken >= BYTES_KEPT) {
        text_drop_front(bytes, orders->taken);
        orders->taken = 0;
    }
    if (!message_read(bytes, &orders->taken, message))
        return false;
    if (message->kind == MESSAGE_PLAY)
        note_fixture(orders);
    return true;
}

static bool orders_has_message(const Orders *orders) {
    Message message;
    size_t at = orders->taken;
    return message_read(&orders->loop->inbox, &at, &message);
}

/* How many more fixtures to ask for now; usually none, so that requests are few and large. */
static int orders_request(Orders *orders) {
    int wanted = (int)least_of(LEAST_RESERVE + orders->recent[0] + orders->recent[1], MOST_RESERVE);
    if (orders->reserve > wanted / 2)
        return 0;
    int more = wanted - orders->reserve;
    orders->reserve = wanted;
    return more;
}

typedef struct {
    const WorkerBrief *brief;
    WorkerLoop loop;
    Orders orders;
    Driver driver;
    bool is_waiting; /* The referee has no more fixtures for now, */
    bool has_ended;  /* or at all. */
    Words quoted_names;
    Text reports;
} Worker;

static void hand_in(void *context) {
    Worker *worker = context;
    /* A failure means that the referee is gone, which the loop is about to notice. */
    file_write_all(GUARD_REPORTS, worker->reports.at, worker->reports.length);
    text_clear(&worker->reports);
}

static bool is_halted(const Worker *worker) {
    return atomic_load(worker->brief->halt);
}

static void name_bot(Worker *worker, const char *name) {
    Text quoted = {0};
    quote_json(&quoted, name);
    words_adopt(&worker->quoted_names, text_take(&quoted));
}

static void admit(Worker *worker, const Message *message) {
    Bot *roster_bot = allocate(1, sizeof *roster_bot);
    message_bot(message, roster_bot);
    if (message->bot == worker->quoted_names.count)
        name_bot(worker, roster_bot->name);
    driver_join(&worker->driver, message->bot, roster_bot);
}

static void ask_for_fixtures(Worker *worker) {
    int more = worker->has_ended ? 0 : orders_request(&worker->orders);
    if (more == 0)
        return;
    text_printf(&worker->reports, "%c%d\n", REPORT_WANT, more);
    hand_in(worker);
}

/* It waits for fixtures that are on their way, so that how soon they come changes nothing about the games. */
static bool next_fixture(void *context, Fixture *fixture) {
    Worker *worker = context;
    while (!worker->has_ended && !is_halted(worker)) {
        Message message;
        if (!orders_take(&worker->orders, &message)) {
            if (worker->is_waiting)
                return false;
            worker_loop_wait(&worker->loop);
        } else if (message.kind == MESSAGE_PLAY) {
            message_fixture(&message, fixture);
            worker->is_waiting = false;
            ask_for_fixtures(worker);
            return true;
        } else if (message.kind == MESSAGE_JOIN) {
            admit(worker, &message);
        } else if (message.kind == MESSAGE_LEAVE) {
            lineup_leave(&worker->driver.bots, message.bot);
        } else {
            worker->is_waiting = true;
            worker->has_ended = message.kind == MESSAGE_END;
        }
    }
    return false;
}

static void report_game(void *context, const Table *table) {
    Worker *worker = context;
    const Plan *plan = &worker->brief->plan;
    Outcome outcome;
    table_outcome(table, &outcome);
    table_measure_luck(table, &outcome);
    bool has_crash = false;
    for (int index = 0; index < outcome.fault_count; index++)
        has_crash |= outcome.faults[index].kind == FAULT_CRASH;
    text_add_char(&worker->reports, has_crash ? REPORT_CRASH_GAME : REPORT_GAME);
    game_line_write(&worker->reports, &outcome, plan->kind, &worker->quoted_names);
    if (worker->reports.length >= REPORT_BYTES || outcome.fault_count > 0)
        hand_in(worker);
    if (outcome.fault_count > 0 && plan->settings->strict)
        atomic_store(worker->brief->halt, true);
}

static void report_debug(void *context, int bot) {
    text_printf(&((Worker *)context)->reports, "%c%d\n", REPORT_DEBUG, bot);
}

static void greet_share(Worker *worker) {
    const WorkerBrief *brief = worker->brief;
    int *share = NULL;
    int count = 0;
    for (int bot = brief->index; bot < brief->plan.field->count; bot += brief->count)
        APPEND(share, count, bot);
    driver_greet(&worker->driver, share, count);
    int64_t memory_kib = 0;
    for (int index = 0; index < count; index++) {
        const BotQueue *queue = worker->driver.bots.at[share[index]];
        if (queue->start_failed) {
            text_printf(&worker->reports, "%c%d ", REPORT_BROKEN, share[index]);
            quote_json(&worker->reports, text_string(&queue->bot.detail));
            text_add_char(&worker->reports, '\n');
        } else {
            memory_kib += platform_usage(queue->bot.process.child.pid).memory_kib;
        }
    }
    text_printf(&worker->reports, "%c%lld\n", REPORT_GREETED, (long long)memory_kib);
    free(share);
}

static void play(Worker *worker) {
    ask_for_fixtures(worker);
    for (;;) {
        driver_play(&worker->driver);
        hand_in(worker);
        if (worker->has_ended || is_halted(worker))
            return;
        if (!orders_has_message(&worker->orders))
            worker_loop_wait(&worker->loop);
    }
}

int worker_run(void *brief) {
    Worker worker = {.brief = brief, .orders.loop = &worker.loop};
    const Plan *plan = &worker.brief->plan;
    for (int bot = 0; bot < plan->field->count; bot++)
        name_bot(&worker, plan->field->at[bot].name);
    /* A pipe's round trip is several times quicker with both ends on one processor. */
    if (!plan->settings->no_pin)
        platform_pin();
    worker_loop_open(&worker.loop);
    worker.loop.hand_in = hand_in;
    worker.loop.context = &worker;

    Keys keys;
    keys_from_seed(&keys, plan->settings->seed);
    driver_open(&worker.driver, &(DriverPlan){.loop = &worker.loop,
                                              .field = plan->field,
                                              .settings = plan->settings,
                                              .keys = &keys,
                                              .hooks = {.next_fixture = next_fixture,
                                                        .game_over = report_game,
                                                        .debug_printed = report_debug,
                                                        .context = &worker},
                                              .most_open = MOST_OPEN_GAMES,
                                              .shares_time = plan->shares_time,
                                              .think_times = plan->think_times,
                                              .halt = worker.brief->halt});
    greet_share(&worker);
    play(&worker);
    driver_close(&worker.driver);
    text_printf(&worker.reports, "%c\n", REPORT_DONE);
    hand_in(&worker);
    text_free(&worker.reports);
    words_free(&worker.quoted_names);
    return EXIT_DONE;
}
