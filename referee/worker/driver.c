#include "referee/worker/driver.h"

#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"

#include <stdio.h>

/* With ten times the start-up time as credit for waiting, this many can share a processor and be in time. */
enum { STARTING_AT_ONCE = 8 };
enum { GAMES_BETWEEN_POLLS = 1024, MOST_OVERTAKEN = 256 };
static const char RETIRED_DETAIL[] = "it was retired after too many faults";

static LiveBot unstarted_bot(const DriverPlan *plan, const Bot *roster_bot) {
    return (LiveBot){.loop = plan->loop,
                     .roster_bot = roster_bot,
                     .settings = plan->settings,
                     .seats = (int)plan->settings->seats,
                     .echoes = plan->echoes};
}

void driver_open(Driver *driver, const DriverPlan *plan) {
    *driver = (Driver){.plan = *plan, .rules = settings_rules(plan->settings)};
    driver->batch = allocate(MAX_AT_ONCE, sizeof *driver->batch);
    driver->batch_tables = allocate(MAX_AT_ONCE, sizeof(Table *));
    for (int bot = 0; bot < plan->field->count; bot++)
        lineup_join(&driver->bots, bot, unstarted_bot(plan, &plan->field->at[bot]), NULL);
}

void driver_join(Driver *driver, int bot, Bot *roster_bot) {
    lineup_join(&driver->bots, bot, unstarted_bot(&driver->plan, roster_bot), roster_bot);
}

void driver_greet(Driver *driver, const int *bots, int count) {
    for (int index = 0, launched = 0; index < count; index++) {
        for (; launched < count && launched < index + STARTING_AT_ONCE; launched++)
            bot_launch(&driver->bots.at[bots[launched]]->bot);
        BotQueue *queue = driver->bots.at[bots[index]];
        queue->start_failed = !bot_await_ready(&queue->bot);
    }
}

static void line_up(Driver *driver, BotQueue *queue) {
    if (queue->is_in_line)
        return;
    queue->is_in_line = true;
    queue->next = NULL;
    if (driver->last_in_line)
        driver->last_in_line->next = queue;
    else
        driver->first_in_line = queue;
    driver->last_in_line = queue;
    /* A bot saves up no claim while it has nothing to answer. */
    queue->thought = most_of(queue->thought, driver->time_served);
}

static BotQueue *take_from_line(Driver *driver) {
    BotQueue *chosen = driver->first_in_line;
    BotQueue *before = NULL;
    for (BotQueue *queue = chosen; driver->plan.shares_time && queue->next; queue = queue->next)
        if (queue->next->thought < chosen->thought) {
            before = queue;
            chosen = queue->next;
        }
    if (before)
        before->next = chosen->next;
    else
        driver->first_in_line = chosen->next;
    if (driver->last_in_line == chosen)
        driver->last_in_line = before;
    chosen->is_in_line = false;
    driver->time_served = chosen->thought;
    return chosen;
}

static void release_table(Driver *driver, Table *table) {
    table_close(table);
    table->next = driver->spare_tables;
    driver->spare_tables = table;
    driver->open_games--;
}

static void finish_game(Driver *driver, Table *table) {
    for (int seat = 0; seat < table->play.game.seats; seat++) {
        if (!is_first_seat(table->fixture.bots, seat))
            continue;
        int bot = table->fixture.bots[seat];
        BotQueue *queue = driver->bots.at[bot];
        uint32_t seats = table_seats_of(table, bot);
        queue->open_games--;
        queue->booked--;
        if ((table->answered & seats) && !(table->play.game.forfeited & seats))
            health_note_clean_game(&queue->health);
        if (queue->bot.is_ready && queue->bot.capabilities.events && !queue->bot.process.input_closed) {
            table_tell_events(table, bot, queue->bot.generation, bot_outbox(&queue->bot));
            process_send(&queue->bot.process);
        }
    }
    driver->plan.hooks.game_over(driver->plan.hooks.context, table);
    release_table(driver, table);
}

/* Plays the game on, into the queue of the bot that it needs next or to its end. */
static void pass_on(Driver *driver, Table *table) {
    if (!table_play_on(table)) {
        finish_game(driver, table);
        return;
    }
    if (driver->plan.hooks.question_due)
        driver->plan.hooks.question_due(driver->plan.hooks.context, table);
    BotQueue *queue = driver->bots.at[table->fixture.bots[table->play.game.actor]];
    bot_queue_add(queue, table);
    line_up(driver, queue);
}

static int most_games(const Driver *driver, const BotQueue *queue) {
    int64_t most = least_of(queue->bot.capabilities.games, health_batch_limit(&queue->health));
    return (int)most_of(1, driver->plan.settings->at_once ? least_of(most, driver->plan.settings->at_once)
                                                          : most);
}

static bool has_room_for(const Driver *driver, const Fixture *fixture) {
    for (int seat = 0; seat < driver->plan.settings->seats; seat++) {
        const BotQueue *queue = driver->bots.at[fixture->bots[seat]];
        if (queue->open_games >= most_games(driver, queue) && !queue->health.is_retired)
            return false;
    }
    return true;
}

static Table *book_table(Driver *driver, const Fixture *fixture) {
    const Settings *settings = driver->plan.settings;
    Table *table = driver->spare_tables ? driver->spare_tables : allocate(1, sizeof *table);
    driver->spare_tables = table->next;
    table_open(table, fixture, driver->plan.keys, &driver->rules, (int)settings->seats);
    table->stack = driver->plan.stack;
    for (int seat = 0; seat < settings->seats; seat++) {
        BotQueue *queue = driver->bots.at[fixture->bots[seat]];
        queue->booked += is_first_seat(fixture->bots, seat);
        table->bank[seat] = bot_bank_ms(&queue->bot) * MILLISECOND;
    }
    return table;
}

static void open_game(Driver *driver, Table *table) {
    const Settings *settings = driver->plan.settings;
    const Fixture *fixture = &table->fixture;
    driver->open_games++;
    int unstarted[MAX_SEATS];
    int count = 0;
    for (int seat = 0; seat < settings->seats; seat++) {
        BotQueue *queue = driver->bots.at[fixture->bots[seat]];
        if (queue->health.is_retired)
            table_forfeit(table, seat, FAULT_RETIRED, RETIRED_DETAIL);
        if (!is_first_seat(fixture->bots, seat))
            continue;
        queue->open_games++;
        if (queue->bot.generation == 0 && !queue->bot.roster_bot->is_person)
            unstarted[count++] = fixture->bots[seat];
    }
    driver_greet(driver, unstarted, count);
    pass_on(driver, table);
}

static bool is_halted(const Driver *driver) {
    return driver->is_halted ||
           (driver->plan.halt && atomic_load_explicit(driver->plan.halt, memory_order_relaxed));
}

/* The oldest fixture that all its bots have room for; NULL if there is none. */
static Table *take_ready_table(Driver *driver) {
    const DriverHooks *hooks = &driver->plan.hooks;
    int most_upcoming = driver->plan.shares_time ? MOST_OVERTAKEN : 1;
    for (Table **link = &driver->upcoming;; link = &(*link)->next) {
        Fixture fixture;
        if (!*link) {
            if (driver->upcoming_count == most_upcoming || !hooks->next_fixture(hooks->context, &fixture))
                return NULL;
            *link = book_table(driver, &fixture);
            driver->upcoming_count++;
        }
        Table *table = *link;
        if (has_room_for(driver, &table->fixture)) {
            *link = table->next;
            driver->upcoming_count--;
            return table;
        }
    }
}

static void open_games(Driver *driver) {
    for (Table *table; driver->open_games < driver->plan.most_open && !is_halted(driver) &&
                       (table = take_ready_table(driver));) {
        open_game(driver, table);
        /* Games among retired bots never wait, so nothing else would run the loop. */
        if (++driver->games_opened % GAMES_BETWEEN_POLLS == 0)
            worker_loop_poll(driver->plan.loop);
    }
    if (driver->bots.leaving_count > 0)
        lineup_see_off(&driver->bots);
}

static void charge_fault(Driver *driver, BotQueue *queue, Table *table) {
    LiveBot *bot = &queue->bot;
    queue->batch_fault.oldest = NULL;
    table_forfeit(table, table->play.game.actor, bot->fault, text_string(&bot->detail));
    bot_charge_fault(bot, &queue->health, table->fixture.number);
    /* A shutdown that kills bots first must reach the referee before any game is lost to retirement. */
    if (queue->health.is_retired && bot->fault == FAULT_CRASH)
        worker_loop_pause(driver->plan.loop, SECOND);
    pass_on(driver, table);
}

static void write_question(Driver *driver, BotQueue *queue, int index, int count) {
    Table *table = driver->batch_tables[index] = bot_queue_take(queue);
    int seat = table->play.game.actor;
    Asking *asking = &driver->batch[index];
    asking->game = &table->play.game;
    asking->envelope =
        (Envelope){.game = table->fixture.number,
                   .time_ms = bot_move_ms(&queue->bot) + table->bank[seat] / MILLISECOND,
                   .rand = keys_rand(driver->plan.keys, table->fixture.deal, table->play.questions)};
    if (queue->bot.capabilities.events)
        table_tell_events(table, table->fixture.bots[seat], queue->bot.generation, bot_outbox(&queue->bot));
    bot_ask(&queue->bot, asking, count - 1 - index);
}

/* An answer with no time of its own came in one write with the one before, and they share that time. */
static void note_think_times(ThinkTimes *times, const Asking *batch, int count) {
    for (int first = 0, end = 0; first < count; first = end) {
        for (end = first + 1; end < count && batch[end].time.elapsed == 0;)
            end++;
        think_times_add(times, most_of(0, batch[first].time.elapsed) / (end - first), end - first);
    }
}

static void apply_answers(Driver *driver, BotQueue *queue, int count) {
    int64_t move_time = bot_move_ms(&queue->bot) * MILLISECOND;
    int64_t elapsed = 0;
    for (int index = 0; index < count; index++)
        elapsed += driver->batch[index].time.elapsed;
    if (driver->plan.think_times && queue->index < driver->plan.field->count)
        note_think_times(&driver->plan.think_times[queue->index], driver->batch, count);
    health_note_answers(&queue->health, count, elapsed, move_time);
    /* Answers that come in one write cannot be timed apart, so each gets an even share. */
    int64_t share = elapsed / count;
    for (int index = 0; index < count; index++) {
        Table *table = driver->batch_tables[index];
        int seat = table->play.game.actor;
        int64_t overtime = driver->batch[index].time.charged - move_time;
        if (overtime > 0 && !driver->plan.settings->no_clock)
            table->bank[seat] = most_of(0, table->bank[seat] - overtime);
        table->think[seat] += share;
        table->answered |= 1U << seat;
        table_move(table, driver->batch[index].move);
        pass_on(driver, table);
    }
}

static void hold_batch_fault(BotQueue *queue, const Table *oldest, int unanswered) {
    const LiveBot *bot = &queue->bot;
    free(queue->batch_fault.detail);
    queue->batch_fault = (BatchFault){
        oldest, bot->fault,
        format_string("on one of %d questions sent together, none of which failed when asked alone: %s",
                      unanswered, text_string(&bot->detail)),
        bot->time_lost};
}

static void charge_batch_fault(Driver *driver, BotQueue *queue, Table *table) {
    LiveBot *bot = &queue->bot;
    bot->fault = queue->batch_fault.kind;
    bot->time_lost = queue->batch_fault.time_lost;
    text_clear(&bot->detail);
    text_add(&bot->detail, queue->batch_fault.detail);
    charge_fault(driver, queue, table);
}

/* Deals with the games of a batch of `count`, of which `heard` were answered. */
static void settle_batch(Driver *driver, BotQueue *queue, int heard, int count) {
    Table **tables = driver->batch_tables;
    int unanswered = count - heard;
    bool has_faulted = unanswered > 0 && queue->bot.fault != FAULT_NONE;
    bool is_cause_known = has_faulted && unanswered == 1;
    if (has_faulted && !is_cause_known)
        hold_batch_fault(queue, tables[heard], unanswered);
    for (int index = heard; index < count && !is_cause_known; index++, queue->ask_singly++)
        bot_queue_put_back(queue, tables[index]);
    if (heard > 0 && tables[0] == queue->batch_fault.oldest)
        charge_batch_fault(driver, queue, tables[0]);
    else if (heard > 0)
        apply_answers(driver, queue, heard);
    if (is_cause_known)
        charge_fault(driver, queue, tables[heard]);
}

static void exchange(Driver *driver, BotQueue *queue) {
    int count = queue->ask_singly > 0 ? 1 : (int)least_of(queue->waiting, most_games(driver, queue));
    queue->ask_singly -= queue->ask_singly > 0;
    for (int index = 0; index < count; index++)
        write_question(driver, queue, index, count);
    settle_batch(driver, queue, bot_hear_batch(&queue->bot, driver->batch, count), count);
    if (queue->bot.process.printed_debug && !queue->debug_reported && driver->plan.hooks.debug_printed) {
        queue->debug_reported = true;
        driver->plan.hooks.debug_printed(driver->plan.hooks.context, queue->index);
    }
}

static void ask_person(Driver *driver, BotQueue *queue) {
    Move move = driver->plan.hooks.ask_person(driver->plan.hooks.context, queue->first);
    driver->is_halted = move == MOVE_NONE;
    if (driver->is_halted)
        return;
    Table *table = bot_queue_take(queue);
    table_move(table, move);
    pass_on(driver, table);
}

static void serve(Driver *driver, BotQueue *queue) {
    if (queue->bot.roster_bot->is_person) {
        ask_person(driver, queue);
    } else if (queue->health.is_retired) {
        Table *table = bot_queue_take(queue);
        table_forfeit(table, table->play.game.actor, FAULT_RETIRED, RETIRED_DETAIL);
        pass_on(driver, table);
    } else if (queue->start_failed || !bot_await_ready(&queue->bot)) {
        queue->start_failed = false;
        charge_fault(driver, queue, bot_queue_take(queue));
    } else {
        exchange(driver, queue);
    }
}

void driver_play(Driver *driver) {
    /* Any longer, and the run was suspended. */
    const Settings *settings = driver->plan.settings;
    int64_t longest_turn = (settings->startup_ms + settings->move_ms + settings->bank_ms) * MILLISECOND;
    for (open_games(driver); driver->first_in_line && !is_halted(driver); open_games(driver)) {
        BotQueue *queue = take_from_line(driver);
        bool is_timed = driver->plan.shares_time || driver->plan.keeps_time;
        int64_t started = is_timed ? now() : 0;
        if (queue->waiting > 0)
            serve(driver, queue);
        int64_t taken = is_timed ? now() - started : 0;
        queue->thought += taken;
        queue->time_taken += least_of(taken, longest_turn);
        if (queue->waiting > 0)
            line_up(driver, queue);
    }
}

static void free_tables(Table *first) {
    for (Table *table; (table = first);) {
        first = table->next;
        table_free(table);
        free(table);
    }
}

void driver_close(Driver *driver) {
    worker_loop_close(driver->plan.loop);
    for (int bot = 0; bot < driver->bots.count; bot++)
        while (driver->bots.at[bot] && driver->bots.at[bot]->waiting > 0)
            release_table(driver, bot_queue_take(driver->bots.at[bot]));
    lineup_free(&driver->bots);
    free_tables(driver->upcoming);
    free_tables(driver->spare_tables);
    free(driver->batch);
    free(driver->batch_tables);
}
