/* Playing a guest's games, one at a time. The calls that come with every question pass plain strings. */
#include "engine/game/messages.h"
#include "web/engine/page_run.h"

static bool has_other_guest(const PageRun *run, const Fixture *fixture) {
    for (int seat = 0; seat < run->setup.seats; seat++)
        if (fixture->bots[seat] != run->guest && run->bots[fixture->bots[seat]].kind == HOUSE_NOBODY)
            return true;
    return false;
}

static bool open_next_game(PageRun *run) {
    while (!run->is_table_open && run->next_game < run->planned) {
        Fixture fixture;
        page_run_fixture(run, run->next_game++, &fixture);
        run->is_table_open = !has_other_guest(run, &fixture);
        if (run->is_table_open)
            table_open(&run->table, &fixture, &run->keys, &run->setup.rules, run->setup.seats);
    }
    return run->is_table_open;
}

/* Whether the guest is asked before the game ends. */
static bool play_until_asked(PageRun *run) {
    Table *table = &run->table;
    while (table_play_on(table)) {
        const HouseBot *bot = &run->bots[table->fixture.bots[table->play.game.actor]];
        if (bot->kind == HOUSE_NOBODY)
            return true;
        house_bot_move(bot, table);
    }
    return false;
}

static cJSON *json_from_table(const Table *table) {
    return json_from_seated_game(table->fixture.number, table->play.record, table->fixture.bots,
                                 table->play.game.seats);
}

EXPORTED("run_greet") const char *run_greet(void) {
    PageRun *run = &page_run;
    char *room = text_room(&run->unsent, WIRE_LINE_SIZE);
    text_end_at(&run->unsent, hello_write(room, &run->setup.rules, run->setup.seats, run->move_ms));
    return run->unsent.at;
}

EXPORTED("run_ask") const char *run_ask(void) {
    PageRun *run = &page_run;
    Table *table = &run->table;
    text_clear(&run->unsent);
    while (open_next_game(run)) {
        bool is_asked = play_until_asked(run);
        if (run->capabilities.events && table_seats_of(table, run->guest))
            table_tell_events(table, run->guest, 1, &run->unsent);
        if (is_asked) {
            Envelope envelope = {++run->id, table->fixture.number, run->move_ms, 0, question_rand(table)};
            char *room = text_room(&run->unsent, WIRE_LINE_SIZE);
            text_end_at(&run->unsent, question_write(room, &envelope, &table->play.game));
            break;
        }
        cJSON_AddItemToArray(run->finished, json_from_table(table));
        table_close(table);
        run->is_table_open = false;
    }
    return text_string(&run->unsent);
}

/* Takes a line that starts with '{', while an answer is due. For REPLY_INVALID, run_complaint says why. */
EXPORTED("run_reply") Reply run_reply(const char *line) {
    PageRun *run = &page_run;
    text_clear(&run->said);
    if (!run->is_ready) {
        Reply reply = reply_to_hello(line, strlen(line), &run->capabilities, &run->said);
        run->is_ready = reply == REPLY_GOOD;
        return reply;
    }
    if (!run->is_table_open)
        return REPLY_ASIDE;
    Move move = MOVE_NONE;
    Reply reply = reply_to_question(line, strlen(line), run->id, &run->table.play.game, &move, &run->said);
    if (reply == REPLY_GOOD)
        table_move(&run->table, move);
    return reply;
}

EXPORTED("run_complaint") const char *run_complaint(void) {
    return text_string(&page_run.said);
}

ANSWERS(run_report) {
    (void)request;
    PageRun *run = &page_run;
    cJSON *answer = cJSON_CreateObject();
    cJSON_AddItemToObject(answer, "games", run->finished);
    cJSON_AddItemToObject(answer, "open",
                          run->is_table_open ? json_from_table(&run->table) : cJSON_CreateNull());
    run->finished = cJSON_CreateArray();
    return answer;
}
