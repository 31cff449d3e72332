#include "referee/check/samples.h"

enum { MOST_PASSED_OVER = 80, HOUSE_TARGET = 400 };

static bool fits(const SampleKind *kind, const Game *game) {
    const Player *asked = &game->players[game->actor];
    bool is_turn = game->need == NEED_TURN;
    switch (kind->trait) {
    case SAMPLE_TURN:
        return is_turn;
    case SAMPLE_AIM:
    case SAMPLE_PICK:
        return game->card == kind->card && game->picks_card == (kind->trait == SAMPLE_PICK) && !game->picked;
    case SAMPLE_SECOND_PICK:
        return game->picked != 0;
    case SAMPLE_HOLDING:
        return player_holds(asked, kind->card);
    case SAMPLE_EMPTY_HAND:
        return is_turn && asked->hand == 0;
    case SAMPLE_SIX_NUMBERS:
        return is_turn && asked->number_count == FLIP7_NUMBERS - 1;
    case SAMPLE_LAST_CARD:
        return game->deck.size == 1;
    case SAMPLE_NESTED:
        return game->depth >= 2;
    case SAMPLE_AFTER_BUST:
        return asked->status == STATUS_BUSTED;
    case SAMPLE_PAST_TARGET:
        return asked->total >= game->rules.target;
    case SAMPLE_BELOW_ZERO:
        return asked->total < 0;
    case SAMPLE_HIGH_SEAT:
        return !is_turn && game->actor >= 9 && game->picks_card == game_edition(game)->has_picks;
    default:
        return true;
    }
}

Rules sample_rules(const SampleKind *kind) {
    Rules rules = rules_default(kind->rules);
    if (kind->trait == SAMPLE_HOUSE_RULES) {
        rules.target = HOUSE_TARGET;
        pile_set(&rules.deck, kind->card, 0);
        pile_set(&rules.deck, edition_drawing_card(rules_edition(&rules)), 1);
    }
    return rules;
}

/* Mostly sensible, so that hands grow and games end. */
static Move casual_move(const Game *game, Rng *rng) {
    Move legal[MAX_LEGAL];
    int count = game_legal(game, legal);
    if (game->need == NEED_TARGET)
        return legal[rng_below(rng, (uint32_t)count)];
    return game_points(game, game->actor) < 15 + (int)rng_below(rng, 25) ? MOVE_HIT : MOVE_STAY;
}

static bool play_until_fit(Table *table, const SampleKind *kind, Rng *rng) {
    Game *game = &table->play.game;
    uint32_t passed_over = rng_below(rng, MOST_PASSED_OVER); /* Else every sample would be from round 1. */
    while (table_play_on(table)) {
        if (kind->trait == SAMPLE_FORFEIT && !game->forfeited)
            table_forfeit(table, game->actor, FAULT_TIMEOUT, "");
        else if (table->play.questions >= passed_over && fits(kind, game))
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
        table_open(table, &(Fixture){.number = *game, .deal = *game}, keys, &rules, kind->seats);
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
