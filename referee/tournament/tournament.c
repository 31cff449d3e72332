#include "referee/tournament/tournament.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/base/program.h"
#include "referee/base/terminal.h"
#include "referee/roster/prepare.h"
#include "referee/roster/shadows.h"
#include "referee/roster/snapshot.h"

#include <stdio.h>

/* Replaces NAME@VERSION by the name. */
static bool settle_name(const Tournament *tournament, char **name, Problem *problem) {
    int bot = 0;
    if (!field_require_playing(&tournament->field, &tournament->skipped, *name, &bot, problem))
        return false;
    free(*name);
    *name = copy_string(tournament->field.at[bot].name);
    return true;
}

static bool settle_names(Tournament *tournament, Problem *problem) {
    Settings *settings = &tournament->settings;
    for (int index = 0; index < settings->gauntlet.count; index++)
        if (!settle_name(tournament, &settings->gauntlet.at[index], problem))
            return PROBLEM_IN(problem, "--gauntlet: ");
    return !settings->anchor.name || !tournament->kind->is_listed ||
           settle_name(tournament, &settings->anchor.name, problem) || PROBLEM_IN(problem, "--anchor: ");
}

/* A slip in a name shows before any bot is built. A version is known only afterwards. */
static bool check_names_early(Tournament *tournament, Problem *problem) {
    const Settings *settings = &tournament->settings;
    bool names_a_version = settings->anchor.name && strchr(settings->anchor.name, '@');
    for (int index = 0; index < settings->gauntlet.count; index++)
        names_a_version |= strchr(settings->gauntlet.at[index], '@') != NULL;
    return names_a_version || settle_names(tournament, problem);
}

/* A resume may start from another folder. */
static void make_absolute(char **path) {
    char *absolute = path_real(*path);
    free(*path);
    *path = absolute;
}

bool tournament_prepare(Tournament *tournament, Problem *problem) {
    Settings *settings = &tournament->settings;
    if (!settings_finish(settings, problem) || !check_names_early(tournament, problem) ||
        (settings->out && !tournament_is_resumed(tournament) && !writer_check_new(settings->out, problem)))
        return false;
    if (settings->logs)
        make_absolute(&settings->logs);
    for (int index = 0; index < settings->sandbox_read.count; index++)
        make_absolute(&settings->sandbox_read.at[index]);
    if (!settings->jobs)
        settings->jobs = least_of(platform_processors(), MAX_JOBS);
    const char *results = tournament_is_resumed(tournament) ? tournament->writer.path : settings->out;
    words_add(&tournament->secrets, results ? results : RESULTS_FOLDER);
    state_folder_open(&tournament->state, results, !tournament_is_resumed(tournament));
    Preparer preparer;
    bool ok = preparer_open(&preparer, settings, problem);
    preparer.state = tournament->state.path;
    ok = ok && preparer_prepare_field(&preparer, &tournament->field, &tournament->secrets, problem) &&
         (settings->force || shadows_check(&tournament->field, problem));
    preparer_close(&preparer);
    return ok;
}

static bool leave_out_broken(Tournament *tournament, Problem *problem) {
    Words *gauntlet = &tournament->settings.gauntlet;
    int first = tournament->skipped.count;
    field_move_broken(&tournament->field, &tournament->skipped);
    for (int bot = first; bot < tournament->skipped.count; bot++)
        notice("warning: leaving out %s, which cannot start: %s", tournament->skipped.at[bot].name,
               tournament->skipped.at[bot].broken);
    if (tournament->field.count < 2 && tournament->skipped.count > first)
        return BAD_INPUT(problem, "fewer than two bots can start, so there is nothing to play");
    Words left = {0};
    for (int index = 0; index < gauntlet->count; index++)
        if (field_find(&tournament->skipped, gauntlet->at[index]) < 0)
            words_add(&left, gauntlet->at[index]);
    if (left.count > 0) {
        words_free(gauntlet);
        *gauntlet = left;
    }
    return settle_names(tournament, problem);
}

static bool greet_field(Tournament *tournament, Problem *problem) {
    int64_t games = tournament->settings.games;
    int64_t seats = tournament->settings.seats;
    const Run *earlier = tournament_is_resumed(tournament) ? &tournament->results.runs[0] : NULL;
    for (;;) {
        if (!leave_out_broken(tournament, problem))
            return false;
        tournament->settings.games = games;
        tournament->settings.seats = seats;
        tournament->lay_out(tournament);
        Plan plan = {.settings = &tournament->settings,
                     .field = &tournament->field,
                     .kind = tournament->kind,
                     .games_left =
                         tournament->planned - (earlier && tournament->kind->is_listed ? earlier->games : 0),
                     .most_bots = tournament->most_bots,
                     .shares_time = tournament->shares_time,
                     .think_times = tournament->think_times};
        if (!pool_start(&tournament->pool, &plan, problem))
            return false;
        if (field_check_unbroken(&tournament->field, problem))
            return true;
        if (!tournament->settings.skip_broken)
            return false;
        /* The workers hold the old field. */
        pool_stop(&tournament->pool);
    }
}

static bool create_results(Tournament *tournament, Problem *problem) {
    SCOPED_TEXT header = {0};
    header_write(&header, tournament->kind, &tournament->settings, tournament->extra_settings,
                 &tournament->field, &tournament->skipped);
    tournament->extra_settings = NULL;
    const char *path = tournament->state.results ? tournament->state.results : tournament->settings.out;
    bool ok = writer_create(&tournament->writer, path, &header, problem);
    text_end_at(&header, header.at + header.length - 1);
    ok = ok && result_set_begin(&tournament->results, tournament->writer.path, header.at, problem);
    return ok;
}

ReadResult tournament_append(Tournament *tournament, const char *line, size_t length, Problem *problem) {
    ReadResult result = result_set_append(&tournament->results, line, length, problem);
    if (result != READ_FAILED) {
        text_add_bytes(&tournament->writer.pending, line, length);
        text_add_char(&tournament->writer.pending, '\n');
    }
    return result;
}

/* The same for a line with its line break. */
static bool append_line(Tournament *tournament, Text *line, Problem *problem) {
    text_end_at(line, line->at + line->length - 1);
    return tournament_append(tournament, line->at, line->length, problem) != READ_FAILED;
}

static bool amend_results(Tournament *tournament, Problem *problem) {
    const Reader *reader = &tournament->results.sources[0]->reader;
    if (!writer_cut(&tournament->writer, reader->whole_bytes, problem))
        return false;
    text_add(&tournament->writer.pending, reader->lacks_line_break ? "\n" : "");
    SCOPED_TEXT line = {0};
    header_write_amendment(&line, &reader->header, &tournament->settings, &tournament->field);
    bool ok = line.length == 0 || append_line(tournament, &line, problem);
    return ok && writer_flush(&tournament->writer, true, problem);
}

static bool catch_up(Tournament *tournament, Problem *problem) {
    tournament->orders =
        (CatchUp){.scheduler = tournament->scheduler, .seats = (int)tournament->settings.seats};
    if (!tournament_is_resumed(tournament))
        return true;
    tournament->orders.played = &tournament->results.runs[0].seen;
    return catch_up_read(&tournament->orders, tournament->writer.path, problem);
}

bool tournament_open_results(Tournament *tournament, Problem *problem) {
    return (tournament_is_resumed(tournament) ? amend_results : create_results)(tournament, problem);
}

bool tournament_start(Tournament *tournament, Problem *problem) {
    bool ok = greet_field(tournament, problem) &&
              (tournament_is_resumed(tournament)
                   ? amend_results(tournament, problem) && catch_up(tournament, problem)
                   : catch_up(tournament, problem) && create_results(tournament, problem));
    if (!ok)
        pool_stop(&tournament->pool);
    return ok;
}

bool tournament_note(Tournament *tournament, cJSON *note, Problem *problem) {
    SCOPED_TEXT line = {0};
    cJSON_AddStringToObject(note, "type", "note");
    json_finish_line(&line, note);
    return append_line(tournament, &line, problem);
}

void tournament_resume_command(const Tournament *tournament, Text *command) {
    const Writer *writer = &tournament->writer;
    program_command(command, tournament->kind->command, "--resume", NULL);
    program_add_path(command, writer->saved_path ? writer->saved_path : writer->path);
}

int tournament_finish(const Tournament *tournament, bool ok, const Problem *problem) {
    SCOPED_TEXT command = {0};
    tournament_resume_command(tournament, &command);
    fflush(stdout);
    for (int index = 0; index < tournament->field.count; index++)
        snapshot_finish(tournament->field.at[index].snapshot);
    if (!ok || tournament->was_cut_short)
        notice("%s. To go on:\n  %s", ok ? "stopped, as --max-seconds asks" : problem->message, command.at);
    return ok ? EXIT_DONE : problem->status;
}

void tournament_free(Tournament *tournament) {
    result_set_free(&tournament->results);
    writer_close(&tournament->writer);
    catch_up_free(&tournament->orders);
    faults_free(&tournament->fault_reports);
    field_free(&tournament->field);
    field_free(&tournament->skipped);
    state_folder_close(&tournament->state);
    words_free(&tournament->secrets);
    cJSON_Delete(tournament->extra_settings);
    settings_free(&tournament->settings);
}

/* A tournament in play: orders on their way to the pool, and games on their way back. */

static bool record_joining(Tournament *tournament, int bot, const Bot *joining) {
    const Header *header = &tournament_reader(tournament)->header;
    if (bot < header->field.count)
        return same_string(joining->name, header->field.at[bot].name) ||
               BAD_INPUT(tournament->problem,
                         "%s has %s where %s would join, so it cannot be resumed; start a new run",
                         tournament->writer.path, header->field.at[bot].name, joining->name);
    SCOPED_TEXT line = {0};
    header_write_join(&line, joining);
    return append_line(tournament, &line, tournament->problem);
}

static bool is_out_of_time(const Tournament *tournament) {
    double limit = tournament->settings.max_seconds;
    return limit > 0 && in_seconds(now() - tournament->progress.started) >= limit;
}

/* Whether a run that is wrapping up stops before this order. */
static bool starts_something_new(const Tournament *tournament, const Order *order) {
    return order->kind != ORDER_PLAY || order->fixture.block != tournament->latest_block;
}

static SchedulerAnswer on_pool_order(void *context, Order *order, const Bot **joining) {
    Tournament *tournament = context;
    SchedulerAnswer answer = catch_up_next(&tournament->orders, order);
    if (answer == SCHEDULER_DONE)
        return answer;
    tournament->was_cut_short =
        tournament->is_wrapping_up && (answer == SCHEDULER_WAIT || starts_something_new(tournament, order));
    if (tournament->was_cut_short)
        return SCHEDULER_DONE;
    if (answer == SCHEDULER_ORDER && order->kind == ORDER_PLAY)
        tournament->latest_block = order->fixture.block;
    if (answer == SCHEDULER_ORDER && order->kind == ORDER_JOIN) {
        *joining = tournament->provide_bot(tournament, order->bot, tournament->problem);
        tournament->has_failed = !*joining || !record_joining(tournament, order->bot, *joining);
    }
    return tournament->has_failed ? SCHEDULER_DONE : answer;
}

static bool on_pool_game(void *context, char *line, size_t length) {
    Tournament *tournament = context;
    Scheduler *scheduler = tournament->scheduler;
    const Reader *reader = tournament_reader(tournament);
    if (tournament->has_failed || (tournament->admits && !tournament->admits(tournament, line, length)))
        return false;
    tournament->has_failed = tournament_append(tournament, line, length, tournament->problem) != READ_GAME;
    if (!tournament->has_failed && reader->outcome.fault_count > 0 && !tournament->hides_faults) {
        /* The report's command reads the game from the file. */
        tournament->has_failed = !writer_flush(&tournament->writer, false, tournament->problem);
        faults_report(&tournament->fault_reports, reader);
    }
    if (tournament->has_failed)
        return false;
    if (scheduler->tell)
        scheduler->tell(scheduler, &reader->outcome);
    return (!tournament->on_game || tournament->on_game(tournament, reader)) && !scheduler->is_decided;
}

static void on_pool_debug(void *context, int bot) {
    Tournament *tournament = context;
    if (!tournament->hides_faults)
        faults_report_debug(&tournament->fault_reports, tournament_reader(tournament), bot);
}

static bool on_pool_tick(void *context) {
    Tournament *tournament = context;
    tournament->has_failed =
        tournament->has_failed || !writer_flush(&tournament->writer, false, tournament->problem);
    tournament->is_wrapping_up |= is_out_of_time(tournament);
    return !tournament->has_failed && (!tournament->on_tick || tournament->on_tick(tournament)) &&
           !tournament->scheduler->is_decided;
}

bool tournament_play(Tournament *tournament, Problem *problem) {
    Problem from_pool;
    Problem from_writer;
    tournament->problem = problem;
    tournament->latest_block = -1;
    progress_start(&tournament->progress, tournament->results.runs[0].games);
    PoolListener listener = {.order = on_pool_order,
                             .game = on_pool_game,
                             .debug_printed = on_pool_debug,
                             .tick = on_pool_tick,
                             .context = tournament};
    bool pool_ok = pool_play(&tournament->pool, listener, &from_pool);
    if (!writer_flush(&tournament->writer, true, &from_writer) && !tournament->has_failed) {
        tournament->has_failed = true;
        *problem = from_writer;
    }
    pool_stop(&tournament->pool);
    terminal_clear_status();
    if (!tournament->has_failed && !pool_ok)
        *problem = from_pool;
    return !tournament->has_failed && pool_ok;
}
