#include "bots/trainer/measure.h"

#include <stdio.h>
#include <string.h>

enum { ALL = -1 };

typedef struct {
    const char *name;
    int seats, target;
    int actions; /* Copies of each action card, or ALL. */
    int games;
} Table;

static Share play(const char *rival, const Table *table, Rules rules, Rng *rng) {
    Match match = {arena_contestant("champion"),
                   arena_contestant(rival),
                   rules,
                   table->seats,
                   table->games,
                   LUCK_BY_FORECAST};
    /* A walkover has little luck in it, so subtracting an estimate would only add noise. */
    if (strcmp(rival, "random") == 0)
        match.luck = LUCK_LEFT_IN;
    match.rules.target = (uint16_t)table->target;
    const Edition *edition = rules_edition(&rules);
    for (Card card = 0; card < edition->kinds && table->actions != ALL; card++)
        if (edition->cards[card].card_class == CLASS_ACTION)
            pile_set(&match.rules.deck, card, table->actions);
    return arena_play(&match, rng);
}

/* The champion must clear `floor` by two standard errors under each rule set. */
static bool print_row(const Edition *edition, const char *rival, const Table *table, double floor, Rng *rng) {
    bool met = true;
    printf("%-10s %-26s %7d %6.1f", rival, table->name, table->games, 100 * floor);
    for (int variant = 0; variant < MAX_VARIANTS; variant++) {
        Share share = play(rival, table, arena_rules(edition, variant), rng);
        printf("  %5.2f +- %4.2f", 100 * share.share, 100 * share.error);
        met &= share.share - 2 * share.error > floor;
    }
    puts(met ? "" : "  missed");
    return met;
}

bool measure_strength(const Edition *edition, Rng *rng) {
    static const Table tables[] = {
        {"2 seats", 2, 200, ALL, 2400},
        {"3 seats", 3, 200, ALL, 2400},
        {"4 seats", 4, 200, ALL, 2400},
        {"6 seats", 6, 200, ALL, 1200},
        {"10 seats", 10, 200, ALL, 800},
        {"duel to 400", 2, 400, ALL, 1600},
        {"the same, 1 of each action", 2, 400, 1, 2400},
    };
    /* A wide gap shows in few games. */
    static const struct {
        const char *name;
        int fewer_games;
    } rivals[] = {{"racer", 1}, {"counter", 2}, {"stay-at", 4}, {"random", 8}};
    bool is_sequel = edition == arena_edition("vengeance");
    puts("One champion among copies of a rival: its % of the wins, luck subtracted, and the standard error");
    printf("%-10s %-26s %7s %6s  %-13s  %s\n", "Rival", "Table", "Games", "Floor",
           rules_set_name(arena_rules(edition, 0).set), rules_set_name(arena_rules(edition, 1).set));
    bool met = print_row(edition, "yardstick", &(Table){"2 seats", 2, 200, ALL, is_sequel ? 10000 : 40000},
                         is_sequel ? 0.595 : 0.59, rng);
    met &= print_row(edition, "yardstick", &(Table){"4 seats", 4, 200, ALL, is_sequel ? 20000 : 150000},
                     is_sequel ? 0.385 : 0.38, rng);
    for (size_t rival = 0; rival < sizeof rivals / sizeof *rivals; rival++)
        for (size_t index = 0; index < sizeof tables / sizeof *tables; index++) {
            Table table = tables[index];
            table.games /= rivals[rival].fewer_games;
            met &= print_row(edition, rivals[rival].name, &table, 1.0 / table.seats, rng);
        }
    return print_row(edition, "racer", &(Table){"18 seats", 18, 200, ALL, 720}, 1.0 / 18, rng) && met;
}
