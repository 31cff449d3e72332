/* The mirror of question_write.c. */
#include "engine/wire/question.h"
#include "engine/wire/scan.h"

static inline Card scan_card(Scan *scan) {
    size_t length = 0;
    const char *name = scan_string(scan, &length);
    Card card = card_from_name(name, length);
    scan->failed |= card == CARD_NONE;
    return card == CARD_NONE ? 0 : card;
}

static inline Card scan_plus(Scan *scan) {
    Card card = card_from_plus((int)scan_small(scan, 10));
    scan->failed |= card == CARD_NONE;
    return card == CARD_NONE ? CARD_PLUS_2 : card;
}

static inline bool scan_flag(Scan *scan) {
    if (SCAN_ACCEPT(scan, "false"))
        return false;
    SCAN_EXPECT(scan, "true");
    return true;
}

static inline uint8_t scan_seat(Scan *scan) {
    return (uint8_t)scan_small(scan, MAX_SEATS - 1);
}

static inline void scan_pile(Scan *scan, Pile *pile) {
    SCAN_EXPECT(scan, "{\"size\":");
    pile->size = (uint16_t)scan_small(scan, FULL_DECK_SIZE);
    SCAN_EXPECT(scan, ",\"counts\":[");
    for (Card card = 0; card < CARD_NUMBERS; card++) {
        pile->count[card] = (uint8_t)scan_small(scan, 12);
        if (card < CARD_NUMBERS - 1)
            SCAN_EXPECT(scan, ",");
    }
    SCAN_EXPECT(scan, "],\"plus\":[");
    while (scan_item(scan))
        pile->count[scan_plus(scan)] = 1;
    SCAN_EXPECT(scan, ",\"x2\":");
    pile->count[CARD_X2] = (uint8_t)scan_small(scan, 1);
    SCAN_EXPECT(scan, ",\"freeze\":");
    pile->count[CARD_FREEZE] = (uint8_t)scan_small(scan, 3);
    SCAN_EXPECT(scan, ",\"flip_three\":");
    pile->count[CARD_FLIP_THREE] = (uint8_t)scan_small(scan, 3);
    SCAN_EXPECT(scan, ",\"second_chance\":");
    pile->count[CARD_SECOND_CHANCE] = (uint8_t)scan_small(scan, 3);
    SCAN_EXPECT(scan, "}");
}

static inline Status scan_status(Scan *scan) {
    for (Status status = 0; status < STATUS_KINDS; status++)
        if (scan_accept(scan, status_name(status), sizeof "active" - 1))
            return status;
    scan->failed = true;
    return STATUS_ACTIVE;
}

static inline void scan_player(Scan *scan, Game *game) {
    Player player = {0};
    SCAN_EXPECT(scan, "{\"total\":");
    player.total = (int32_t)scan_number(scan, MAX_TOTAL);
    SCAN_EXPECT(scan, ",\"points\":");
    scan_number(scan, MAX_TOTAL);
    SCAN_EXPECT(scan, ",\"status\":\"");
    player.status = (uint8_t)scan_status(scan);
    SCAN_EXPECT(scan, "\",\"numbers\":[");
    while (scan_item(scan))
        player_take(&player, (Card)scan_small(scan, CARD_NUMBERS - 1));
    SCAN_EXPECT(scan, ",\"plus\":[");
    while (scan_item(scan))
        player_take(&player, scan_plus(scan));
    SCAN_EXPECT(scan, ",\"x2\":");
    player.hand |= (uint32_t)scan_flag(scan) << CARD_X2;
    SCAN_EXPECT(scan, ",\"second_chance\":");
    player.hand |= (uint32_t)scan_flag(scan) << CARD_SECOND_CHANCE;
    SCAN_EXPECT(scan, ",\"forfeited\":");
    game->forfeited |= (uint32_t)scan_flag(scan) << game->seats;
    SCAN_EXPECT(scan, "}");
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
