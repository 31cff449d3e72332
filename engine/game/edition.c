/* What game.h and edition.h promise for every edition. */
#include "engine/game/edition.h"

Rules rules_default(RuleSet set) {
    return (Rules){.deck = *RULE_SETS[set].edition->deck, .target = DEFAULT_TARGET, .set = (uint16_t)set};
}

const char *rules_set_name(RuleSet set) {
    return RULE_SETS[set].name;
}

RuleSet rules_set_named(const char *name) {
    RuleSet set = 0;
    while (set < RULE_SET_COUNT && strcmp(RULE_SETS[set].name, name) != 0)
        set++;
    return set;
}

RuleSet rules_set_with_card(const char *name) {
    for (const Edition *const *edition = EDITIONS; *edition; edition++)
        if (edition_card_named(*edition, name, strlen(name)) < (*edition)->kinds)
            return (*edition)->box_rules;
    return RULE_SET_COUNT;
}

const char *rules_card_help(const Rules *rules, Card card) {
    const CardKind *kind = &rules_edition(rules)->cards[card];
    const char *help = kind->help[RULE_SETS[rules->set].variant];
    return help ? help : kind->help[0];
}

Card edition_card_named(const Edition *edition, const char *name, size_t length) {
    if (length == 1)
        return name[0] >= '0' && name[0] <= '9' ? (Card)(name[0] - '0') : CARD_NONE;
    for (Card card = 10; card < edition->kinds + edition->topics && length > 1; card++) {
        const char *known = edition->cards[card].name;
        if (known[0] == name[0] && known[1] == name[1] && strlen(known) == length &&
            memcmp(known, name, length) == 0)
            return card;
    }
    return CARD_NONE;
}

Card edition_modifier_worth(const Edition *edition, int value) {
    for (Card card = 0; card < edition->kinds && value > 0; card++)
        if (edition->cards[card].card_class == CLASS_MODIFIER && edition->cards[card].value == value)
            return card;
    return CARD_NONE;
}

Card edition_drawing_card(const Edition *edition) {
    Card card = (Card)edition->plain_numbers;
    while (!edition->cards[card].makes_draw)
        card++;
    return card;
}

void edition_hand_add(const Edition *edition, Player *player, Card card) {
    const CardKind *kind = &edition->cards[card];
    player->hand |= 1U << card;
    if (kind->card_class == CLASS_NUMBER) {
        player->number_count++;
        player->number_sum = (uint8_t)(player->number_sum + kind->value);
    } else {
        player->modifier_sum = (uint8_t)(player->modifier_sum + kind->value);
    }
}

void game_draw(Game *game, Card card, Events *events) {
    game_edition(game)->draw(game, card, events);
}

void game_move(Game *game, Move move, Events *events) {
    game_edition(game)->move(game, move, events);
}

int game_legal(const Game *game, Move legal[MAX_LEGAL]) {
    return game_edition(game)->legal(game, legal);
}

bool game_is_legal(const Game *game, Move move) {
    if (game->need == NEED_TURN)
        return move == MOVE_STAY || move == MOVE_HIT;
    return game_edition(game)->is_legal(game, move);
}

int game_legal_index(const Game *game, Move move) {
    Move legal[MAX_LEGAL];
    int index = game_legal(game, legal) - 1;
    while (index >= 0 && legal[index] != move)
        index--;
    return index;
}

int game_points(const Game *game, int seat) {
    return game_edition(game)->points(game, seat);
}

double game_bust_odds(const Game *game, int seat) {
    const Edition *edition = game_edition(game);
    int busting = 0;
    for (Card card = 0; card < edition->kinds; card++)
        busting += edition->busts(game, seat, card) * game->deck.count[card];
    return busting ? (double)busting / game->deck.size : 0;
}

Card game_shield(const Game *game, int seat) {
    for (uint32_t hand = game->players[seat].hand; hand; hand &= hand - 1)
        if (game_card(game, (Card)__builtin_ctz(hand))->is_shield)
            return (Card)__builtin_ctz(hand);
    return CARD_NONE;
}

int game_winner(const Game *game) {
    int winner = NO_SEAT;
    for (int seat = 0; seat < game->seats; seat++)
        if (!game_has_forfeited(game, seat) &&
            (winner == NO_SEAT || game->players[seat].total > game->players[winner].total))
            winner = seat;
    return winner;
}
