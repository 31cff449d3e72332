/* Each step applies its card or answer, then `advance` runs everything that needs no input, and stops at
 * the next need. A Flip Three leaves `pending` as soon as it has nothing to draw or play, so all that
 * decides the future is in the public position. */
#include "engine/game/round.h"
#include "engine/original/parts.h"

#include <assert.h>

static inline bool is_revised(const Game *game) {
    return game->rules.set == RULES_REVISED;
}

static uint32_t possible_targets(const Game *game, Card card) {
    uint32_t targets = game->active;
    if (card == CARD_SECOND_CHANCE)
        for (int seat = 0; seat < game->seats; seat++)
            targets &= ~((uint32_t)player_holds(&game->players[seat], card) << seat);
    return targets;
}

static void end_round(Game *game, Events *events) {
    int points[MAX_SEATS];
    for (int seat = 0; seat < game->seats; seat++)
        points[seat] = player_points(&game->players[seat]);
    round_end(game, points, false, events);
}

static inline void await(Game *game, Need need, int seat, Events *events) {
    if (game->deck.size == 0 && !pile_has_number(&game->discard)) {
        end_round(game, events);
        return;
    }
    round_await(game, need, seat, events);
}

static void drop_finished_pending(Game *game) {
    int kept = 0;
    for (int level = 0; level < game->depth; level++)
        if (game->pending[level].draws > 0 || game->pending[level].held > 0)
            game->pending[kept++] = game->pending[level];
    while (game->depth > kept)
        game->pending[--game->depth] = (Pending){0};
}

static void apply_action(Game *game, int seat, Card card, int target, Events *events) {
    events_add(events, EVENT_ACTION, seat, card, target);
    if (target == NO_SEAT) {
        pile_add(&game->discard, card);
    } else if (card == CARD_SECOND_CHANCE) {
        player_take(&game->players[target], card);
    } else if (card == CARD_FREEZE) {
        pile_add(&game->spent, card);
        game_leave_round(game, target, STATUS_FROZEN);
    } else {
        assert(game->depth < FLIP_THREES);
        pile_add(&game->spent, card);
        game->pending[game->depth++] =
            (Pending){.seat = (uint8_t)target, .card = card, .draws = FLIP_THREE_DRAWS};
    }
}

/* Returns false if play has stopped, to ask for a target. */
static bool play_action(Game *game, int seat, Card card, Events *events) {
    uint32_t targets = possible_targets(game, card);
    if (card == CARD_SECOND_CHANCE && targets) {
        bool holds_one = player_holds(&game->players[seat], card);
        if (is_revised(game) && !holds_one)
            targets = 1U << seat;
        else if (!is_revised(game) && holds_one)
            targets = 1U << seats_first_after(targets, seat);
    }
    if (targets & (targets - 1)) {
        game->card = card;
        await(game, NEED_TARGET, seat, events);
        return false;
    }
    apply_action(game, seat, card, targets ? __builtin_ctz(targets) : NO_SEAT, events);
    return true;
}

/* Returns false if play has stopped, for a draw or a question. */
static bool finish_pending(Game *game, Events *events) {
    while (game->depth > 0) {
        Pending *inner = &game->pending[game->depth - 1];
        int seat = inner->seat;
        if (inner->draws > 0) {
            await(game, NEED_CARD, seat, events);
            return false;
        }
        Card card = pending_take(inner);
        drop_finished_pending(game);
        if (!play_action(game, seat, card, events))
            return false;
    }
    return true;
}

static inline void advance(Game *game, Events *events) {
    if (game->depth > 0 && !finish_pending(game, events))
        return;
    if (!game->active) {
        end_round(game, events);
        return;
    }
    bool is_dealt = round_pass_turn(game);
    bool draws = is_dealt || (is_revised(game) && game->players[game->turn].hand == 0);
    await(game, draws ? NEED_CARD : NEED_TURN, game->turn, events);
}

/* Under the revised rules a bust stops the player's draws and discards what it had set aside. */
static void cancel_pending(Game *game, int seat, Events *events) {
    for (int level = game->depth - 1; level >= 0; level--) {
        Pending *pending = &game->pending[level];
        if (pending->seat != seat)
            continue;
        for (int index = 0; index < pending->held; index++)
            apply_action(game, seat, pending->cards[index], NO_SEAT, events);
        *pending = (Pending){0};
    }
}

static inline void draw_repeat(Game *game, int seat, Card card, Events *events) {
    Player *player = &game->players[seat];
    if (player_holds(player, CARD_SECOND_CHANCE)) {
        player->hand &= ~(1U << CARD_SECOND_CHANCE);
        pile_add(&game->discard, CARD_SECOND_CHANCE);
        pile_add(&game->discard, card);
        events_add(events, EVENT_SAVED, seat, card, CARD_SECOND_CHANCE);
        return;
    }
    pile_add(&game->spent, card);
    game_leave_round(game, seat, STATUS_BUSTED);
    events_add(events, EVENT_BUST, seat, card, 0);
    if (game->depth > 0 && is_revised(game))
        cancel_pending(game, seat, events);
}

/* Returns false if play has stopped, to ask for a target. */
static bool draw_action(Game *game, int seat, Card card, Events *events) {
    if (game->depth > 0 && !(is_revised(game) && card == CARD_SECOND_CHANCE)) {
        Pending *inner = &game->pending[game->depth - 1];
        inner->cards[inner->held++] = card;
        return true;
    }
    drop_finished_pending(game);
    return play_action(game, seat, card, events);
}

void original_draw(Game *game, Card card, Events *events) {
    assert(game->need == NEED_CARD && game->deck.count[card] > 0);
    int seat = game->actor;
    Player *player = &game->players[seat];
    if (events)
        events->count = 0;
    events_add(events, EVENT_DRAW, seat, card, 0);
    pile_remove(&game->deck, card);
    if (game->depth > 0)
        game->pending[game->depth - 1].draws--;

    if (card_is_action(card)) {
        if (!draw_action(game, seat, card, events))
            return;
    } else if (player->status == STATUS_BUSTED) {
        pile_add(&game->spent, card);
    } else if (player_holds(player, card)) {
        draw_repeat(game, seat, card, events);
    } else {
        player_take(player, card);
        if (player->number_count == FLIP7_NUMBERS) {
            events_add(events, EVENT_FLIP7, seat, CARD_NONE, 0);
            end_round(game, events);
            return;
        }
    }
    if (game->depth > 0)
        drop_finished_pending(game);
    advance(game, events);
}

void original_move(Game *game, Move move, Events *events) {
    assert(original_is_legal(game, move));
    if (events)
        events->count = 0;
    events_add(events, EVENT_CHOICE, game->actor, CARD_NONE, move);
    if (move == MOVE_HIT) {
        game->need = NEED_CARD;
        return;
    }
    if (move == MOVE_STAY) {
        game_leave_round(game, game->actor, STATUS_STAYED);
    } else {
        apply_action(game, game->actor, game->card, move, events);
        game->card = CARD_NONE;
    }
    advance(game, events);
}

int original_legal(const Game *game, Move *legal) {
    if (game->need == NEED_TURN) {
        legal[0] = MOVE_STAY;
        legal[1] = MOVE_HIT;
        return 2;
    }
    if (game->need != NEED_TARGET)
        return 0;
    int first = game->card == CARD_SECOND_CHANCE ? game->actor : game_seat_after(game, game->actor);
    return seats_list(game, possible_targets(game, game->card), first, legal);
}

bool original_is_legal(const Game *game, Move move) {
    if (game->need == NEED_TURN)
        return move == MOVE_STAY || move == MOVE_HIT;
    return game->need == NEED_TARGET && move >= 0 && move < game->seats &&
           ((possible_targets(game, game->card) >> move) & 1U);
}
