#include "tests/tuning/trials.h"

#include "referee/base/notice.h"
#include "referee/tune/parameters.h"

#define LAST_FOUR "urgency=-4:12 safe_lead=0:80 usual_hand=0:60 unused=0:1"
#define FIVE "margin=-4:12 " LAST_FOUR
#define FIFTEEN_MORE                                                                                         \
    " horizon=3:300:log caution=-6:10 alarm=-20:40 chase=-20:40 five_cards=-5:5 six_cards=-10:10 "           \
    "doubled=-5:8"                                                                                           \
    " per_point=-0.5:0.3 per_rival=-2:2 per_round=-1:0.6 flip_three=-10:20 idle_freeze=-1:2 "                \
    "threat=1:200:log"                                                                                       \
    " selfishness=0.05:10:log also_unused=0:1"

/* A third of the space, in two parts: one beside the best, and one that no single number explains. */
static bool crashes(const double *numbers) {
    return numbers[MARGIN] < -2.5 || numbers[SAFE_LEAD] > numbers[USUAL_HAND] + 28;
}

const Trial TRIALS[] = {
    {"five", FIVE, .best = {-2.43, 2.58, 9.3, 40.8}},
    {"one", "margin=-30:30", .best = {-2.82}},
    {"twenty", FIVE FIFTEEN_MORE,
     .best = {-2.43, 2.58, 9.3,
              40.8, [HORIZON] = 30, [FLIP_THREE] = 3, [IDLE_FREEZE] = 0.1, [THREAT] = 20, [SELFISHNESS] = 1}},
    {"whole", "margin=-4:12:int urgency=-4:12:int safe_lead=0:80:int usual_hand=0:60:int unused=0:1:int",
     .best = {-2, 2, 10, 40}},
    {"bound", "margin=1:12 " LAST_FOUR, .best = {1, 4.38, 39, 50.5}},
    {"crash", FIVE, .best = {-2.43, 2.58, 9.3, 40.8}, .crashes = crashes},
    {"field", FIVE, .best = {-1.86, 2.82, 30, 30}, .has_field = true},
    {0},
};

const Trial *trial_named(const char *name) {
    for (const Trial *trial = TRIALS; trial->name; trial++)
        if (same_string(trial->name, name))
            return trial;
    return NULL;
}

Parameters trial_parameters(const Trial *trial) {
    Parameters parameters;
    Words ranges = {0};
    Problem problem;
    if (!words_split(&ranges, trial->ranges, &problem) ||
        !parameters_read(&parameters, &ranges, &(Words){0}, &problem))
        host_abort("%s", problem.message);
    words_free(&ranges);
    return parameters;
}
