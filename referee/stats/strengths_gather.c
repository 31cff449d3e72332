/* Lays the parts' games out in one list for the fit, and decides which strengths there are.
 *
 * The games that a broken bot does finish are no fair sample of its play: they may be just the short ones, or
 * just those that it wins. If one strength stood for those and for its games in a run where it was sound,
 * whoever met it more in the one run than in the other would be misjudged. So such a bot gets a second
 * strength, for the parts in which it was broken. */
#include "referee/base/memory.h"
#include "referee/stats/strengths.h"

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
    unsigned char *history = allocate(bots, 1);
    for (const CountedPart *part = fit->parts; part < fit->parts + fit->part_count; part++) {
        Attendance *attendance = take_attendance(part->counts);
        for (size_t bot = 0; bot < part->counts->bot_count; bot++)
            if (attendance[bot].seats > 0)
                history[part->rated_as[bot]] |= is_broken(attendance[bot]) ? WAS_BROKEN : WAS_SOUND;
        free(attendance);
    }
    size_t *when_broken = allocate(bots, sizeof *when_broken);
    fit->count = bots;
    for (size_t bot = 0; bot < bots; bot++)
        when_broken[bot] = history[bot] == (WAS_SOUND | WAS_BROKEN) ? fit->count++ : bot;
    free(history);
    return when_broken;
}

static void append_part(Strengths *fit, const CountedPart *part, const size_t *when_broken, double *wins) {
    const GameCounts *counts = part->counts;
    Attendance *attendance = take_attendance(counts);
    size_t *strength_of = allocate(counts->bot_count, sizeof *strength_of);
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
    free(strength_of);
    free(attendance);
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
    Leaver *leavers = allocate(fit->count, sizeof *leavers);
    for (size_t bot = 0; bot < fit->count; bot++)
        leavers[bot].bot = bot;
    for (size_t table = 0; table < fit->table_count; table++)
        for (int seat = 0; seat < fit->seats; seat++)
            leavers[sitter_bot(table_sitters(fit, table)[seat])].last_table = table + 1;
    qsort(leavers, fit->count, sizeof *leavers, compare_leavers);
    for (size_t place = 0; place < fit->count; place++)
        fit->place[leavers[place].bot] = place;
    for (Sitter *sitter = fit->sitters; sitter < fit->sitters + seat_count; sitter++)
        *sitter = make_sitter(fit->place[sitter_bot(*sitter)], sitter_has_forfeited(*sitter));
    free(leavers);
}

static void overlook_stray_forfeits(Strengths *fit) {
    int64_t *forfeits = allocate(fit->count, sizeof *forfeits);
    size_t seat_count = fit->table_count * (size_t)fit->seats;
    for (size_t index = 0; index < seat_count; index++)
        if (sitter_has_forfeited(fit->sitters[index]))
            forfeits[sitter_bot(fit->sitters[index])] += fit->games[index / (size_t)fit->seats];
    for (Sitter *sitter = fit->sitters; sitter < fit->sitters + seat_count; sitter++)
        if (sitter_has_forfeited(*sitter) && forfeits[sitter_bot(*sitter)] < FORFEITS_OF_A_BROKEN_BOT)
            *sitter = make_sitter(sitter_bot(*sitter), false);
    free(forfeits);
}

void strengths_gather(Strengths *fit, const CountedPart *parts, int part_count, size_t bots) {
    *fit =
        (Strengths){.parts = parts, .part_count = part_count, .seats = part_count ? parts->counts->seats : 0};
    size_t *when_broken = number_second_strengths(fit, bots);
    size_t tables = 0;
    for (int part = 0; part < part_count; part++)
        tables += parts[part].counts->table_count;
    fit->sitters = allocate(tables * (size_t)fit->seats, sizeof *fit->sitters);
    fit->games = allocate(tables, sizeof *fit->games);
    fit->place = allocate(fit->count, sizeof *fit->place);
    fit->owner = allocate(fit->count, sizeof *fit->owner);
    fit->wins = allocate(fit->count, sizeof *fit->wins);
    double *wins = allocate(fit->count, sizeof *wins);
    for (int part = 0; part < part_count; part++)
        append_part(fit, &parts[part], when_broken, wins);
    renumber_by_place(fit);
    overlook_stray_forfeits(fit);
    for (size_t strength = 0; strength < fit->count; strength++)
        fit->wins[fit->place[strength]] = wins[strength];
    for (size_t bot = 0; bot < bots; bot++)
        fit->owner[fit->place[bot]] = fit->owner[fit->place[when_broken[bot]]] = fit->place[bot];
    free(wins);
    free(when_broken);
}
