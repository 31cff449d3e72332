#include "tests/ratings/coverage.h"

#include "referee/base/memory.h"
#include "referee/standings/standings.h"
#include "referee/stats/ratings.h"

#include <math.h>

enum { MOST_ROWS = 16, LONGER_FOR_TRUTH = 100 };
static const double HOPELESS_SHARE = 0.05;

typedef struct {
    Words names;
    double elo[MOST_ROWS];
    bool is_hopeless[MOST_ROWS];
} Truth;

typedef struct {
    double sum, squares, count;
} Mean;

static void mean_add(Mean *mean, double value) {
    *mean = (Mean){mean->sum + value, mean->squares + value * value, mean->count + 1};
}

static double mean_of(const Mean *mean) {
    return mean->count > 0 ? mean->sum / mean->count : NAN;
}

typedef struct {
    Mean intervals, margins, false_leaders, watched_gap, squared_error, hopeless_error;
} Findings;

/* Trial 0 is the long one that gives the truth. */
static void write_runs(const Scenario *scenario, int trial, int times, const char *folder) {
    for (int run = 0; scenario->runs[run].bots; run++) {
        char *seed =
            format_string("%s %d %d", scenario->title, trial, scenario->share_one_seed && trial ? 0 : run);
        char *path = format_string("%s/%d.jsonl", folder, run);
        MadeRun made = scenario->runs[run];
        made.rules = scenario->rules;
        made_run_write(&made, scenario->seats, times * made.games, seed, path);
        free(path);
        free(seed);
    }
}

static void rate(char *folder, ResultSet *results, Standings *standings) {
    Problem problem;
    if (!result_set_read_all(results, &(Words){&folder, 1}, &problem) ||
        !standings_make(standings, results, &(StandingsRequest){0}, &problem))
        host_abort("%s", problem.message);
}

static bool is_sound(const Row *row) {
    return row->tally.faults[FAULT_CRASH] + row->tally.faults[FAULT_RETIRED] == 0;
}

static bool is_sound_twin(const Row *row, const Row *other) {
    return is_sound(other) &&
           style_of(row->real_name, row->bot->version) == style_of(other->real_name, other->bot->version);
}

static void find_truth(const Scenario *scenario, char *folder, int times, Truth *truth) {
    ResultSet results = {0};
    Standings standings;
    write_runs(scenario, 0, times, folder);
    rate(folder, &results, &standings);
    for (int index = 0; index < standings.count; index++) {
        const Row *row = &standings.rows[index];
        Mean twins = {0};
        for (const Row *other = standings.rows; other < standings.rows + standings.count; other++)
            if (is_sound(row) ? is_sound_twin(row, other) : row == other)
                mean_add(&twins, other->elo);
        words_add(&truth->names, row->name);
        truth->elo[index] = mean_of(&twins);
        truth->is_hopeless[index] = ratio((double)row->tally.wins, row->tally.games) < HOPELESS_SHARE;
    }
    standings_free(&standings);
    result_set_free(&results);
}

static void judge_pairs(const Standings *standings, const Truth *truth, Findings *findings) {
    const Row *end = standings->rows + standings->count;
    for (const Row *row = standings->rows; row < end; row++)
        for (const Row *other = standings->rows; other < end; other++) {
            int own = words_find(&truth->names, row->name);
            int others = words_find(&truth->names, other->name);
            double error = row->elo - other->elo - (truth->elo[own] - truth->elo[others]);
            if (row < other)
                mean_add(&findings->margins, fabs(error) <= hypot(row->margin, other->margin));
            if (row != other && !truth->is_hopeless[others])
                mean_add(truth->is_hopeless[own] ? &findings->hopeless_error : &findings->squared_error,
                         truth->is_hopeless[own] ? error : error * error);
        }
}

static void judge(const Scenario *scenario, const Standings *standings, const Truth *truth,
                  Findings *findings) {
    double true_elo[MOST_ROWS] = {0};
    Mean centre = {0};
    for (int index = 0; index < standings->count; index++) {
        true_elo[index] = truth->elo[words_find(&truth->names, standings->rows[index].name)];
        if (standings->rows[index].tally.wins > 0)
            mean_add(&centre, true_elo[index] - AVERAGE_ELO);
    }
    int watched = scenario->watched ? standings_find(standings, scenario->watched) : NO_ROW;
    bool has_equal = false;
    Mean gap = {0};
    for (int index = 0; index < standings->count; index++) {
        const Row *row = &standings->rows[index];
        double elo = true_elo[index] - mean_of(&centre);
        mean_add(&findings->intervals, row->elo_low <= elo && elo <= row->elo_high);
        has_equal |= index > 0 && true_elo[index] >= true_elo[0];
        if (watched != NO_ROW && index != watched && is_sound_twin(&standings->rows[watched], row))
            mean_add(&gap, standings->rows[watched].elo - row->elo);
    }
    if (gap.count > 0)
        mean_add(&findings->watched_gap, mean_of(&gap));
    mean_add(&findings->false_leaders, has_equal && standings->lead >= Z_95);
    judge_pairs(standings, truth, findings);
}

static Coverage sum_up(const Findings *findings) {
    const Mean *gap = &findings->watched_gap;
    double gap_variance =
        gap->count > 0 ? (gap->squares / gap->count - pow(mean_of(gap), 2)) / gap->count : NAN;
    return (Coverage){mean_of(&findings->intervals),
                      mean_of(&findings->margins),
                      mean_of(&findings->false_leaders),
                      mean_of(gap),
                      sqrt(gap_variance),
                      mean_of(&findings->squared_error),
                      mean_of(&findings->hopeless_error)};
}

void measure_coverage(const Scenario *scenario, int trials, Coverage *by_wins, Coverage *less_luck) {
    char *folder = make_scratch_folder();
    Truth truth = {0};
    Findings findings[2] = {0};
    find_truth(scenario, folder, trials < LONGER_FOR_TRUTH ? trials : LONGER_FOR_TRUTH, &truth);
    for (int trial = 1; trial <= trials; trial++) {
        write_runs(scenario, trial, 1, folder);
        for (int method = 0; method < (less_luck ? 2 : 1); method++) {
            ResultSet results = {.subtract_luck = method == 1};
            Standings standings;
            rate(folder, &results, &standings);
            judge(scenario, &standings, &truth, &findings[method]);
            standings_free(&standings);
            result_set_free(&results);
        }
    }
    *by_wins = sum_up(&findings[0]);
    if (less_luck)
        *less_luck = sum_up(&findings[1]);
    words_free(&truth.names);
    remove_scratch_folder(folder);
}
