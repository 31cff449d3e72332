#include "engine/game/parts.h"
#include "engine/game/question.h"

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
    uint32_t kinds = 0;
    if (spent->size > 0)
#pragma GCC unroll 22
        for (Card card = 0; card < CARD_KINDS; card++)
            kinds |= (uint32_t)(spent->count[card] > 0) << card;
    for (; kinds; kinds &= kinds - 1) {
        Card card = (Card)__builtin_ctz(kinds);
        for (int copy = 0; copy < spent->count[card]; copy++)
            out = PUT(put_card(out, card), ",");
    }
    return put_list_end(out);
}

static char *put_flag(char *out, bool flag) {
    static const char texts[2][8] = {"false", "true"};
    memcpy(out, texts[flag], sizeof texts[0]);
    return out + 5 - flag;
}

/* The rest of a list of number cards. */
static char *put_number_list(char *out, unsigned numbers) {
    static const Snippet low[] = {SUBSETS_4("", "0,", "1,", "2,", "3,")};
    static const Snippet middle[] = {SUBSETS_4("", "4,", "5,", "6,", "7,")};
    static const Snippet high[] = {SUBSETS_5("", "8,", "9,", "10,", "11,", "12,")};
    out = put_snippet(put_snippet(out, &low[numbers & 15]), &middle[numbers >> 4 & 15]);
    return PUT(put_snippet(out, &high[numbers >> 8]) - (numbers != 0), "]");
}

static char *put_player(char *out, Player player, bool forfeited) {
    out = put_number(PUT(out, "{\"total\":"), (uint64_t)player.total);
    out = put_small(PUT(out, ",\"points\":"), (unsigned)player_points(&player));
    out = put_bytes(PUT(out, ",\"status\":\""), status_name(player.status), STATUS_NAME_LENGTH);
    out = put_number_list(PUT(out, "\",\"numbers\":["), player_numbers(&player));
    out = put_plus_list(PUT(out, ",\"plus\":["), (player.hand >> CARD_PLUS_2) & ((1U << PLUS_KINDS) - 1));
    out = put_flag(PUT(out, ",\"x2\":"), player_holds(&player, CARD_X2));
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
