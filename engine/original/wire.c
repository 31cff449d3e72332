/* The first game's players and piles on the wire. The second half is the mirror of the first. */
#include "engine/game/parts.h"
#include "engine/original/parts.h"

char *original_write_pile(char *restrict out, const Pile *restrict pile) {
    out = put_small(PUT(out, "{\"size\":"), pile->size);
    out = PUT(out, ",\"counts\":[");
    /* Only the cards from 10 up have ten copies. */
#pragma GCC unroll 13
    for (Card card = 0; card < CARD_NUMBERS; card++)
        out = card < 10 ? PUT(put_digit(out, pile->count[card]), ",") : put_count(out, pile->count[card]);
    unsigned plus = 0;
#pragma GCC unroll 5
    for (int index = 0; index < PLUS_KINDS; index++)
        plus |= (pile->count[CARD_PLUS_2 + index] & 1U) << index;
    out = put_plus_list(PUT(out - 1, "],\"plus\":["), plus);
    out = put_digit(PUT(out, ",\"x2\":"), pile->count[CARD_X2]);
    out = put_digit(PUT(out, ",\"freeze\":"), pile->count[CARD_FREEZE]);
    out = put_digit(PUT(out, ",\"flip_three\":"), pile->count[CARD_FLIP_THREE]);
    out = put_digit(PUT(out, ",\"second_chance\":"), pile->count[CARD_SECOND_CHANCE]);
    return PUT(out, "}");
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

char *original_write_table(char *out, const Game *game) {
    out = PUT(out, "\"players\":[");
    for (int seat = 0; seat < game->seats; seat++)
        out = put_player(out, game->players[seat], game_has_forfeited(game, seat));
    out = original_write_pile(PUT(out - 1, "],\"deck\":"), &game->deck);
    return original_write_pile(PUT(out, ",\"discard\":"), &game->discard);
}

static inline void scan_pile(Scan *scan, Pile *pile) {
    SCAN_EXPECT(scan, "{\"size\":");
    pile->size = (uint16_t)scan_small(scan, FULL_DECK_SIZE);
    SCAN_EXPECT(scan, ",\"counts\":[");
    SCAN_DIGITS(scan, "#,#,#,#,#,#,#,#,#,#", pile->count);
#pragma GCC unroll 3
    for (Card card = 10; card < CARD_NUMBERS; card++) {
        SCAN_EXPECT(scan, ",");
        pile->count[card] = (uint8_t)scan_small(scan, card);
    }
    SCAN_EXPECT(scan, "],\"plus\":[");
    for (uint32_t plus = scan_plus_list(scan), index = 0; index < PLUS_KINDS; index++)
        pile->count[CARD_PLUS_2 + index] = plus >> index & 1U;
    SCAN_EXPECT(scan, ",\"x2\":");
    SCAN_DIGITS(scan, "#", &pile->count[CARD_X2]);
    SCAN_EXPECT(scan, ",\"freeze\":");
    SCAN_DIGITS(scan, "#", &pile->count[CARD_FREEZE]);
    SCAN_EXPECT(scan, ",\"flip_three\":");
    SCAN_DIGITS(scan, "#", &pile->count[CARD_FLIP_THREE]);
    SCAN_EXPECT(scan, ",\"second_chance\":");
    SCAN_DIGITS(scan, "#}", &pile->count[CARD_SECOND_CHANCE]);
}

static inline void scan_extras(Scan *scan, Player *player, Game *game) {
    SCAN_EXPECT(scan, ",\"plus\":[");
    for (uint32_t plus = scan_plus_list(scan); plus; plus &= plus - 1)
        player_take(player, (Card)(CARD_PLUS_2 + __builtin_ctz(plus)));
    SCAN_EXPECT(scan, ",\"x2\":");
    player->hand |= (uint32_t)scan_flag(scan) << CARD_X2;
    SCAN_EXPECT(scan, ",\"second_chance\":");
    player->hand |= (uint32_t)scan_flag(scan) << CARD_SECOND_CHANCE;
    SCAN_EXPECT(scan, ",\"forfeited\":");
    game->forfeited |= (uint32_t)scan_flag(scan) << game->seats;
    SCAN_EXPECT(scan, "}");
}

static inline void scan_player(Scan *scan, Game *game) {
    Player player = {0};
    scan_player_start(scan, &player);
    while (scan_item(scan))
        player_take(&player, (Card)scan_small(scan, CARD_NUMBERS - 1));
    if (!SCAN_ACCEPT(scan, ",\"plus\":[],\"x2\":false,\"second_chance\":false,\"forfeited\":false}"))
        scan_extras(scan, &player, game);
    game->players[game->seats++] = player;
}

/* Flattened, so that the cursor lives in registers. */
__attribute__((flatten)) bool original_scan_table(Scan scan, Game *game) {
    return scan_table_by(&scan, game, scan_player, scan_pile);
}
