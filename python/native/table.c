#include "python/native/table.h"

#include <string.h>

/* NULL when the seat that is asked is the caller's. */
static inline const Rival *asked_rival(const Table *table, const Setup *setup) {
    int places = table->play.game.actor - table->learner;
    if (setup->rival_count == 0 || places == 0)
        return NULL;
    if (setup->rival_count == 1)
        return setup->rivals;
    places += places < 0 ? setup->seats : 0;
    return &setup->rivals[(table->first_rival + places - 1) % setup->rival_count];
}

static inline void apply(Table *table, const Setup *setup, Step step) {
    if (setup->subtracts_luck)
        luck_meter_add(&table->meter, &table->play.game, step);
    if (step.kind == STEP_DRAW) /* No record is kept, and only moves are counted. */
        game_draw(&table->play.game, (Card)step.value, NULL);
    else
        recorded_game_move(&table->play, step.value);
}

static void deal_game(Table *table, const Setup *setup) {
    table->cards.state = rng_next(&table->games);
    table->dice.state = rng_next(&table->games);
    table->meter = (LuckMeter){0};
    table->is_opening = true;
    recorded_game_start(&table->play, &setup->rules, setup->seats, false);
}

/* The luck of the cards before the caller's first move is left in: it is part of where the caller starts. */
static void end_opening(Table *table) {
    memcpy(table->luck_paid, table->meter.luck, sizeof table->luck_paid);
    table->is_opening = false;
}

static Move default_move(const Game *game) {
    Move legal[MAX_LEGAL];
    game_legal(game, legal);
    return legal[0];
}

static void play_on(Table *table, const Setup *setup) {
    const Game *game = &table->play.game;
    while (game->need != NEED_NOTHING || table->is_opening) {
        if (game->need == NEED_CARD) {
            apply(table, setup, (Step){STEP_DRAW, rng_card(&table->cards, &game->deck)});
        } else if (game->need == NEED_NOTHING) {
            deal_game(table, setup);
        } else if (recorded_game_answers_itself(&table->play)) {
            apply(table, setup, (Step){STEP_MOVE, default_move(game)});
        } else {
            const Rival *rival = asked_rival(table, setup);
            if (!rival && table->is_opening)
                end_opening(table);
            if (!rival || rival->kind == RIVAL_POLICY)
                return;
            apply(table, setup, (Step){STEP_MOVE, rival_move(*rival, game, &table->dice)});
        }
    }
}

void table_seed(Table *table, const Setup *setup, uint64_t seed) {
    table->games.state = seed;
    table->learner = (int)rng_below(&table->games, (uint32_t)setup->seats);
}

void table_start(Table *table, const Setup *setup) {
    /* A list that does not fill the seats evenly starts anywhere, so that each of its bots plays as often. */
    bool is_even = setup->rival_count == 0 || (setup->seats - 1) % setup->rival_count == 0;
    uint32_t first = rng_below(&table->games, (uint32_t)setup->rival_count);
    table->first_rival = is_even ? 0 : (int)first;
    table->learner = (table->learner + 1) % setup->seats;
    deal_game(table, setup);
    play_on(table, setup);
}

void table_move(Table *table, const Setup *setup, Move move) {
    apply(table, setup, (Step){STEP_MOVE, move == MOVE_NONE ? default_move(&table->play.game) : move});
    play_on(table, setup);
}

int table_awaited_policy(const Table *table, const Setup *setup) {
    const Rival *rival = game_asks(&table->play.game) ? asked_rival(table, setup) : NULL;
    return rival ? rival->setting : NO_POLICY;
}
