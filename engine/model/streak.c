#include "engine/model/streak.h"

#include <math.h>

float streak_sum_chances(const Streak *streak, float needed) {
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
