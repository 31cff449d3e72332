#include "engine/wire/parts.h"
#include "engine/wire/question.h"

static char *put_legal(char *out, const Game *game) {
    if (game->need == NEED_TURN)
        return PUT(out, ",\"legal\":[\"stay\",\"hit\"]");
    Move legal[MAX_SEATS];
    int count = game_legal(game, legal);
    out = put_card(PUT(out, ",\"card\":"), game->card);
    out = PUT(out, ",\"legal\":[");
    for (int index = 0; index < count; index++)
        out = PUT(put_move(out, legal[index]), ",");
    return put_list_end(out);
}

static char *put_pending(char *out, const Game *game) {
    out = PUT(out, ",\"pending\":[");
    for (int level = game->depth - 1; level >= 0; level--) {
        const Pending *pending = &game->pending[level];
        out = put_small(PUT(out, "{\"seat\":"), pending->seat);
        out = put_small(PUT(out, ",\"draws\":"), pending->draws);
        out = PUT(out, ",\"cards\":[");
        for (int index = 0; index < pending->held; index++)
            out = PUT(put_card(out, pending->cards[index]), ",");
        out = PUT(put_list_end(out), "},");
    }
    return put_list_end(out);
}

static char *put_spent(char *out, const Pile *spent) {
    out = PUT(out, ",\"spent\":[");
    unsigned left = spent->size;
    for (Card card = 0; left > 0; card++)
        for (int copy = 0; copy < spent->count[card]; copy++, left--)
            out = PUT(put_card(out, card), ",");
    return put_list_end(out);
}

static char *put_flag(char *out, bool flag) {
    static const char texts[2][8] = {"false", "true"};
    memcpy(out, texts[flag], sizeof texts[0]);
    return out + 5 - flag;
}

static char *put_player(char *out, Player player, bool forfeited) {
    out = put_number(PUT(out, "{\"total\":"), (uint64_t)player.total);
    out = put_small(PUT(out, ",\"points\":"), (unsigned)player_points(&player));
    out = put_bytes(PUT(out, ",\"status\":\""), status_name(player.status), sizeof "active" - 1);
    out = PUT(out, "\",\"numbers\":[");
    for (unsigned numbers = player_numbers(&player); numbers; numbers &= numbers - 1)
        out = put_count(out, (unsigned)__builtin_ctz(numbers));
    out = PUT(put_list_end(out), ",\"plus\":[");
    for (unsigned plus = (player.hand >> CARD_PLUS_2) & ((1U << PLUS_KINDS) - 1); plus; plus &= plus - 1)
        out = put_count(out, (unsigned)card_plus_value((Card)(CARD_PLUS_2 + __builtin_ctz(plus))));
    out = put_flag(PUT(put_list_end(out), ",\"x2\":"), player_holds(&player, CARD_X2));
    out = put_flag(PUT(out, ",\"second_chance\":"), player_holds(&player, CARD_SECOND_CHANCE));
    out = put_flag(PUT(out, ",\"forfeited\":"), forfeited);
    return PUT(out, "},");
}

char *question_write(char *out, const Envelope *envelope, const Game *game) {
    bool live = envelope->id != ABSENT;
    out = game->need == NEED_TURN ? PUT(out, "{\"type\":\"turn\"") : PUT(out, "{\"type\":\"target\"");
    if (live)
        out = put_number(PUT(out, ",\"id\":"), (uint64_t)envelope->id);
    out = put_number(PUT(out, ",\"game\":"), (uint64_t)envelope->game);
    out = put_legal(put_small(PUT(out, ",\"you\":"), game->actor), game);
    if (live) {
        out = put_number(PUT(out, ",\"time_ms\":"), (uint64_t)envelope->time_ms);
        out = put_number(PUT(out, ",\"more\":"), (uint64_t)envelope->more);
    }
    if (envelope->rand != ABSENT)
        out = put_number(PUT(out, ",\"rand\":"), (uint64_t)envelope->rand);
    out = game->rules.set == RULES_CLASSIC ? PUT(out, ",\"rules\":{\"set\":\"classic\",\"target\":")
                                           : PUT(out, ",\"rules\":{\"set\":\"revised\",\"target\":");
    out = put_number(out, game->rules.target);
    out = put_number(PUT(out, "},\"round\":"), (uint64_t)game->round);
    out = put_small(PUT(out, ",\"dealer\":"), game->dealer);
    out = game->phase == PHASE_DEAL ? PUT(out, ",\"phase\":\"deal\",\"turn\":")
                                    : PUT(out, ",\"phase\":\"play\",\"turn\":");
    out = put_spent(put_pending(put_small(out, game->turn), game), &game->spent);
    out = PUT(out, ",\"players\":[");
    for (int seat = 0; seat < game->seats; seat++)
        out = put_player(out, game->players[seat], game_has_forfeited(game, seat));
    out = put_pile(PUT(out - 1, "],\"deck\":"), &game->deck);
    out = put_pile(PUT(out, ",\"discard\":"), &game->discard);
    return PUT(out, "}\n");
}
