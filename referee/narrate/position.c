#include "referee/narrate/position.h"

#include "engine/game/parts.h"
#include "engine/original/cards.h"

const char *card_title(Card card) {
    static const char *const actions[] = {"Freeze", "Flip Three", "Second Chance"};
    return card_is_action(card) ? actions[card - CARD_FREEZE] : card_name(card);
}

void describe_hand(Text *out, const Player *player) {
    text_add(out, player->hand ? "" : "no cards");
    for (uint32_t hand = player->hand; hand; hand &= hand - 1) {
        Card card = (Card)__builtin_ctz(hand);
        text_printf(out, "%s%s", hand == player->hand ? "" : " ",
                    card == CARD_SECOND_CHANCE ? "SC" : card_name(card));
    }
}

void describe_move(Text *out, const Game *game, Move move) {
    if (move == MOVE_HIT || move == MOVE_STAY)
        text_add(out, move == MOVE_HIT ? "hit" : "stay");
    else
        text_printf(out, "%s %s seat %d", card_title(game->card),
                    game->card == CARD_SECOND_CHANCE ? "to" : "on", move);
}

void describe_position(Text *out, const Game *game, const char *indent) {
    text_printf(out, "%sRound %d, to %d, with %d cards in the pile\n", indent, game->round,
                game->rules.target, game->deck.size);
    for (int seat = 0; seat < game->seats; seat++) {
        const Player *player = &game->players[seat];
        text_printf(out, "%s%s seat %-2d %4d + %-3d %s  ", indent, seat == game->actor ? ">" : " ", seat,
                    player->total, player_points(player), status_name(player->status));
        describe_hand(out, player);
        text_add(out, game_has_forfeited(game, seat) ? " (forfeited)\n" : "\n");
    }
}

cJSON *json_from_move(const Game *game, Move move) {
    char text[2 * PUT_SLACK];
    *put_move(text, game_edition(game), move) = '\0';
    return cJSON_CreateRaw(text);
}
