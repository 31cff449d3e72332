#include "bots/trainer/training.h"

#include "bots/trainer/episode.h"
#include "bots/trainer/optimizer.h"

#include <stdlib.h>
#include <string.h>

enum { MEMORY_SAMPLES = 1 << 18, REPORTS = 20 };

typedef struct {
    Learner learner;
    Optimizer optimizer;
    Episode episode;
    Sample memory[MEMORY_SAMPLES];
    uint64_t remembered;
    int64_t rows_due;
    double squares, studied; /* Since the last report. */
} Training;

/* A game costs the square of its seats, so big tables come seldom. */
static int pick_seats(Rng *rng) {
    static const int per_thousand[MAX_SEATS + 1] = {0, 0, 470, 150, 260, 40, 40, 10, 8, 5,
                                                    7, 2, 2,   1,   1,   1,  1,  1,  1};
    int seats = 2;
    for (int pick = (int)rng_below(rng, 1000); pick >= per_thousand[seats]; seats++)
        pick -= per_thousand[seats];
    return seats;
}

/* Short games come often, since the end is the hardest part to learn. */
static void pick_house_rules(Rules *rules, Rng *rng) {
    uint32_t pick = rng_below(rng, 100);
    if (pick < 50)
        rules->target = (uint16_t)(1 + rng_below(rng, 160));
    else if (pick < 56)
        rules->target = (uint16_t)(DEFAULT_TARGET + rng_below(rng, 400));
    if (rng_below(rng, 100) < 15)
        for (Card card = rng_below(rng, 2) ? CARD_PLUS_2 : CARD_FREEZE; card < CARD_KINDS; card++)
            pile_set(&rules->deck, card, (int)rng_below(rng, FULL_DECK.count[card] + 1U));
}

static uint32_t pick_blind_seats(const Course *course, int seats, Rng *rng) {
    uint32_t blind = 0;
    for (int seat = 0; seat < seats && course->blind_percent > 0; seat++)
        blind |= (uint32_t)((int)rng_below(rng, 100) < course->blind_percent) << seat;
    return blind;
}

static void play(Training *training, const Course *course, Rng *rng) {
    Rules rules = rules_default(rng_below(rng, 2));
    if (!course->seats)
        pick_house_rules(&rules, rng);
    Game game;
    game_start(&game, &rules, course->seats ? course->seats : pick_seats(rng), NULL);
    Episode *episode = &training->episode;
    const Network *network = &training->learner.network;
    if (network->outputs == 1)
        episode_play(episode, game, network, course->rival, pick_blind_seats(course, game.seats, rng), rng);
    else
        episode_watch(episode, game, network, rng);
    for (int index = 0; index < episode->count; index++) {
        if (episode->steps[index].is_dull && rng_below(rng, 4) > 0)
            continue;
        training->memory[training->remembered++ % MEMORY_SAMPLES] = episode->steps[index].sample;
        training->rows_due += (int64_t)course->uses * game.seats;
    }
}

static void learn(Training *training, float rate, Rng *rng) {
    const Sample *samples[LESSON_ROWS / 2];
    uint32_t held = training->remembered < MEMORY_SAMPLES ? (uint32_t)training->remembered : MEMORY_SAMPLES;
    size_t count = 0;
    for (int rows = 0; rows + MAX_SEATS <= LESSON_ROWS; count++) {
        samples[count] = &training->memory[rng_below(rng, held)];
        for (size_t byte = 0; byte < sizeof(Sample); byte += 64)
            __builtin_prefetch((const char *)samples[count] + byte);
        rows += samples[count]->game.seats;
    }
    training->squares += lesson_study(&training->learner, samples, count);
    training->studied += (double)count;
    optimizer_step(&training->optimizer, training->learner.gradient, rate, &training->learner.network);
}

static float rate_at(const Course *course, int game) {
    float done = (float)game / (float)course->games;
    float warmth = done < 0.02F ? done * 50 : 1;
    return course->rate * warmth * (1 - done) * (1 - done);
}

bool training_run(const Course *course, Network *network, Rng *rng) {
    Training *training = aligned_alloc(_Alignof(Training), sizeof *training);
    if (!training)
        return false;
    memset(&training->optimizer, 0, sizeof training->optimizer);
    training->learner.network = *network;
    training->remembered = 0;
    training->rows_due = 0;
    training->squares = training->studied = 0;
    for (int game = 1; game <= course->games; game++) {
        play(training, course, rng);
        for (; training->rows_due >= LESSON_ROWS; training->rows_due -= LESSON_ROWS)
            learn(training, rate_at(course, game), rng);
        if (course->progress && game % (1 + (course->games - 1) / REPORTS) == 0 && training->studied > 0) {
            fprintf(course->progress, "%d of %d games, mean squared error %.6f\n", game, course->games,
                    training->squares / training->studied);
            training->squares = training->studied = 0;
        }
    }
    *network = training->learner.network;
    free(training);
    return true;
}
