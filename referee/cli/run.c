#include "referee/base/files.h"
#include "referee/base/program.h"
#include "referee/cli/command.h"
#include "referee/report/standings_print.h"
#include "referee/roster/bundled.h"
#include "referee/roster/tournament_file.h"
#include "referee/settings/typed_json.h"
#include "referee/tournament/resume.h"

#include <stdlib.h>

typedef struct {
    const char *path; /* NULL if none is given. */
    char *folder;
    cJSON *root;
} TournamentFile;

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
static bool read_request(Contest *contest, const Invocation *call, const TournamentFile *file,
                         Problem *problem) {
    if (file->path &&
        !tournament_read(file->root, file->folder, &contest->settings, &contest->field, problem))
        return PROBLEM_IN(problem, "%s: ", file->path);
    for (int index = 0; index < call->arguments.count; index++)
        if (call->arguments.at[index] != file->path &&
            !field_add_text(&contest->field, call->arguments.at[index], problem))
            return false;
    return invocation_read(call, &contest->settings, NULL, problem);
}

static bool set_up_resume(Contest *contest, const Invocation *call, const TournamentFile *file,
                          Problem *problem) {
    const char *out = json_text(call->settings, "out");
    if (out && !same_string(out, contest->settings.resume))
        return BAD_INPUT(problem, "--resume adds to the file that it names, so leave out --out");
    /* The request is read again, this time over the settings that the results file holds. */
    field_free(&contest->field);
    return resume_open(contest, contest->settings.resume, problem) &&
           read_request(contest, call, file, problem) && field_name_all(&contest->field, problem) &&
           resume_reconcile(contest, problem) && contest_prepare(contest, problem) &&
           resume_check_versions(contest, problem);
}

static bool set_up(Contest *contest, const Invocation *call, const TournamentFile *file, Problem *problem) {
    if (file->path)
        words_add(&contest->secrets, file->path);
    if (!read_request(contest, call, file, problem))
        return false;
    if (contest->settings.resume)
        return set_up_resume(contest, call, file, problem);
    if (contest->field.count == 0)
        return BAD_INPUT(problem,
                         "%s%sthere are no bots to play; name some, as in: flip7 run counter racer mine.py",
                         file->path ? file->path : "", file->path ? ": " : "");
    return (contest->field.count > 1 || bundled_add_all(&contest->field, problem)) &&
           field_name_all(&contest->field, problem) && contest_prepare(contest, problem);
}

static void announce(const Contest *contest) {
    const Rota *rota = &contest->schedule.rota;
    int64_t left = contest->planned - contest->league.runs[0].games;
    int64_t blocks = contest->settings.games / contest->settings.seats;
    double cycles = (double)blocks / rota->combinations;
    Text line = {0};
    text_printf(&line, "playing %s games among %d bots at %d seats, with %d worker%s: ", grouped(left).text,
                contest->field.count, (int)contest->settings.seats, contest->pool.count,
                plural(contest->pool.count));
    if (rota->combinations == 1)
        text_add(&line, "one table, with the seats rotated");
    else if (rota->cycle_length > 0)
        text_printf(&line, "every combination in turn, %.*f cycles of %s tables", cycles < 1 ? 3 : 1, cycles,
                    grouped(rota->cycle_length).text);
    else
        text_printf(&line, "random partitions into tables, %.3g of a cycle of all %.6g combinations", cycles,
                    rota->combinations);
    notice("%s", line.at);
    text_free(&line);
}

static bool on_game(Contest *contest, const Reader *reader) {
    bool *has_faulted = contest->context;
    *has_faulted |= reader->outcome.fault_count > 0;
    return !(*has_faulted && contest->settings.strict);
}

static bool on_tick(Contest *contest) {
    if (progress_is_due(&contest->progress))
        progress_show_run(&contest->progress, &contest->league, contest->planned);
    return true;
}

static int play(Contest *contest) {
    bool has_faulted = false;
    Problem problem;
    Problem printing;
    contest->context = &has_faulted;
    announce(contest);
    bool ok = contest_play(contest, &problem);
    contest->context = NULL;
    if (ok && has_faulted && contest->settings.strict) {
        problem_format(&problem, EXIT_FAULT, "stopped at the first fault, as --strict asks");
        ok = false;
    }
    if (!contest->has_failed && !standings_print(&contest->league, &contest->settings, false, &printing))
        return problem_report(&printing);
    if (ok)
        return EXIT_DONE;
    Text command = {0};
    program_command(&command, "run", "--resume", contest->writer.path, NULL);
    notice("%s. To go on:\n  %s", problem.message, command.at);
    text_free(&command);
    return problem.status;
}

static int refuse(const Contest *contest, const Problem *problem) {
    const Settings *settings = &contest->settings;
    int broken = 0;
    for (int bot = 0; bot < contest->field.count; bot++)
        broken += contest->field.at[bot].broken != NULL;
    int exit_code = problem_report(problem);
    if (broken > 0 && contest->field.count > 2 && exit_code == EXIT_USAGE && !settings->skip_broken &&
        !settings->resume && !settings->shard.count)
        notice("with --skip-broken, a run leaves out the bots that cannot start");
    return exit_code;
}

static int run(Invocation *call) {
    Contest contest = {
        .kind = SCHEDULE_ROUND_ROBIN, .settings = settings_default(), .on_game = on_game, .on_tick = on_tick};
    TournamentFile file = {0};
    Problem problem;
    bool ready =
        open_tournament(&file, &call->arguments, &problem) && set_up(&contest, call, &file, &problem);
    cJSON_Delete(file.root);
    free(file.folder);
    int exit_code = ready && contest_start(&contest, &problem) ? play(&contest) : refuse(&contest, &problem);
    contest_free(&contest);
    return exit_code;
}

const Command RUN_COMMAND = {
    .name = "run",
    .arguments = "[FILE.json] [BOT...]",
    .summary = "play a round-robin tournament, and print the standings",
    .description = "Plays a round-robin tournament, and prints the standings. A lone bot plays the\n"
                   "bundled ones. BOT is [NAME=]COMMAND in one argument: a file, a folder with a\n"
                   "bot.json, a bundled bot or a program on PATH, and its arguments. A tournament\n"
                   "file takes each option as a key (move_ms for --move-ms), and a list of \"bots\".\n",
    .examples = "  flip7 run mine.py\n"
                "  flip7 run counter racer 'stay-at 25' --games 10000 --seed demo\n"
                "  flip7 run submissions/*/ --sandbox --skip-broken --out week1.jsonl\n"
                "  flip7 run --resume week1.jsonl --games 50000\n",
    .groups = TAKES_ALL,
    .run = run,
};
