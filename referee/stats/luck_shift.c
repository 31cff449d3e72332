#include "referee/stats/luck_shift.h"

#include "referee/base/memory.h"

#include <math.h>

/* A bot with this much of an even chance turns all its luck into wins. */
static const double FULL_UPTAKE = 2.0 / 3;

/* A hopeless bot that has won once or twice may be far weaker than a normal interval allows: the logarithm of
 * a small count is skewed. Its error moves the average, and is most of every interval once the others have
 * lost their luck. This many wins more of scatter give the interval about the reach of an exact Poisson one.
 */
static const double RARE_WINS = 4;
static const double HOPELESS_UPTAKE = 0.5; /* The allowance fades to nothing here. */

/* Luck is measured for seats of equal skill. A weak bot turns less of it into wins, and a hopeless one none;
 * what it leaves goes to the others. */
static void find_uptakes(const double *chances, int seats, double *uptakes) {
    int playing = 0;
    for (int seat = 0; seat < seats; seat++)
        playing += chances[seat] > 0;
    for (int seat = 0; seat < seats; seat++) {
        double uptake = playing * chances[seat] / FULL_UPTAKE;
        uptakes[seat] = uptake < 1 ? uptake : 1;
    }
}

/* Each weight times its value's excess over the weighted mean. */
static void weigh_excess(const double *weights, const double *values, int seats, double *excess) {
    double total = 0;
    double mean = 0;
    for (int seat = 0; seat < seats; seat++) {
        total += weights[seat];
        mean += weights[seat] * values[seat];
    }
    mean /= total;
    for (int seat = 0; seat < seats; seat++)
        excess[seat] = weights[seat] * (values[seat] - mean);
}

void luck_in_wins(const double *chances, const double *luck, int seats, double *wins) {
    double uptakes[LARGEST_TABLE] = {0};
    find_uptakes(chances, seats, uptakes);
    weigh_excess(uptakes, luck, seats, wins);
}

typedef struct {
    const Strengths *fit;
    double *shift;
    Skyline *scatter;

    size_t table; /* The last one visited, which the arrays below are about. */
    double uptakes[LARGEST_TABLE];
    double shifted_chances[LARGEST_TABLE];
    double wins[LARGEST_TABLE]; /* That luck gave in the last sample. */
    Lanes *lucky_wins;          /* Summed for each bot, in the first lane. */
} Pass;

static void look_at(Pass *pass, const LuckSample *sample) {
    const Strengths *fit = pass->fit;
    if (pass->table != sample->table) {
        double chances[LARGEST_TABLE] = {0};
        double shifts[LARGEST_TABLE] = {0};
        pass->table = sample->table;
        table_chances(fit, sample->table, chances);
        find_uptakes(chances, fit->seats, pass->uptakes);
        for (int seat = 0; seat < fit->seats; seat++)
            shifts[seat] = pass->shift[sitter_bot(table_sitters(fit, sample->table)[seat])];
        weigh_excess(chances, shifts, fit->seats, pass->shifted_chances);
        for (int seat = 0; seat < fit->seats; seat++)
            pass->shifted_chances[seat] += chances[seat];
    }
    weigh_excess(pass->uptakes, sample->luck, fit->seats, pass->wins);
}

static void sum_lucky_wins(void *context, const LuckSample *sample) {
    Pass *pass = context;
    look_at(pass, sample);
    for (int seat = 0; seat < pass->fit->seats; seat++)
        pass->lucky_wins[sitter_bot(table_sitters(pass->fit, sample->table)[seat])].at[0] +=
            sample->weight * pass->wins[seat];
}

static void sum_scatter(void *context, const LuckSample *sample) {
    Pass *pass = context;
    look_at(pass, sample);
    double unexplained[LARGEST_TABLE] = {0};
    for (int seat = 0; seat < pass->fit->seats; seat++)
        unexplained[seat] =
            sample->won[seat] - pass->wins[seat] - sample->weight * pass->shifted_chances[seat];
    table_add_products(pass->fit, sample->table, unexplained, 1, pass->scatter);
}

static void allow_for_rare_wins(const Strengths *fit, Skyline *scatter) {
    SCOPED double *seats = allocate(2 * fit->count, sizeof *seats);
    double *taken = seats + fit->count;
    for (size_t table = 0; table < fit->table_count; table++) {
        double chances[LARGEST_TABLE] = {0};
        double uptakes[LARGEST_TABLE] = {0};
        table_chances(fit, table, chances);
        find_uptakes(chances, fit->seats, uptakes);
        for (int seat = 0; seat < fit->seats; seat++) {
            size_t bot = sitter_bot(table_sitters(fit, table)[seat]);
            double games = chances[seat] > 0 ? fit->games[table] : 0;
            seats[bot] += games;
            taken[bot] += games * uptakes[seat];
        }
    }
    for (size_t bot = 0; bot < fit->count; bot++)
        if (fit->wins[bot] > 0 && seats[bot] > 0)
            *skyline_at(scatter, bot, bot) +=
                RARE_WINS * fmax(0, 1 - taken[bot] / seats[bot] / HOPELESS_UPTAKE);
}

void luck_shift(const Strengths *fit, double *shift, Skyline *scatter) {
    Pass pass = {fit, shift, scatter, .table = SIZE_MAX, .lucky_wins = allocate(fit->count, sizeof(Lanes))};
    strengths_visit_luck(fit, sum_lucky_wins, &pass);
    skyline_solve_lower(&fit->information, pass.lucky_wins, 0);
    skyline_solve_upper(&fit->information, pass.lucky_wins);
    skyline_init(scatter, fit->count, fit->information.first);
    for (size_t bot = 0; bot < fit->count; bot++) {
        shift[bot] = -pass.lucky_wins[bot].at[0];
        /* The imagined games have no luck to subtract. They keep a bot with few games from looking sure. */
        *skyline_at(scatter, bot, bot) = PRIOR_WINS;
    }
    allow_for_rare_wins(fit, scatter);
    pass.table = SIZE_MAX;
    strengths_visit_luck(fit, sum_scatter, &pass);
    free(pass.lucky_wins);
}
