#include "referee/stats/forfeits.h"

#include "referee/base/memory.h"
#include "referee/stats/luck_shift.h"

#include <math.h>
#include <string.h>

enum { MOST_STEPS = 200 };
static const double CONVERGED = 1e-9;

/* A bot that has forfeited somewhere, at one table. */
typedef struct {
    size_t bot;
    size_t strength; /* The one of its strengths that plays there. */
    size_t table;    /* Past the last, for the imagined one. */
    double games;
    double rivals;  /* The weight of the others that played on. */
    double playing; /* Its chance by its strength, in the seats that it kept. */
    double rated;   /* Its chance by its rating, in all its seats. */
} Stake;

static void find_chances(const Forfeits *forfeits, Stake *stake, int kept_seats, int all_seats) {
    double playing = kept_seats * bot_weight(forfeits->fit, stake->strength);
    double rated = all_seats * forfeits->weight[stake->bot];
    stake->playing = playing / (playing + stake->rivals);
    stake->rated = rated / (rated + stake->rivals);
}

/* False if the seat's bot never forfeited, or has an earlier seat. */
static bool find_stake(const Forfeits *forfeits, size_t table, int seat, Stake *stake) {
    const Strengths *fit = forfeits->fit;
    const Sitter *sitters = table_sitters(fit, table);
    size_t strength = sitter_bot(sitters[seat]);
    if (!forfeits->has_forfeited[fit->owner[strength]])
        return false;
    *stake = (Stake){fit->owner[strength], strength, table, .games = fit->games[table]};
    int kept_seats = 0;
    int all_seats = 0;
    for (int other = 0; other < fit->seats; other++) {
        bool is_own = sitter_bot(sitters[other]) == strength;
        if (is_own && other < seat)
            return false;
        all_seats += is_own;
        kept_seats += is_own && !sitter_has_forfeited(sitters[other]);
        stake->rivals += is_own ? 0 : fit->weight[sitters[other]];
    }
    find_chances(forfeits, stake, kept_seats, all_seats);
    return stake->rivals > 0;
}

static Stake imagined_stake(const Forfeits *forfeits, size_t bot) {
    const Strengths *fit = forfeits->fit;
    Stake stake = {bot, bot, fit->table_count, prior_games(fit),
                   .rivals = fit->total_weight - bot_weight(fit, bot)};
    find_chances(forfeits, &stake, 1, 1);
    return stake;
}

typedef void VisitStake(const Forfeits *forfeits, const Stake *stake, void *context);

static void visit_stakes(const Forfeits *forfeits, VisitStake *visit, void *context) {
    const Strengths *fit = forfeits->fit;
    Stake stake;
    for (size_t table = 0; forfeits->any && table < fit->table_count; table++)
        for (int seat = 0; seat < fit->seats; seat++)
            if (find_stake(forfeits, table, seat, &stake))
                visit(forfeits, &stake, context);
    for (size_t bot = 0; bot < fit->count; bot++)
        if (forfeits->has_forfeited[bot]) {
            stake = imagined_stake(forfeits, bot);
            visit(forfeits, &stake, context);
        }
}

/* By its strength a bot expects just the wins that it has, so its rating must expect as many. */
static void sum_shortfall(const Forfeits *forfeits, const Stake *stake, void *context) {
    double *shortfall = context;
    shortfall[stake->bot] += stake->games * (stake->playing - stake->rated);
    forfeits->slope[stake->bot] += stake->games * stake->rated * (1 - stake->rated);
}

/* Expected wins are concave in the weight, so from below Newton's steps in it never overshoot. */
static void find_weights(Forfeits *forfeits) {
    size_t count = forfeits->fit->count;
    SCOPED double *shortfall = allocate(count, sizeof *shortfall);
    double longest = INFINITY;
    for (int round = 0; round < MOST_STEPS && longest > CONVERGED; round++) {
        memset(shortfall, 0, count * sizeof *shortfall);
        memset(forfeits->slope, 0, count * sizeof *forfeits->slope);
        visit_stakes(forfeits, sum_shortfall, shortfall);
        longest = 0;
        for (size_t bot = 0; bot < count; bot++) {
            double step = forfeits->has_forfeited[bot] ? shortfall[bot] / forfeits->slope[bot] : 0;
            forfeits->weight[bot] *= fmax(1 + step, 1.0 / 8);
            longest = fmax(longest, fabs(step));
        }
    }
}

static void sum_noise(const Forfeits *forfeits, const Stake *stake, void *context) {
    const bool *has_luck = context;
    double effect = (stake->playing - stake->rated) / forfeits->slope[stake->bot];
    if (!*has_luck || stake->table == forfeits->fit->table_count)
        forfeits->noise[stake->bot] += stake->games * effect * effect;
}

/* The wins that luck gave the bot, with its seats weighed by its rating or as they played. */
static double lucky_wins(const Forfeits *forfeits, const Stake *stake, const double *luck, bool as_rated) {
    const Strengths *fit = forfeits->fit;
    const Sitter *sitters = table_sitters(fit, stake->table);
    double chances[LARGEST_TABLE] = {0};
    double wins[LARGEST_TABLE] = {0};
    double sum = 0;
    for (int seat = 0; seat < fit->seats; seat++) {
        bool is_rated = as_rated && sitter_bot(sitters[seat]) == stake->strength;
        sum += chances[seat] = is_rated ? forfeits->weight[stake->bot] : fit->weight[sitters[seat]];
    }
    for (int seat = 0; seat < fit->seats; seat++)
        chances[seat] /= sum;
    luck_in_wins(chances, luck, fit->seats, wins);
    double own = 0;
    for (int seat = 0; seat < fit->seats; seat++)
        own += sitter_bot(sitters[seat]) == stake->strength ? wins[seat] : 0;
    return own;
}

/* The luck of a forfeited game counts too, or a bot could shed good luck that it had wasted by faulting. */
static void sum_luck(void *context, const LuckSample *sample) {
    const Forfeits *forfeits = context;
    Stake stake;
    for (int seat = 0; seat < forfeits->fit->seats; seat++) {
        if (!find_stake(forfeits, sample->table, seat, &stake))
            continue;
        double luck = lucky_wins(forfeits, &stake, sample->luck, false) -
                      lucky_wins(forfeits, &stake, sample->luck, true);
        double effect = (sample->weight * (stake.playing - stake.rated) + luck) / forfeits->slope[stake.bot];
        forfeits->shift[stake.bot] += sample->weight * luck / forfeits->slope[stake.bot];
        forfeits->noise[stake.bot] += effect * effect;
    }
}

void forfeits_fit(Forfeits *forfeits, const Strengths *fit, bool subtract_luck) {
    *forfeits = (Forfeits){.fit = fit,
                           .has_forfeited = allocate(fit->count, sizeof(bool)),
                           .weight = allocate(fit->count, sizeof(double)),
                           .slope = allocate(fit->count, sizeof(double)),
                           .shift = allocate(fit->count, sizeof(double)),
                           .noise = allocate(fit->count, sizeof(double))};
    for (size_t bot = 0; bot < fit->count; bot++)
        forfeits->weight[bot] = bot_weight(fit, bot);
    for (size_t index = 0; index < fit->table_count * (size_t)fit->seats; index++)
        if (sitter_has_forfeited(fit->sitters[index]) && fit->count > 1)
            forfeits->any = forfeits->has_forfeited[fit->owner[sitter_bot(fit->sitters[index])]] = true;
    if (!forfeits->any)
        return;
    find_weights(forfeits);
    visit_stakes(forfeits, sum_noise, &subtract_luck);
    if (subtract_luck)
        strengths_visit_luck(fit, sum_luck, forfeits);
}

void forfeits_free(Forfeits *forfeits) {
    free(forfeits->has_forfeited);
    free(forfeits->weight);
    free(forfeits->slope);
    free(forfeits->shift);
    free(forfeits->noise);
    *forfeits = (Forfeits){0};
}

typedef struct {
    Lean *lean;
    void *context;
} Listener;

static void tell_leanings(const Forfeits *forfeits, const Stake *stake, void *context) {
    const Listener *listener = context;
    const Strengths *fit = forfeits->fit;
    double scale = stake->games / forfeits->slope[stake->bot];
    double on_itself = scale * stake->playing * (1 - stake->playing);
    double on_rivals = scale * stake->rated * (1 - stake->rated) - on_itself;
    listener->lean(listener->context, stake->bot, stake->strength, on_itself);
    bool is_imagined = stake->table == fit->table_count;
    for (size_t seat = 0; seat < (is_imagined ? fit->count : (size_t)fit->seats); seat++) {
        Sitter rival = is_imagined ? make_sitter(seat, false) : table_sitters(fit, stake->table)[seat];
        if (sitter_bot(rival) != stake->strength)
            listener->lean(listener->context, stake->bot, sitter_bot(rival),
                           on_rivals * fit->weight[rival] / stake->rivals);
    }
}

void forfeits_tell_leanings(const Forfeits *forfeits, Lean *lean, void *context) {
    for (size_t bot = 0; bot < forfeits->fit->count; bot++)
        if (!forfeits->has_forfeited[bot])
            lean(context, bot, bot, 1);
    visit_stakes(forfeits, tell_leanings, &(Listener){lean, context});
}
