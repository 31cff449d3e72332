#include "bots/trainer/measure.h"
#include "engine/original/cards.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    int seats, target;
    int actions; /* Copies of each action card. */
    int games;
} Table;

static Share play(const char *rival, const Table *table, RuleSet set, Rng *rng) {
    Match match = {arena_contestant("champion"),
                   arena_contestant(rival),
                   rules_default(set),
                   table->seats,
                   table->games,
                   LUCK_BY_FORECAST};
    /* A walkover has little luck in it, so subtracting an estimate would only add noise. */
    if (strcmp(rival, "random") == 0)
        match.luck = LUCK_LEFT_IN;
    match.rules.target = (uint16_t)table->target;
    for (Card card = CARD_FREEZE; card < CARD_KINDS; card++)
        pile_set(&match.rules.deck, card, table->actions);
    return arena_play(&match, rng);
}

/* The champion must clear `floor` by two standard errors under each rule set. */
static bool print_row(const char *rival, const Table *table, double floor, Rng *rng) {
    bool met = true;
    printf("%-10s %-26s %7d %6.1f", rival, table->name, table->games, 100 * floor);
    for (RuleSet set = RULES_CLASSIC; set <= RULES_REVISED; set++) {
        Share share = play(rival, table, set, rng);
        printf("  %5.2f +- %4.2f", 100 * share.share, 100 * share.error);
        met &= share.share - 2 * share.error > floor;
    }
    puts(met ? "" : "  missed");
    return met;
}

bool measure_strength(Rng *rng) {
    static const Table tables[] = {
        {"2 seats", 2, 200, 3, 2400},
        {"3 seats", 3, 200, 3, 2400},
        {"4 seats", 4, 200, 3, 2400},
        {"6 seats", 6, 200, 3, 1200},
        {"10 seats", 10, 200, 3, 800},
        {"duel to 400", 2, 400, 3, 1600},
        {"the same, 1 of each action", 2, 400, 1, 2400},
    };
    /* A wide gap shows in few games. */
    static const struct {
        const char *name;
        int fewer_games;
    } rivals[] = {{"racer", 1}, {"counter", 2}, {"stay-at", 4}, {"random", 8}};
    puts("One champion among copies of a rival: its % of the wins, luck subtracted, and the standard error");
    printf("%-10s %-26s %7s %6s  %-13s  %s\n", "Rival", "Table", "Games", "Floor", "Classic", "Revised");
    bool met = print_row("yardstick", &(Table){"2 seats", 2, 200, 3, 40000}, 0.59, rng);
    met &= print_row("yardstick", &(Table){"4 seats", 4, 200, 3, 150000}, 0.38, rng);
    for (size_t rival = 0; rival < sizeof rivals / sizeof *rivals; rival++)
        for (size_t index = 0; index < sizeof tables / sizeof *tables; index++) {
            Table table = tables[index];
            table.games /= rivals[rival].fewer_games;
            met &= print_row(rivals[rival].name, &table, 1.0 / table.seats, rng);
        }
    return met;
}
