#include "engine/game/position.h"

#include <stdio.h>

#define REFUSE(...) (snprintf(cause, CAUSE_SIZE, __VA_ARGS__), false)

Pile position_cards(const Game *game) {
    Pile all;
    for (Card card = 0; card < CARD_KINDS; card++)
        all.count[card] =
            (uint8_t)(game->deck.count[card] + game->discard.count[card] + game->spent.count[card]);
    all.size = (uint16_t)(game->deck.size + game->discard.size + game->spent.size);
    for (int seat = 0; seat < game->seats; seat++)
        for (uint32_t hand = game->players[seat].hand; hand; hand &= hand - 1)
            pile_add(&all, (Card)__builtin_ctz(hand));
    for (int level = 0; level < game->depth; level++)
        for (int index = 0; index < game->pending[level].held; index++)
            pile_add(&all, game->pending[level].cards[index]);
    if (game->card != CARD_NONE)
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
    const Pile *all = &game->rules.deck;
    for (Card card = 0; card < CARD_KINDS; card++) {
        int copies = FULL_DECK.count[card];
        if (all->count[card] > copies || (card_is_number(card) && all->count[card] < copies))
            return REFUSE("the position holds %d of the card %s, but the deck has %d", all->count[card],
                          card_name(card), copies);
    }
    if (all->size > FULL_DECK_SIZE)
        return REFUSE("the position holds %d cards, but the deck has %d", all->size, FULL_DECK_SIZE);
    if (game->deck.size == 0)
        return REFUSE("the draw pile is empty, but it is refilled before every question");
    return true;
}

static bool check_players(const Game *game, char cause[CAUSE_SIZE]) {
    int highest = 0;
    int leaders = 0;
    for (int seat = 0; seat < game->seats; seat++) {
        const Player *player = &game->players[seat];
        if (player->total < 0 || player->total > MAX_TOTAL)
            return REFUSE("seat %d cannot have a total of %d", seat, player->total);
        if (player->number_count >= FLIP7_NUMBERS)
            return REFUSE("seat %d holds seven numbers, which ends the round", seat);
        if (player->status == STATUS_BUSTED && player_holds(player, CARD_SECOND_CHANCE))
            return REFUSE("seat %d has busted, but its Second Chance would have saved it", seat);
        leaders = player->total > highest ? 1 : leaders + (player->total == highest);
        highest = player->total > highest ? player->total : highest;
    }
    if (highest >= game->rules.target && leaders == 1)
        return REFUSE("a total of %d has reached the target of %d alone, so the game is over", highest,
                      game->rules.target);
    return true;
}

static bool check_pending(const Game *game, char cause[CAUSE_SIZE]) {
    if (game->depth > game->spent.count[CARD_FLIP_THREE])
        return REFUSE("more Flip Threes are pending than have been played");
    for (int level = 0; level < game->depth; level++) {
        const Pending *pending = &game->pending[level];
        int unfinished = pending->draws + pending->held;
        if (pending->seat >= game->seats || unfinished == 0 || unfinished > FLIP_THREE_DRAWS)
            return REFUSE("a pending Flip Three needs a seat, and one to three draws or cards");
        bool between_draws = level == game->depth - 1 && game->rules.set == RULES_REVISED &&
                             game->card == CARD_SECOND_CHANCE && pending->seat == game->actor &&
                             game_is_active(game, pending->seat);
        if (pending->draws > 0 && !between_draws)
            return REFUSE("seat %d must finish its Flip Three draws before this question", pending->seat);
        for (int index = 0; index < pending->held; index++)
            if (!card_is_action(pending->cards[index]) ||
                (game->rules.set == RULES_REVISED && pending->cards[index] == CARD_SECOND_CHANCE))
                return REFUSE("the card %s is never set aside", card_name(pending->cards[index]));
    }
    return true;
}

static bool check_question(const Game *game, char cause[CAUSE_SIZE]) {
    const Player *asked = &game->players[game->actor];
    bool revised = game->rules.set == RULES_REVISED;
    if (game->need == NEED_TURN) {
        if (asked->status != STATUS_ACTIVE)
            return REFUSE("seat %d has %s, so it takes no turn", game->actor, status_name(asked->status));
        if (game->phase != PHASE_PLAY || game->turn != game->actor || game->depth > 0)
            return REFUSE("it is not the turn of seat %d", game->actor);
        if (revised && asked->hand == 0)
            return REFUSE("under the revised rules a player with no card hits without being asked");
        return true;
    }
    Move legal[MAX_SEATS];
    if (!card_is_action(game->card))
        return REFUSE("only an action card is aimed at a player");
    if (game->card == CARD_SECOND_CHANCE && player_holds(asked, CARD_SECOND_CHANCE) != revised)
        return REFUSE("under these rules this Second Chance finds its holder without a question");
    if (game_legal(game, legal) < 2)
        return REFUSE("fewer than two players can be picked, so nobody is asked");
    return true;
}

bool position_check(const Game *game, char cause[CAUSE_SIZE]) {
    if (game->seats < 1 || game->seats > MAX_SEATS)
        return REFUSE("a table has 1 to %d seats", MAX_SEATS);
    if (game->actor >= game->seats || game->turn >= game->seats || game->dealer >= game->seats)
        return REFUSE("a seat is named that this table of %d lacks", game->seats);
    if (game->rules.target < 1 || game->rules.target > MAX_TARGET)
        return REFUSE("the target must be from 1 to %d", MAX_TARGET);
    if (!game_asks(game))
        return REFUSE("nobody is being asked");
    return check_cards(game, cause) && check_players(game, cause) && check_pending(game, cause) &&
           check_question(game, cause);
}
