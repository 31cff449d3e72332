/* The race for the target, as networks of any edition see it. Scores appear only as distances, from the
 * target or from each other, so one network serves every target. Each input is scaled to about -1 to 1.
 * All is inline, since it runs for every position that is judged. Any change needs `make train`. */
#ifndef FLIP7_MODEL_RACE_H
#define FLIP7_MODEL_RACE_H

#include "engine/model/analysis.h"
#include "engine/model/squash.h"

/* The best two of some score among the seats that can win. */
typedef struct {
    int seat, second_seat;
    float score, second_score;
} Leaders;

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

/* Call race_begin, race_add for each seat, and race_finish. */
typedef struct {
    const Game *game;
    /* These count from the target. `outlook` is the likely total after this round, `standing` the total if it
     * ended now, and `floor` the same without the hand of a seat that is still drawing. */
    float outlook[MAX_SEATS], standing[MAX_SEATS], floor[MAX_SEATS];
    Leaders by_outlook, by_standing, by_floor;
    float highest; /* Outlook, even of a seat that has forfeited. */
    float spread;
    float threat[MAX_SEATS]; /* Roughly in proportion to the chance to win. */
    float threats, active_threats;
} Race;

static inline void race_begin(Race *race, const Game *game) {
    race->game = game;
    race->by_outlook = race->by_standing = race->by_floor = (Leaders){0, 0, -INFINITY, -INFINITY};
    race->highest = -INFINITY;
}

static inline void race_add(Race *race, int seat, float points, float outlook) {
    const Game *game = race->game;
    float active = game_is_active(game, seat);
    float total = (float)(game->players[seat].total - game->rules.target);
    race->standing[seat] = total + points;
    race->outlook[seat] = outlook;
    race->floor[seat] = total + (1 - active) * points;
    race->highest = larger(race->highest, outlook);
    if (game_has_forfeited(game, seat))
        return;
    leaders_add(&race->by_outlook, seat, outlook);
    leaders_add(&race->by_standing, seat, race->standing[seat]);
    leaders_add(&race->by_floor, seat, race->floor[seat]);
}

static inline void race_finish(Race *race, float spread, Prior *prior) {
    const Game *game = race->game;
    float threats = 0;
    float active_threats = 0;
    for (int seat = 0; seat < game->seats; seat++) {
        float behind = smaller(20, (race->by_outlook.score - race->outlook[seat]) / spread);
        float threat = game_has_forfeited(game, seat) ? 0 : 1 / (1 + behind + behind * behind);
        race->threat[seat] = threat;
        threats += threat;
        active_threats += threat * (float)game_is_active(game, seat);
        prior->outlook[seat] = race->outlook[seat] - race->by_outlook.score;
    }
    race->threats = threats;
    race->active_threats = active_threats;
    race->spread = prior->spread = spread;
    prior->seats = game->seats;
    prior->forfeited = game->forfeited;
}

/* The seat's strongest rival. */
static inline int race_rival(const Race *race, int seat) {
    return race->by_outlook.seat == seat ? race->by_outlook.second_seat : race->by_outlook.seat;
}

/* The points that the seat must add to lead at the target. */
static inline float race_to_win(const Race *race, int seat) {
    return larger(0, best_rival(&race->by_standing, seat) + 1) - race->standing[seat];
}

/* Each of the rest writes one block of a row's inputs. */

enum {
    SCORE_STANDING,
    SCORE_STANDING_NEAR_TARGET,
    SCORE_IS_AT_TARGET,
    SCORE_FLOOR,
    SCORE_OVER_RIVALS_FLOOR,
    SCORE_OUTLOOK,
    SCORE_INPUTS,
};

static inline void race_write_score(const Race *race, int seat, float *out) {
    out[SCORE_STANDING] = squash(race->standing[seat], 60);
    out[SCORE_STANDING_NEAR_TARGET] = squash(race->standing[seat] + 0.5F, 10);
    out[SCORE_IS_AT_TARGET] = (float)(race->standing[seat] >= 0);
    out[SCORE_FLOOR] = squash(race->floor[seat] + 0.5F, 25);
    out[SCORE_OVER_RIVALS_FLOOR] = squash(race->standing[seat] - best_rival(&race->by_floor, seat), 15);
    out[SCORE_OUTLOOK] = squash(race->outlook[seat] + 30, 20);
}

enum { PLACE_IS_ASKED, PLACE_HAS_HIT, PLACE_WAIT, PLACE_AFTER_DEALER, PLACE_AWAITS_DEAL, PLACE_INPUTS };

/* How many seats come after `from` and before `seat`. */
static inline int seats_between(const Game *game, int from, int seat) {
    return seat > from ? seat - from - 1 : seat - from - 1 + game->seats;
}

static inline void race_write_place(const Game *game, int seat, float *out) {
    float active = game_is_active(game, seat);
    float per_seat = 1 / (float)game->seats;
    bool has_turn = game->phase == PHASE_PLAY && game->depth == 0 && game->need != NEED_TARGET;
    int from_dealer = seats_between(game, game->dealer, seat);
    int wait = game->phase == PHASE_DEAL ? from_dealer : seats_between(game, game->turn, seat);
    bool acts = seat == game->actor;
    bool being_dealt = acts && game->need == NEED_CARD && game->depth == 0;
    out[PLACE_IS_ASKED] = (float)(acts && game->need == NEED_TURN);
    out[PLACE_HAS_HIT] = (float)(acts && has_turn && game->need == NEED_CARD);
    out[PLACE_WAIT] = active * (float)(acts && has_turn ? 0 : wait + 1) * per_seat;
    out[PLACE_AFTER_DEALER] = ((float)from_dealer + 0.5F) * per_seat - 0.5F;
    out[PLACE_AWAITS_DEAL] =
        active * (float)(game->phase == PHASE_DEAL &&
                         (being_dealt || from_dealer > seats_between(game, game->dealer, game->turn)));
}

enum {
    RACE_EDGE_IN_SPREADS,
    RACE_EDGE,
    RACE_LEAD,
    RACE_CLOSE_LEAD,
    RACE_LEAD_SIGN,
    RACE_OVER_FLOOR_SIGN,
    RACE_SAFE_LEAD,
    RACE_HAS_LOST,
    RACE_MUST_CHASE,
    RACE_OWN_THREAT,
    RACE_RIVALS_THREAT,
    RACE_ACTIVE_THREAT,
    RACE_INPUTS,
};

static inline void race_write_rivalry(const Race *race, int seat, float *out) {
    int rival = race_rival(race, seat);
    float lead = race->standing[seat] - best_rival(&race->by_standing, seat);
    float bar = best_rival(&race->by_floor, seat);
    float edge = race->outlook[seat] - race->outlook[rival];
    float per_threat = 1 / larger(1e-3F, race->threats - race->threat[seat]);
    float active = game_is_active(race->game, seat);
    out[RACE_EDGE_IN_SPREADS] = squash(edge, 2 * race->spread);
    out[RACE_EDGE] = squash(edge, 15);
    out[RACE_LEAD] = squash(lead, 25);
    out[RACE_CLOSE_LEAD] = squash(lead, 5);
    out[RACE_LEAD_SIGN] = sign(lead);
    out[RACE_OVER_FLOOR_SIGN] = sign(race->standing[seat] - bar);
    out[RACE_SAFE_LEAD] = squash(race->floor[seat] - best_rival(&race->by_standing, seat), 15);
    out[RACE_HAS_LOST] = bar >= 0 && bar > race->standing[seat] ? 1 - active : 0;
    out[RACE_MUST_CHASE] = bar >= 0 && bar > race->standing[seat] ? active : 0;
    out[RACE_OWN_THREAT] = race->threat[seat] / race->threats;
    out[RACE_RIVALS_THREAT] = race->threat[rival] * per_threat;
    out[RACE_ACTIVE_THREAT] = (race->active_threats - active * race->threat[seat]) * per_threat;
}

enum {
    ROUND_VARIANT,
    ROUND_FAIR_SHARE,
    ROUND_SEATS,
    ROUND_PER_ACTIVE,
    ROUND_ACTIVE_SHARE,
    ROUND_IS_DEALING,
    ROUND_SHARPNESS,
    ROUND_SPREAD,
    ROUND_IS_LAST,
    ROUND_BEST_STANDING,
    ROUND_PILE_SIZE,
    ROUND_PILE_SMALLNESS,
    ROUND_INPUTS,
};

static inline void race_write_round(const Race *race, float *out) {
    const Game *game = race->game;
    float active = (float)__builtin_popcount(game->active);
    out[ROUND_VARIANT] = (float)RULE_SETS[game->rules.set].variant;
    out[ROUND_FAIR_SHARE] = 2 / (float)game->seats;
    out[ROUND_SEATS] = (float)game->seats * 0.1F;
    out[ROUND_PER_ACTIVE] = 1 / larger(1, active);
    out[ROUND_ACTIVE_SHARE] = active / (float)game->seats;
    out[ROUND_IS_DEALING] = (float)(game->phase == PHASE_DEAL);
    out[ROUND_SHARPNESS] = 20 / race->spread;
    out[ROUND_SPREAD] = smaller(2, race->spread * 0.02F);
    out[ROUND_IS_LAST] = (float)(race->by_floor.score >= 0);
    out[ROUND_BEST_STANDING] = squash(race->by_standing.score + 0.5F, 10);
    out[ROUND_PILE_SIZE] = (float)game->deck.size * 0.01F;
    out[ROUND_PILE_SMALLNESS] = 7 * (1 / ((float)game->deck.size + 6));
}

#endif
