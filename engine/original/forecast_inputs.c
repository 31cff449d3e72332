#include "engine/original/forecast_inputs.h"

#include "engine/model/matrix.h"
#include "engine/model/squash.h"
#include "engine/original/odds.h"

#include <string.h>

/* The first seat offered, the leader, the seat with the most to gain, and a blend of those two. */
enum { AIM_FIRST, AIM_LEADER, AIM_GAIN, AIM_THREAT, AIMS };

/* What is worked out once for all the rows. */
typedef struct {
    const Game *game;
    const Habits *habits;
    const Prior *prior;
    PileSums pile;
    float per_card, per_spread;
    HandSums hands[MAX_SEATS]; /* Zero for a seat that has left the round. */
    int leader, second;        /* By outlook. */
    int targets[AIMS];         /* Of the actor's Freeze, by each way of aiming. */
} Outline;

void forecast_inputs_note(Habits *habits, const Game *before, Move move) {
    const Player *player = &before->players[before->actor];
    int points = player_points(player);
    float *trust = &habits->notes[0];
    float *aim = &habits->notes[1];
    if (habits_take_for_granted(move, points))
        return;
    if (before->need == NEED_TURN && player_holds(player, CARD_SECOND_CHANCE)) {
        *trust += move == MOVE_HIT ? (float)((float)points > habits_points_threshold(habits).at + 1) : -2;
    } else if (before->need == NEED_TURN) {
        habits_note_turn(habits, before, move == MOVE_HIT, points, odds_gain(before, before->actor));
    } else if (before->card != CARD_SECOND_CHANCE) {
        Move legal[MAX_LEGAL];
        int count = game_legal(before, legal);
        *aim += move == legal[0] ? 0.5F * (float)(count > 2) + 0.1F : -2;
    }
    habits_update_inputs(habits);
    habits->inputs[HABIT_TRUST] = squash(*trust, 1);
    habits->inputs[HABIT_AIM] = squash(*aim, 1);
}

static void rank_seats(Outline *outline) {
    const float *outlook = outline->prior->outlook;
    int leader = 0;
    int second = 1;
    for (int seat = 1; seat < outline->game->seats; seat++) {
        bool leads = outlook[seat] > outlook[leader];
        second = leads ? leader : outlook[seat] > outlook[second] ? seat : second;
        leader = leads ? seat : leader;
    }
    outline->leader = leader;
    outline->second = second;
}

static void guess_targets(Outline *outline) {
    const Game *game = outline->game;
    const float *outlook = outline->prior->outlook;
    float best[AIMS];
    for (int aim = 0; aim < AIMS; aim++) {
        best[aim] = -INFINITY;
        outline->targets[aim] = game->actor;
    }
    float top = outlook[game->actor == outline->leader ? outline->second : outline->leader];
    for (int seat = game_seat_after(game, game->actor); seat != game->actor;
         seat = game_seat_after(game, seat)) {
        if (!game_is_active(game, seat))
            continue;
        const Player *player = &game->players[seat];
        float gain = (float)outline->hands[seat].gain;
        const float worth[AIMS] = {0, (float)(player->total + player_points(player)), gain,
                                   gain / (20 + top - outlook[seat])};
        for (int aim = 0; aim < AIMS; aim++) {
            outline->targets[aim] = worth[aim] > best[aim] ? seat : outline->targets[aim];
            best[aim] = larger(worth[aim], best[aim]);
        }
    }
}

static void outline_fill(Outline *outline, const Game *game, const Habits *habits, const Prior *prior) {
    outline->game = game;
    outline->habits = habits;
    outline->prior = prior;
    outline->pile = odds_pile_sums(&game->deck);
    outline->per_card = 1 / (float)game->deck.size;
    outline->per_spread = 1 / prior->spread;
    for (int seat = 0; seat < game->seats; seat++)
        outline->hands[seat] = game_is_active(game, seat)
                                   ? odds_hand_sums(&game->deck, &outline->pile, &game->players[seat])
                                   : (HandSums){0};
    rank_seats(outline);
    guess_targets(outline);
}

static int rival_of(const Outline *outline, int seat) {
    return seat == outline->leader ? outline->second : outline->leader;
}

static void write_hand(const Outline *outline, int seat, float *out) {
    const Game *game = outline->game;
    const HandSums *sums = &outline->hands[seat];
    const Player *player = &game->players[seat];
    float active = game_is_active(game, seat);
    float edge = outline->prior->outlook[seat] - outline->prior->outlook[rival_of(outline, seat)];
    const Pending *pending = &game->pending[game->depth ? game->depth - 1 : 0];
    out[HAND_IS_ACTIVE] = active;
    out[HAND_POINTS] = active * (float)player_points(player) * 0.04F;
    out[HAND_HAS_SECOND_CHANCE] = active * (float)player_holds(player, CARD_SECOND_CHANCE);
    out[HAND_HAS_X2] = active * (float)player_holds(player, CARD_X2);
    out[HAND_NUMBERS] = active * (float)player->number_count * 0.2F;
    out[HAND_REPEAT_CHANCE] = (float)sums->repeats * outline->per_card * 2.5F;
    out[HAND_MEAN_GAIN] = larger(-1.5F, (float)sums->gain * outline->per_card * 0.1F);
    out[HAND_DRAWS_NOW] = (float)(seat == game->actor);
    out[HAND_DRAWS_OWED] = (float)(seat == pending->seat) * (float)pending->draws / FLIP_THREE_DRAWS;
    out[HAND_EDGE] = squash(edge * outline->per_spread, 2);
}

/* The rest of the early inputs, which are the same for every seat. */
static void write_table(const Outline *outline, float *out) {
    const Game *game = outline->game;
    out[HAND_SHARPNESS] = 20 * outline->per_spread;
    out[HAND_FAIR_SHARE] = 2 / (float)game->seats;
    out[HAND_SEATS_ACTIVE] = (float)__builtin_popcount(game->active) * 0.2F;
    out[HAND_IS_REVISED] = (float)(game->rules.set == RULES_REVISED);
    out[HAND_IS_DEALING] = (float)(game->phase == PHASE_DEAL);
    out[HAND_SET_ASIDE] = (float)game->pending[game->depth ? game->depth - 1 : 0].held;
    out[HAND_PILE_SMALLNESS] = 7 / ((float)game->deck.size + 6);
    out[HAND_MEAN_NUMBER] =
        squash((float)(outline->pile.number_points - 7 * game->deck.size) * outline->per_card, 2);
}

/* Whether its habits have it stay now, and whether the actor's would aim at it. */
static void write_plan(const Outline *outline, int seat, float *out) {
    const Game *game = outline->game;
    const HandSums *sums = &outline->hands[seat];
    out[PLAN_STOPS_BY_POINTS] = out[PLAN_STOPS_BY_LOSS] = 0;
    if (game_is_active(game, seat)) {
        Threshold points = habits_points_threshold(&outline->habits[seat]);
        Threshold loss = habits_loss_threshold(&outline->habits[seat]);
        out[PLAN_STOPS_BY_POINTS] =
            squash((float)player_points(&game->players[seat]) - points.at, points.doubt);
        out[PLAN_STOPS_BY_LOSS] = squash((float)-sums->gain * outline->per_card - loss.at, loss.doubt);
    }
    out[PLAN_IS_FIRST_OFFERED] = (float)(seat == outline->targets[AIM_FIRST]);
    out[PLAN_IS_LEADING_TARGET] = (float)(seat == outline->targets[AIM_LEADER]);
    out[PLAN_HAS_MOST_TO_GAIN] = (float)(seat == outline->targets[AIM_GAIN]);
    out[PLAN_IS_WORST_THREAT] = (float)(seat == outline->targets[AIM_THREAT]);
    out[PLAN_ACTORS_AIM] = outline->habits[game->actor].inputs[HABIT_AIM];
    out[PLAN_ACTOR_IGNORES_POINTS] = outline->habits[game->actor].inputs[HABIT_IGNORES_POINTS];
    out[PLAN_ACTORS_DARING] = outline->habits[game->actor].inputs[HABIT_DARING];
}

static void write_inputs(const Game *game, const Habits *habits, Stage stage, Prior *prior, float *rows) {
    size_t width = stage == STAGE_LATE ? LATE_INPUTS : EARLY_INPUTS;
    size_t plan_at = stage == STAGE_LATE ? INPUTS : HAND_INPUTS;
    if (stage == STAGE_LATE)
        features_write(game, game->actor, prior, rows, width);
    else
        features_prior(game, prior);
    Outline outline;
    outline_fill(&outline, game, habits, prior);
    float table[HAND_INPUTS];
    write_table(&outline, table);
    for (int seat = 0; seat < game->seats; seat++) {
        float *row = rows + (size_t)seat * width;
        if (stage == STAGE_EARLY) {
            write_hand(&outline, seat, row);
            memcpy(row + HAND_SHARPNESS, table + HAND_SHARPNESS,
                   sizeof table - HAND_SHARPNESS * sizeof *table);
        }
        write_plan(&outline, seat, row + plan_at);
        memcpy(row + plan_at + PLAN_INPUTS, habits[seat].inputs, sizeof habits->inputs);
        if (stage == STAGE_LATE)
            memcpy(row + width - HABIT_INPUTS, habits[rival_of(&outline, seat)].inputs,
                   sizeof habits->inputs);
    }
}

WIDE_COPY static void write_inputs_wide(const Game *game, const Habits *habits, Stage stage, Prior *prior,
                                        float *rows) {
    write_inputs(game, habits, stage, prior, rows);
}

void forecast_inputs_write(const Game *game, const Habits *habits, Stage stage, Prior *prior, float *rows) {
    (matrix_widest_vectors() >= VECTORS_AVX2 ? write_inputs_wide : write_inputs)(game, habits, stage, prior,
                                                                                 rows);
}
