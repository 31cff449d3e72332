#include "engine/vengeance/features.h"

#include "engine/model/streak.h"

#include <string.h>

void survey_take(Survey *survey, const Game *game, Prior *prior) {
    Race *race = &survey->race;
    survey->game = game;
    prospects_of(&survey->prospects, game);
    race_begin(race, game);
    for (int seat = 0; seat < game->seats; seat++) {
        const Player *player = &game->players[seat];
        survey->points[seat] = (float)hand_points(player, game_is_brutal(game));
        survey->outlook[seat] = prospect_outlook(&survey->prospects.seats[seat], &survey->prospects.draws);
        race_add(race, seat, survey->points[seat],
                 (float)(player->total - game->rules.target) + survey->outlook[seat]);
    }
    race_finish(race, spread_when_lacking(-race->by_outlook.score), prior);
}

/* What the hands have in common. A set of numbers has a bit for each value that a second copy would bust. */
typedef struct {
    uint32_t face_up, shared; /* Numbers in one hand that has not busted, and in two or more. */
    float draws[MAX_SEATS];   /* How many more cards each seat is likely to draw in this round. */
    float all_draws;
} Crowd;

static void survey_crowd(const Survey *survey, Crowd *crowd) {
    crowd->face_up = crowd->shared = 0;
    crowd->all_draws = 0;
    for (int seat = 0; seat < survey->game->seats; seat++) {
        const Prospect *prospect = &survey->prospects.seats[seat];
        uint32_t numbers = prospect->player.status == STATUS_BUSTED ? 0 : hand_repeats(&prospect->player);
        float lacking = player_holds(&prospect->player, CARD_ZERO) ? 45 : 30;
        float wanted = larger(0.3F, (lacking - (float)prospect->player.number_sum) * 0.12F);
        crowd->shared |= crowd->face_up & numbers;
        crowd->face_up |= numbers;
        crowd->draws[seat] = larger((float)prospect->owed, prospect_plays_on(prospect) ? wanted : 0);
        crowd->all_draws += crowd->draws[seat];
    }
}

static inline float highest_of(uint32_t numbers) {
    return (float)(31 - __builtin_clz(numbers | 1));
}

static void estimate_streak(const Prospect *prospect, const Draws *draws, float points, Streak *streak) {
    const Player *player = &prospect->player;
    float factor = player_holds(player, CARD_HALF) ? 0.5F : 1;
    float per_number = 1 / (draws->numbers + 0.001F);
    float risk = (prospect->risk + draws->chance[CARD_ZERO]) * per_number;
    float twins = draws->twins * per_number * per_number;
    /* A made-up 7 keeps the mean sound when few fresh numbers are left. */
    float step =
        factor * (draws->step - prospect->step_lost + 0.07F) / (draws->numbers - prospect->risk + 0.01F);
    float counts = player_holds(player, CARD_ZERO) ? 0 : 1;
    float balance = (float)hand_balance(player);
    float lowest = draws->is_brutal ? -INFINITY : 0;
    int room = FLIP7_NUMBERS - player->number_count;
    float alive = 1;
    for (int draw = 0; draw < STREAK_LENGTH; draw++) {
        alive *= draw < room ? larger(0, 1 - risk - (float)draw * twins) : 1;
        streak->alive[draw] = alive;
    }
    for (int draw = 0; draw < STREAK_LENGTH; draw++) {
        float reached = larger(lowest, balance + step * (float)(draw < room ? draw + 1 : room));
        streak->gained[draw] = (draw + 1 < room ? counts * reached : reached + FLIP7_BONUS) - points;
    }
    streak->doubt = 3.2F * factor;
}

/* The chance that one card adds at least `needed` points to the hand. */
static float chance_to_add(const Prospect *prospect, const Draws *draws, float needed) {
    const Player *player = &prospect->player;
    bool is_last = player->number_count == FLIP7_NUMBERS - 1;
    if (needed <= 0 || needed > 13 + FLIP7_BONUS || (player_holds(player, CARD_ZERO) && !is_last))
        return 0;
    float least =
        (needed - (float)(is_last ? FLIP7_BONUS : 0)) * (player_holds(player, CARD_HALF) ? 2.0F : 1.0F);
    float chance = least <= 13 ? draws->chance[CARD_LUCKY_13] : 0;
    uint32_t repeats = hand_repeats(player);
    for (int number = 13; number > 0 && (float)number >= least; number--)
        chance += (repeats >> number) & 1U ? 0 : draws->chance[number];
    return chance;
}

/* For a seat that has cards still to draw. */
static void write_drawing(const Survey *survey, int seat, float *row) {
    const Prospect *prospect = &survey->prospects.seats[seat];
    const Draws *draws = &survey->prospects.draws;
    float points = survey->points[seat];
    float to_win = race_to_win(&survey->race, seat);
    Streak streak;
    estimate_streak(prospect, draws, points, &streak);
    row[SEAT_MEAN_GAIN] = larger(-1.5F, prospect_gain(prospect, draws) * 0.1F);
    row[SEAT_WINS_BY_STREAK] = streak_chance_to_add(&streak, to_win);
    row[SEAT_FINISHES_BY_STREAK] = streak_chance_to_add(&streak, -survey->race.standing[seat]);
    row[SEAT_DRAWS_OWED] = (float)prospect->owed * 0.3F;
    row[SEAT_MUST_STAY] = prospect->must_stay;
    row[AT_OWN + OWN_STREAK_GAIN] = streak_best_gain(&streak, points) * 0.08F;
    row[AT_OWN + OWN_LIVES_FOUR_MORE] = streak.alive[FLIP_FOUR_DRAWS - 1];
    row[AT_OWN + OWN_LIVES_TO_FLIP_7] = sqrtf(streak.alive[STREAK_LENGTH - 1]);
    row[AT_OWN + OWN_WINS_BY_ONE_CARD] = chance_to_add(prospect, draws, to_win);
}

/* For a seat that has not busted, and so can be attacked. */
static void write_face_up(const Survey *survey, const Crowd *crowd, int seat, float *row) {
    const Prospect *prospect = &survey->prospects.seats[seat];
    const Player *player = &prospect->player;
    uint32_t numbers = hand_repeats(player);
    uint32_t values = numbers | (uint32_t)player_holds(player, CARD_LUCKY_13) << 13;
    float rivals_draws = crowd->all_draws - crowd->draws[seat];
    row[SEAT_IS_ACTIVE] = (float)(player->status == STATUS_ACTIVE);
    row[SEAT_HAS_STAYED] = (float)(player->status == STATUS_STAYED);
    row[SEAT_NUMBERS_HELD] = (float)player->number_count * 0.2F;
    row[SEAT_HAS_ZERO] = player_holds(player, CARD_ZERO);
    row[SEAT_HAS_HALF] = player_holds(player, CARD_HALF);
    row[SEAT_MINUS] = (float)player->modifier_sum * 0.1F;
    row[SEAT_REPEAT_CHANCE] = prospect->risk * 2.5F;
    row[SEAT_HOPE] = (survey->outlook[seat] - survey->points[seat]) * 0.07F;
    row[SEAT_HIGHEST_NUMBER] = highest_of(values) * 0.08F;
    row[SEAT_SWAP_CAN_BUST] = (float)((numbers & crowd->shared) && (player->hand & (player->hand - 1)));
    row[AT_OWN + OWN_HIDDEN_POINTS] = ((float)hand_balance(player) - survey->points[seat]) * 0.07F;
    row[AT_OWN + OWN_MEAN_LOSS] = prospect->risk * survey->points[seat] * 0.08F;
    row[AT_OWN + OWN_LOWEST_NUMBER] = highest_of(values & -values) * 0.08F;
    row[AT_OWN + OWN_HAS_UNLUCKY_7] = player_holds(player, CARD_UNLUCKY_7);
    row[AT_OWN + OWN_BEST_STEAL] = highest_of(crowd->face_up & ~numbers) * 0.08F;
    row[AT_OWN + OWN_ATTACKS_TO_COME] = 2 * squash(rivals_draws * survey->prospects.draws.aimed, 1);
    if (crowd->draws[seat] > 0)
        write_drawing(survey, seat, row);
}

static void write_waiting(const Game *game, float *rows, size_t spacing) {
    for (const Pending *pending = game->pending; pending < game->pending + game->depth; pending++) {
        float *row = rows + pending->seat * spacing;
        row[SEAT_CARDS_WAITING] += (float)pending->held;
        for (int index = 0; index < pending->held; index++)
            row[AT_OWN + OWN_PICKS_WAITING] += (float)card_picks_cards(pending->cards[index]);
    }
}

static void write_table(const Survey *survey, float *out) {
    const Draws *draws = &survey->prospects.draws;
    race_write_round(&survey->race, out);
    out[TABLE_MEAN_NUMBER] = (draws->step - 7.5F) * 0.5F;
    out[TABLE_TWINS] = draws->twins * 10;
    out[TABLE_MEAN_MINUS] = 0;
    for (Card card = CARD_MINUS_2; card <= CARD_MINUS_10; card++)
        out[TABLE_MEAN_MINUS] += draws->chance[card] * (float)card_value(card);
    out[TABLE_ZERO_CHANCE] = squash(draws->chance[CARD_ZERO], 0.04F);
    out[TABLE_UNLUCKY_7_CHANCE] = squash(draws->chance[CARD_UNLUCKY_7], 0.04F);
    for (Card card = CARD_HALF; card < VENGEANCE_KINDS; card++)
        out[TABLE_CHANCES + card - CARD_HALF] = 2 * squash(draws->chance[card], 0.1F);
}

void survey_write(const Survey *survey, int marked, float *rows, size_t spacing) {
    const Game *game = survey->game;
    float table[TABLE_INPUTS];
    Crowd crowd;
    survey_crowd(survey, &crowd);
    write_table(survey, table);
    for (int seat = 0; seat < game->seats; seat++) {
        float *row = rows + (size_t)seat * spacing;
        memset(row, 0, SEAT_POINTS * sizeof *row);
        memset(row + AT_OWN, 0, OWN_INPUTS * sizeof *row);
        if (game->players[seat].status != STATUS_BUSTED)
            write_face_up(survey, &crowd, seat, row);
        row[SEAT_POINTS] = survey->points[seat] * 0.025F;
        row[SEAT_IS_MARKED] = (float)(seat == marked);
        race_write_score(&survey->race, seat, row + SEAT_SCORE);
        race_write_place(game, seat, row + SEAT_PLACE);
        race_write_rivalry(&survey->race, seat, row + AT_RACE);
        memcpy(row + AT_TABLE, table, sizeof table);
    }
    write_waiting(game, rows, spacing);
    for (int seat = 0; seat < game->seats; seat++)
        memcpy(rows + (size_t)seat * spacing + AT_RIVAL,
               rows + (size_t)race_rival(&survey->race, seat) * spacing, SEAT_INPUTS * sizeof *rows);
}
