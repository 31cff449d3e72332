#include "python/native/layout.h"

#include <string.h>

/* Hidden from the compiler, whose own version for a small size is slower than the C library's. */
static void *(*const volatile clear)(void *, int, size_t) = memset;

const Layout *layout_of(const Edition *edition) {
    return edition == ORIGINAL_LAYOUT.edition ? &ORIGINAL_LAYOUT : &VENGEANCE_LAYOUT;
}

void rows_write(const Rows *rows, size_t row, const Game *game, int viewer) {
    const Layout *layout = rows->layout;
    float *observation = rows->observations + row * layout->entries;
    int8_t *mask = rows->masks + row * layout_actions(layout);
    clear(observation, 0, layout->entries * sizeof *observation);
    clear(mask, 0, layout_actions(layout));
    layout->observe(game, viewer, observation);
    if (game->need == NEED_NOTHING) {
        mask[ACTION_STAY] = 1;
    } else if (viewer == game->actor && game->need == NEED_TURN) {
        mask[ACTION_STAY] = mask[ACTION_HIT] = 1;
    } else if (viewer == game->actor) {
        Move legal[MAX_LEGAL];
        for (int count = game_legal(game, legal); count > 0; count--)
            mask[action_from_move(layout, game, legal[count - 1])] = 1;
    }
}

Move move_from_action(const Layout *layout, const Game *game, int64_t action) {
    if (action < 0 || action >= (int64_t)layout_actions(layout))
        return MOVE_NONE;
    if (action < ACTION_AIM)
        return game->need != NEED_TURN ? MOVE_NONE : action == ACTION_HIT ? MOVE_HIT : MOVE_STAY;
    int pick = (int)action - ACTION_PICK;
    int places = pick < 0 ? (int)action - ACTION_AIM : pick / layout->pickable;
    int seat = (game->actor + places) % game->seats;
    Move move = pick < 0 ? seat : move_pick(seat, (Card)(pick % layout->pickable));
    return places < game->seats && game_is_legal(game, move) ? move : MOVE_NONE;
}

int action_from_move(const Layout *layout, const Game *game, Move move) {
    if (move == MOVE_STAY || move == MOVE_HIT)
        return move == MOVE_HIT ? ACTION_HIT : ACTION_STAY;
    int places = places_after(game, game->actor, move_seat(move));
    return move_is_pick(move) ? ACTION_PICK + places * layout->pickable + move_card(move)
                              : ACTION_AIM + places;
}
