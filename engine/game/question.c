/* A question's frame, which is the same in every edition. The second half is the mirror of the first. */
#include "engine/game/question.h"

#include "engine/game/parts.h"

static char *put_legal(char *out, const Edition *edition, const Game *game) {
    if (game->need == NEED_TURN)
        return PUT(out, ",\"legal\":[\"stay\",\"hit\"]");
    out = put_card(PUT(out, ",\"card\":"), edition, game->card);
    if (edition->has_picks)
        out = game->picks_card ? PUT(out, ",\"pick\":\"card\"") : PUT(out, ",\"pick\":\"seat\"");
    if (game->picked)
        out = put_move(PUT(out, ",\"picked\":"), edition, game->picked);
    Move legal[MAX_LEGAL];
    int count = edition->legal(game, legal);
    out = PUT(out, ",\"legal\":[");
    for (int index = 0; index < count; index++)
        out = PUT(put_move(out, edition, legal[index]), ",");
    return put_list_end(out);
}

static char *put_pending(char *out, const Edition *edition, const Game *game) {
    out = PUT(out, ",\"pending\":[");
    for (int level = game->depth - 1; level >= 0; level--) {
        const Pending *pending = &game->pending[level];
        out = put_small(PUT(out, "{\"seat\":"), pending->seat);
        if (edition->has_picks)
            out = put_card(PUT(out, ",\"card\":"), edition, pending->card);
        out = put_small(PUT(out, ",\"draws\":"), pending->draws);
        out = PUT(out, ",\"cards\":[");
        for (int index = 0; index < pending->held; index++)
            out = PUT(put_card(out, edition, pending->cards[index]), ",");
        out = PUT(put_list_end(out), "},");
    }
    return put_list_end(out);
}

/* The first is the lowest byte. The last eight end with the pile's size, which is no count. */
static inline uint64_t eight_counts(const Pile *pile, int first) {
    _Static_assert(sizeof *pile % 8 == 0, "a pile is read in words");
    uint64_t counts = 0;
    memcpy(&counts, (const char *)pile + first, sizeof counts);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    counts = __builtin_bswap64(counts);
#endif
    return counts;
}

static char *put_spent(char *out, const Edition *edition, const Pile *spent) {
    out = PUT(out, ",\"spent\":[");
    /* Most counts are 0, so they are passed over eight at a time. */
    for (int first = 0, left = spent->size; left > 0; first += 8)
        for (uint64_t counts = eight_counts(spent, first); counts && left > 0; left--) {
            int place = __builtin_ctzll(counts) / 8;
            counts -= UINT64_C(1) << 8 * place;
            out = PUT(put_card(out, edition, (Card)(first + place)), ",");
        }
    return put_list_end(out);
}

char *question_write(char *out, const Envelope *envelope, const Game *game) {
    const RuleSetInfo *rules = &RULE_SETS[game->rules.set];
    const Edition *edition = rules->edition;
    bool live = envelope->id != ABSENT;
    out = game->need == NEED_TURN ? PUT(out, "{\"type\":\"turn\"") : PUT(out, "{\"type\":\"target\"");
    if (live)
        out = put_number(PUT(out, ",\"id\":"), (uint64_t)envelope->id);
    out = put_number(PUT(out, ",\"game\":"), (uint64_t)envelope->game);
    out = put_legal(put_small(PUT(out, ",\"you\":"), game->actor), edition, game);
    if (live) {
        out = put_number(PUT(out, ",\"time_ms\":"), (uint64_t)envelope->time_ms);
        out = put_number(PUT(out, ",\"more\":"), (uint64_t)envelope->more);
    }
    if (envelope->rand != ABSENT)
        out = put_number(PUT(out, ",\"rand\":"), (uint64_t)envelope->rand);
    out = PUT(out, ",\"rules\":{\"set\":\"");
    memcpy(out, rules->name, sizeof rules->name);
    out = put_number(PUT(out + rules->name_length, "\",\"target\":"), game->rules.target);
    out = put_number(PUT(out, "},\"round\":"), (uint64_t)game->round);
    out = put_small(PUT(out, ",\"dealer\":"), game->dealer);
    out = game->phase == PHASE_DEAL ? PUT(out, ",\"phase\":\"deal\",\"turn\":")
                                    : PUT(out, ",\"phase\":\"play\",\"turn\":");
    out = put_spent(put_pending(put_small(out, game->turn), edition, game), edition, &game->spent);
    return PUT(edition->write_table(PUT(out, ","), game), "}\n");
}

/* A string that is looked up later, since the rule set comes after it in the line. */
typedef struct {
    const char *at;
    size_t length;
} Name;

static inline Name scan_name(Scan *scan) {
    Name name = {0};
    name.at = scan_string(scan, &name.length);
    return name;
}

static inline Card card_named(Scan *scan, const Edition *edition, Name name) {
    Card card = edition_card_named(edition, name.at, name.length);
    scan->failed |= card == CARD_NONE;
    return card == CARD_NONE ? 0 : card;
}

static inline Card scan_card(Scan *scan, const Edition *edition) {
    return card_named(scan, edition, scan_name(scan));
}

static inline uint8_t scan_seat(Scan *scan) {
    return (uint8_t)scan_small(scan, MAX_SEATS - 1);
}

static inline void scan_pending(Scan *scan, const Edition *edition, Game *game) {
    while (scan_item(scan) && game->depth < MAX_PENDING) {
        Pending pending = {0};
        SCAN_EXPECT(scan, "{\"seat\":");
        pending.seat = scan_seat(scan);
        pending.card =
            SCAN_ACCEPT(scan, ",\"card\":") ? scan_card(scan, edition) : edition_drawing_card(edition);
        SCAN_EXPECT(scan, ",\"draws\":");
        pending.draws = (uint8_t)scan_small(scan, MAX_WAITING);
        SCAN_EXPECT(scan, ",\"cards\":[");
        while (scan_item(scan) && pending.held < MAX_WAITING)
            pending.cards[pending.held++] = scan_card(scan, edition);
        SCAN_EXPECT(scan, "}");
        memmove(game->pending + 1, game->pending, game->depth++ * sizeof pending);
        game->pending[0] = pending;
    }
}

/* `legal` follows from the position, so it is passed over. */
static inline void scan_target(Scan *scan, Game *game, Name *card, Name *picked) {
    SCAN_EXPECT(scan, ",\"card\":");
    *card = scan_name(scan);
    game->picks_card = !SCAN_ACCEPT(scan, ",\"pick\":\"seat\"") && SCAN_ACCEPT(scan, ",\"pick\":\"card\"");
    if (SCAN_ACCEPT(scan, ",\"picked\":"))
        *picked = scan_name(scan);
    SCAN_EXPECT(scan, ",\"legal\":[");
    const char *end = memchr(scan->at, ']', (size_t)(scan->end - scan->at));
    scan->at = end ? end + 1 : scan->end;
}

static inline void scan_envelope(Scan *scan, Envelope *envelope, Game *game, Name *card, Name *picked) {
    envelope->id = (int64_t)scan_number(scan, INT64_MAX);
    SCAN_EXPECT(scan, ",\"game\":");
    envelope->game = (int64_t)scan_number(scan, INT64_MAX);
    SCAN_EXPECT(scan, ",\"you\":");
    game->actor = scan_seat(scan);
    if (game->need == NEED_TURN)
        SCAN_EXPECT(scan, ",\"legal\":[\"stay\",\"hit\"]");
    else
        scan_target(scan, game, card, picked);
    SCAN_EXPECT(scan, ",\"time_ms\":");
    envelope->time_ms = (int64_t)scan_number(scan, INT64_MAX);
    SCAN_EXPECT(scan, ",\"more\":");
    envelope->more = (int64_t)scan_number(scan, INT64_MAX);
    SCAN_EXPECT(scan, ",\"rand\":");
    envelope->rand = (int64_t)scan_number(scan, INT32_MAX);
}

static inline RuleSet scan_rule_set(Scan *scan) {
    for (RuleSet set = 0; set < RULE_SET_COUNT; set++)
        if (*scan->at == RULE_SETS[set].name[0] &&
            scan_accept(scan, RULE_SETS[set].name, RULE_SETS[set].name_length))
            return set;
    scan->failed = true;
    return 0;
}

static inline void scan_round(Scan *scan, Game *game) {
    SCAN_EXPECT(scan, ",\"rules\":{\"set\":\"");
    game->rules.set = (uint16_t)scan_rule_set(scan);
    SCAN_EXPECT(scan, "\",\"target\":");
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
    Name card = {0};
    Name picked = {0};
    scan_envelope(&scan, &question->envelope, game, &card, &picked);
    scan_round(&scan, game);
    const Edition *edition = game_edition(game);
    if (card.at)
        game->card = card_named(&scan, edition, card);
    if (picked.at)
        game->picked = (uint16_t)pick_named(edition, picked.at, picked.length);
    SCAN_EXPECT(&scan, ",\"pending\":[");
    scan_pending(&scan, edition, game);
    SCAN_EXPECT(&scan, ",\"spent\":[");
    while (scan_item(&scan))
        pile_add(&game->spent, scan_card(&scan, edition));
    SCAN_EXPECT(&scan, ",");
    if (scan.failed || game->picked == MOVE_NONE || !edition->scan_table(scan, game))
        return false;
    position_complete(game);
    return true;
}
