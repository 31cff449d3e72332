/* "make tuning": the figures of docs/methods/tune.md.
 *
 *   tuning run TRIAL SEEDS [GAMES]   tunes once for each seed, and measures how far short of the best it ends
 *   tuning best TRIAL GAMES          tunes once, to find that best
 *   tuning serve TRIAL               plays matches for rivals.py */
#include "referee/base/memory.h"
#include "referee/tune/parameters.h"
#include "referee/tune/profile.h"
#include "tests/tuning/simulation.h"

#include <math.h>
#include <sodium.h>
#include <stdio.h>

enum { DEFAULT_GAMES = 10000, MEASURING_GAMES = 40000 };

/* On deals that no search has seen, and with no model of luck. */
static Lead shortfall(const Trial *trial, const double *values, const char *seed) {
    char *fresh = format_string("measuring %s", seed);
    Lead lead = simulate_match(trial, trial->best, values, fresh, MEASURING_GAMES, BY_MIRRORED_WINS);
    free(fresh);
    return lead;
}

static void print_best(const Tuning *tuning) {
    static const char *const marks[] = {[EFFECT_UNCLEAR] = "?",
                                        [EFFECT_SLIGHT] = "~",
                                        [EFFECT_PEAK] = "",
                                        [EFFECT_AT_LOW] = "<",
                                        [EFFECT_AT_HIGH] = ">"};
    for (int at = 0; at < tuning->plan.parameters.count; at++)
        printf(" %s%s", decimal(tuning->best.values[at]).text,
               marks[profile_of(&tuning->conclusion, &tuning->best, at).effect]);
    putchar('\n');
}

static void run(Tuning *tuning, const Trial *trial, int seeds, int64_t games) {
    Sequential short_by = {0};
    double settings = 0;
    double faulty = 0;
    Setting start = {0};
    for (int number = 1; number <= seeds; number++) {
        char *seed = format_string("%s %d", trial->name, number);
        /* Only the check shows whether the best itself crashes. */
        simulate_tuning(tuning, trial, seed, games, trial->crashes != NULL);
        Lead lead = shortfall(trial, tuning->best.values, seed);
        sequential_add(&short_by, lead.elo, false);
        const Search *search = &tuning->conclusion;
        start = search->settings[0];
        settings += search->setting_count;
        for (int index = 0; index < search->setting_count; index++)
            faulty += search->settings[index].soundness == SETTING_FAULTY;
        printf("  %5.1f \u00b1%.1f short with", lead.elo, lead.error);
        print_best(tuning);
        fflush(stdout);
        tuning_free(tuning);
        free(seed);
    }
    printf("%s: from %.0f Elo short to %.1f \u00b1%.1f after %s games, in %d seeds; %.0f settings, %.0f "
           "faulty\n",
           trial->name, shortfall(trial, start.values, "start").elo, short_by.mean,
           sqrt(short_by.squares / seeds / (seeds - 1)), grouped(games).text, seeds, settings / seeds,
           faulty / seeds);
}

/* First prints the ranges. Then each line is METHOD GAMES SEED VALUE..., and is answered by that setting's
 * lead over the best. */
static void serve(const Trial *trial) {
    printf("%s\n", trial->ranges);
    char line[1024];
    while (fflush(stdout) == 0 && fgets(line, sizeof line, stdin)) {
        Words words = {0};
        Problem problem;
        double values[RACER_NUMBERS] = {0};
        if (words_split(&words, line, &problem) && words.count > 3) {
            for (int at = 0; at < words.count - 3 && at < RACER_NUMBERS; at++)
                values[at] = strtod(words.at[at + 3], NULL);
            printf("%f\n",
                   simulate_match(trial, values, trial->best, words.at[2], strtol(words.at[1], NULL, 10),
                                  (Method)strtol(words.at[0], NULL, 10))
                       .elo);
        }
        words_free(&words);
    }
}

int main(int argc, char **argv) {
    static Tuning tuning;
    const Trial *trial = argc > 2 ? trial_named(argv[2]) : NULL;
    long amount = argc > 3 ? strtol(argv[3], NULL, 10) : 0;
    if (sodium_init() < 0)
        return 1;
    if (trial && same_string(argv[1], "run") && amount > 1) {
        run(&tuning, trial, (int)amount, argc > 4 ? strtol(argv[4], NULL, 10) : DEFAULT_GAMES);
    } else if (trial && same_string(argv[1], "best") && amount > 1) {
        simulate_tuning(&tuning, trial, "best", amount, false);
        print_best(&tuning);
        tuning_free(&tuning);
    } else if (trial && same_string(argv[1], "serve")) {
        serve(trial);
    } else {
        fputs("usage: tuning run TRIAL SEEDS [GAMES] | best TRIAL GAMES | serve TRIAL\n", stderr);
        return 2;
    }
    return 0;
}
