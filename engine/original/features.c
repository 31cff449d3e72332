/* A row holds the seat, its strongest rival, the race between them, and the table. Scores appear only as
 * distances, from the target or from each other, so one network serves every target. Each input is scaled to
 * about -1 to 1. */
#include "engine/original/features.h"

#include "engine/model/squash.h"
#include "engine/original/streak.h"

#include <math.h>
#include <string.h>

enum { LONGEST_STEP = 60, LONGEST_STREAK = 120 }; /* Points that one card, or many, can hardly pass. */

/* The best two of some score among the seats that can win. */
typedef struct {
    int seat, second_seat;
    float score, second_score;
} Leaders;

typedef struct {
    const Game *game;
    PileSums pile;
    float per_card, spread;
    /* Scores count from the target. `standing` is the total if the round ended now, `floor` the total that
     * can no longer be lost. */
    float outlook[MAX_SEATS], standing[MAX_SEATS], floor[MAX_SEATS];
    Leaders by_outlook, by_standing, by_floor;
    float threat[MAX_SEATS]; /* Roughly in proportion to the chance to win. */
    float threats, active_threats;
} Overview;

static inline float sign(float whole) {
    return smaller(1, larger(-1, whole));
}

static inline void leaders_add(Leaders *leaders, int seat, float score) {
    bool first = score > leaders->score;
    bool second = score > leaders->second_score;
    leaders->second_seat = first ? leaders->seat : second ? seat : leaders->second_seat;
    leaders->second_score = larger(leaders->second_score, smaller(score, leaders->score));
    leaders->seat = first ? seat : leaders->seat;
    leaders->score = larger(score, leaders->score);
}

static inline float best_rival(const Leaders *leaders, int seat) {
    return leaders->seat == seat ? leaders->second_score : leaders->score;
}

/* The likely total after this round, counted from the target. */
static inline float outlook_of(const Game *game, int seat) {
    const Player *player = &game->players[seat];
    float points = (float)player_points(player);
    float hope = larger(0, 19.3F - 0.7F * points) + 8 * (float)player_holds(player, CARD_SECOND_CHANCE);
    return (float)(player->total - game->rules.target) + points + (float)game_is_active(game, seat) * hope;
}

static inline float spread_at(float best_outlook) {
    return 13.8F * sqrtf(0.635F + 0.074F * larger(0, -best_outlook));
}

void features_prior(const Game *game, Prior *prior) {
    float highest = -INFINITY;
    for (int seat = 0; seat < game->seats; seat++) {
        prior->outlook[seat] = outlook_of(game, seat);
        highest = larger(highest, prior->outlook[seat]);
    }
    prior->seats = game->seats;
    prior->forfeited = game->forfeited;
    prior->spread = spread_at(highest);
}

static void overview_scores(const Game *game, Overview *overview) {
    Leaders by_outlook = {0, 0, -INFINITY, -INFINITY};
    Leaders by_standing = by_outlook;
    Leaders by_floor = by_outlook;
    float highest = -INFINITY;
    for (int seat = 0; seat < game->seats; seat++) {
        const Player *player = &game->players[seat];
        float active = game_is_active(game, seat);
        float total = (float)(player->total - game->rules.target);
        float points = (float)player_points(player);
        overview->standing[seat] = total + points;
        overview->outlook[seat] = outlook_of(game, seat);
        overview->floor[seat] = total + (1 - active) * points;
        highest = larger(highest, overview->outlook[seat]);
        if (game_has_forfeited(game, seat))
            continue;
        leaders_add(&by_outlook, seat, overview->outlook[seat]);
        leaders_add(&by_standing, seat, overview->standing[seat]);
        leaders_add(&by_floor, seat, overview->floor[seat]);
    }
    overview->by_outlook = by_outlook;
    overview->by_standing = by_standing;
    overview->by_floor = by_floor;
    overview->spread = spread_at(highest);
}

static void overview_threats(const Game *game, Overview *overview) {
    overview->threats = overview->active_threats = 0;
    for (int seat = 0; seat < game->seats; seat++) {
        float behind = smaller(20, (overview->by_outlook.score - overview->outlook[seat]) / overview->spread);
        float threat = game_has_forfeited(game, seat) ? 0 : 1 / (1 + behind + behind * behind);
        overview->threat[seat] = threat;
        overview->threats += threat;
        overview->active_threats += threat * (float)game_is_active(game, seat);
    }
}

/* The chance that one card adds at least `needed` points to the hand. */
static float chance_to_add(const Overview *overview, const Player *player, float needed) {
    if (needed <= 0 || needed > LONGEST_STEP)
        return 0;
    return (float)odds_cards_adding(&overview->game->deck, player, (int)needed) * overview->per_card;
}

static int draws_owed(const Game *game, int seat) {
    int draws = 0;
    for (int level = 0; level < game->depth; level++)
        draws += game->pending[level].seat == seat ? game->pending[level].draws : 0;
    return draws;
}

static void write_prospects(const Overview *overview, int seat, float *out) {
    const Game *game = overview->game;
    const Player *player = &game->players[seat];
    HandSums sums = odds_hand_sums(&game->deck, &overview->pile, player);
    Streak streak;
    streak_estimate(&game->deck, &overview->pile, player, &sums, &streak);
    float points = (float)player_points(player);
    float safe = player_holds(player, CARD_SECOND_CHANCE);
    float repeat = (float)sums.repeats * overview->per_card;
    float to_win = larger(0, best_rival(&overview->by_standing, seat) + 1) - overview->standing[seat];
    float to_finish = -overview->standing[seat];
    int owed = draws_owed(game, seat);
    /* Some of the cards owed will not be numbers. */
    float risk = owed ? (1 - streak.alive[owed - 1]) * (float)overview->pile.numbers * overview->per_card : 0;
    out[SEAT_IS_ACTIVE] = 1;
    out[SEAT_HAS_SECOND_CHANCE] = safe;
    out[SEAT_HAS_X2] = player_holds(player, CARD_X2);
    out[SEAT_NUMBERS_HELD] = (float)player->number_count * 0.2F;
    out[SEAT_REPEAT_CHANCE] = repeat * 2.5F;
    out[SEAT_MEAN_LOSS] = repeat * (1 - safe) * points * 0.06F;
    out[SEAT_MEAN_GAIN] = larger(-1.5F, (float)sums.gain * overview->per_card * 0.1F);
    out[SEAT_STREAK_GAIN] = streak_best_gain(&streak, points) * 0.08F;
    out[SEAT_LIVES_THREE_MORE] = streak.alive[2];
    out[SEAT_LIVES_TO_FLIP_7] = sqrtf(streak.alive[STREAK_LENGTH - 1]);
    out[SEAT_WINS_BY_ONE_CARD] = chance_to_add(overview, player, to_win);
    out[SEAT_WINS_BY_STREAK] = to_win <= 0               ? 1
                               : to_win > LONGEST_STREAK ? 0
                                                         : streak_chance_to_add(&streak, to_win);
    out[SEAT_FINISHES_BY_STREAK] = to_finish <= 0               ? 1
                                   : to_finish > LONGEST_STREAK ? 0
                                                                : streak_chance_to_add(&streak, to_finish);
    out[SEAT_DRAWS_OWED] = (float)owed / FLIP_THREE_DRAWS;
    out[SEAT_OWED_RISK] = risk;
    out[SEAT_OWED_LOSS] = risk * points * 0.05F;
}

static void write_score(const Overview *overview, int seat, float *out) {
    out[SEAT_POINTS] = (float)player_points(&overview->game->players[seat]) * 0.025F;
    out[SEAT_STANDING] = squash(overview->standing[seat], 60);
    out[SEAT_STANDING_NEAR_TARGET] = squash(overview->standing[seat] + 0.5F, 10);
    out[SEAT_IS_AT_TARGET] = (float)(overview->standing[seat] >= 0);
    out[SEAT_FLOOR] = squash(overview->floor[seat] + 0.5F, 25);
    out[SEAT_OVER_RIVALS_FLOOR] =
        squash(overview->standing[seat] - best_rival(&overview->by_floor, seat), 15);
    out[SEAT_OUTLOOK] = squash(overview->outlook[seat] + 30, 20);
}

/* How many seats come after `from` and before `seat`. */
static inline int seats_between(const Game *game, int from, int seat) {
    return seat > from ? seat - from - 1 : seat - from - 1 + game->seats;
}

static void write_place(const Game *game, int seat, float *out) {
    float active = game_is_active(game, seat);
    float per_seat = 1 / (float)game->seats;
    bool has_turn = game->phase == PHASE_PLAY && game->depth == 0 && game->need != NEED_TARGET;
    int from_dealer = seats_between(game, game->dealer, seat);
    int wait = game->phase == PHASE_DEAL ? from_dealer : seats_between(game, game->turn, seat);
    bool acts = seat == game->actor;
    bool being_dealt = acts && game->need == NEED_CARD && game->depth == 0;
    out[SEAT_IS_ASKED] = (float)(acts && game->need == NEED_TURN);
    out[SEAT_HAS_HIT] = (float)(acts && has_turn && game->need == NEED_CARD);
    out[SEAT_WAIT] = active * (float)(acts && has_turn ? 0 : wait + 1) * per_seat;
    out[SEAT_PLACE_AFTER_DEALER] = ((float)from_dealer + 0.5F) * per_seat - 0.5F;
    out[SEAT_AWAITS_DEAL] =
        active * (float)(game->phase == PHASE_DEAL &&
                         (being_dealt || from_dealer > seats_between(game, game->dealer, game->turn)));
}

/* Counts by kind the action cards that `seats` have yet to play. */
static void count_actions(const Game *game, uint32_t seats, float counts[ACTION_KINDS]) {
    memset(counts, 0, ACTION_KINDS * sizeof *counts);
    if (game->need == NEED_TARGET && (seats >> game->actor) & 1U)
        counts[game->card - CARD_FREEZE] = 1;
    for (int level = 0; level < game->depth; level++)
        for (int index = 0; index < game->pending[level].held; index++)
            counts[game->pending[level].cards[index] - CARD_FREEZE] +=
                (float)((seats >> game->pending[level].seat) & 1U);
}

static void write_seat(const Overview *overview, int seat, int marked, float *out) {
    if (game_is_active(overview->game, seat))
        write_prospects(overview, seat, out);
    else
        memset(out, 0, SEAT_POINTS * sizeof *out);
    write_score(overview, seat, out);
    write_place(overview->game, seat, out);
    count_actions(overview->game, 1U << seat, out + SEAT_ACTIONS);
    out[SEAT_IS_MARKED] = (float)(seat == marked);
}

static void write_race(const Overview *overview, int seat, int rival, float *out) {
    const Game *game = overview->game;
    float lead = overview->standing[seat] - best_rival(&overview->by_standing, seat);
    float bar = best_rival(&overview->by_floor, seat);
    float edge = overview->outlook[seat] - overview->outlook[rival];
    float per_threat = 1 / larger(1e-3F, overview->threats - overview->threat[seat]);
    float active = game_is_active(game, seat);
    out[RACE_EDGE_IN_SPREADS] = squash(edge, 2 * overview->spread);
    out[RACE_EDGE] = squash(edge, 15);
    out[RACE_LEAD] = squash(lead, 25);
    out[RACE_CLOSE_LEAD] = squash(lead, 5);
    out[RACE_LEAD_SIGN] = sign(lead);
    out[RACE_OVER_FLOOR_SIGN] = sign(overview->standing[seat] - bar);
    out[RACE_SAFE_LEAD] = squash(overview->floor[seat] - best_rival(&overview->by_standing, seat), 15);
    out[RACE_HAS_LOST] = bar >= 0 && bar > overview->standing[seat] ? 1 - active : 0;
    out[RACE_MUST_CHASE] = bar >= 0 && bar > overview->standing[seat] ? active : 0;
    out[RACE_OWN_THREAT] = overview->threat[seat] / overview->threats;
    out[RACE_RIVALS_THREAT] = overview->threat[rival] * per_threat;
    out[RACE_ACTIVE_THREAT] = (overview->active_threats - active * overview->threat[seat]) * per_threat;
}

static void write_table(const Overview *overview, float *out) {
    const Game *game = overview->game;
    const uint8_t *all = game->rules.deck.count;
    const uint8_t *count = game->deck.count;
    float per_card = 1 / ((float)game->deck.size + 6);
    float active = (float)__builtin_popcount(game->active);
    out[TABLE_IS_REVISED] = (float)(game->rules.set == RULES_REVISED);
    out[TABLE_FAIR_SHARE] = 2 / (float)game->seats;
    out[TABLE_SEATS] = (float)game->seats * 0.1F;
    out[TABLE_PER_ACTIVE] = 1 / larger(1, active);
    out[TABLE_ACTIVE_SHARE] = active / (float)game->seats;
    out[TABLE_IS_DEALING] = (float)(game->phase == PHASE_DEAL);
    out[TABLE_SHARPNESS] = 20 / overview->spread;
    out[TABLE_SPREAD] = smaller(2, overview->spread * 0.02F);
    out[TABLE_IS_LAST_ROUND] = (float)(overview->by_floor.score >= 0);
    out[TABLE_BEST_STANDING] = squash(overview->by_standing.score + 0.5F, 10);
    out[TABLE_PILE_SIZE] = (float)game->deck.size * 0.01F;
    out[TABLE_PILE_SMALLNESS] = 7 * per_card;
    out[TABLE_MEAN_NUMBER] = (float)(overview->pile.number_points - 7 * game->deck.size) * per_card * 0.5F;
    out[TABLE_TWINS] = (float)overview->pile.pairs * per_card * per_card * 10;
    out[TABLE_MEAN_PLUS] = (float)overview->pile.plus_points * per_card;
    out[TABLE_X2_CHANCE] = (float)count[CARD_X2] * per_card * 15;
    out[TABLE_FREEZE_CHANCE] = (float)count[CARD_FREEZE] * per_card * 10;
    out[TABLE_FLIP_THREE_CHANCE] = (float)count[CARD_FLIP_THREE] * per_card * 10;
    out[TABLE_SECOND_CHANCE_CHANCE] = (float)count[CARD_SECOND_CHANCE] * per_card * 10;
    out[TABLE_ATTACKS_IN_DECK] = (float)(all[CARD_FREEZE] + all[CARD_FLIP_THREE] - 6) * 0.15F;
    count_actions(game, UINT32_MAX, out + TABLE_ACTIONS);
}

void features_write_spaced(const Game *game, int marked, Prior *prior, float *rows, size_t spacing) {
    Overview overview;
    overview.game = game;
    overview.pile = odds_pile_sums(&game->deck);
    overview.per_card = 1 / (float)game->deck.size;
    overview_scores(game, &overview);
    overview_threats(game, &overview);
    float table[TABLE_INPUTS];
    write_table(&overview, table);
    for (int seat = 0; seat < game->seats; seat++)
        write_seat(&overview, seat, marked, rows + (size_t)seat * spacing);
    for (int seat = 0; seat < game->seats; seat++) {
        float *row = rows + (size_t)seat * spacing;
        int rival =
            overview.by_outlook.seat == seat ? overview.by_outlook.second_seat : overview.by_outlook.seat;
        write_race(&overview, seat, rival, row + INPUTS - TABLE_INPUTS - RACE_INPUTS);
        memcpy(row + SEAT_INPUTS, rows + (size_t)rival * spacing, SEAT_INPUTS * sizeof *row);
        memcpy(row + INPUTS - TABLE_INPUTS, table, sizeof table);
        prior->outlook[seat] = overview.outlook[seat] - overview.by_outlook.score;
    }
    prior->seats = game->seats;
    prior->forfeited = game->forfeited;
    prior->spread = overview.spread;
}
