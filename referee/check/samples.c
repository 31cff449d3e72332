#include "referee/check/samples.h"

#include "engine/original/cards.h"

enum { MOST_PASSED_OVER = 80, HOUSE_TARGET = 400 };

static bool is_turn(const Game *game) {
    return game->need == NEED_TURN;
}

static bool aims_freeze(const Game *game) {
    return game->card == CARD_FREEZE;
}

static bool aims_flip_three(const Game *game) {
    return game->card == CARD_FLIP_THREE;
}

static bool gives_second_chance(const Game *game) {
    return game->card == CARD_SECOND_CHANCE;
}

static bool has_empty_hand(const Game *game) {
    return is_turn(game) && game->players[game->actor].hand == 0;
}

static bool has_six_numbers(const Game *game) {
    return is_turn(game) && game->players[game->actor].number_count == FLIP7_NUMBERS - 1;
}

static bool has_last_card(const Game *game) {
    return game->deck.size == 1;
}

static bool is_nested(const Game *game) {
    return game->depth >= 2;
}

static bool is_aimed_when_busted(const Game *game) {
    return game->players[game->actor].status == STATUS_BUSTED;
}

static bool is_past_target(const Game *game) {
    return game->players[game->actor].total >= game->rules.target;
}

static bool lists_high_seats(const Game *game) {
    return game->need == NEED_TARGET && game->actor >= 9;
}

// clang-format off
const SampleKind SAMPLE_KINDS[] = {
    {"classic rules: hit or stay", RULES_CLASSIC, 4, .fits = is_turn},
    {"classic rules: aiming a Freeze", RULES_CLASSIC, 4, .fits = aims_freeze},
    {"classic rules: aiming a Flip Three", RULES_CLASSIC, 4, .fits = aims_flip_three},
    {"classic rules: giving a Second Chance", RULES_CLASSIC, 4, .fits = gives_second_chance},
    {"an empty hand", RULES_CLASSIC, 4, .fits = has_empty_hand},
    {"six numbers in hand", RULES_CLASSIC, 4, .fits = has_six_numbers},
    {"one card left in the pile", RULES_CLASSIC, 4, .fits = has_last_card},
    {"nested Flip Threes", RULES_CLASSIC, 4, .fits = is_nested},
    {"aiming a card after a bust", RULES_CLASSIC, 4, .fits = is_aimed_when_busted},
    {"a tie past the target", RULES_CLASSIC, 4, .fits = is_past_target},
    {"a forfeited rival", RULES_CLASSIC, 4, .fits = game_asks, .has_forfeit = true},
    {"revised rules: hit or stay", RULES_REVISED, 4, .fits = is_turn},
    {"revised rules: aiming a Freeze", RULES_REVISED, 4, .fits = aims_freeze},
    {"revised rules: aiming a Flip Three", RULES_REVISED, 4, .fits = aims_flip_three},
    {"revised rules: giving a Second Chance", RULES_REVISED, 4, .fits = gives_second_chance},
    {"18 seats: hit or stay", RULES_CLASSIC, MAX_SEATS, .fits = is_turn},
    {"18 seats: aiming a card", RULES_CLASSIC, MAX_SEATS, .fits = lists_high_seats},
    {"a duel to 400 with fewer cards", RULES_CLASSIC, 2, .fits = game_asks, .has_house_rules = true},
    {0},
};
// clang-format on

Rules sample_rules(const SampleKind *kind) {
    Rules rules = rules_default(kind->rules);
    if (kind->has_house_rules) {
        rules.target = HOUSE_TARGET;
        pile_set(&rules.deck, CARD_FREEZE, 1);
        pile_set(&rules.deck, CARD_X2, 0);
    }
    return rules;
}

/* Mostly sensible, so that hands grow and games end. */
static Move casual_move(const Game *game, Rng *rng) {
    Move legal[MAX_SEATS];
    int count = game_legal(game, legal);
    if (game->need == NEED_TARGET)
        return legal[rng_below(rng, (uint32_t)count)];
    return player_points(&game->players[game->actor]) < 15 + (int)rng_below(rng, 25) ? MOVE_HIT : MOVE_STAY;
}

static bool play_until_fit(Table *table, const SampleKind *kind, Rng *rng) {
    Game *game = &table->play.game;
    uint32_t passed_over = rng_below(rng, MOST_PASSED_OVER); /* Else every sample would be from round 1. */
    while (table_play_on(table)) {
        if (kind->has_forfeit && !game->forfeited)
            table_forfeit(table, game->actor, FAULT_TIMEOUT, "");
        else if (table->play.questions >= passed_over && kind->fits(game))
            return true;
        else
            table_move(table, casual_move(game, rng));
    }
    return false;
}

void sample_find(Table *table, const SampleKind *kind, const Keys *keys, int64_t *game) {
    Rules rules = sample_rules(kind);
    for (bool found = false; !found; ++*game) {
        Rng rng = {(uint64_t)*game};
        table_close(table);
        table_open(table, &(Fixture){.number = *game, .deal = *game}, keys, &rules, kind->seats, 0);
        found = play_until_fit(table, kind, &rng);
    }
    for (int seat = 0; seat < kind->seats; seat++)
        table->fixture.bots[seat] = seat == table->play.game.actor ? SAMPLED_BOT : SAMPLED_RIVAL;
}

void sample_finish(Table *table) {
    Rng rng = {0};
    while (table_play_on(table))
        table_move(table, casual_move(&table->play.game, &rng));
}
