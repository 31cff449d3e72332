#include "engine/game/position.h"

#include "engine/game/edition.h"

Pile position_cards(const Game *game) {
    Pile all;
    for (Card card = 0; card < MAX_KINDS; card++)
        all.count[card] =
            (uint8_t)(game->deck.count[card] + game->discard.count[card] + game->spent.count[card]);
    all.size = (uint16_t)(game->deck.size + game->discard.size + game->spent.size);
    for (int seat = 0; seat < game->seats; seat++)
        for (uint32_t hand = game->players[seat].hand; hand; hand &= hand - 1)
            pile_add(&all, (Card)__builtin_ctz(hand));
    for (int level = 0; level < game->depth; level++)
        for (int index = 0; index < game->pending[level].held; index++)
            pile_add(&all, game->pending[level].cards[index]);
    if (game->card < game_edition(game)->kinds)
        pile_add(&all, game->card);
    return all;
}

void position_complete(Game *game) {
    game->active = 0;
    for (int seat = 0; seat < game->seats; seat++)
        game->active |= (uint32_t)(game->players[seat].status == STATUS_ACTIVE) << seat;
    game->rules.deck = position_cards(game);
}

static bool check_cards(const Game *game, char cause[CAUSE_SIZE]) {
    const Edition *edition = game_edition(game);
    const Pile *all = &game->rules.deck;
    for (Card card = 0; card < edition->kinds; card++) {
        int copies = edition->deck->count[card];
        if (all->count[card] > copies ||
            (edition->cards[card].card_class == CLASS_NUMBER && all->count[card] < copies))
            return IMPOSSIBLE("the position holds %d of the card %s, but the deck has %d", all->count[card],
                              edition->cards[card].name, copies);
    }
    if (all->size > edition->deck->size)
        return IMPOSSIBLE("the position holds %d cards, but the deck has %d", all->size, edition->deck->size);
    if (game->deck.size == 0)
        return IMPOSSIBLE("the draw pile is empty, but it is refilled before every question");
    return true;
}

static bool check_players(const Game *game, char cause[CAUSE_SIZE]) {
    int lowest = RULE_SETS[game->rules.set].totals_can_fall ? -MAX_TOTAL : 0;
    int highest = 0;
    int leaders = 0;
    for (int seat = 0; seat < game->seats; seat++) {
        const Player *player = &game->players[seat];
        if (player->total < lowest || player->total > MAX_TOTAL)
            return IMPOSSIBLE("seat %d cannot have a total of %d", seat, player->total);
        if (player->number_count >= FLIP7_NUMBERS && !game_asks_about_topic(game) &&
            player->status != STATUS_BUSTED)
            return IMPOSSIBLE("seat %d holds seven numbers, which ends the round", seat);
        leaders = player->total > highest ? 1 : leaders + (player->total == highest);
        highest = player->total > highest ? player->total : highest;
    }
    if (highest >= game->rules.target && leaders == 1)
        return IMPOSSIBLE("a total of %d has reached the target of %d alone, so the game is over", highest,
                          game->rules.target);
    return true;
}

bool position_check(const Game *game, char cause[CAUSE_SIZE]) {
    if (game->seats < 1 || game->seats > MAX_SEATS)
        return IMPOSSIBLE("a table has 1 to %d seats", MAX_SEATS);
    if (game->actor >= game->seats || game->turn >= game->seats || game->dealer >= game->seats)
        return IMPOSSIBLE("a seat is named that this table of %d lacks", game->seats);
    if (game->rules.target < 1 || game->rules.target > MAX_TARGET)
        return IMPOSSIBLE("the target must be from 1 to %d", MAX_TARGET);
    if (!game_asks(game))
        return IMPOSSIBLE("nobody is being asked");
    return check_cards(game, cause) && check_players(game, cause) && game_edition(game)->check(game, cause);
}
