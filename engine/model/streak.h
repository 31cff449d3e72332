/* A quick estimate of what would become of a hand that drew number after number. It gives a network what it
 * finds hard to work out: the chance to catch a rival, to live through forced draws, or to flip 7. Each
 * edition fills it in by its own cards. */
#ifndef FLIP7_MODEL_STREAK_H
#define FLIP7_MODEL_STREAK_H

/* Index n is after n + 1 more numbers. Past the Flip 7, the last entry repeats. */
enum { STREAK_LENGTH = 8 };
typedef struct {
    float alive[STREAK_LENGTH];  /* The chance not to have busted. */
    float gained[STREAK_LENGTH]; /* The mean points added, if so. */
    float doubt;                 /* About how far one number's points stray from their mean. */
} Streak;

float streak_sum_chances(const Streak *streak, float needed);

/* The chance to add `needed` points by drawing until they are there. Mostly it is plainly 0 or 1. */
static inline float streak_chance_to_add(const Streak *streak, float needed) {
    enum { OUT_OF_REACH = 120 };
    return needed <= 0 ? 1 : needed > OUT_OF_REACH ? 0 : streak_sum_chances(streak, needed);
}

/* The mean points added to a hand worth `points` by the best number of draws, which may be none. */
float streak_best_gain(const Streak *streak, float points);

#endif
