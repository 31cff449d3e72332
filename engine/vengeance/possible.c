#include "engine/vengeance/possible.h"

#include "engine/game/position.h"
#include "engine/vengeance/rules.h"

static bool check_players(const Game *game, char cause[CAUSE_SIZE]) {
    for (int seat = 0; seat < game->seats; seat++) {
        const Player *player = &game->players[seat];
        bool made_flip7 = game->card == CARD_BONUS && seat == game->actor;
        if (made_flip7 && (player->number_count != FLIP7_NUMBERS || player->status == STATUS_BUSTED))
            return IMPOSSIBLE("seat %d has no Flip 7, so it is not asked about the bonus", seat);
        if (!made_flip7 && player->number_count >= FLIP7_NUMBERS)
            return IMPOSSIBLE("seat %d holds seven numbers, which ends the round", seat);
        if (player->status == STATUS_FROZEN)
            return IMPOSSIBLE("seat %d is frozen, but the sequel has no Freeze", seat);
        if (player_holds(player, CARD_UNLUCKY_7) && player_holds(player, 7))
            return IMPOSSIBLE("seat %d holds Unlucky 7 and a plain 7, which never lie together", seat);
    }
    return true;
}

static bool check_pending(const Game *game, char cause[CAUSE_SIZE]) {
    Pile played = game->spent;
    for (const Pending *pending = game->pending; pending < game->pending + game->depth; pending++) {
        if (pending->seat >= game->seats || !card_forces_draws(pending->card))
            return IMPOSSIBLE("what is pending needs a seat, and the card flip_four or just_one_more");
        const char *title = VENGEANCE.cards[pending->card].title;
        if (played.count[pending->card]-- == 0)
            return IMPOSSIBLE("a pending %s must lie among the spent cards", title);
        if (pending->draws > 0)
            return IMPOSSIBLE("seat %d must finish its draws before this question", pending->seat);
        if (pending->card == CARD_JUST_ONE_MORE && pending->held > 0)
            return IMPOSSIBLE("the card of a Just One More is played at once, and never waits");
        if (pending->card == CARD_FLIP_FOUR && (pending->held == 0 || pending->held == FLIP_FOUR_DRAWS))
            return IMPOSSIBLE("a pending Flip Four has one to three cards besides the one being played");
        for (int index = 0; index < pending->held; index++)
            if (pending->cards[index] < NUMBER_KINDS)
                return IMPOSSIBLE("a number takes effect at once, and never waits");
    }
    return true;
}

static bool check_turn(const Game *game, char cause[CAUSE_SIZE]) {
    const Player *asked = &game->players[game->actor];
    if (asked->status != STATUS_ACTIVE)
        return IMPOSSIBLE("seat %d has %s, so it takes no turn", game->actor, status_name(asked->status));
    if (game->phase != PHASE_PLAY || game->turn != game->actor || game->depth > 0)
        return IMPOSSIBLE("it is not the turn of seat %d", game->actor);
    if (hand_must_hit(asked))
        return IMPOSSIBLE("a player with no card, or with the Zero, hits without being asked");
    return true;
}

static bool check_pick(const Game *game, char cause[CAUSE_SIZE]) {
    if (!card_picks_cards(game->card))
        return IMPOSSIBLE("only a Swap, a Steal or a Discard picks a card");
    Game before = *game;
    before.picks_card = before.picked = 0;
    if (!vengeance_is_legal(&before, game->actor))
        return IMPOSSIBLE("seat %d cannot use a %s here", game->actor, VENGEANCE.cards[game->card].title);
    before.picks_card = true;
    if (game->picked && (game->card != CARD_SWAP || !vengeance_is_legal(&before, game->picked)))
        return IMPOSSIBLE("only a Swap has a first pick, and that is a card that lies face up");
    return true;
}

static bool check_target(const Game *game, char cause[CAUSE_SIZE]) {
    Move legal[MAX_LEGAL];
    if (game->card < NUMBER_KINDS)
        return IMPOSSIBLE("only a modifier or an action is given to a player");
    if (game->card == CARD_BONUS && !game_is_brutal(game))
        return IMPOSSIBLE("only the brutal rules ask about the bonus");
    if (game->card == CARD_BONUS && game->depth > 0)
        return IMPOSSIBLE("a Flip 7 ends all that is pending");
    if (game->picks_card && !check_pick(game, cause))
        return false;
    if (vengeance_legal(game, legal) < 2)
        return IMPOSSIBLE("there are fewer than two to pick from, so nobody is asked");
    return true;
}

bool vengeance_check(const Game *game, char cause[CAUSE_SIZE]) {
    return check_players(game, cause) && check_pending(game, cause) &&
           (game->need == NEED_TURN ? check_turn : check_target)(game, cause);
}
