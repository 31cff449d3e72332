#include "web/engine/page_run.h"

#include "engine/game/messages.h"
#include "referee/base/memory.h"
#include "referee/results/run_kind.h"
#include "referee/settings/settings.h"

PageRun page_run;

static void end_run(PageRun *run) {
    for (Outcome *outcome = run->outcomes; outcome < run->outcomes + run->tally.games; outcome++) {
        free((char *)outcome->record);
        for (int index = 0; index < outcome->fault_count; index++)
            free(outcome->faults[index].detail);
    }
    for (int index = 0; index < run->table_count; index++)
        table_free(&run->tables[index]);
    for (int bot = 0; bot < MOST_BOTS; bot++)
        text_free(&run->bots[bot].unsent);
    free(run->outcomes);
    free(run->tables);
    run_free(&run->tally);
    words_free(&run->names);
    round_robin_free(&run->round_robin);
    mirror_pairs_free(&run->pairs);
    comparison_free(&run->comparison);
    text_free(&run->said);
    *run = (PageRun){0};
}

static bool read_field(PageRun *run, const cJSON *bots, Problem *problem) {
    int count = cJSON_GetArraySize(bots);
    if (count < 2 || count > MOST_BOTS)
        return BAD_INPUT(problem, "a run takes 2 to %d bots", MOST_BOTS);
    for (const cJSON *bot = bots->child; bot; bot = bot->next) {
        if (!house_bot_read(&run->bots[run->names.count].house, json_field(bot, "command"), problem))
            return false;
        words_add(&run->names, json_text(bot, "name"));
    }
    return true;
}

static void schedule_round_robin(PageRun *run, const char *seed, int games) {
    int seats = run->setup.seats;
    round_robin_init(&run->round_robin, seed, seats, run->names.count, NULL);
    run->planned = run->round_robin.games = ((int64_t)games + seats - 1) / seats * seats;
    run->round_robin.measures_seat_luck = true;
    run->scheduler = &run->round_robin.scheduler;
}

static void schedule_comparison(PageRun *run, const char *seed, int games, const cJSON *compare) {
    mirror_pairs_init(&run->pairs, seed, run->setup.seats, run->names.count);
    run->planned = run->pairs.games = (int64_t)games + games % 2;
    run->comparison = (Comparison){.test = {.low = request_number(compare, "low", 0),
                                            .high = request_number(compare, "high", 0),
                                            .seats = run->setup.seats,
                                            .has_field = run->names.count > FIRST_FIELD_BOT},
                                   .rules = run->setup.rules,
                                   .blocks_to_measure = json_field(compare, "high") ? 0 : run->planned / 2};
    run->pairs.comparison = &run->comparison;
    run->scheduler = &run->pairs.scheduler;
}

ANSWERS(run_start) {
    PageRun *run = &page_run;
    Problem problem;
    end_run(run);
    if (!setup_read(&run->setup, request, &problem) ||
        !read_field(run, json_field(request, "bots"), &problem))
        return refusal(&problem);
    int games = request_number(request, "games", 0);
    int at_once = request_number(request, "atOnce", 1);
    if (games < 1 || games > MAX_GAMES || at_once < 1 || at_once > MAX_AT_ONCE)
        return cJSON_CreateString("the number of games is out of range");
    const char *seed = json_text(request, "seed");
    keys_from_seed(&run->keys, seed);
    run->move_ms = request_number(request, "moveMs", (int)settings_default().move_ms);
    run->tally = (Run){.counts.seats = run->setup.seats,
                       .bot_count = run->names.count,
                       .bots = allocate((size_t)run->names.count, sizeof(BotTally))};
    run->tables = allocate((size_t)at_once, sizeof(Table));
    for (; run->table_count < at_once; run->table_count++) {
        run->tables[run->table_count].next = run->free_tables;
        run->free_tables = &run->tables[run->table_count];
    }
    if (cJSON_IsObject(json_field(request, "compare")))
        schedule_comparison(run, seed, games, json_field(request, "compare"));
    else
        schedule_round_robin(run, seed, games);
    cJSON *answer = cJSON_CreateObject();
    cJSON_AddNumberToObject(answer, "planned", (double)run->planned);
    return answer;
}

static void tell_events(PageRun *run, Table *table, int number) {
    PageBot *bot = &run->bots[number];
    if (bot->capabilities.events)
        table_tell_events(table, number, bot->generation, &bot->unsent);
}

static void finish_game(PageRun *run, Table *table) {
    run->outcomes = grow_array(run->outcomes, (size_t)run->tally.games, sizeof *run->outcomes);
    Outcome *outcome = &run->outcomes[run->tally.games];
    table_outcome(table, outcome);
    table_measure_luck(table, outcome);
    outcome->record = copy_string(outcome->record);
    for (int index = 0; index < outcome->fault_count; index++)
        outcome->faults[index].detail = copy_string(outcome->faults[index].detail);
    GameFacts facts;
    record_check(&run->setup.rules, outcome, &facts);
    run_count_game(&run->tally, outcome, &facts, NULL);
    if (run->scheduler->tell)
        run->scheduler->tell(run->scheduler, outcome);
    for (int seat = 0; seat < outcome->seats; seat++)
        tell_events(run, table, outcome->bots[seat]);
    table_close(table);
    table->next = run->free_tables;
    run->free_tables = table;
}

/* Plays until a guest must be asked, or to the end. */
static void play_on(PageRun *run, Table *table) {
    while (table_play_on(table)) {
        PageBot *bot = &run->bots[table->fixture.bots[table->play.game.actor]];
        if (bot->house.kind == HOUSE_NOBODY) {
            table->next = NULL;
            *(bot->waiting ? &bot->last_waiting->next : &bot->waiting) = table;
            bot->last_waiting = table;
            return;
        }
        house_bot_move(&bot->house, table);
    }
    finish_game(run, table);
}

/* The calls from here on come with every question, so they pass plain strings and numbers. */

EXPORTED("run_open_game") bool run_open_game(void) {
    PageRun *run = &page_run;
    Order order;
    if (!run->free_tables || run->is_all_ordered)
        return false;
    run->is_all_ordered = run->scheduler->next(run->scheduler, &order) == SCHEDULER_DONE;
    if (run->is_all_ordered)
        return false;
    Table *table = run->free_tables;
    run->free_tables = table->next;
    table_open(table, &order.fixture, &run->keys, &run->setup.rules, run->setup.seats);
    play_on(run, table);
    return true;
}

EXPORTED("run_played") int run_played(void) {
    return (int)page_run.tally.games;
}

EXPORTED("run_is_over") bool run_is_over(void) {
    return page_run.scheduler->is_decided || page_run.tally.games == page_run.planned;
}

/* For a new process of the guest. A question that the last one left unanswered is asked again. */
EXPORTED("run_greet") const char *run_greet(int number) {
    PageRun *run = &page_run;
    PageBot *bot = &run->bots[number];
    Table *unanswered = bot->asked;
    bot->asked = NULL;
    bot->generation++;
    bot->is_ready = false;
    bot->id = 0;
    text_clear(&bot->unsent);
    if (unanswered)
        play_on(run, unanswered);
    text_clear(&run->said);
    text_end_at(&run->said, hello_write(text_room(&run->said, WIRE_LINE_SIZE), &run->setup.rules,
                                        run->setup.seats, run->move_ms));
    return run->said.at;
}

/* The guest's events and its next question, or as much of that as there is. */
EXPORTED("run_ask") const char *run_ask(int number) {
    PageRun *run = &page_run;
    PageBot *bot = &run->bots[number];
    if (bot->is_ready && !bot->asked && bot->waiting && !run->scheduler->is_decided) {
        Table *table = bot->asked = bot->waiting;
        bot->waiting = table->next;
        tell_events(run, table, number);
        Envelope envelope = {++bot->id, table->fixture.number, run->move_ms, 0, question_rand(table)};
        text_end_at(&bot->unsent,
                    question_write(text_room(&bot->unsent, WIRE_LINE_SIZE), &envelope, &table->play.game));
    }
    Text spare = run->said;
    run->said = bot->unsent;
    bot->unsent = spare;
    text_clear(&bot->unsent);
    return text_string(&run->said);
}

/* Takes a line that starts with '{'. For REPLY_INVALID, run_complaint says why. */
EXPORTED("run_reply") Reply run_reply(int number, const char *line) {
    PageRun *run = &page_run;
    PageBot *bot = &run->bots[number];
    Table *table = bot->asked;
    Move move = MOVE_NONE;
    text_clear(&run->said);
    if (!bot->is_ready) {
        Reply reply = reply_to_hello(line, strlen(line), &bot->capabilities, &run->said);
        bot->is_ready = reply == REPLY_GOOD;
        return reply;
    }
    if (!table)
        return REPLY_ASIDE;
    Reply reply = reply_to_question(line, strlen(line), bot->id, &table->play.game, &move, &run->said);
    if (reply == REPLY_GOOD) {
        bot->asked = NULL;
        table_move(table, move);
        play_on(run, table);
    }
    return reply;
}

EXPORTED("run_complaint") const char *run_complaint(void) {
    return text_string(&page_run.said);
}

/* The guest forfeits the game in which its answer is due, if there is one. */
EXPORTED("run_forfeit") void run_forfeit(int number, FaultKind kind, const char *detail) {
    Table *table = page_run.bots[number].asked;
    if (!table)
        return;
    page_run.bots[number].asked = NULL;
    table_forfeit(table, table->play.game.actor, kind, detail);
    play_on(&page_run, table);
}
