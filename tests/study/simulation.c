#include "tests/study/simulation.h"

#include "engine/model/advice.h"
#include "referee/results/run_kind.h"

static Rules rules_of(const Pair *pair) {
    return pair->house_rules ? *pair->house_rules : rules_default(pair->rules);
}

void simulation_init(Simulation *simulation, const Pair *pair, const char *seed) {
    *simulation = (Simulation){.pair = pair, .rules = rules_of(pair)};
    keys_from_seed(&simulation->keys, seed);
}

static Move choose(const Simulation *simulation) {
    const Table *table = &simulation->table;
    const Game *game = &table->play.game;
    int bot = table->fixture.bots[game->actor];
    if (bot == BOT_NEW && simulation->pair->new_is_champion) {
        Advice advice;
        advice_at_depth(game, 1, &advice);
        return advice.move[advice.best];
    }
    const Style *style = &simulation->pair->bots[bot];
    int64_t rand =
        style->slips ? keys_rand(&simulation->keys, table->fixture.deal, table->play.questions) : 0;
    return style_move(style, game, rand);
}

void simulation_play(Simulation *simulation, const Fixture *fixture, Outcome *outcome) {
    Table *table = &simulation->table;
    table_open(table, fixture, &simulation->keys, &simulation->rules, simulation->pair->seats);
    while (table_play_on(table))
        table_move(table, choose(simulation));
    outcome->luck = 0;
    table_outcome(table, outcome);
    table_measure_luck(table, outcome);
}

void simulation_free(Simulation *simulation) {
    table_free(&simulation->table);
}

Comparison pair_comparison(const Pair *pair) {
    return (Comparison){
        .test = {.low = 0, .high = 10, .seats = pair->seats, .has_field = pair->field_count > 0},
        .rules = rules_of(pair)};
}
