/* Each step applies its card or answer, then `advance` runs everything that needs no input, and stops at
 * the next need. A function that returns a bool says whether play goes on; if not, the game now needs a card
 * or an answer, or the round is over. */
#include "engine/vengeance/rules.h"

#include "engine/game/round.h"

#include <assert.h>

/* Who can be picked. A set of seats has a bit for each. */

static inline bool is_several(uint32_t seats) {
    return (seats & (seats - 1)) != 0;
}

static uint32_t unbusted_seats(const Game *game) {
    uint32_t seats = 0;
    for (int seat = 0; seat < game->seats; seat++)
        seats |= (uint32_t)(game->players[seat].status != STATUS_BUSTED) << seat;
    return seats;
}

static uint32_t face_up_seats(const Game *game) {
    uint32_t seats = 0;
    for (int seat = 0; seat < game->seats; seat++)
        seats |= (uint32_t)(game->players[seat].status != STATUS_BUSTED && game->players[seat].hand) << seat;
    return seats;
}

static uint32_t possible_receivers(const Game *game, Card card) {
    if (card == CARD_BONUS || (card_is_modifier(card) && game_is_brutal(game)))
        return (1U << game->seats) - 1;
    uint32_t receivers = unbusted_seats(game);
    if (!card_picks_cards(card))
        return receivers;
    uint32_t owners = face_up_seats(game);
    if (is_several(owners) || (owners && card == CARD_DISCARD))
        return receivers;
    return owners && card == CARD_STEAL ? receivers & ~owners : 0;
}

static uint32_t possible_owners(const Game *game, int seat, Card card, Move picked) {
    if (card == CARD_STEAL)
        return face_up_seats(game) & ~(1U << seat);
    return face_up_seats(game) & ~(picked ? 1U << move_seat(picked) : 0);
}

int vengeance_receivers(const Game *game, int seat, Card card, Move *receivers) {
    bool is_worth_keeping = card_picks_cards(card) || card == CARD_BONUS;
    return seats_list(game, possible_receivers(game, card),
                      is_worth_keeping ? seat : game_seat_after(game, seat), receivers);
}

int vengeance_picks(const Game *game, int seat, Card card, Move picked, Move *picks) {
    int count = 0;
    for (uint32_t owners = possible_owners(game, seat, card, picked); owners; owners &= ~(1U << seat)) {
        seat = seats_first_after(owners, seat);
        for (uint32_t hand = game->players[seat].hand; hand; hand &= hand - 1)
            picks[count++] = move_pick(seat, (Card)__builtin_ctz(hand));
    }
    return count;
}

/* The end of a round. */

/* In a brutal game the actor may have given up its bonus to make `victim` lose as much. Else that is
 * NO_SEAT. */
static void score_round(Game *game, int victim, Events *events) {
    int points[MAX_SEATS];
    for (int seat = 0; seat < game->seats; seat++)
        points[seat] = hand_points(&game->players[seat], game_is_brutal(game));
    if (victim != NO_SEAT) {
        points[game->actor] -= FLIP7_BONUS;
        points[victim] -= FLIP7_BONUS;
    }
    bool is_last = game_is_brutal(game) && game->round >= BRUTAL_ROUNDS && game->round >= game->rules.target;
    round_end(game, points, is_last, events);
}

static inline void await(Game *game, Need need, int seat, Events *events) {
    if (game->deck.size == 0 && game->discard.size == 0)
        score_round(game, NO_SEAT, events);
    else
        round_await(game, need, seat, events);
}

static void ask_about(Game *game, int seat, Card card, Events *events) {
    game->card = card;
    await(game, NEED_TARGET, seat, events);
}

static void end_by_flip7(Game *game, int seat, Events *events) {
    events_add(events, EVENT_FLIP7, seat, CARD_NONE, 0);
    if (!game_is_brutal(game) || game->seats == 1) {
        score_round(game, NO_SEAT, events);
        return;
    }
    for (; game->depth > 0; game->pending[game->depth] = (Pending){0})
        for (Pending *lapsed = &game->pending[--game->depth]; lapsed->held > 0;)
            pile_add(&game->spent, pending_take(lapsed));
    ask_about(game, seat, CARD_BONUS, events);
}

/* Cards that come and go. */

/* The card leaves its hand for the seat `to`, which has yet to receive it, or with NO_SEAT for `spent`. */
static void lift(Game *game, Move pick, int to, Events *events) {
    hand_change(&game->players[move_seat(pick)], move_card(pick), -1);
    if (to == NO_SEAT)
        pile_add(&game->spent, move_card(pick));
    events_add(events, EVENT_TRANSFER, move_seat(pick), move_card(pick), to);
}

static inline void receive(Game *game, int seat, Card card, Events *events) {
    Player *player = &game->players[seat];
    if ((hand_repeats(player) >> card) & 1U) {
        pile_add(&game->spent, card);
        game_leave_round(game, seat, STATUS_BUSTED);
        events_add(events, EVENT_BUST, seat, card, 0);
        return;
    }
    while (card == CARD_UNLUCKY_7 && player->hand)
        lift(game, move_pick(seat, (Card)__builtin_ctz(player->hand)), NO_SEAT, events);
    hand_change(player, card, 1);
}

static inline bool check_for_flip7(Game *game, int seat, Events *events) {
    if (game->players[seat].number_count < FLIP7_NUMBERS)
        return true;
    end_by_flip7(game, seat, events);
    return false;
}

static bool swap(Game *game, Move first, Move second, Events *events) {
    int one = move_seat(first);
    int other = move_seat(second);
    assert(one != NO_SEAT && other != NO_SEAT);
    lift(game, first, other, events);
    lift(game, second, one, events);
    receive(game, other, move_card(first), events);
    receive(game, one, move_card(second), events);
    return check_for_flip7(game, one, events) && check_for_flip7(game, other, events);
}

/* Modifiers and actions. */

/* Sets `pick` to the only card that can be picked, or else asks for one. */
static bool find_pick(Game *game, int seat, Card card, Move picked, Move *pick, Events *events) {
    Move picks[MAX_LEGAL];
    if (vengeance_picks(game, seat, card, picked, picks) == 1) {
        *pick = picks[0];
        return true;
    }
    game->picks_card = true;
    game->picked = (uint16_t)picked;
    ask_about(game, seat, card, events);
    return false;
}

static bool use_pick(Game *game, int seat, Card card, Move picked, Move pick, Events *events) {
    if (card == CARD_SWAP && !picked) {
        picked = pick;
        if (!find_pick(game, seat, card, picked, &pick, events))
            return false;
    }
    pile_add(&game->spent, card);
    if (card == CARD_SWAP)
        return swap(game, picked, pick, events);
    lift(game, pick, card == CARD_STEAL ? seat : NO_SEAT, events);
    if (card == CARD_STEAL)
        receive(game, seat, move_card(pick), events);
    return check_for_flip7(game, seat, events);
}

static bool give(Game *game, int seat, Card card, int receiver, Events *events) {
    events_add(events, EVENT_ACTION, seat, card, receiver);
    if (receiver == NO_SEAT) {
        pile_add(&game->spent, card);
    } else if (card == CARD_BONUS) {
        score_round(game, receiver == seat ? NO_SEAT : receiver, events);
        return false;
    } else if (card_is_modifier(card)) {
        hand_change(&game->players[receiver], card, 1);
    } else if (card_forces_draws(card)) {
        assert(game->depth < MAX_PENDING);
        pile_add(&game->spent, card);
        game->pending[game->depth++] = (Pending){
            .seat = (uint8_t)receiver, .card = card, .draws = card == CARD_FLIP_FOUR ? FLIP_FOUR_DRAWS : 1};
    } else {
        Move pick = 0;
        return find_pick(game, receiver, card, 0, &pick, events) &&
               use_pick(game, receiver, card, 0, pick, events);
    }
    return true;
}

static bool play(Game *game, int seat, Card card, Events *events) {
    uint32_t receivers = possible_receivers(game, card);
    if (!is_several(receivers))
        return give(game, seat, card, receivers ? __builtin_ctz(receivers) : NO_SEAT, events);
    ask_about(game, seat, card, events);
    return false;
}

/* A Flip Four leaves `pending` as its last card begins to be played. A Just One More stays until that is
 * over, since it must then stop its seat. */
static bool finish_pending(Game *game, Events *events) {
    while (game->depth > 0) {
        Pending *inner = &game->pending[game->depth - 1];
        int seat = inner->seat;
        if (inner->draws > 0) {
            await(game, NEED_CARD, seat, events);
            return false;
        }
        Card card = inner->held > 0 ? pending_take(inner) : CARD_NONE;
        if (card == CARD_NONE && inner->card == CARD_JUST_ONE_MORE && game_is_active(game, seat))
            game_leave_round(game, seat, STATUS_STAYED);
        if (card == CARD_NONE || (inner->card == CARD_FLIP_FOUR && inner->held == 0))
            game->pending[--game->depth] = (Pending){0};
        if (card != CARD_NONE && !play(game, seat, card, events))
            return false;
    }
    return true;
}

static inline void advance(Game *game, Events *events) {
    if (game->depth > 0 && !finish_pending(game, events))
        return;
    if (!game->active) {
        score_round(game, NO_SEAT, events);
        return;
    }
    bool is_dealt = round_pass_turn(game);
    bool draws = is_dealt || hand_must_hit(&game->players[game->turn]);
    await(game, draws ? NEED_CARD : NEED_TURN, game->turn, events);
}

/* A card that the innermost pending card has made its seat draw. */
static bool take_forced_draw(Game *game, int seat, Card card, Events *events) {
    Pending *inner = &game->pending[game->depth - 1];
    inner->draws--;
    if (card >= NUMBER_KINDS) {
        inner->cards[inner->held++] = card;
        return true;
    }
    receive(game, seat, card, events);
    if (game->players[seat].status == STATUS_BUSTED)
        for (inner->draws = 0; inner->held > 0;)
            give(game, seat, pending_take(inner), NO_SEAT, events);
    return check_for_flip7(game, seat, events);
}

static inline bool take_draw(Game *game, int seat, Card card, Events *events) {
    if (game->depth > 0)
        return take_forced_draw(game, seat, card, events);
    if (card >= NUMBER_KINDS)
        return play(game, seat, card, events);
    receive(game, seat, card, events);
    return check_for_flip7(game, seat, events);
}

static bool take_answer(Game *game, Move move, Events *events) {
    Card card = game->card;
    Move picked = game->picked;
    game->card = CARD_NONE;
    game->picks_card = game->picked = 0;
    if (move_is_pick(move))
        return use_pick(game, game->actor, card, picked, move, events);
    return give(game, game->actor, card, move, events);
}

/* The steps. */

void vengeance_draw(Game *game, Card card, Events *events) {
    assert(game->need == NEED_CARD && game->deck.count[card] > 0);
    if (events)
        events->count = 0;
    events_add(events, EVENT_DRAW, game->actor, card, 0);
    pile_remove(&game->deck, card);
    if (take_draw(game, game->actor, card, events))
        advance(game, events);
}

void vengeance_move(Game *game, Move move, Events *events) {
    assert(vengeance_is_legal(game, move));
    if (events)
        events->count = 0;
    events_add(events, EVENT_CHOICE, game->actor, CARD_NONE, move);
    if (move == MOVE_HIT) {
        game->need = NEED_CARD;
    } else if (move == MOVE_STAY) {
        game_leave_round(game, game->actor, STATUS_STAYED);
        advance(game, events);
    } else if (take_answer(game, move, events)) {
        advance(game, events);
    }
}

int vengeance_legal(const Game *game, Move *legal) {
    if (game->need == NEED_TURN) {
        legal[0] = MOVE_STAY;
        legal[1] = MOVE_HIT;
        return 2;
    }
    if (game->need != NEED_TARGET)
        return 0;
    return game->picks_card ? vengeance_picks(game, game->actor, game->card, game->picked, legal)
                            : vengeance_receivers(game, game->actor, game->card, legal);
}

bool vengeance_is_legal(const Game *game, Move move) {
    if (game->need == NEED_TURN)
        return move == MOVE_STAY || move == MOVE_HIT;
    int seat = move_seat(move);
    if (game->need != NEED_TARGET || seat < 0 || seat >= game->seats ||
        move_is_pick(move) != game->picks_card)
        return false;
    if (!game->picks_card)
        return (possible_receivers(game, game->card) >> seat) & 1U;
    return (possible_owners(game, game->actor, game->card, game->picked) >> seat) & 1U &&
           player_holds(&game->players[seat], move_card(move));
}
