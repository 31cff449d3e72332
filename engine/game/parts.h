/* Pieces of JSON that several messages share, appended as in put.h and matched as in scan.h. */
#ifndef FLIP7_GAME_PARTS_H
#define FLIP7_GAME_PARTS_H

#include "engine/game/edition.h"
#include "engine/game/put.h"

char *put_card(char *out, const Edition *edition, Card card);
char *put_move(char *out, const Edition *edition, Move move);

/* The move that put_move writes as this string, "2:steal", without its quotes; or MOVE_NONE. */
Move pick_named(const Edition *edition, const char *name, size_t length);

/* The rules with the whole deck, as in the greeting. */
char *put_rules(char *out, const Rules *rules);

/* Every seat's banked total, as a list. */
char *put_totals(char *out, const Game *game);

/* A seat, or null for NO_SEAT. */
char *put_seat(char *out, int seat);

/* A short text that is copied whole and then cut to its length, which costs no branch. */
typedef struct {
    char text[15];
    uint8_t length;
} Snippet;

static inline char *put_snippet(char *out, const Snippet *snippet) {
    memcpy(out, snippet, sizeof *snippet);
    return out + snippet->length;
}

/* Each subset of some list items, with their commas; bit i of the index picks item i. */
#define SUBSETS_0(rest)                                                                                      \
    { rest, sizeof(rest) - 1 }
#define SUBSETS_1(rest, a) SUBSETS_0(rest), SUBSETS_0(a rest)
#define SUBSETS_2(rest, a, b) SUBSETS_1(rest, a), SUBSETS_1(b rest, a)
#define SUBSETS_3(rest, a, b, c) SUBSETS_2(rest, a, b), SUBSETS_2(c rest, a, b)
#define SUBSETS_4(rest, a, b, c, d) SUBSETS_3(rest, a, b, c), SUBSETS_3(d rest, a, b, c)
#define SUBSETS_5(rest, a, b, c, d, e) SUBSETS_4(rest, a, b, c, d), SUBSETS_4(e rest, a, b, c, d)

/* The rest of a list of modifiers; bit 0 of `plus` stands for the value 2. */
static inline char *put_plus_list(char *out, unsigned plus) {
    static const Snippet lists[] = {SUBSETS_5("", "2,", "4,", "6,", "8,", "10,")};
    return PUT(put_snippet(out, &lists[plus]) - (plus != 0), "]");
}

/* The rest of a list of modifiers, as put_plus_list takes it. */
static inline uint32_t scan_plus_list(Scan *scan) {
    uint32_t values = 0;
    while (scan_item(scan))
        values |= 1U << (scan_small(scan, 10) / 2);
    return values >> 1;
}

/* The names are equally long, and their first letters differ. */
static inline Status scan_status(Scan *scan) {
    char first = *scan->at;
    Status status =
        (first == 's') * STATUS_STAYED + (first == 'f') * STATUS_FROZEN + (first == 'b') * STATUS_BUSTED;
    scan->failed |= !scan_accept(scan, status_name(status), sizeof "active" - 1);
    return status;
}

/* The start of a player, up to its first number. `points` follow from the hand, so they are passed over. */
static inline void scan_player_start(Scan *scan, Player *player) {
    SCAN_EXPECT(scan, "{\"total\":");
    player->total = scan_signed(scan);
    SCAN_EXPECT(scan, ",\"points\":");
    scan_signed(scan);
    SCAN_EXPECT(scan, ",\"status\":\"");
    player->status = (uint8_t)scan_status(scan);
    SCAN_EXPECT(scan, "\",\"numbers\":[");
}

/* An edition's scan_table, from its two parts. The first adds a seat to the game. */
static inline bool scan_table_by(Scan *scan, Game *game, void (*scan_player)(Scan *, Game *),
                                 void (*scan_pile)(Scan *, Pile *)) {
    SCAN_EXPECT(scan, "\"players\":[");
    while (scan_item(scan) && game->seats < MAX_SEATS)
        scan_player(scan, game);
    SCAN_EXPECT(scan, ",\"deck\":");
    scan_pile(scan, &game->deck);
    SCAN_EXPECT(scan, ",\"discard\":");
    scan_pile(scan, &game->discard);
    SCAN_EXPECT(scan, "}");
    return scan_done(scan);
}

#endif
