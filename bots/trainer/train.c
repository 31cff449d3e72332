/* Trains one of the shipped models from nothing, and prints its weights. See `make train`. */
#include "bots/trainer/training.h"
#include "bots/trainer/weights.h"

#include <string.h>

enum { MOST_COURSES = 2 };

typedef struct {
    const char *edition, *model;
    size_t hidden[STAGES][NETWORK_MAX_LAYERS]; /* The widths of each network's layers. */
    Course courses[MOST_COURSES];
    float grain; /* Weights are rounded to multiples of this, so that they compress well; 0 keeps them. */
} Recipe;

/* Pure self-play teaches a champion that every rival chases and banks perfectly. Its short second course
 * teaches it that some do not, which gains more against ordinary bots than it loses against perfect ones. */
static const Recipe RECIPES[] = {
    {"original", "champion", .hidden = {{64, 64, 32}},
     .courses = {{.games = 240000, .uses = 3, .rate = 0.008F},
                 {.games = 24000, .uses = 3, .rate = 0.002F, .blind_percent = 30}}},
    {"original", "forecaster", .hidden = {{32}, {32, 32}},
     .courses = {{.games = 900000, .uses = 1, .rate = 0.005F}}},
    {"vengeance", "champion", .hidden = {{64, 64, 32}}, .grain = 0x1p-10F,
     .courses = {{.games = 50000, .uses = 3, .rate = 0.008F},
                 {.games = 5000, .uses = 3, .rate = 0.002F, .blind_percent = 30}}},
    {"vengeance", "forecaster", .hidden = {{32}, {64, 32}}, .grain = 0x1p-10F,
     .courses = {{.games = 500000, .uses = 1, .rate = 0.005F}}},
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

/* A champion has one network, and a forecaster one for each stage. Returns how many. */
static size_t start_networks(const Recipe *recipe, const Analysis *analysis, Network *networks, Rng *rng) {
    size_t count = recipe->hidden[STAGE_LATE][0] ? STAGES : 1;
    for (size_t index = 0; index < count; index++) {
        Network *network = &networks[index];
        network->width[0] = count > 1 ? analysis->stages[index].inputs : analysis->inputs;
        network->outputs = count > 1 ? analysis->stages[index].traits : 1;
        for (; network->layers < NETWORK_MAX_LAYERS && recipe->hidden[index][network->layers];
             network->layers++)
            network->width[network->layers + 1] = recipe->hidden[index][network->layers];
        weights_randomize(network, analysis, rng);
    }
    return count;
}

static int train(const Recipe *recipe) {
    enum { FIRST_SEED = 7 };
    static Network networks[STAGES];
    const Edition *edition = arena_edition(recipe->edition);
    size_t count = 0;
    for (size_t number = 0; number < MOST_COURSES && recipe->courses[number].games > 0; number++) {
        Rng rng = {FIRST_SEED + number};
        Course course = recipe->courses[number];
        course.edition = edition;
        course.progress = stderr;
        if (number == 0)
            count = start_networks(recipe, ANALYSES[edition->box_rules], networks, &rng);
        if (!training_run(&course, networks, count, &rng)) {
            fputs("train: out of memory\n", stderr);
            return 1;
        }
    }
    for (size_t index = 0; index < count && recipe->grain > 0; index++)
        weights_round(&networks[index], recipe->grain);
    return !print(networks, count);
}

int main(int argc, char **argv) {
    for (size_t index = 0; argc == 3 && index < sizeof RECIPES / sizeof *RECIPES; index++)
        if (strcmp(argv[1], RECIPES[index].edition) == 0 && strcmp(argv[2], RECIPES[index].model) == 0)
            return train(&RECIPES[index]);
    fputs("usage: train original|vengeance champion|forecaster > WEIGHTS\n", stderr);
    return 2;
}
