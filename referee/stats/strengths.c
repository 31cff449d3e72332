#include "referee/stats/strengths.h"

#include "referee/base/memory.h"
#include "referee/stats/cholesky.h"

#include <math.h>

/* Lays the parts' games out in one list for the fit, and decides which strengths there are.
 *
 * The games that a broken bot does finish are no fair sample of its play: they may be just the short ones, or
 * just those that it wins. If one strength stood for those and for its games in a run where it was sound,
 * whoever met it more in the one run than in the other would be misjudged. So such a bot gets a second
 * strength, for the parts in which it was broken. */

/* Fewer forfeits than this are too few to move a rival, and are taken as games played and lost. */
enum { FORFEITS_OF_A_BROKEN_BOT = 10 };

/* Of its seats in one part. */
static const double FORFEITED_SHARE_OF_A_BROKEN_BOT = 0.02;

/* What one part shows of a bot. */
typedef struct {
    double seats, forfeits;
} Attendance;

static bool is_broken(Attendance attendance) {
    return attendance.forfeits >= FORFEITS_OF_A_BROKEN_BOT &&
           attendance.forfeits >= FORFEITED_SHARE_OF_A_BROKEN_BOT * attendance.seats;
}

/* By the part's own numbers for its bots. The caller frees it. */
static Attendance *take_attendance(const GameCounts *counts) {
    Attendance *attendance = allocate(counts->bot_count, sizeof *attendance);
    const Sitter *sitter = counts->sitters;
    for (size_t table = 0; table < counts->table_count; table++)
        for (int seat = 0; seat < counts->seats; seat++, sitter++) {
            attendance[sitter_bot(*sitter)].seats += counts->tables[table].games;
            if (sitter_has_forfeited(*sitter))
                attendance[sitter_bot(*sitter)].forfeits += counts->tables[table].games;
        }
    return attendance;
}

/* For each bot, the number of its strength where it is broken. Second strengths follow the bots' own. */
static size_t *number_second_strengths(Strengths *fit, size_t bots) {
    enum { WAS_SOUND = 1, WAS_BROKEN = 2 };
    SCOPED unsigned char *history = allocate(bots, 1);
    FOR_EACH (const CountedPart, part, fit->parts, fit->part_count) {
        SCOPED Attendance *attendance = take_attendance(part->counts);
        for (size_t bot = 0; bot < part->counts->bot_count; bot++)
            if (attendance[bot].seats > 0)
                history[part->rated_as[bot]] |= is_broken(attendance[bot]) ? WAS_BROKEN : WAS_SOUND;
    }
    size_t *when_broken = allocate(bots, sizeof *when_broken);
    fit->count = bots;
    for (size_t bot = 0; bot < bots; bot++)
        when_broken[bot] = history[bot] == (WAS_SOUND | WAS_BROKEN) ? fit->count++ : bot;
    return when_broken;
}

static void append_part(Strengths *fit, const CountedPart *part, const size_t *when_broken, double *wins) {
    const GameCounts *counts = part->counts;
    SCOPED Attendance *attendance = take_attendance(counts);
    SCOPED size_t *strength_of = allocate(counts->bot_count, sizeof *strength_of);
    for (size_t bot = 0; bot < counts->bot_count; bot++) {
        size_t rated = (size_t)part->rated_as[bot];
        strength_of[bot] = is_broken(attendance[bot]) ? when_broken[rated] : rated;
        wins[strength_of[bot]] += (double)counts->wins[bot];
    }
    Sitter *next = fit->sitters + fit->table_count * (size_t)fit->seats;
    for (size_t index = 0; index < counts->table_count * (size_t)fit->seats; index++) {
        Sitter own = counts->sitters[index];
        next[index] = make_sitter(strength_of[sitter_bot(own)], sitter_has_forfeited(own));
    }
    for (size_t table = 0; table < counts->table_count; table++)
        fit->games[fit->table_count++] = counts->tables[table].games;
}

typedef struct {
    size_t last_table, bot;
} Leaver;

static int compare_leavers(const void *left_leaver, const void *right_leaver) {
    const Leaver *left = left_leaver;
    const Leaver *right = right_leaver;
    if (left->last_table != right->last_table)
        return left->last_table < right->last_table ? -1 : 1;
    return left->bot < right->bot ? -1 : 1;
}

static void renumber_by_place(Strengths *fit) {
    size_t seat_count = fit->table_count * (size_t)fit->seats;
    SCOPED Leaver *leavers = allocate(fit->count, sizeof *leavers);
    for (size_t bot = 0; bot < fit->count; bot++)
        leavers[bot].bot = bot;
    for (size_t table = 0; table < fit->table_count; table++)
        for (int seat = 0; seat < fit->seats; seat++)
            leavers[sitter_bot(table_sitters(fit, table)[seat])].last_table = table + 1;
    qsort(leavers, fit->count, sizeof *leavers, compare_leavers);
    for (size_t place = 0; place < fit->count; place++)
        fit->place[leavers[place].bot] = place;
    FOR_EACH (Sitter, sitter, fit->sitters, seat_count)
        *sitter = make_sitter(fit->place[sitter_bot(*sitter)], sitter_has_forfeited(*sitter));
}

static void overlook_stray_forfeits(Strengths *fit) {
    SCOPED int64_t *forfeits = allocate(fit->count, sizeof *forfeits);
    size_t seat_count = fit->table_count * (size_t)fit->seats;
    for (size_t index = 0; index < seat_count; index++)
        if (sitter_has_forfeited(fit->sitters[index]))
            forfeits[sitter_bot(fit->sitters[index])] += fit->games[index / (size_t)fit->seats];
    FOR_EACH (Sitter, sitter, fit->sitters, seat_count)
        if (sitter_has_forfeited(*sitter) && forfeits[sitter_bot(*sitter)] < FORFEITS_OF_A_BROKEN_BOT)
            *sitter = make_sitter(sitter_bot(*sitter), false);
}

static void gather(Strengths *fit, const CountedPart *parts, int part_count, size_t bots) {
    *fit =
        (Strengths){.parts = parts, .part_count = part_count, .seats = part_count ? parts->counts->seats : 0};
    SCOPED size_t *when_broken = number_second_strengths(fit, bots);
    size_t tables = 0;
    for (int part = 0; part < part_count; part++)
        tables += parts[part].counts->table_count;
    fit->sitters = allocate(tables * (size_t)fit->seats, sizeof *fit->sitters);
    fit->games = allocate(tables, sizeof *fit->games);
    fit->place = allocate(fit->count, sizeof *fit->place);
    fit->owner = allocate(fit->count, sizeof *fit->owner);
    fit->wins = allocate(fit->count, sizeof *fit->wins);
    SCOPED double *wins = allocate(fit->count, sizeof *wins);
    for (int part = 0; part < part_count; part++)
        append_part(fit, &parts[part], when_broken, wins);
    renumber_by_place(fit);
    overlook_stray_forfeits(fit);
    for (size_t strength = 0; strength < fit->count; strength++)
        fit->wins[fit->place[strength]] = wins[strength];
    for (size_t bot = 0; bot < bots; bot++)
        fit->owner[fit->place[bot]] = fit->owner[fit->place[when_broken[bot]]] = fit->place[bot];
}

/* The likelihood is concave, so Newton's method finds its one maximum. A few rounds of scaling each weight by
 * its wins over its expected wins come first, since Newton's steps take a hopeless bot down only slowly. */
enum { SCALING_ROUNDS = 4, MOST_STEPS = 200 };
static const double LONGEST_STEP = 4;
static const double SAFE_STEP = 0.25; /* The curvature cannot double over one so short, so it always gains. */
static const double CONVERGED = 1e-14;        /* A step's squared length, in standard errors. */
static const double ROUNDING_PER_WIN = 1e-14; /* Sums over many games are no more exact than this. */

static void shape_information(Strengths *fit) {
    SCOPED size_t *first = allocate(fit->count, sizeof *first);
    for (size_t bot = 0; bot < fit->count; bot++)
        first[bot] = bot;
    for (size_t table = 0; table < fit->table_count; table++) {
        const Sitter *sitters = table_sitters(fit, table);
        Sitter lowest = sitters[0];
        for (int seat = 1; seat < fit->seats; seat++)
            lowest = sitters[seat] < lowest ? sitters[seat] : lowest;
        for (int seat = 0; seat < fit->seats; seat++)
            if (sitter_bot(lowest) < first[sitter_bot(sitters[seat])])
                first[sitter_bot(sitters[seat])] = sitter_bot(lowest);
    }
    skyline_init(&fit->information, fit->count, first);
}

/* Sets the weights to where `scale` of the step would take them. */
static void weigh(Strengths *fit, const double *step, double scale) {
    fit->total_weight = 0;
    for (size_t bot = 0; bot < fit->count; bot++)
        fit->total_weight += fit->weight[make_sitter(bot, false)] =
            exp(fit->strength[bot] + scale * step[bot]);
}

static double log_likelihood(Strengths *fit, const double *step, double scale) {
    weigh(fit, step, scale);
    double total = -prior_games(fit) * log(fit->total_weight);
    for (size_t bot = 0; bot < fit->count; bot++)
        total += (fit->wins[bot] + PRIOR_WINS) * (fit->strength[bot] + scale * step[bot]);
    for (size_t table = 0; table < fit->table_count; table++) {
        double sum = 0;
        for (int seat = 0; seat < fit->seats; seat++)
            sum += fit->weight[table_sitters(fit, table)[seat]];
        total -= fit->games[table] * log(sum);
    }
    return total;
}

/* Finds each bot's expected wins, and the information too unless that is NULL. */
static void expect_wins(const Strengths *fit, double *expected, Skyline *information) {
    for (size_t bot = 0; bot < fit->count; bot++)
        expected[bot] = prior_games(fit) * bot_weight(fit, bot) / fit->total_weight;
    if (information)
        skyline_clear(information);
    double chances[LARGEST_TABLE] = {0};
    for (size_t table = 0; table < fit->table_count; table++) {
        table_chances(fit, table, chances);
        for (int seat = 0; seat < fit->seats; seat++)
            expected[sitter_bot(table_sitters(fit, table)[seat])] += fit->games[table] * chances[seat];
        if (information)
            table_add_products(fit, table, chances, -(double)fit->games[table], information);
    }
    for (size_t bot = 0; information && bot < fit->count; bot++)
        *skyline_at(information, bot, bot) += expected[bot];
}

/* How much of the step to take: it is halved until the likelihood does not fall. */
static double choose_scale(Strengths *fit, const double *step) {
    double longest = 0;
    for (size_t bot = 0; bot < fit->count; bot++)
        longest = fmax(longest, fabs(step[bot]));
    if (longest <= SAFE_STEP)
        return 1;
    double before = log_likelihood(fit, step, 0);
    double scale = fmin(1, LONGEST_STEP / longest);
    while (scale * longest > SAFE_STEP && log_likelihood(fit, step, scale) < before)
        scale /= 2;
    return scale;
}

static void take_step(Strengths *fit, const double *step, double scale) {
    weigh(fit, step, scale);
    for (size_t bot = 0; bot < fit->count; bot++)
        fit->strength[bot] += scale * step[bot];
}

static void maximise(Strengths *fit) {
    SCOPED double *expected = allocate(3 * fit->count, sizeof *expected);
    double *slope = expected + fit->count;
    double *step = slope + fit->count;
    weigh(fit, step, 0);
    for (int round = 0; round < SCALING_ROUNDS; round++) {
        expect_wins(fit, expected, NULL);
        for (size_t bot = 0; bot < fit->count; bot++)
            step[bot] = log((fit->wins[bot] + PRIOR_WINS) / expected[bot]);
        take_step(fit, step, 1);
    }
    double rounding = pow(ROUNDING_PER_WIN, 2) * dot_product(fit->wins, fit->wins, fit->count);
    for (int round = 0; round < MOST_STEPS; round++) {
        expect_wins(fit, expected, &fit->information);
        for (size_t bot = 0; bot < fit->count; bot++)
            slope[bot] = fit->wins[bot] + PRIOR_WINS - expected[bot];
        skyline_solve_roughly(&fit->information, slope, step);
        take_step(fit, step, choose_scale(fit, step));
        if (dot_product(slope, step, fit->count) < CONVERGED + rounding)
            break;
    }
}

void strengths_fit(Strengths *fit, const CountedPart *parts, int part_count, int bots) {
    gather(fit, parts, part_count, (size_t)bots);
    fit->strength = allocate(fit->count, sizeof *fit->strength);
    fit->weight = allocate(2 * fit->count, sizeof *fit->weight);
    shape_information(fit);
    maximise(fit);
}

void strengths_free(Strengths *fit) {
    free(fit->place);
    free(fit->owner);
    free(fit->sitters);
    free(fit->games);
    free(fit->wins);
    free(fit->strength);
    free(fit->weight);
    skyline_free(&fit->information);
    *fit = (Strengths){0};
}

void strengths_visit_luck(const Strengths *fit, VisitSample *visit, void *context) {
    size_t first_table = 0;
    for (int part = 0; part < fit->part_count; part++) {
        counts_visit_luck(fit->parts[part].counts, first_table, visit, context);
        first_table += fit->parts[part].counts->table_count;
    }
}

static size_t root_of(size_t *links, size_t bot) {
    while (links[bot] != bot)
        bot = links[bot] = links[links[bot]];
    return bot;
}

/* Links each table's seats that played on, and notes which bots so had a rival. */
static void link_players(const Strengths *fit, size_t *links, bool *had_rival) {
    for (size_t table = 0; table < fit->table_count; table++) {
        size_t first = SIZE_MAX;
        for (int seat = 0; seat < fit->seats; seat++) {
            Sitter sitter = table_sitters(fit, table)[seat];
            if (sitter_has_forfeited(sitter) || sitter_bot(sitter) == first)
                continue;
            if (first == SIZE_MAX) {
                first = sitter_bot(sitter);
                continue;
            }
            had_rival[first] = had_rival[sitter_bot(sitter)] = true;
            links[root_of(links, sitter_bot(sitter))] = root_of(links, first);
        }
    }
}

/* A bot that never played a rival to the end is rated against those that it forfeited to. It joins one of
 * their groups, but is no link between them. */
static void link_forfeiters(const Strengths *fit, size_t *links, bool *had_rival) {
    for (size_t table = 0; table < fit->table_count; table++) {
        const Sitter *sitters = table_sitters(fit, table);
        for (int seat = 0; seat < fit->seats; seat++) {
            size_t bot = sitter_bot(sitters[seat]);
            for (int other = 0; sitter_has_forfeited(sitters[seat]) && other < fit->seats; other++)
                if (!had_rival[bot] && !sitter_has_forfeited(sitters[other]) &&
                    sitter_bot(sitters[other]) != bot) {
                    links[root_of(links, bot)] = root_of(links, sitter_bot(sitters[other]));
                    had_rival[bot] = true;
                }
        }
    }
}

void strengths_find_groups(const Strengths *fit, int bots, int *groups) {
    SCOPED size_t *links = allocate(fit->count, sizeof *links);
    SCOPED bool *had_rival = allocate(fit->count, sizeof *had_rival);
    SCOPED int *lowest = allocate(fit->count, sizeof *lowest);
    for (size_t bot = 0; bot < fit->count; bot++)
        links[bot] = bot;
    link_players(fit, links, had_rival);
    link_forfeiters(fit, links, had_rival);
    for (int bot = bots; bot-- > 0;)
        lowest[root_of(links, fit->place[bot])] = bot;
    for (int bot = 0; bot < bots; bot++)
        groups[bot] = lowest[root_of(links, fit->place[bot])];
}
