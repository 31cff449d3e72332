#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/cli/command.h"
#include "referee/roster/tournament_file.h"
#include "referee/settings/typed_json.h"
#include "referee/standings/standings_print.h"
#include "referee/tournament/resume.h"
#include "referee/tournament/schedule/round_robin.h"

#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>

typedef struct {
    const char *path; /* NULL if none is given. */
    char *folder;
    cJSON *root;
} TournamentFile;

typedef struct {
    RoundRobin schedule;
    bool has_faulted;
} RunState;

enum { DEFAULT_GAMES = 2000, DEFAULT_GAMES_A_BOT = 500 };

static bool is_tournament_file(const char *argument) {
    return has_extension(argument, ".json") && (path_is_file(argument) || !strpbrk(argument, " ="));
}

static bool open_tournament(TournamentFile *file, const Words *arguments, Problem *problem) {
    for (int index = 0; index < arguments->count; index++) {
        if (!is_tournament_file(arguments->at[index]))
            continue;
        if (file->path)
            return BAD_INPUT(problem, "a run takes one tournament file, not both %s and %s", file->path,
                             arguments->at[index]);
        file->path = arguments->at[index];
    }
    if (!file->path)
        return true;
    file->folder = path_parent(file->path);
    file->root = typed_json_read(file->path, problem);
    return file->root != NULL;
}

/* The command line wins over the file. */
static bool read_request(Tournament *tournament, const Invocation *call, const TournamentFile *file,
                         Problem *problem) {
    if (file->path &&
        !tournament_file_read(file->root, file->folder, &tournament->settings, &tournament->field, problem))
        return PROBLEM_IN(problem, "%s: ", file->path);
    SCOPED_WORDS bots = {0};
    for (int index = 0; index < call->arguments.count; index++)
        if (call->arguments.at[index] != file->path)
            words_add(&bots, call->arguments.at[index]);
    return field_add_entries(&tournament->field, &bots, NULL, problem) &&
           invocation_read(call, &tournament->settings, NULL, problem);
}

static bool set_up_resume(Tournament *tournament, const Invocation *call, const TournamentFile *file,
                          Problem *problem) {
    /* The request is read again, this time over the settings that the results file holds. */
    field_free(&tournament->field);
    tournament->results.subtract_luck = tournament->settings.subtract_luck;
    return resume_open(tournament, NULL, problem) && read_request(tournament, call, file, problem) &&
           field_name_all(&tournament->field, problem) && resume_prepare(tournament, problem);
}

static bool set_up(Tournament *tournament, const Invocation *call, const TournamentFile *file,
                   Problem *problem) {
    if (file->path)
        words_add(&tournament->secrets, file->path);
    if (!read_request(tournament, call, file, problem))
        return false;
    if (tournament->settings.resume)
        return set_up_resume(tournament, call, file, problem);
    if (tournament->field.count == 0)
        return BAD_INPUT(problem,
                         "%s%sthere are no bots to play; name some, as in: flip7 run counter racer mine.py",
                         file->path ? file->path : "", file->path ? ": " : "");
    return (tournament->field.count > 1 || field_add_bundled(&tournament->field, problem)) &&
           field_name_all(&tournament->field, problem) && tournament_prepare(tournament, problem);
}

static void lay_out(Tournament *tournament) {
    Settings *settings = &tournament->settings;
    RoundRobin *schedule = &((RunState *)tournament->context)->schedule;
    int bots = tournament->field.count;
    if (!settings->seats)
        settings->seats = bots == 3 ? 3 : DEFAULT_SEATS;
    if (!settings->games)
        settings->games = most_of(DEFAULT_GAMES, (int64_t)DEFAULT_GAMES_A_BOT * bots);
    int seats = (int)settings->seats;
    settings->games = whole_blocks(settings->games, seats);
    SCOPED bool *in_gauntlet = allocate((size_t)bots, sizeof *in_gauntlet);
    for (int index = 0; index < settings->gauntlet.count; index++)
        in_gauntlet[field_find(&tournament->field, settings->gauntlet.at[index])] = true;
    round_robin_free(schedule);
    round_robin_init(schedule, settings->seed, seats, bots, in_gauntlet);
    schedule->games = settings->games;
    schedule->shard = settings->shard;
    schedule->measures_seat_luck = settings->subtract_luck;
    tournament->scheduler = &schedule->scheduler;
    tournament->planned = shard_games(settings->shard, settings->games, seats);
}

static void announce(const Tournament *tournament) {
    const TableCycle *tables = &((RunState *)tournament->context)->schedule.seating.tables;
    int64_t left = tournament->planned - tournament->results.runs[0].games;
    int64_t blocks = tournament->settings.games / tournament->settings.seats;
    double cycles = (double)blocks / tables->combinations;
    SCOPED_TEXT line = {0};
    text_printf(&line, "playing %s games among %d bots at %d seats, with %d worker%s: ", grouped(left).text,
                tournament->field.count, (int)tournament->settings.seats, tournament->pool.count,
                plural(tournament->pool.count));
    if (tables->combinations == 1)
        text_add(&line, "one table, with the seats rotated");
    else if (tables->length > 0)
        text_printf(&line, "every combination in turn, %.*f cycles of %s tables", cycles < 1 ? 3 : 1, cycles,
                    grouped(tables->length).text);
    else
        text_printf(&line, "random partitions into tables, %.3g of a cycle of all %.6g combinations", cycles,
                    tables->combinations);
    notice("%s", line.at);
}

static bool on_game(Tournament *tournament, const Reader *reader) {
    bool *has_faulted = &((RunState *)tournament->context)->has_faulted;
    *has_faulted |= reader->outcome.fault_count > 0;
    return !(*has_faulted && tournament->settings.strict);
}

static bool on_tick(Tournament *tournament) {
    if (progress_is_due(&tournament->progress))
        progress_show_run(&tournament->progress, &tournament->results, tournament->planned);
    return true;
}

/* The results file keeps only each game's sum of times, so these are of the answers that this command heard.
 */
static cJSON *describe_think_times(const Tournament *tournament) {
    cJSON *root = cJSON_CreateObject();
    cJSON *longest = cJSON_AddObjectToObject(root, "think_longest_ms");
    cJSON *usual = cJSON_AddObjectToObject(root, "think_p99_ms");
    for (int bot = 0; tournament->think_times && bot < tournament->field.count; bot++) {
        const ThinkTimes *times = &tournament->think_times[bot];
        const char *name = tournament->field.at[bot].name;
        int64_t p99 = think_times_p99(times);
        json_add_rounded(longest, name, p99 < 0 ? NAN : (double)times->longest / MILLISECOND, 5);
        json_add_rounded(usual, name, p99 < 0 ? NAN : (double)p99 / MILLISECOND, 5);
    }
    return root;
}

static int play(Tournament *tournament, const RunState *state) {
    Problem problem;
    Problem printing;
    announce(tournament);
    bool ok = tournament_play(tournament, &problem);
    if (ok && state->has_faulted && tournament->settings.strict) {
        problem_format(&problem, EXIT_FAULT, "stopped at the first fault, as --strict asks");
        ok = false;
    }
    SCOPED_JSON times = describe_think_times(tournament);
    bool is_printed =
        tournament->has_failed || standings_print(&tournament->results, &tournament->settings,
                                                  (StandingsRequest){.extra_json = times}, &printing);
    return is_printed ? tournament_finish(tournament, ok, &problem) : problem_report(&printing);
}

static int refuse(const Tournament *tournament, const Problem *problem) {
    const Settings *settings = &tournament->settings;
    int broken = 0;
    for (int bot = 0; bot < tournament->field.count; bot++)
        broken += tournament->field.at[bot].broken != NULL;
    int exit_code = problem_report(problem);
    if (broken > 0 && tournament->field.count > 2 && exit_code == EXIT_USAGE && !settings->skip_broken &&
        !settings->resume && !settings->shard.count)
        notice("with --skip-broken, a run leaves out the bots that cannot start");
    return exit_code;
}

static int run(Invocation *call) {
    RunState state = {0};
    SCOPED_BY(tournament_free)
    Tournament tournament = {.kind = &RUN_ROUND_ROBIN,
                             .settings = settings_default(),
                             .lay_out = lay_out,
                             .on_game = on_game,
                             .on_tick = on_tick,
                             .context = &state};
    TournamentFile file = {0};
    Problem problem;
    bool ready =
        open_tournament(&file, &call->arguments, &problem) && set_up(&tournament, call, &file, &problem);
    cJSON_Delete(file.root);
    free(file.folder);
    size_t times_size = (size_t)tournament.field.count * sizeof(ThinkTimes);
    if (ready && tournament.settings.json)
        tournament.think_times = allocate_shared(times_size);
    int exit_code = ready && tournament_start(&tournament, &problem) ? play(&tournament, &state)
                                                                     : refuse(&tournament, &problem);
    if (tournament.think_times)
        munmap(tournament.think_times, times_size);
    round_robin_free(&state.schedule);
    return exit_code;
}

const Command RUN_COMMAND = {
    .name = "run",
    .arguments = "[FILE.json] [BOT...]",
    .summary = "play a round-robin tournament, and print the standings",
    .description = "Plays a round-robin tournament, and prints the standings. A lone bot plays the\n"
                   "bundled ones. BOT is [NAME=]COMMAND in one argument: a file, a folder, an\n"
                   "archive, a bundled bot or a program on PATH, and its arguments. A tournament\n"
                   "file takes each option as a key (move_ms for --move-ms), and a list of \"bots\".\n"
                   "A bot that computes the names of its files needs a folder of its own.\n",
    .examples = "  flip7 run mine.py\n"
                "  flip7 run counter racer 'stay-at 25' --games 10000 --seed demo\n"
                "  flip7 run submissions/*/ --sandbox --skip-broken --out week1.jsonl\n"
                "  flip7 run --resume week1.jsonl --games 50000\n",
    .groups = TAKES_ALL,
    .run = run,
};
