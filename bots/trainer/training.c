#include "bots/trainer/training.h"

#include "bots/trainer/episode.h"
#include "bots/trainer/optimizer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MEMORY_SAMPLES = 1 << 18, REPORTS = 20 };

/* The early rounds are many and easy, so the forecaster watches them in only one game of so many. */
enum { GAMES_PER_EARLY_LESSON = 5 };

/* One network in training. */
typedef struct {
    Learner learner;
    Optimizer optimizer;
    uint64_t remembered;
    int64_t rows_due;
    double squares, studied; /* Since the last report. */
    Sample memory[MEMORY_SAMPLES];
} Pupil;

/* The champion is one pupil, and the forecaster one for each stage. */
typedef struct {
    Pupil pupils[STAGES];
    size_t count;
    Forecaster forecaster;
    Episode episode;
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
    if (rng_below(rng, 100) >= 15)
        return;
    const Edition *edition = rules_edition(rules);
    CardClass thinned = rng_below(rng, 2) ? CLASS_MODIFIER : CLASS_ACTION;
    for (Card card = 0; card < edition->kinds; card++)
        if (edition->cards[card].card_class >= thinned)
            pile_set(&rules->deck, card, (int)rng_below(rng, rules->deck.count[card] + 1U));
}

static uint32_t pick_blind_seats(const Course *course, int seats, Rng *rng) {
    uint32_t blind = 0;
    for (int seat = 0; seat < seats && course->blind_percent > 0; seat++)
        blind |= (uint32_t)((int)rng_below(rng, 100) < course->blind_percent) << seat;
    return blind;
}

static void play(Training *training, const Course *course, Rng *rng) {
    bool watches = training->count == STAGES;
    Rules rules = arena_rules(course->edition, (int)rng_below(rng, MAX_VARIANTS));
    if (!course->seats && (!watches || rng_below(rng, 4) == 0))
        pick_house_rules(&rules, rng);
    Game game;
    int seats = course->seats ? course->seats : watches && rng_below(rng, 2) ? 4 : pick_seats(rng);
    game_start(&game, &rules, seats, NULL);
    Episode *episode = &training->episode;
    if (watches)
        episode_watch(episode, game, &training->forecaster,
                      rng_below(rng, GAMES_PER_EARLY_LESSON) ? STAGE_LATE : STAGE_EARLY, rng);
    else
        episode_play(episode, game, &training->pupils[0].learner.network, course->rival,
                     pick_blind_seats(course, game.seats, rng), rng);
    for (int index = 0; index < episode->count; index++) {
        const Sample *sample = &episode->steps[index].sample;
        bool is_never_judged = sample->game.need == NEED_TARGET && game_analysis(&game)->settles_by_aim;
        if (is_never_judged || (episode->steps[index].is_dull && rng_below(rng, 4) > 0))
            continue;
        Pupil *pupil = &training->pupils[watches ? forecast_stage(&sample->game) : 0];
        memcpy(&pupil->memory[pupil->remembered++ % MEMORY_SAMPLES], sample, sample_size(sample));
        pupil->rows_due += (int64_t)course->uses * game.seats;
    }
}

static void learn(Pupil *pupil, float rate, Rng *rng) {
    const Sample *samples[LESSON_ROWS / 2];
    uint32_t held = pupil->remembered < MEMORY_SAMPLES ? (uint32_t)pupil->remembered : MEMORY_SAMPLES;
    size_t count = 0;
    for (int rows = 0; rows + MAX_SEATS <= LESSON_ROWS; count++) {
        samples[count] = &pupil->memory[rng_below(rng, held)];
        for (size_t byte = 0; byte < sample_size(samples[count]); byte += 64)
            __builtin_prefetch((const char *)samples[count] + byte);
        rows += samples[count]->game.seats;
    }
    pupil->squares += lesson_study(&pupil->learner, samples, count);
    pupil->studied += (double)count;
    optimizer_step(&pupil->optimizer, pupil->learner.gradient, rate, &pupil->learner.network);
}

static float rate_at(const Course *course, int game) {
    float done = (float)game / (float)course->games;
    float warmth = done < 0.02F ? done * 50 : 1;
    return course->rate * warmth * (1 - done) * (1 - done);
}

static void report(Training *training, const Course *course, int game) {
    fprintf(course->progress, "%d of %d games, mean squared error", game, course->games);
    for (Pupil *pupil = training->pupils; pupil < training->pupils + training->count; pupil++) {
        fprintf(course->progress, " %.6f", pupil->squares / fmax(1, pupil->studied));
        pupil->squares = pupil->studied = 0;
    }
    fputc('\n', course->progress);
}

static void copy_network(Network *to, const Network *from) {
    memcpy(to, from, offsetof(Network, weights) + network_size(from) * sizeof(float));
}

bool training_run(const Course *course, Network *networks, size_t count, Rng *rng) {
    Training *training = aligned_alloc(_Alignof(Training), sizeof *training);
    if (!training)
        return false;
    training->count = count;
    for (size_t index = 0; index < count; index++) {
        memset(&training->pupils[index], 0, offsetof(Pupil, memory));
        training->pupils[index].learner.network = training->forecaster.networks[index] = networks[index];
    }
    for (int game = 1; game <= course->games; game++) {
        play(training, course, rng);
        for (size_t index = 0; index < count; index++)
            for (Pupil *pupil = &training->pupils[index]; pupil->rows_due >= LESSON_ROWS;
                 pupil->rows_due -= LESSON_ROWS) {
                learn(pupil, rate_at(course, game), rng);
                copy_network(&training->forecaster.networks[index], &pupil->learner.network);
            }
        if (course->progress && game % (1 + (course->games - 1) / REPORTS) == 0)
            report(training, course, game);
    }
    for (size_t index = 0; index < count; index++)
        networks[index] = training->pupils[index].learner.network;
    free(training);
    return true;
}
