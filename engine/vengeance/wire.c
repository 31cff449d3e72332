/* The sequel's players and piles on the wire. The second half is the mirror of the first. */
#include "engine/vengeance/wire.h"

#include "engine/game/parts.h"

/* How most players end. */
#define NOTHING_SPECIAL                                                                                      \
    ",\"minus\":[],\"half\":false,\"unlucky_7\":false,\"lucky_13\":false,\"forfeited\":false}"

char *vengeance_write_pile(char *restrict out, const Pile *restrict pile) {
    out = put_small(PUT(out, "{\"size\":"), pile->size);
    out = PUT(out, ",\"counts\":[");
#pragma GCC unroll 14
    for (Card card = 0; card < PLAIN_KINDS; card++)
        out = card < 10 ? PUT(put_digit(out, pile->count[card]), ",") : put_count(out, pile->count[card]);
    unsigned minus = 0;
#pragma GCC unroll 5
    for (int index = 0; index < MINUS_KINDS; index++)
        minus |= (pile->count[CARD_MINUS_2 + index] & 1U) << index;
    out = put_plus_list(PUT(out - 1, "],\"minus\":["), minus);
    out = put_digit(PUT(out, ",\"unlucky_7\":"), pile->count[CARD_UNLUCKY_7]);
    out = put_digit(PUT(out, ",\"lucky_13\":"), pile->count[CARD_LUCKY_13]);
    out = put_digit(PUT(out, ",\"half\":"), pile->count[CARD_HALF]);
    out = put_digit(PUT(out, ",\"just_one_more\":"), pile->count[CARD_JUST_ONE_MORE]);
    out = put_digit(PUT(out, ",\"flip_four\":"), pile->count[CARD_FLIP_FOUR]);
    out = put_digit(PUT(out, ",\"swap\":"), pile->count[CARD_SWAP]);
    out = put_digit(PUT(out, ",\"steal\":"), pile->count[CARD_STEAL]);
    out = put_digit(PUT(out, ",\"discard\":"), pile->count[CARD_DISCARD]);
    return PUT(out, "}");
}

/* The rest of a list of the hand's values. Only 13 can be there twice. */
static char *put_number_list(char *out, const Player *player) {
    static const Snippet low[] = {SUBSETS_5("", "0,", "1,", "2,", "3,", "4,")};
    static const Snippet middle[] = {SUBSETS_5("", "5,", "6,", "7,", "8,", "9,")};
    static const Snippet high[] = {SUBSETS_5("", "10,", "11,", "12,", "13,", "13,")};
    unsigned values = hand_repeats(player) | (unsigned)player_holds(player, CARD_LUCKY_13) << 14;
    out = put_snippet(put_snippet(out, &low[values & 31]), &middle[values >> 5 & 31]);
    return PUT(put_snippet(out, &high[values >> 10]) - (values != 0), "]");
}

/* Every way that a player can end, by its four flags, with the first as the highest bit. */
#define ENDING(text)                                                                                         \
    { text "},", sizeof(text "},") - 1 }
#define FROM_FORFEITED(text) ENDING(text ",\"forfeited\":false"), ENDING(text ",\"forfeited\":true")
#define FROM_LUCKY(text) FROM_FORFEITED(text ",\"lucky_13\":false"), FROM_FORFEITED(text ",\"lucky_13\":true")
#define FROM_UNLUCKY(text) FROM_LUCKY(text ",\"unlucky_7\":false"), FROM_LUCKY(text ",\"unlucky_7\":true")
static const struct {
    char text[79];
    uint8_t length;
} ENDINGS[] = {FROM_UNLUCKY(",\"half\":false"), FROM_UNLUCKY(",\"half\":true")};

static char *put_player(char *out, Player player, bool is_brutal, bool forfeited) {
    out = put_signed(PUT(out, "{\"total\":"), player.total);
    out = put_signed(PUT(out, ",\"points\":"), hand_points(&player, is_brutal));
    out = put_bytes(PUT(out, ",\"status\":\""), status_name(player.status), STATUS_NAME_LENGTH);
    out = put_number_list(PUT(out, "\",\"numbers\":["), &player);
    out = put_plus_list(PUT(out, ",\"minus\":["), (player.hand >> CARD_MINUS_2) & ((1U << MINUS_KINDS) - 1));
    unsigned flags =
        (unsigned)(player_holds(&player, CARD_HALF) << 3 | player_holds(&player, CARD_UNLUCKY_7) << 2 |
                   player_holds(&player, CARD_LUCKY_13) << 1 | forfeited);
    memcpy(out, &ENDINGS[flags], sizeof ENDINGS[flags]);
    return out + ENDINGS[flags].length;
}

char *vengeance_write_table(char *out, const Game *game) {
    out = PUT(out, "\"players\":[");
    for (int seat = 0; seat < game->seats; seat++)
        out = put_player(out, game->players[seat], game_is_brutal(game), game_has_forfeited(game, seat));
    out = vengeance_write_pile(PUT(out - 1, "],\"deck\":"), &game->deck);
    return vengeance_write_pile(PUT(out, ",\"discard\":"), &game->discard);
}

#define SCAN_COUNT(scan, key, count) (SCAN_EXPECT(scan, ",\"" key "\":"), SCAN_DIGITS(scan, "#", count))

static inline void scan_pile(Scan *scan, Pile *pile) {
    SCAN_EXPECT(scan, "{\"size\":");
    pile->size = (uint16_t)scan_hundreds(scan);
    SCAN_EXPECT(scan, ",\"counts\":[");
    SCAN_DIGITS(scan, "#,#,#,#,#,#,#,#,#,#", pile->count);
#pragma GCC unroll 4
    for (Card card = 10; card < PLAIN_KINDS; card++) {
        SCAN_EXPECT(scan, ",");
        pile->count[card] = (uint8_t)scan_small(scan, 12);
    }
    SCAN_EXPECT(scan, "],\"minus\":[");
    for (uint32_t minus = scan_plus_list(scan), index = 0; index < MINUS_KINDS; index++)
        pile->count[CARD_MINUS_2 + index] = minus >> index & 1U;
    SCAN_COUNT(scan, "unlucky_7", &pile->count[CARD_UNLUCKY_7]);
    SCAN_COUNT(scan, "lucky_13", &pile->count[CARD_LUCKY_13]);
    SCAN_COUNT(scan, "half", &pile->count[CARD_HALF]);
    SCAN_COUNT(scan, "just_one_more", &pile->count[CARD_JUST_ONE_MORE]);
    SCAN_COUNT(scan, "flip_four", &pile->count[CARD_FLIP_FOUR]);
    SCAN_COUNT(scan, "swap", &pile->count[CARD_SWAP]);
    SCAN_COUNT(scan, "steal", &pile->count[CARD_STEAL]);
    SCAN_COUNT(scan, "discard", &pile->count[CARD_DISCARD]);
    SCAN_EXPECT(scan, "}");
}

/* A special number was among the values, where it flipped the bit of its plain twin. This flips that back. */
static inline void scan_special(Scan *scan, Player *player, Card card) {
    player->hand ^= scan_flag(scan) ? 1U << card | 1U << card_value(card) : 0;
}

static inline void scan_extras(Scan *scan, Player *player, Game *game) {
    SCAN_EXPECT(scan, ",\"minus\":[");
    for (uint32_t minus = scan_plus_list(scan); minus; minus &= minus - 1)
        hand_change(player, (Card)(CARD_MINUS_2 + __builtin_ctz(minus)), 1);
    SCAN_EXPECT(scan, ",\"half\":");
    player->hand |= (uint32_t)scan_flag(scan) << CARD_HALF;
    SCAN_EXPECT(scan, ",\"unlucky_7\":");
    scan_special(scan, player, CARD_UNLUCKY_7);
    SCAN_EXPECT(scan, ",\"lucky_13\":");
    scan_special(scan, player, CARD_LUCKY_13);
    SCAN_EXPECT(scan, ",\"forfeited\":");
    game->forfeited |= (uint32_t)scan_flag(scan) << game->seats;
    SCAN_EXPECT(scan, "}");
}

static inline void scan_player(Scan *scan, Game *game) {
    Player player = {0};
    scan_player_start(scan, &player);
    while (scan_item(scan))
        hand_change(&player, (Card)scan_small(scan, PLAIN_KINDS - 1), 1);
    if (!SCAN_ACCEPT(scan, NOTHING_SPECIAL))
        scan_extras(scan, &player, game);
    game->players[game->seats++] = player;
}

/* Flattened, so that the cursor lives in registers. */
__attribute__((flatten)) bool vengeance_scan_table(Scan scan, Game *game) {
    return scan_table_by(&scan, game, scan_player, scan_pile);
}
