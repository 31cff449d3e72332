/* Which questions the first game's rules can lead to. */
#include "engine/game/position.h"
#include "engine/original/parts.h"

static bool check_players(const Game *game, char cause[CAUSE_SIZE]) {
    for (int seat = 0; seat < game->seats; seat++) {
        const Player *player = &game->players[seat];
        if (player->number_count >= FLIP7_NUMBERS)
            return IMPOSSIBLE("seat %d holds seven numbers, which ends the round", seat);
        if (player->status == STATUS_BUSTED && player_holds(player, CARD_SECOND_CHANCE))
            return IMPOSSIBLE("seat %d has busted, but its Second Chance would have saved it", seat);
    }
    return true;
}

static bool check_pending(const Game *game, char cause[CAUSE_SIZE]) {
    if (game->depth > game->spent.count[CARD_FLIP_THREE])
        return IMPOSSIBLE("more Flip Threes are pending than have been played");
    for (int level = 0; level < game->depth; level++) {
        const Pending *pending = &game->pending[level];
        int unfinished = pending->draws + pending->held;
        if (pending->seat >= game->seats || unfinished == 0 || unfinished > FLIP_THREE_DRAWS)
            return IMPOSSIBLE("a pending Flip Three needs a seat, and one to three draws or cards");
        bool between_draws = level == game->depth - 1 && game->rules.set == RULES_REVISED &&
                             game->card == CARD_SECOND_CHANCE && pending->seat == game->actor &&
                             game_is_active(game, pending->seat);
        if (pending->draws > 0 && !between_draws)
            return IMPOSSIBLE("seat %d must finish its Flip Three draws before this question", pending->seat);
        for (int index = 0; index < pending->held; index++)
            if (!card_is_action(pending->cards[index]) ||
                (game->rules.set == RULES_REVISED && pending->cards[index] == CARD_SECOND_CHANCE))
                return IMPOSSIBLE("the card %s is never set aside", card_name(pending->cards[index]));
    }
    return true;
}

static bool check_question(const Game *game, char cause[CAUSE_SIZE]) {
    const Player *asked = &game->players[game->actor];
    bool revised = game->rules.set == RULES_REVISED;
    if (game->need == NEED_TURN) {
        if (asked->status != STATUS_ACTIVE)
            return IMPOSSIBLE("seat %d has %s, so it takes no turn", game->actor, status_name(asked->status));
        if (game->phase != PHASE_PLAY || game->turn != game->actor || game->depth > 0)
            return IMPOSSIBLE("it is not the turn of seat %d", game->actor);
        if (revised && asked->hand == 0)
            return IMPOSSIBLE("under the revised rules a player with no card hits without being asked");
        return true;
    }
    Move legal[MAX_LEGAL];
    if (!card_is_action(game->card))
        return IMPOSSIBLE("only an action card is aimed at a player");
    if (game->card == CARD_SECOND_CHANCE && player_holds(asked, CARD_SECOND_CHANCE) != revised)
        return IMPOSSIBLE("under these rules this Second Chance finds its holder without a question");
    if (game_legal(game, legal) < 2)
        return IMPOSSIBLE("fewer than two players can be picked, so nobody is asked");
    return true;
}

bool original_check(const Game *game, char cause[CAUSE_SIZE]) {
    return check_players(game, cause) && check_pending(game, cause) && check_question(game, cause);
}
