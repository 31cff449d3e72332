/* How long large result sets take. Each file is one short real game over and over, given other players, with
 * its winner drawn by their true strengths. Each measure is the processor time and the peak memory of a
 * process of its own. Usage: scale [PART OF A TITLE] */
#include "referee/base/memory.h"
#include "referee/standings/result_cache.h"
#include "referee/standings/result_files.h"
#include "referee/standings/standings.h"
#include "referee/tournament/schedule/dealing.h"
#include "tests/ratings/made_runs.h"

#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SEATS = 4 };

typedef struct {
    const char *title;
    int entrants, files;
    int playing;     /* Entrants in each file, picked at random. */
    int resubmitted; /* How many of those have a new version. */
    int games;       /* In each file. */
    bool is_league;  /* It states luck, saves its tallies and shows the latest versions only. */
} Shape;

static const Shape SHAPES[] = {
    {"2,000 versions, 100 at a time", 100, 96, 100, 20, 2000, false},
    {"2,000 versions, 1,000 at a time", 1000, 3, 1000, 500, 40000, false},
    {"5,000 versions, 300 at a time", 300, 236, 300, 20, 2000, false},
    {"5,000 versions, 1,000 at a time", 1000, 9, 1000, 500, 40000, false},
    {"5,000 versions that all mix", 5000, 50, 1000, 0, 8000, false},
    {"a term: 5,000 versions, 5 million games", 300, 5000, 20, 1, 1000, true},
};

static void write_games(Text *file, const Shape *shape, const Settings *settings, const Field *field,
                        const Words *quoted_names, Rng *rng) {
    Outcome outcome = {.seats = SEATS, .bots = {0, 1, 2, 3}, .has_seat_luck = shape->is_league};
    made_game(&outcome, settings, field);
    int *order = allocate((size_t)field->count, sizeof *order);
    for (int bot = 0; bot < field->count; bot++)
        order[bot] = bot;
    for (int game = 0; game < shape->games; game++) {
        int first = game / SEATS * SEATS % field->count;
        if (game % field->count == 0)
            shuffle(rng, order, field->count);
        int winner = 0;
        double soonest = INFINITY;
        for (int seat = 0; seat < SEATS; seat++) {
            outcome.bots[seat] = order[first + seat];
            double weight = 1 + (double)(strtol(field->at[outcome.bots[seat]].name + 1, NULL, 10) % 5);
            double wait = -log(1 - rng_unit(rng)) / weight;
            winner = wait < soonest ? seat : winner;
            soonest = fmin(soonest, wait);
            outcome.seat_luck[seat] = rng_unit(rng) - 0.5;
        }
        outcome.bots[winner] = outcome.bots[outcome.winner];
        outcome.bots[outcome.winner] = order[first + winner];
        outcome.game = game;
        outcome.block = game / SEATS;
        game_line_write(file, &outcome, &RUN_ROUND_ROBIN, quoted_names);
    }
    free(order);
}

static void write_file(const Shape *shape, const char *bots, int number, const char *folder, Rng *rng) {
    Settings settings = settings_default();
    Field field = {0};
    Words quoted_names = {0};
    Text file = {0};
    settings.seats = SEATS;
    settings.games = shape->games;
    settings.target = 1;
    settings.seed = format_string("%d", number);
    made_header(&file, bots, &settings, &field, &quoted_names);
    write_games(&file, shape, &settings, &field, &quoted_names, rng);
    char *path = format_string("%s/%05d.jsonl", folder, number);
    write_scratch_file(path, &file);
    free(path);
    text_free(&file);
    words_free(&quoted_names);
    field_free(&field);
    settings_free(&settings);
}

static void write_files(const Shape *shape, const char *folder) {
    int *entrants = allocate((size_t)shape->entrants, sizeof *entrants);
    int *versions = allocate((size_t)shape->entrants, sizeof *versions);
    Rng rng = {1};
    for (int entrant = 0; entrant < shape->entrants; entrant++)
        entrants[entrant] = entrant;
    for (int number = 0; number < shape->files; number++) {
        Text bots = {0};
        shuffle(&rng, entrants, shape->entrants);
        for (int bot = 0; bot < shape->playing; bot++) {
            versions[entrants[bot]] += bot < shape->resubmitted;
            text_printf(&bots, "e%d@%04d ", entrants[bot], versions[entrants[bot]]);
        }
        write_file(shape, text_string(&bots), number, folder, &rng);
        text_free(&bots);
    }
    free(versions);
    free(entrants);
}

static double seconds_used(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void read_and_rate(const Shape *shape, char *folder, const char *label) {
    char *saved = format_string("%s/.cache", folder);
    ResultCache cache = {.folder = saved};
    ResultSet results = {0};
    Words files = {0};
    Standings standings;
    Problem problem;
    double start = seconds_used();
    if (!result_files_find(&(Words){&folder, 1}, &files, &results.warnings, &problem) ||
        !(shape->is_league ? result_cache_read(&cache, &results, &files, &problem)
                           : result_set_read_all(&results, &files, &problem)))
        host_abort("%s", problem.message);
    double read = seconds_used();
    if (!standings_make(&standings, &results, &(StandingsRequest){.latest_only = shape->is_league}, &problem))
        host_abort("%s", problem.message);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%-42s %8d %9lld %7.2f s %7.2f s %5ld MB\n", label, standings.total, (long long)standings.games,
           read - start, seconds_used() - read, usage.ru_maxrss / 1024);
    standings_free(&standings);
    result_set_free(&results);
    result_cache_free(&cache);
    words_free(&files);
    free(saved);
}

static void measure(const Shape *shape, char *folder, const char *label) {
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        read_and_rate(shape, folder, label);
        exit(0);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0)
        host_abort("%s failed", label);
}

int main(int count, char **arguments) {
    printf("%-42s versions     games   reading    rating   memory\n", "");
    for (const Shape *shape = SHAPES; shape < SHAPES + COUNT_OF(SHAPES); shape++) {
        if (count > 1 && !strstr(shape->title, arguments[1]))
            continue;
        char *folder = make_scratch_folder();
        write_files(shape, folder);
        measure(shape, folder, shape->title);
        if (shape->is_league)
            measure(shape, folder, "  again, from its saved tallies");
        remove_scratch_folder(folder);
    }
    return 0;
}
