/* A row holds the seat, its strongest rival, the race between them, and the table. Scores appear only as
 * distances, from the target or from each other, so one network serves every target. Each input is scaled to
 * about -1 to 1. */
#include "engine/model/features.h"

#include "engine/odds/streak.h"

#include <math.h>
#include <string.h>

enum { PROSPECT_INPUTS = 16, ACTION_KINDS = 3 };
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
} Survey;

static inline float larger(float one, float other) {
    return one > other ? one : other;
}

static inline float smaller(float one, float other) {
    return one < other ? one : other;
}

/* Runs from -1 to 1, and is a half at `scale`. */
static inline float squash(float value, float scale) {
    return value / (scale + fabsf(value));
}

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

static void survey_scores(const Game *game, Survey *survey) {
    Leaders by_outlook = {0, 0, -INFINITY, -INFINITY};
    Leaders by_standing = by_outlook;
    Leaders by_floor = by_outlook;
    float highest = -INFINITY;
    for (int seat = 0; seat < game->seats; seat++) {
        const Player *player = &game->players[seat];
        float active = game_is_active(game, seat);
        float total = (float)(player->total - game->rules.target);
        float points = (float)player_points(player);
        float hope = larger(0, 19.3F - 0.7F * points) + 8 * (float)player_holds(player, CARD_SECOND_CHANCE);
        survey->standing[seat] = total + points;
        survey->outlook[seat] = total + points + active * hope;
        survey->floor[seat] = total + (1 - active) * points;
        highest = larger(highest, survey->outlook[seat]);
        if (game_has_forfeited(game, seat))
            continue;
        leaders_add(&by_outlook, seat, survey->outlook[seat]);
        leaders_add(&by_standing, seat, survey->standing[seat]);
        leaders_add(&by_floor, seat, survey->floor[seat]);
    }
    survey->by_outlook = by_outlook;
    survey->by_standing = by_standing;
    survey->by_floor = by_floor;
    survey->spread = 13.8F * sqrtf(0.635F + 0.074F * larger(0, -highest));
}

static void survey_threats(const Game *game, Survey *survey) {
    survey->threats = survey->active_threats = 0;
    for (int seat = 0; seat < game->seats; seat++) {
        float behind = smaller(20, (survey->by_outlook.score - survey->outlook[seat]) / survey->spread);
        float threat = game_has_forfeited(game, seat) ? 0 : 1 / (1 + behind + behind * behind);
        survey->threat[seat] = threat;
        survey->threats += threat;
        survey->active_threats += threat * (float)game_is_active(game, seat);
    }
}

/* The chance that one card adds at least `needed` points to the hand. */
static float chance_to_add(const Survey *survey, const Player *player, float needed) {
    if (needed <= 0 || needed > LONGEST_STEP)
        return 0;
    return (float)odds_cards_adding(&survey->game->deck, player, (int)needed) * survey->per_card;
}

static int draws_owed(const Game *game, int seat) {
    int draws = 0;
    for (int level = 0; level < game->depth; level++)
        draws += game->pending[level].seat == seat ? game->pending[level].draws : 0;
    return draws;
}

static void write_prospects(const Survey *survey, int seat, float *out) {
    const Game *game = survey->game;
    const Player *player = &game->players[seat];
    HandSums sums = odds_hand_sums(&game->deck, &survey->pile, player);
    Streak streak;
    streak_estimate(&game->deck, &survey->pile, player, &sums, &streak);
    float points = (float)player_points(player);
    float safe = player_holds(player, CARD_SECOND_CHANCE);
    float repeat = (float)sums.repeats * survey->per_card;
    float to_win = larger(0, best_rival(&survey->by_standing, seat) + 1) - survey->standing[seat];
    float to_finish = -survey->standing[seat];
    int owed = draws_owed(game, seat);
    /* Some of the cards owed will not be numbers. */
    float risk = owed ? (1 - streak.alive[owed - 1]) * (float)survey->pile.numbers * survey->per_card : 0;
    *out++ = 1;
    *out++ = safe;
    *out++ = player_holds(player, CARD_X2);
    *out++ = (float)player->number_count * 0.2F;
    *out++ = repeat * 2.5F;
    *out++ = repeat * (1 - safe) * points * 0.06F;
    *out++ = larger(-1.5F, (float)sums.gain * survey->per_card * 0.1F);
    *out++ = streak_best_gain(&streak, points) * 0.08F;
    *out++ = streak.alive[2];
    *out++ = sqrtf(streak.alive[STREAK_LENGTH - 1]);
    *out++ = chance_to_add(survey, player, to_win);
    *out++ = to_win <= 0 ? 1 : to_win > LONGEST_STREAK ? 0 : streak_chance_to_add(&streak, to_win);
    *out++ = to_finish <= 0 ? 1 : to_finish > LONGEST_STREAK ? 0 : streak_chance_to_add(&streak, to_finish);
    *out++ = (float)owed / FLIP_THREE_DRAWS;
    *out++ = risk;
    *out = risk * points * 0.05F;
}

static float *write_score(const Survey *survey, int seat, float *out) {
    *out++ = (float)player_points(&survey->game->players[seat]) * 0.025F;
    *out++ = squash(survey->standing[seat], 60);
    *out++ = squash(survey->standing[seat] + 0.5F, 10);
    *out++ = (float)(survey->standing[seat] >= 0);
    *out++ = squash(survey->floor[seat] + 0.5F, 25);
    *out++ = squash(survey->standing[seat] - best_rival(&survey->by_floor, seat), 15);
    *out++ = squash(survey->outlook[seat] + 30, 20);
    return out;
}

/* How many seats come after `from` and before `seat`. */
static inline int seats_between(const Game *game, int from, int seat) {
    return seat > from ? seat - from - 1 : seat - from - 1 + game->seats;
}

static float *write_place(const Game *game, int seat, float *out) {
    float active = game_is_active(game, seat);
    float per_seat = 1 / (float)game->seats;
    bool has_turn = game->phase == PHASE_PLAY && game->depth == 0 && game->need != NEED_TARGET;
    int from_dealer = seats_between(game, game->dealer, seat);
    int wait = game->phase == PHASE_DEAL ? from_dealer : seats_between(game, game->turn, seat);
    bool acts = seat == game->actor;
    bool being_dealt = acts && game->need == NEED_CARD && game->depth == 0;
    *out++ = (float)(acts && game->need == NEED_TURN);
    *out++ = (float)(acts && has_turn && game->need == NEED_CARD);
    *out++ = active * (float)(acts && has_turn ? 0 : wait + 1) * per_seat;
    *out++ = ((float)from_dealer + 0.5F) * per_seat - 0.5F;
    *out++ = active * (float)(game->phase == PHASE_DEAL &&
                              (being_dealt || from_dealer > seats_between(game, game->dealer, game->turn)));
    return out;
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

static void write_seat(const Survey *survey, int seat, int marked, float *out) {
    if (game_is_active(survey->game, seat))
        write_prospects(survey, seat, out);
    else
        memset(out, 0, PROSPECT_INPUTS * sizeof *out);
    out = write_place(survey->game, seat, write_score(survey, seat, out + PROSPECT_INPUTS));
    count_actions(survey->game, 1U << seat, out);
    out[ACTION_KINDS] = (float)(seat == marked);
}

static void write_race(const Survey *survey, int seat, int rival, float *out) {
    const Game *game = survey->game;
    float lead = survey->standing[seat] - best_rival(&survey->by_standing, seat);
    float bar = best_rival(&survey->by_floor, seat);
    float edge = survey->outlook[seat] - survey->outlook[rival];
    float per_threat = 1 / larger(1e-3F, survey->threats - survey->threat[seat]);
    float active = game_is_active(game, seat);
    *out++ = squash(edge, 2 * survey->spread);
    *out++ = squash(edge, 15);
    *out++ = squash(lead, 25);
    *out++ = squash(lead, 5);
    *out++ = sign(lead);
    *out++ = sign(survey->standing[seat] - bar);
    *out++ = squash(survey->floor[seat] - best_rival(&survey->by_standing, seat), 15);
    *out++ = bar >= 0 && bar > survey->standing[seat] ? 1 - active : 0;
    *out++ = bar >= 0 && bar > survey->standing[seat] ? active : 0;
    *out++ = survey->threat[seat] / survey->threats;
    *out++ = survey->threat[rival] * per_threat;
    *out = (survey->active_threats - active * survey->threat[seat]) * per_threat;
}

static void write_table(const Survey *survey, float *out) {
    const Game *game = survey->game;
    const uint8_t *all = game->rules.deck.count;
    const uint8_t *count = game->deck.count;
    float per_card = 1 / ((float)game->deck.size + 6);
    float active = (float)__builtin_popcount(game->active);
    *out++ = (float)(game->rules.set == RULES_REVISED);
    *out++ = 2 / (float)game->seats;
    *out++ = (float)game->seats * 0.1F;
    *out++ = 1 / larger(1, active);
    *out++ = active / (float)game->seats;
    *out++ = (float)(game->phase == PHASE_DEAL);
    *out++ = 20 / survey->spread;
    *out++ = smaller(2, survey->spread * 0.02F);
    *out++ = (float)(survey->by_floor.score >= 0);
    *out++ = squash(survey->by_standing.score + 0.5F, 10);
    *out++ = (float)game->deck.size * 0.01F;
    *out++ = 7 * per_card;
    *out++ = (float)(survey->pile.number_points - 7 * game->deck.size) * per_card * 0.5F;
    *out++ = (float)survey->pile.pairs * per_card * per_card * 10;
    *out++ = (float)survey->pile.plus_points * per_card;
    *out++ = (float)count[CARD_X2] * per_card * 15;
    *out++ = (float)count[CARD_FREEZE] * per_card * 10;
    *out++ = (float)count[CARD_FLIP_THREE] * per_card * 10;
    *out++ = (float)count[CARD_SECOND_CHANCE] * per_card * 10;
    *out++ = (float)(all[CARD_FREEZE] + all[CARD_FLIP_THREE] - 6) * 0.15F;
    count_actions(game, UINT32_MAX, out);
}

void inputs_write(const Game *game, int marked, Prior *prior, float *rows) {
    Survey survey;
    survey.game = game;
    survey.pile = odds_pile_sums(&game->deck);
    survey.per_card = 1 / (float)game->deck.size;
    survey_scores(game, &survey);
    survey_threats(game, &survey);
    float table[TABLE_INPUTS];
    write_table(&survey, table);
    for (int seat = 0; seat < game->seats; seat++)
        write_seat(&survey, seat, marked, rows + (size_t)seat * INPUTS);
    for (int seat = 0; seat < game->seats; seat++) {
        float *row = rows + (size_t)seat * INPUTS;
        int rival = survey.by_outlook.seat == seat ? survey.by_outlook.second_seat : survey.by_outlook.seat;
        write_race(&survey, seat, rival, row + INPUTS - TABLE_INPUTS - RACE_INPUTS);
        memcpy(row + SEAT_INPUTS, rows + (size_t)rival * INPUTS, SEAT_INPUTS * sizeof *row);
        memcpy(row + INPUTS - TABLE_INPUTS, table, sizeof table);
        prior->outlook[seat] = survey.outlook[seat] - survey.by_outlook.score;
    }
    prior->seats = game->seats;
    prior->forfeited = game->forfeited;
    prior->spread = survey.spread;
}
