/* Trains one of the two shipped networks from nothing, and prints its weights. See `make train`. */
#include "bots/trainer/training.h"
#include "bots/trainer/weights.h"
#include "engine/model/forecast.h"

#include <string.h>

enum { MOST_STAGES = 2 };

typedef struct {
    const char *name;
    size_t layers, outputs, width[NETWORK_MAX_LAYERS + 1];
    Course stages[MOST_STAGES];
} Recipe;

/* Pure self-play teaches the champion that every rival chases and banks perfectly. Its short second stage
 * teaches it that some do not, which gains more against ordinary bots than it loses against perfect ones. */
static const Recipe RECIPES[] = {
    {"champion",
     3,
     1,
     {INPUTS, 64, 64, 32},
     {{.games = 240000, .uses = 3, .rate = 0.008F},
      {.games = 24000, .uses = 3, .rate = 0.002F, .blind_percent = 30}}},
    {"forecaster", 2, TRAITS, {INPUTS, 32, 32}, {{.games = 500000, .uses = 1, .rate = 0.005F}}},
};

static int train(const Recipe *recipe) {
    enum { FIRST_SEED = 7 };
    static Network network;
    network.layers = recipe->layers;
    network.outputs = recipe->outputs;
    memcpy(network.width, recipe->width, sizeof network.width);
    for (size_t stage = 0; stage < MOST_STAGES && recipe->stages[stage].games > 0; stage++) {
        Rng rng = {FIRST_SEED + stage};
        Course course = recipe->stages[stage];
        course.progress = stderr;
        if (stage == 0)
            weights_randomize(&network, &rng);
        if (!training_run(&course, &network, &rng)) {
            fputs("train: out of memory\n", stderr);
            return 1;
        }
    }
    weights_print(&network, stdout);
    return fflush(stdout) != 0 || ferror(stdout);
}

int main(int argc, char **argv) {
    for (size_t index = 0; argc == 2 && index < sizeof RECIPES / sizeof *RECIPES; index++)
        if (strcmp(argv[1], RECIPES[index].name) == 0)
            return train(&RECIPES[index]);
    fputs("usage: train champion|forecaster > WEIGHTS\n", stderr);
    return 2;
}
