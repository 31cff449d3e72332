/* The mirror of question_write.c. */
#include "engine/game/question.h"
#include "engine/game/scan.h"

static inline Card scan_card(Scan *scan) {
    size_t length = 0;
    const char *name = scan_string(scan, &length);
    Card card = card_from_name(name, length);
    scan->failed |= card == CARD_NONE;
    return card == CARD_NONE ? 0 : card;
}

/* The rest of a list of plus cards; bit 0 stands for +2. */
static inline uint32_t scan_plus_list(Scan *scan) {
    uint32_t values = 0;
    while (scan_item(scan))
        values |= 1U << (scan_small(scan, 10) / 2);
    return values >> 1;
}

static inline bool scan_flag(Scan *scan) {
    if (SCAN_ACCEPT(scan, "false"))
        return false;
    SCAN_EXPECT(scan, "true");
    return true;
}

/* A number that is nearly always below 1000, without a branch on its first three digits. */
static inline int32_t scan_hundreds(Scan *scan) {
    const char *start = scan->at;
    unsigned value = scan_small(scan, 99);
    unsigned third = (unsigned)(*scan->at - '0');
    scan->at += third <= 9;
    value += (third <= 9) * (value * 9 + third);
    if ((unsigned)(*scan->at - '0') > 9)
        return (int32_t)value;
    scan->at = start;
    return (int32_t)scan_number(scan, MAX_TOTAL);
}

static inline uint8_t scan_seat(Scan *scan) {
    return (uint8_t)scan_small(scan, MAX_SEATS - 1);
}

/* Matches `shape`, in which '#' stands for a digit, and stores those digits. Since every place is known
 * beforehand, no step waits for the one before. */
static inline void scan_digits(Scan *scan, const char *shape, size_t length, uint8_t *restrict digits) {
    if ((size_t)(scan->end - scan->at) < length) {
        scan->failed = true;
        return;
    }
    unsigned wrong = 0;
#pragma GCC unroll 64
    for (size_t index = 0; index < length; index++)
        if (shape[index] == '#')
            wrong |= (*digits++ = (uint8_t)(scan->at[index] - '0')) > 9;
        else
            wrong |= (unsigned)(scan->at[index] ^ shape[index]);
    scan->failed |= wrong != 0;
    scan->at += length;
}

#define SCAN_DIGITS(scan, shape, digits) scan_digits(scan, "" shape, sizeof(shape) - 1, digits)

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

/* The names are equally long, and their first letters differ. */
static inline Status scan_status(Scan *scan) {
    char first = *scan->at;
    Status status =
        (first == 's') * STATUS_STAYED + (first == 'f') * STATUS_FROZEN + (first == 'b') * STATUS_BUSTED;
    scan->failed |= !scan_accept(scan, status_name(status), sizeof "active" - 1);
    return status;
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
    SCAN_EXPECT(scan, "{\"total\":");
    player.total = scan_hundreds(scan);
    SCAN_EXPECT(scan, ",\"points\":");
    scan_hundreds(scan);
    SCAN_EXPECT(scan, ",\"status\":\"");
    player.status = (uint8_t)scan_status(scan);
    SCAN_EXPECT(scan, "\",\"numbers\":[");
    while (scan_item(scan))
        player_take(&player, (Card)scan_small(scan, CARD_NUMBERS - 1));
    if (!SCAN_ACCEPT(scan, ",\"plus\":[],\"x2\":false,\"second_chance\":false,\"forfeited\":false}"))
        scan_extras(scan, &player, game);
    game->players[game->seats++] = player;
}

static inline void scan_pending(Scan *scan, Game *game) {
    while (game->depth < MAX_PENDING && scan_item(scan)) {
        Pending pending = {0};
        SCAN_EXPECT(scan, "{\"seat\":");
        pending.seat = scan_seat(scan);
        SCAN_EXPECT(scan, ",\"draws\":");
        pending.draws = (uint8_t)scan_small(scan, FLIP_THREE_DRAWS);
        SCAN_EXPECT(scan, ",\"cards\":[");
        while (scan_item(scan) && pending.held < FLIP_THREE_DRAWS)
            pending.cards[pending.held++] = scan_card(scan);
        SCAN_EXPECT(scan, "}");
        memmove(game->pending + 1, game->pending, game->depth++ * sizeof pending);
        game->pending[0] = pending;
    }
    if (game->depth == MAX_PENDING)
        SCAN_EXPECT(scan, "]");
}

static inline void scan_envelope(Scan *scan, Envelope *envelope, Game *game) {
    envelope->id = (int64_t)scan_number(scan, INT64_MAX);
    SCAN_EXPECT(scan, ",\"game\":");
    envelope->game = (int64_t)scan_number(scan, INT64_MAX);
    SCAN_EXPECT(scan, ",\"you\":");
    game->actor = scan_seat(scan);
    if (game->need == NEED_TURN) {
        SCAN_EXPECT(scan, ",\"legal\":[\"stay\",\"hit\"]");
    } else {
        SCAN_EXPECT(scan, ",\"card\":");
        game->card = scan_card(scan);
        SCAN_EXPECT(scan, ",\"legal\":[");
        while (scan_item(scan))
            scan_seat(scan);
    }
    SCAN_EXPECT(scan, ",\"time_ms\":");
    envelope->time_ms = (int64_t)scan_number(scan, INT64_MAX);
    SCAN_EXPECT(scan, ",\"more\":");
    envelope->more = (int64_t)scan_number(scan, INT64_MAX);
    SCAN_EXPECT(scan, ",\"rand\":");
    envelope->rand = (int64_t)scan_number(scan, INT32_MAX);
}

static inline void scan_round(Scan *scan, Game *game) {
    if (!SCAN_ACCEPT(scan, ",\"rules\":{\"set\":\"classic\",\"target\":")) {
        SCAN_EXPECT(scan, ",\"rules\":{\"set\":\"revised\",\"target\":");
        game->rules.set = RULES_REVISED;
    }
    game->rules.target = (uint16_t)scan_number(scan, MAX_TARGET);
    SCAN_EXPECT(scan, "},\"round\":");
    game->round = (int32_t)scan_number(scan, MAX_TOTAL);
    SCAN_EXPECT(scan, ",\"dealer\":");
    game->dealer = scan_seat(scan);
    if (SCAN_ACCEPT(scan, ",\"phase\":\"play\",\"turn\":"))
        game->phase = PHASE_PLAY;
    else
        SCAN_EXPECT(scan, ",\"phase\":\"deal\",\"turn\":");
    game->turn = scan_seat(scan);
}

/* Flattened, so that the cursor lives in registers. */
__attribute__((flatten)) bool question_scan(const char *line, size_t length, Question *question) {
    Scan scan = {line, line + length, false};
    Game *game = &question->position;
    *game = (Game){.need = NEED_TURN, .card = CARD_NONE};
    if (SCAN_ACCEPT(&scan, "{\"type\":\"target\",\"id\":"))
        game->need = NEED_TARGET;
    else if (!SCAN_ACCEPT(&scan, "{\"type\":\"turn\",\"id\":"))
        return false;
    scan_envelope(&scan, &question->envelope, game);
    scan_round(&scan, game);
    SCAN_EXPECT(&scan, ",\"pending\":[");
    scan_pending(&scan, game);
    SCAN_EXPECT(&scan, ",\"spent\":[");
    while (scan_item(&scan))
        pile_add(&game->spent, scan_card(&scan));
    SCAN_EXPECT(&scan, ",\"players\":[");
    while (scan_item(&scan) && game->seats < MAX_SEATS)
        scan_player(&scan, game);
    SCAN_EXPECT(&scan, ",\"deck\":");
    scan_pile(&scan, &game->deck);
    SCAN_EXPECT(&scan, ",\"discard\":");
    scan_pile(&scan, &game->discard);
    SCAN_EXPECT(&scan, "}");
    if (!scan_done(&scan))
        return false;
    position_complete(game);
    return true;
}
