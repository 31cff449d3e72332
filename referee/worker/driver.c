#include "referee/worker/driver.h"

#include "referee/base/memory.h"
#include "referee/base/now.h"

#include <stdio.h>

/* With ten times the start-up time as credit for waiting, this many can share a processor and be in time. */
enum { STARTING_AT_ONCE = 8 };
enum { GAMES_BETWEEN_POLLS = 1024 };
static const char RETIRED_DETAIL[] = "it was retired after too many faults";

void driver_open(Driver *driver, const DriverPlan *plan) {
    *driver = (Driver){.plan = *plan, .rules = settings_rules(plan->settings)};
    driver->lanes = allocate((size_t)plan->field->count, sizeof *driver->lanes);
    driver->batch = allocate(MAX_AT_ONCE, sizeof *driver->batch);
    driver->batch_tables = allocate(MAX_AT_ONCE, sizeof(Table *));
    for (int bot = 0; bot < plan->field->count; bot++)
        driver->lanes[bot].bot = (Bot){.host = plan->host,
                                       .entrant = &plan->field->at[bot],
                                       .settings = plan->settings,
                                       .seats = (int)plan->settings->seats,
                                       .echoes = plan->echoes};
}

void driver_greet(Driver *driver, const int *bots, int count) {
    for (int index = 0, launched = 0; index < count; index++) {
        for (; launched < count && launched < index + STARTING_AT_ONCE; launched++)
            bot_launch(&driver->lanes[bots[launched]].bot);
        Lane *lane = &driver->lanes[bots[index]];
        lane->start_failed = !bot_await_ready(&lane->bot);
    }
}

static void queue_lane(Driver *driver, Lane *lane) {
    if (lane->is_queued)
        return;
    lane->is_queued = true;
    lane->next = NULL;
    *(driver->first_queued ? &driver->last_queued->next : &driver->first_queued) = lane;
    driver->last_queued = lane;
}

static Table *take_waiting(Lane *lane) {
    Table *table = lane->first;
    lane->first = table->next;
    lane->waiting--;
    return table;
}

static void put_back(Lane *lane, Table *table) {
    if (lane->waiting++ == 0)
        lane->last = table;
    table->next = lane->first;
    lane->first = table;
}

static bool is_first_seat(const Fixture *fixture, int seat) {
    for (int earlier = 0; earlier < seat; earlier++)
        if (fixture->bots[earlier] == fixture->bots[seat])
            return false;
    return true;
}

static void release_table(Driver *driver, Table *table) {
    table_close(table);
    table->next = driver->spare_tables;
    driver->spare_tables = table;
    driver->open_games--;
}

static void finish_game(Driver *driver, Table *table) {
    for (int seat = 0; seat < table->game.seats; seat++) {
        if (!is_first_seat(&table->fixture, seat))
            continue;
        int bot = table->fixture.bots[seat];
        Lane *lane = &driver->lanes[bot];
        uint32_t seats = table_seats_of(table, bot);
        lane->open_games--;
        if ((table->answered & seats) && !(table->game.forfeited & seats))
            conduct_note_clean_game(&lane->conduct);
        if (lane->bot.is_ready && lane->bot.wishes.events && !lane->bot.process.input_closed) {
            table_tell_events(table, bot, lane->bot.generation, bot_outbox(&lane->bot));
            process_send(&lane->bot.process);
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
    Lane *lane = &driver->lanes[table->fixture.bots[table->game.actor]];
    table->next = NULL;
    *(lane->waiting++ ? &lane->last->next : &lane->first) = table;
    lane->last = table;
    queue_lane(driver, lane);
}

static int most_games(const Driver *driver, const Lane *lane) {
    int64_t most = least_of(lane->bot.wishes.games, conduct_batch_limit(&lane->conduct));
    return (int)most_of(1, driver->plan.settings->at_once ? least_of(most, driver->plan.settings->at_once)
                                                          : most);
}

static bool has_room_for(const Driver *driver, const Fixture *fixture) {
    for (int seat = 0; seat < driver->plan.settings->seats; seat++) {
        const Lane *lane = &driver->lanes[fixture->bots[seat]];
        if (lane->open_games >= most_games(driver, lane) && !lane->conduct.is_retired)
            return false;
    }
    return true;
}

static void open_game(Driver *driver, const Fixture *fixture) {
    const Settings *settings = driver->plan.settings;
    Table *table = driver->spare_tables ? driver->spare_tables : allocate(1, sizeof *table);
    driver->spare_tables = table->next;
    driver->open_games++;
    table_open(table, fixture, driver->plan.keys, &driver->rules, (int)settings->seats,
               settings->bank_ms * MILLISECOND);
    table->stack = driver->plan.stack;
    int unstarted[MAX_SEATS];
    int count = 0;
    for (int seat = 0; seat < settings->seats; seat++) {
        Lane *lane = &driver->lanes[fixture->bots[seat]];
        if (lane->conduct.is_retired)
            table_forfeit(table, seat, FAULT_RETIRED, RETIRED_DETAIL);
        if (!is_first_seat(fixture, seat))
            continue;
        lane->open_games++;
        if (lane->bot.generation == 0 && !lane->bot.entrant->is_person)
            unstarted[count++] = fixture->bots[seat];
    }
    driver_greet(driver, unstarted, count);
    pass_on(driver, table);
}

static bool is_halted(const Driver *driver) {
    return driver->is_halted ||
           (driver->plan.halt && atomic_load_explicit(driver->plan.halt, memory_order_relaxed));
}

static void open_games(Driver *driver) {
    const DriverHooks *hooks = &driver->plan.hooks;
    while (driver->open_games < driver->plan.most_open && !is_halted(driver)) {
        driver->has_upcoming = driver->has_upcoming || hooks->next_fixture(hooks->context, &driver->upcoming);
        if (!driver->has_upcoming || !has_room_for(driver, &driver->upcoming))
            return;
        driver->has_upcoming = false;
        open_game(driver, &driver->upcoming);
        /* Games among retired bots never wait, so nothing else would run the loop. */
        if (++driver->games_opened % GAMES_BETWEEN_POLLS == 0)
            host_poll(driver->plan.host);
    }
}

static void charge_fault(Driver *driver, Lane *lane, Table *table, int outstanding) {
    Bot *bot = &lane->bot;
    char *detail = outstanding > 1
                       ? format_string("on one of these %d questions, sent together (this is the oldest): %s",
                                       outstanding, text_string(&bot->detail))
                       : copy_string(text_string(&bot->detail));
    table_forfeit(table, table->game.actor, bot->fault, detail);
    free(detail);
    conduct_note_fault(&lane->conduct);
    /* A shutdown that kills bots first must reach the referee before any game is lost to retirement. */
    if (lane->conduct.is_retired && bot->fault == FAULT_CRASH)
        host_pause(driver->plan.host, SECOND);
    pass_on(driver, table);
}

static void write_question(Driver *driver, Lane *lane, int index, int count) {
    Table *table = driver->batch_tables[index] = take_waiting(lane);
    int seat = table->game.actor;
    Asking *asking = &driver->batch[index];
    asking->game = &table->game;
    asking->envelope =
        (Envelope){.game = table->fixture.number,
                   .time_ms = driver->plan.settings->move_ms + table->bank[seat] / MILLISECOND,
                   .rand = keys_rand(driver->plan.keys, table->fixture.deal, table->questions)};
    if (lane->bot.wishes.events)
        table_tell_events(table, table->fixture.bots[seat], lane->bot.generation, bot_outbox(&lane->bot));
    bot_ask(&lane->bot, asking, count - 1 - index);
}

static void apply_answers(Driver *driver, Lane *lane, int count) {
    int64_t move_time = driver->plan.settings->move_ms * MILLISECOND;
    int64_t elapsed = 0;
    for (int index = 0; index < count; index++)
        elapsed += driver->batch[index].time.elapsed;
    conduct_note_answers(&lane->conduct, count, elapsed, move_time);
    /* Answers that come in one write cannot be timed apart, so each gets an even share. */
    int64_t share = elapsed / count;
    for (int index = 0; index < count; index++) {
        Table *table = driver->batch_tables[index];
        int seat = table->game.actor;
        int64_t overtime = driver->batch[index].time.charged - move_time;
        if (overtime > 0 && !driver->plan.settings->no_clock)
            table->bank[seat] = most_of(0, table->bank[seat] - overtime);
        table->think[seat] += share;
        table->answered |= 1U << seat;
        table_move(table, driver->batch[index].move);
        pass_on(driver, table);
    }
}

static void exchange(Driver *driver, Lane *lane) {
    int count = lane->ask_singly > 0 ? 1 : (int)least_of(lane->waiting, most_games(driver, lane));
    lane->ask_singly -= lane->ask_singly > 0;
    for (int index = 0; index < count; index++)
        write_question(driver, lane, index, count);
    int heard = bot_hear_batch(&lane->bot, driver->batch, count);
    bool faulted = heard < count && lane->bot.fault != FAULT_NONE;
    for (int index = count - 1; index >= heard + faulted; index--, lane->ask_singly++)
        put_back(lane, driver->batch_tables[index]);
    if (heard > 0)
        apply_answers(driver, lane, heard);
    if (faulted)
        charge_fault(driver, lane, driver->batch_tables[heard], count - heard);
    if (lane->bot.process.printed_debug && !lane->debug_reported && driver->plan.hooks.debug_printed) {
        lane->debug_reported = true;
        driver->plan.hooks.debug_printed(driver->plan.hooks.context, (int)(lane - driver->lanes));
    }
}

static void ask_person(Driver *driver, Lane *lane) {
    Move move = driver->plan.hooks.ask_person(driver->plan.hooks.context, lane->first);
    driver->is_halted = move == MOVE_NONE;
    if (driver->is_halted)
        return;
    Table *table = take_waiting(lane);
    table_move(table, move);
    pass_on(driver, table);
}

static void serve(Driver *driver, Lane *lane) {
    if (lane->bot.entrant->is_person) {
        ask_person(driver, lane);
    } else if (lane->conduct.is_retired) {
        Table *table = take_waiting(lane);
        table_forfeit(table, table->game.actor, FAULT_RETIRED, RETIRED_DETAIL);
        pass_on(driver, table);
    } else if (lane->start_failed || !bot_await_ready(&lane->bot)) {
        lane->start_failed = false;
        charge_fault(driver, lane, take_waiting(lane), 1);
    } else {
        exchange(driver, lane);
    }
}

void driver_play(Driver *driver) {
    for (open_games(driver); driver->first_queued && !is_halted(driver); open_games(driver)) {
        Lane *lane = driver->first_queued;
        driver->first_queued = lane->next;
        lane->is_queued = false;
        if (lane->waiting > 0)
            serve(driver, lane);
        if (lane->waiting > 0)
            queue_lane(driver, lane);
    }
}

void driver_close(Driver *driver) {
    host_close(driver->plan.host);
    for (int bot = 0; bot < driver->plan.field->count; bot++) {
        Lane *lane = &driver->lanes[bot];
        while (lane->waiting > 0)
            release_table(driver, take_waiting(lane));
        bot_free(&lane->bot);
    }
    for (Table *table; (table = driver->spare_tables);) {
        driver->spare_tables = table->next;
        text_free(&table->record);
        free(table);
    }
    free(driver->lanes);
    free(driver->batch);
    free(driver->batch_tables);
}
