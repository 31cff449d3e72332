#include "referee/worker/table.h"

#include "engine/model/luck.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"

#include <assert.h>

static void play_prefix(Table *table, const Fixture *fixture) {
    RecordedGame *play = &table->play;
    for (size_t at = 0; at < fixture->prefix_length;) {
        Step step = record_step(fixture->prefix, fixture->prefix_length, at, &play->game);
        assert(step.kind != STEP_FORFEIT && step_is_legal(&play->game, step));
        if (step.kind == STEP_DRAW)
            dealer_count_draw(&table->dealer, &play->game);
        recorded_game_apply(play, step);
        at += step_length(step);
    }
}

void table_open(Table *table, const Fixture *fixture, const Keys *keys, const Rules *rules, int seats) {
    *table =
        (Table){.play = table->play, .fixture = *fixture, .dealer = {.keys = keys, .deal = fixture->deal}};
    table->fixture.prefix = NULL;
    recorded_game_start(&table->play, rules, seats, true);
    play_prefix(table, fixture);
    table->last_round = fixture->is_round_only ? table->play.game.round : INT32_MAX;
}

static Card next_card(Table *table) {
    Card card = dealer_next(&table->dealer, &table->play.game);
    if (table->stack.count == 0)
        return card;
    table->stack.count--;
    Card forced = *table->stack.cards++;
    return table->play.game.deck.count[forced] > 0 ? forced : card;
}

void table_move(Table *table, Move move) {
    recorded_game_move(&table->play, move);
}

/* A round always starts with a card, so no question of the next one is answered by mistake. */
bool table_play_on(Table *table) {
    RecordedGame *play = &table->play;
    while (recorded_game_need(play) == NEED_CARD && play->game.round <= table->last_round)
        recorded_game_draw(play, next_card(table));
    if (play->is_out_of_memory)
        host_abort("out of memory");
    return game_asks(&play->game);
}

void table_forfeit(Table *table, int seat, FaultKind kind, const char *detail) {
    table->faults[table->fault_count++] = (SeatFault){seat, kind, copy_string(detail)};
    recorded_game_forfeit(&table->play, seat);
}

uint32_t table_seats_of(const Table *table, int bot) {
    uint32_t seats = 0;
    for (int seat = 0; seat < table->play.game.seats; seat++)
        seats |= (uint32_t)(table->fixture.bots[seat] == bot) << seat;
    return seats;
}

void table_tell_events(Table *table, int bot, int generation, Text *out) {
    if (!table->followers)
        table->followers = allocate(table->play.game.seats, sizeof *table->followers);
    uint32_t seats = table_seats_of(table, bot);
    Follower *follower = &table->followers[__builtin_ctz(seats)];
    Outcome outcome;
    table_outcome(table, &outcome);
    if (follower->generation != generation) {
        follower->generation = generation;
        feed_start_for_bot(&follower->feed, &table->play.game.rules, &outcome, seats, out);
    }
    feed_catch_up(&follower->feed, &outcome, out);
}

void table_outcome(const Table *table, Outcome *outcome) {
    const Game *game = &table->play.game;
    outcome->game = table->fixture.number;
    outcome->block = table->fixture.block;
    outcome->seats = game->seats;
    outcome->deal = table->fixture.deal;
    outcome->from = table->fixture.prefix_length;
    outcome->is_round_only = table->fixture.is_round_only;
    outcome->winner = game->need == NEED_NOTHING ? game_winner(game) : NO_SEAT;
    outcome->has_luck = outcome->has_seat_luck = false;
    outcome->record = table->play.record ? table->play.record : "";
    outcome->record_length = table->play.length;
    outcome->fault_count = table->fault_count;
    memcpy(outcome->faults, table->faults, (size_t)table->fault_count * sizeof *table->faults);
    for (int seat = 0; seat < game->seats; seat++) {
        outcome->bots[seat] = table->fixture.bots[seat];
        outcome->totals[seat] = game->players[seat].total;
        outcome->think_us[seat] = (table->think[seat] + MICROSECOND / 2) / MICROSECOND;
    }
}

void table_measure_luck(const Table *table, Outcome *outcome) {
    outcome->has_luck = table->fixture.judged_seats != 0;
    outcome->has_seat_luck = table->fixture.measures_seat_luck;
    if (!outcome->has_luck && !outcome->has_seat_luck)
        return;
    luck_of_record(&table->play.game.rules, outcome->seats, outcome->record, outcome->record_length,
                   outcome->from, outcome->seat_luck);
    outcome->luck = sum_over_seats(outcome->seat_luck, table->fixture.judged_seats);
}

void table_close(Table *table) {
    while (table->fault_count > 0)
        free(table->faults[--table->fault_count].detail);
    free(table->followers);
    table->followers = NULL;
}

void table_free(Table *table) {
    table_close(table);
    recorded_game_free(&table->play);
}
