#include "engine/original/streak.h"

#include <math.h>

/* The risk that each number in hand brings once the discards are shuffled in. */
static const float RISK_AFTER_REFILL = 0.095F;

/* For each draw, the chance that a number repeats. */
static void estimate_risks(const PileSums *pile, const Player *player, const HandSums *hand, float *risks) {
    float fresh = (float)(pile->numbers - hand->repeats);
    float twins = fresh > 0 ? (float)(pile->pairs - hand->repeat_pairs) / fresh - 1 : 0;
    for (int draw = 0; draw < STREAK_LENGTH; draw++) {
        float left = (float)(pile->numbers - draw);
        float known = left < 1 ? 0.0F : 1.0F;
        float risk = ((float)hand->repeats + (float)draw * twins) / (fabsf(left - 0.5F) + 0.5F);
        risk = known * risk + (1 - known) * RISK_AFTER_REFILL * (float)(player->number_count + draw);
        risks[draw] = risk < 1 ? risk : 1;
    }
}

void streak_estimate(const Pile *deck, const PileSums *pile, const Player *player, const HandSums *hand,
                     Streak *streak) {
    float risks[STREAK_LENGTH];
    estimate_risks(pile, player, hand, risks);
    float factor = player_holds(player, CARD_X2) ? 2 : 1;
    float per_number = 1 / (float)(pile->numbers + 2);
    /* One made-up 7 keeps the mean sound when few fresh numbers are left. */
    float step = factor * (float)(pile->number_points - hand->repeat_points + 7) /
                     (float)(pile->numbers - hand->repeats + 1) +
                 (float)(pile->plus_points + deck->count[CARD_X2] * (player->number_sum + 8)) * per_number;
    float rescue = (float)deck->count[CARD_SECOND_CHANCE] * per_number;
    float guarded = player_holds(player, CARD_SECOND_CHANCE);
    float alive = 1;
    int room = FLIP7_NUMBERS - player->number_count;
    for (int draw = 0; draw < STREAK_LENGTH; draw++) {
        float risk = draw < room ? risks[draw] : 0;
        guarded += (alive - guarded) * rescue;
        /* A Second Chance buys one more try at the same risk. */
        alive = (alive + guarded * risk) * (1 - risk);
        guarded *= 1 - risk;
        streak->alive[draw] = alive;
    }
    for (int draw = 0; draw < STREAK_LENGTH; draw++)
        streak->gained[draw] =
            step * (float)(draw < room ? draw + 1 : room) + (draw + 1 < room ? 0 : (float)FLIP7_BONUS);
    streak->doubt = 3 * factor;
}

float streak_chance_to_add(const Streak *streak, float needed) {
    static const float variance[STREAK_LENGTH] = {1, 2, 3, 4, 4, 4, 4, 4};
    float enough[STREAK_LENGTH];
    for (int draw = 0; draw < STREAK_LENGTH; draw++) {
        float surplus = streak->gained[draw] + 0.5F - needed;
        enough[draw] =
            0.5F + 0.5F * surplus / sqrtf(surplus * surplus + variance[draw] * streak->doubt * streak->doubt);
    }
    float chance = streak->alive[0] * enough[0];
    for (int draw = 1; draw < STREAK_LENGTH; draw++)
        chance += streak->alive[draw] * (enough[draw] - enough[draw - 1]);
    return chance;
}

float streak_best_gain(const Streak *streak, float points) {
    float best = points;
    for (int draw = 0; draw < STREAK_LENGTH; draw++) {
        float mean = streak->alive[draw] * (points + streak->gained[draw]);
        best = mean > best ? mean : best;
    }
    return best - points;
}
