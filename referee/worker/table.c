#include "referee/worker/table.h"

#include "engine/model/luck.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"

enum { MOST_ROUND_QUESTIONS = 1000 };

void table_open(Table *table, const Fixture *fixture, const Keys *keys, const Rules *rules, int seats,
                int64_t bank) {
    *table = (Table){
        .record = table->record, .fixture = *fixture, .dealer = {.keys = keys, .deal = fixture->deal}};
    text_clear(&table->record);
    for (int seat = 0; seat < seats; seat++)
        table->bank[seat] = bank;
    game_start(&table->game, rules, seats, NULL);
}

static Card next_card(Table *table) {
    Card card = dealer_next(&table->dealer, &table->game);
    if (table->stack.count == 0)
        return card;
    table->stack.count--;
    Card forced = *table->stack.cards++;
    return table->game.deck.count[forced] > 0 ? forced : card;
}

void table_move(Table *table, Move move) {
    text_add_char(&table->record, record_move(move));
    table->questions++;
    table->round_questions = table->counted_round == table->game.round ? table->round_questions + 1 : 1;
    table->counted_round = table->game.round;
    game_move(&table->game, move, NULL);
}

/* At a crowded table the pile can shrink to Second Chances and one repeat, so that players who never stay
 * are saved for ever. */
static bool has_stalled(const Table *table) {
    return table->round_questions >= MOST_ROUND_QUESTIONS && table->counted_round == table->game.round;
}

bool table_play_on(Table *table) {
    Game *game = &table->game;
    while (game->need != NEED_NOTHING) {
        if (game->need == NEED_CARD) {
            Card card = next_card(table);
            text_add_char(&table->record, record_card(card));
            game_draw(game, card, NULL);
        } else if (game_has_forfeited(game, game->actor) || has_stalled(table)) {
            Move legal[MAX_SEATS];
            game_legal(game, legal);
            table_move(table, legal[0]);
        } else {
            return true;
        }
    }
    return false;
}

void table_forfeit(Table *table, int seat, FaultKind kind, const char *detail) {
    table->faults[table->fault_count++] = (SeatFault){seat, kind, copy_string(detail)};
    text_add_char(&table->record, RECORD_FORFEIT);
    text_add_char(&table->record, record_move(seat));
    game_forfeit(&table->game, seat);
}

uint32_t table_seats_of(const Table *table, int bot) {
    uint32_t seats = 0;
    for (int seat = 0; seat < table->game.seats; seat++)
        seats |= (uint32_t)(table->fixture.bots[seat] == bot) << seat;
    return seats;
}

void table_tell_events(Table *table, int bot, int generation, Text *out) {
    if (!table->followers)
        table->followers = allocate(table->game.seats, sizeof *table->followers);
    uint32_t seats = table_seats_of(table, bot);
    Follower *follower = &table->followers[__builtin_ctz(seats)];
    Outcome outcome;
    table_outcome(table, &outcome);
    if (follower->generation != generation) {
        follower->generation = generation;
        feed_start_for_bot(&follower->feed, &table->game.rules, &outcome, seats, out);
    }
    feed_catch_up(&follower->feed, &outcome, out);
}

void table_outcome(const Table *table, Outcome *outcome) {
    const Game *game = &table->game;
    outcome->game = table->fixture.number;
    outcome->block = table->fixture.block;
    outcome->seats = game->seats;
    outcome->winner = game_winner(game);
    outcome->has_luck = false;
    outcome->record = text_string(&table->record);
    outcome->record_length = table->record.length;
    outcome->fault_count = table->fault_count;
    memcpy(outcome->faults, table->faults, (size_t)table->fault_count * sizeof *table->faults);
    for (int seat = 0; seat < game->seats; seat++) {
        outcome->bots[seat] = table->fixture.bots[seat];
        outcome->totals[seat] = game->players[seat].total;
        outcome->think_us[seat] = (table->think[seat] + MICROSECOND / 2) / MICROSECOND;
    }
}

double table_luck(const Table *table) {
    Outcome outcome;
    Replay replay;
    double luck = 0;
    table_outcome(table, &outcome);
    replay_start(&replay, &table->game.rules, &outcome);
    for (Step step; (step = replay_peek(&replay, &outcome)).kind != STEP_END; replay_apply(&replay, step))
        if (step.kind == STEP_DRAW)
            luck += luck_of_draw(&replay.game, (Card)step.value, table->fixture.judged_seats);
    return luck;
}

void table_close(Table *table) {
    while (table->fault_count > 0)
        free(table->faults[--table->fault_count].detail);
    free(table->followers);
    table->followers = NULL;
}
