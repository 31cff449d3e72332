#include "engine/model/habits.h"

#include "engine/model/squash.h"

/* Nearly every bot stops within this range of a measure. */
typedef struct {
    float low, high;
} Range;

static const Range POINTS = {14, 36};
static const Range LOSS = {-3, 3};

static void limit_note(Limit *limit, Range range, float measure, bool hits) {
    if (hits)
        limit->boldest_hit = larger(limit->boldest_hit, measure - range.low);
    else
        limit->meekest_stay = larger(limit->meekest_stay, range.high - measure);
}

/* Above 0 if it has hit on a hand beyond one on which it stayed, so that this is not the measure it uses. */
static float limit_overlap(const Limit *limit, Range range) {
    return limit->boldest_hit + limit->meekest_stay - (range.high - range.low);
}

static Threshold limit_threshold(const Limit *limit, Range range) {
    return (Threshold){(range.low + limit->boldest_hit + range.high - limit->meekest_stay) / 2,
                       0.25F * fabsf(limit_overlap(limit, range)) + 0.01F * (range.high - range.low)};
}

Threshold habits_points_threshold(const Habits *habits) {
    return limit_threshold(&habits->by_points, POINTS);
}

Threshold habits_loss_threshold(const Habits *habits) {
    return limit_threshold(&habits->by_loss, LOSS);
}

/* The deficit, as a share of what is left to make it up in. */
static float urgency(const Game *game) {
    int mine = 0;
    int rival = 0;
    for (int seat = 0; seat < game->seats; seat++) {
        int standing = game_standing(game, seat);
        if (seat == game->actor)
            mine = standing;
        else if (standing > rival)
            rival = standing;
    }
    float left = (float)(game->rules.target - (rival > mine ? rival : mine));
    return (float)(rival - mine) / (larger(0, left) + 30);
}

bool habits_take_for_granted(Move move, int points) {
    return move == MOVE_HIT && (float)points <= POINTS.low;
}

void habits_note_turn(Habits *habits, const Game *before, bool hits, int points, double gain) {
    float loss = (float)-gain;
    limit_note(&habits->by_points, POINTS, (float)points, hits);
    limit_note(&habits->by_loss, LOSS, loss, hits);
    if (hits == (loss > 0))
        habits->daring += squash(loss, 2) * squash(urgency(before), 0.2F);
}

void habits_update_inputs(Habits *habits) {
    float *out = habits->inputs;
    float overlap = limit_overlap(&habits->by_points, POINTS);
    out[HABIT_POINTS] = squash(habits_points_threshold(habits).at - 25, 6);
    out[HABIT_POINTS_OVERLAP] = 1 + squash(overlap + 0.5F, 4);
    out[HABIT_IGNORES_POINTS] = (float)(overlap >= 0);
    out[HABIT_LOSS] = squash(habits_loss_threshold(habits).at, 1);
    out[HABIT_LOSS_OVERLAP] = 1 + squash(limit_overlap(&habits->by_loss, LOSS), 0.7F);
    out[HABIT_DARING] = squash(habits->daring, 0.15F);
}
