/* Runs one measurement, on one core, from a fixed seed. Exits with 1 if it misses a target. */
#include "bots/trainer/measure.h"

#include "bots/trainer/calibration.h"
#include "engine/original/solo.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static bool measure_calibration(const Edition *edition, Rng *rng) {
    static const struct { int seats, games; } tables[] = {{2, 20000}, {4, 12000}};
    const double allowed = 0.025;
    bool met = true;
    puts("Of the seats given each chance, the mean chance given and the share that won, in %");
    for (size_t index = 0; index < sizeof tables / sizeof *tables; index++) {
        Band bands[BANDS] = {{0}};
        int games = measure_games(edition, tables[index].games);
        calibration_play(edition, tables[index].seats, games, bands, rng);
        printf("%d seats, %d games\n  given", tables[index].seats, games);
        for (int band = 0; band < BANDS; band++)
            printf(" %5.1f", 100 * bands[band].predicted / bands[band].calls);
        printf("\n  won  ");
        for (int band = 0; band < BANDS; band++) {
            printf(" %5.1f", 100 * bands[band].won / bands[band].calls);
            met &= fabs(bands[band].won - bands[band].predicted) < allowed * bands[band].calls;
        }
        putchar('\n');
    }
    return met;
}

static bool measure_solo(void) {
    static const struct {
        const char *deck;
        Card first_left_out;
        double published;
    } cases[] = {{"numbers", CARD_PLUS_2, 18.5652176141},
                 {"and modifiers", CARD_FREEZE, 20.2291054307},
                 {"and Second Chances", CARD_KINDS, 22.2504034143}};
    bool met = true;
    printf("%-20s %14s %14s %9s %8s\n", "Deck", "Solved", "Published", "States", "Seconds");
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        Pile pile = FULL_DECK;
        for (Card card = cases[index].first_left_out; card < CARD_KINDS; card++)
            pile_set(&pile, card, 0);
        Solo solo;
        clock_t start = clock();
        if (solo_solve(&(Player){0}, &pile, &solo) != SOLO_SOLVED) {
            fputs("measure: out of memory\n", stderr);
            return false;
        }
        printf("%-20s %14.10f %14.10f %9d %8.2f\n", cases[index].deck, solo.hit, cases[index].published,
               solo.states, (double)(clock() - start) / CLOCKS_PER_SEC);
        met &= fabs(solo.hit - cases[index].published) < 5e-10;
    }
    return met;
}

static int conclude(bool met) {
    puts(met ? "Every target is met." : "A target is missed.");
    return !met;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        bool (*run)(const Edition *edition, Rng *rng);
    } measurements[] = {{"strength", measure_strength},
                        {"depth", measure_depth},
                        {"exploit", measure_exploit},
                        {"calibration", measure_calibration},
                        {"luck", measure_luck}};
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (argc == 2 && strcmp(argv[1], "solo") == 0)
        return conclude(measure_solo());
    const Edition *edition = argc == 3 ? arena_edition(argv[2]) : NULL;
    for (size_t index = 0; edition && index < sizeof measurements / sizeof *measurements; index++)
        if (strcmp(argv[1], measurements[index].name) == 0) {
            puts(edition->title);
            return conclude(measurements[index].run(edition, &(Rng){2024}));
        }
    fputs("usage: measure strength|depth|exploit|calibration|luck original|vengeance\n"
          "       measure solo\n",
          stderr);
    return 2;
}
