/* Trains one of the two shipped networks from nothing, and prints its weights. See `make train`. */
#include "bots/trainer/training.h"
#include "bots/trainer/weights.h"
#include "engine/model/forecast.h"

#include <string.h>

enum { MOST_COURSES = 2 };

typedef struct {
    size_t layers, outputs, width[NETWORK_MAX_LAYERS + 1];
} Shape;

typedef struct {
    const char *name;
    size_t networks;
    Shape shapes[STAGES];
    Course courses[MOST_COURSES];
} Recipe;

/* Pure self-play teaches the champion that every rival chases and banks perfectly. Its short second course
 * teaches it that some do not, which gains more against ordinary bots than it loses against perfect ones. */
static const Recipe RECIPES[] = {
    {"champion",
     1,
     {{3, 1, {INPUTS, 64, 64, 32}}},
     {{.games = 240000, .uses = 3, .rate = 0.008F},
      {.games = 24000, .uses = 3, .rate = 0.002F, .blind_percent = 30}}},
    {"forecaster",
     STAGES,
     {{1, EARLY_TRAITS, {EARLY_INPUTS, 32}}, {2, LATE_TRAITS, {LATE_INPUTS, 32, 32}}},
     {{.games = 900000, .uses = 1, .rate = 0.005F}}},
};

static bool print(const Network *networks, size_t count) {
    puts("/* Made by `make train`. See Network in network.h. */");
    for (size_t index = 0; index < count; index++) {
        fputs(count > 1 ? "{\n" : "", stdout);
        weights_print(&networks[index], stdout);
        fputs(count > 1 ? "},\n" : "", stdout);
    }
    return fflush(stdout) == 0 && !ferror(stdout);
}

static int train(const Recipe *recipe) {
    enum { FIRST_SEED = 7 };
    static Network networks[STAGES];
    for (size_t number = 0; number < MOST_COURSES && recipe->courses[number].games > 0; number++) {
        Rng rng = {FIRST_SEED + number};
        Course course = recipe->courses[number];
        course.progress = stderr;
        for (size_t index = 0; number == 0 && index < recipe->networks; index++) {
            const Shape *shape = &recipe->shapes[index];
            networks[index].layers = shape->layers;
            networks[index].outputs = shape->outputs;
            memcpy(networks[index].width, shape->width, sizeof shape->width);
            weights_randomize(&networks[index], &rng);
        }
        if (!training_run(&course, networks, recipe->networks, &rng)) {
            fputs("train: out of memory\n", stderr);
            return 1;
        }
    }
    return !print(networks, recipe->networks);
}

int main(int argc, char **argv) {
    for (size_t index = 0; argc == 2 && index < sizeof RECIPES / sizeof *RECIPES; index++)
        if (strcmp(argv[1], RECIPES[index].name) == 0)
            return train(&RECIPES[index]);
    fputs("usage: train champion|forecaster > WEIGHTS\n", stderr);
    return 2;
}
