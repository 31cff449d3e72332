#include "referee/tournament/tournament.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/terminal.h"
#include "referee/roster/prepare.h"

enum { DEFAULT_GAMES = 2000, DEFAULT_GAMES_A_BOT = 500 };

static bool is_resumed(const Contest *contest) {
    return contest->league.run_count > 0;
}

static bool check_names(const Contest *contest, Problem *problem) {
    const Settings *settings = &contest->settings;
    int bot = 0;
    for (int index = 0; index < settings->gauntlet.count; index++)
        if (!field_require(&contest->field, settings->gauntlet.at[index], &bot, problem))
            return PROBLEM_IN(problem, "--gauntlet: ");
    return !settings->anchor.name || field_require(&contest->field, settings->anchor.name, &bot, problem) ||
           PROBLEM_IN(problem, "--anchor: ");
}

/* A resume may start from another folder. */
static void make_absolute(char **path) {
    char *absolute = path_real(*path);
    free(*path);
    *path = absolute;
}

bool contest_prepare(Contest *contest, Problem *problem) {
    Settings *settings = &contest->settings;
    if (!settings_finish(settings, problem) || !check_names(contest, problem) ||
        (settings->out && !is_resumed(contest) && !writer_check_new(settings->out, problem)))
        return false;
    if (settings->logs)
        make_absolute(&settings->logs);
    for (int index = 0; index < settings->sandbox_read.count; index++)
        make_absolute(&settings->sandbox_read.at[index]);
    if (!settings->jobs)
        settings->jobs = least_of(platform_processors(), MAX_JOBS);
    words_add(&contest->secrets, is_resumed(contest) ? contest->writer.path
                                 : settings->out     ? settings->out
                                                     : RESULTS_FOLDER);
    return field_prepare(&contest->field, settings, &contest->secrets, problem);
}

static bool leave_out_broken(Contest *contest, Problem *problem) {
    Words *gauntlet = &contest->settings.gauntlet;
    int first = contest->skipped.count;
    field_move_broken(&contest->field, &contest->skipped);
    for (int bot = first; bot < contest->skipped.count; bot++)
        notice("warning: leaving out %s, which cannot start: %s", contest->skipped.at[bot].name,
               contest->skipped.at[bot].broken);
    if (contest->field.count < 2)
        return BAD_INPUT(problem, "fewer than two bots can start, so there is nothing to play");
    Words left = {0};
    for (int index = 0; index < gauntlet->count; index++)
        if (field_find(&contest->field, gauntlet->at[index]) >= 0)
            words_add(&left, gauntlet->at[index]);
    if (left.count > 0) {
        words_free(gauntlet);
        *gauntlet = left;
    }
    return check_names(contest, problem);
}

/* `games` and `seats` are as the user gave them; their defaults depend on the field. */
static void lay_out(Contest *contest, int64_t games, int64_t seats) {
    Settings *settings = &contest->settings;
    int bots = contest->field.count;
    settings->seats = seats ? seats : bots == 3 ? 3 : DEFAULT_SEATS;
    int block_size = schedule_block_size(contest->kind, (int)settings->seats);
    settings->games =
        whole_blocks(games ? games : most_of(DEFAULT_GAMES, (int64_t)DEFAULT_GAMES_A_BOT * bots), block_size);
    contest->planned = shard_games(settings->shard, settings->games, block_size);
    bool *in_gauntlet = allocate((size_t)bots, sizeof *in_gauntlet);
    for (int index = 0; index < settings->gauntlet.count; index++)
        in_gauntlet[field_find(&contest->field, settings->gauntlet.at[index])] = true;
    schedule_free(&contest->schedule);
    schedule_init(&contest->schedule, contest->kind, settings->seed, (int)settings->seats, bots, in_gauntlet);
    free(in_gauntlet);
}

static bool greet_field(Contest *contest, Problem *problem) {
    int64_t games = contest->settings.games;
    int64_t seats = contest->settings.seats;
    const Run *earlier = is_resumed(contest) ? &contest->league.runs[0] : NULL;
    for (;;) {
        if (!leave_out_broken(contest, problem))
            return false;
        lay_out(contest, games, seats);
        Plan plan = {&contest->settings, &contest->field, &contest->schedule, earlier ? &earlier->seen : NULL,
                     contest->planned - (earlier ? earlier->games : 0)};
        if (!pool_start(&contest->pool, &plan, problem))
            return false;
        if (field_check_unbroken(&contest->field, problem))
            return true;
        if (!contest->settings.skip_broken)
            return false;
        /* The workers hold the old field and its schedule. */
        pool_stop(&contest->pool);
    }
}

static bool create_results(Contest *contest, Problem *problem) {
    Text header = {0};
    header_write(&header, contest->kind == SCHEDULE_COMPARISON, &contest->settings, contest->extra_settings,
                 &contest->field, &contest->skipped);
    contest->extra_settings = NULL;
    bool ok = writer_create(&contest->writer, contest->settings.out, &header, problem);
    text_end_at(&header, header.at + header.length - 1);
    ok = ok && league_begin(&contest->league, contest->writer.path, header.at, problem);
    text_free(&header);
    return ok;
}

static ReadResult append(Contest *contest, const char *line, size_t length, Problem *problem) {
    ReadResult result = league_append(&contest->league, line, length, problem);
    if (result != READ_FAILED) {
        text_add_bytes(&contest->writer.pending, line, length);
        text_add_char(&contest->writer.pending, '\n');
    }
    return result;
}

static bool amend_results(Contest *contest, Problem *problem) {
    const Reader *reader = &contest->league.sources[0]->reader;
    if (!writer_cut(&contest->writer, reader->whole_bytes, problem))
        return false;
    text_add(&contest->writer.pending, reader->lacks_line_break ? "\n" : "");
    Text line = {0};
    header_write_amendment(&line, &reader->header, &contest->settings, &contest->field);
    bool ok = true;
    if (line.length > 0) {
        text_end_at(&line, line.at + line.length - 1);
        ok = append(contest, line.at, line.length, problem) != READ_FAILED;
    }
    text_free(&line);
    return ok && writer_flush(&contest->writer, true, problem);
}

bool contest_start(Contest *contest, Problem *problem) {
    bool ok = greet_field(contest, problem) &&
              (is_resumed(contest) ? amend_results(contest, problem) : create_results(contest, problem));
    if (!ok)
        pool_stop(&contest->pool);
    return ok;
}

static bool on_pool_game(void *context, char *line, size_t length) {
    Contest *contest = context;
    const Reader *reader = &contest->league.sources[0]->reader;
    contest->has_failed = append(contest, line, length, contest->problem) != READ_GAME;
    if (!contest->has_failed && reader->outcome.fault_count > 0) {
        /* The report's command reads the game from the file. */
        contest->has_failed = !writer_flush(&contest->writer, false, contest->problem);
        faults_report(&contest->fault_reports, reader);
    }
    return !contest->has_failed && contest->on_game(contest, reader);
}

static bool on_pool_tick(void *context) {
    Contest *contest = context;
    contest->has_failed = contest->has_failed || !writer_flush(&contest->writer, false, contest->problem);
    return !contest->has_failed && contest->on_tick(contest);
}

bool contest_play(Contest *contest, Problem *problem) {
    Problem from_pool;
    contest->problem = problem;
    progress_start(&contest->progress, contest->league.runs[0].games);
    bool pool_ok = pool_play(&contest->pool, (PoolListener){on_pool_game, on_pool_tick, contest}, &from_pool);
    contest->has_failed = contest->has_failed || !writer_flush(&contest->writer, true, problem);
    pool_stop(&contest->pool);
    terminal_clear_status();
    if (!contest->has_failed && !pool_ok)
        *problem = from_pool;
    return !contest->has_failed && pool_ok;
}

void contest_free(Contest *contest) {
    league_free(&contest->league);
    writer_close(&contest->writer);
    schedule_free(&contest->schedule);
    faults_free(&contest->fault_reports);
    field_free(&contest->field);
    field_free(&contest->skipped);
    words_free(&contest->secrets);
    cJSON_Delete(contest->extra_settings);
    settings_free(&contest->settings);
}
