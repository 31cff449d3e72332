#include "referee/tune/tuner.h"

#include "referee/base/digest.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/base/terminal.h"
#include "referee/base/units.h"
#include "referee/tune/parameters.h"

/* Under --max-seconds, the search leaves the check its share of the time; and the check plays some games
 * however late it is, so that there is a gain to report. */
static const double SEARCH_SHARE_OF_TIME = 0.8;
enum { FEWEST_LATE_CHECK_GAMES = 20 };

static void lay_out(Tournament *tournament) {
    Tuner *tuner = tournament->context;
    Settings *settings = &tournament->settings;
    tournament->planned = settings->games = whole_blocks(settings->games, 2);
    tuning_init(&tuner->tuning, &(TuningPlan){.parameters = tuner->parameters,
                                              .seed = settings->seed,
                                              .rules = settings_rules(settings),
                                              .seats = (int)settings->seats,
                                              .field_bots = tournament->field.count - FIRST_TUNING_FIELD_BOT,
                                              .games = settings->games,
                                              .checked_after = tuner->checked_after,
                                              .checks = tuner->checks});
    tuner->is_laid_out = true;
    tournament->scheduler = &tuner->tuning.scheduler;
    tournament->most_bots = tournament->field.count + GENERATION_SIZE;
}

static bool read_entrant(const Tuner *tuner, const double *values, Bot *entrant, Problem *problem) {
    char *command = template_fill(tuner->command, &tuner->parameters, values);
    bool ok = bot_from_text(entrant, command, tuner->folder, problem);
    free(command);
    free(entrant->name);
    entrant->name = NULL;
    return ok;
}

bool tuner_add_start(Tuner *tuner, Problem *problem) {
    double values[MAX_PARAMETERS];
    for (int at = 0; at < tuner->parameters.count; at++)
        values[at] = tuner->parameters.at[at].start;
    Bot *entrant = field_add(&tuner->tournament.field, problem);
    if (!entrant || !read_entrant(tuner, values, entrant, problem))
        return false;
    entrant->name = copy_string("start");
    return true;
}

/* It follows from the values, so a resume notices a setting that is not the one which played. */
static char *name_of(const Parameters *parameters, const Setting *setting) {
    Text name = {0};
    parameters_describe(&name, parameters, setting, ",");
    if (name.length <= LONGEST_NAME)
        return text_take(&name);
    Digest digest;
    digest_start(&digest);
    digest_add(&digest, name.at);
    text_free(&name);
    return digest_finish(&digest);
}

static const Bot *provide_bot(Tournament *tournament, int bot, Problem *problem) {
    Tuner *tuner = tournament->context;
    if (bot == START_BOT)
        return &tournament->field.at[START_BOT];
    const Setting *setting = &tuner->tuning.bots[bot];
    bot_free(&tuner->joining);
    if (!read_entrant(tuner, setting->values, &tuner->joining, problem))
        return NULL;
    tuner->joining.name = name_of(&tuner->parameters, setting);
    if (preparer_prepare(&tuner->preparer, &tuner->joining, problem))
        return &tuner->joining;
    problem_prefix(problem, "the setting %s cannot start: ", tuner->joining.name);
    return NULL;
}

/* A resume must pause the search where this run did, and the note must come before the check's games. */
static bool note_checks(Tuner *tuner, Problem *problem) {
    if (tuner->checks_noted >= tuner->tuning.checks_begun)
        return true;
    tuner->checks_noted++;
    cJSON *note = cJSON_CreateObject();
    cJSON_AddNumberToObject(note, "check_after", (double)tuner->tuning.games_played);
    return tournament_note(&tuner->tournament, note, problem);
}

static bool read_notes(Tuner *tuner, Problem *problem) {
    const Tournament *tournament = &tuner->tournament;
    const cJSON *notes =
        tournament_is_resumed(tournament) ? tournament_reader(tournament)->header.notes : NULL;
    int64_t games = 0;
    for (const cJSON *note = notes ? notes->child : NULL; note; note = note->next) {
        if (!json_field(note, "check_after"))
            continue;
        if (!json_whole(json_field(note, "check_after"), games + 1, tournament->settings.games + 1, &games) ||
            games % 2)
            return BAD_INPUT(problem, "%s has a wrong check_after, so it cannot be resumed; start a new run",
                             tournament->writer.path);
        APPEND(tuner->checked_after, tuner->checks, games);
    }
    tuner->checks_noted = tuner->checks;
    return true;
}

static bool on_game(Tournament *tournament, const Reader *reader) {
    (void)reader;
    tournament->has_failed = !note_checks(tournament->context, tournament->problem);
    return !tournament->has_failed;
}

static void show_progress(const Tuner *tuner) {
    const Tournament *tournament = &tuner->tournament;
    const Tuning *tuning = &tuner->tuning;
    bool is_searching = tuning->stage == TUNING_SEARCHING;
    int64_t done = is_searching ? tuning->games_played : tuning->check.told;
    int64_t planned = is_searching ? tuning->plan.games : series_games(&tuning->check);
    double rate = progress_rate(&tournament->progress, tournament->results.runs[0].games);
    Text line = {0};
    text_printf(&line, "%s: %s/%s games", is_searching ? "searching" : "checking", grouped(done).text,
                grouped(planned).text);
    if (rate > 0)
        text_printf(&line, ", %s left", show_duration((double)(planned - done) / rate).text);
    Setting best = is_searching ? search_best_so_far(&tuning->search) : tuning->best;
    text_add(&line, " | best so far: ");
    parameters_describe(&line, &tuner->parameters, &best, " ");
    if (tournament->progress.is_live)
        terminal_show_status(line.at);
    else
        notice("%s", line.at);
    text_free(&line);
}

static bool is_progress_due(Tuner *tuner) {
    if (tuner->tournament.progress.is_live)
        return progress_is_due(&tuner->tournament.progress);
    int64_t before = tuner->fifths_told;
    tuner->fifths_told = 5 * tuner->tuning.games_played / tuner->tuning.plan.games;
    return tuner->fifths_told > before && tuner->tuning.stage == TUNING_SEARCHING;
}

static void keep_to_time(Tuner *tuner) {
    Tournament *tournament = &tuner->tournament;
    Tuning *tuning = &tuner->tuning;
    double share = in_seconds(now() - tournament->progress.started) / tuner->max_seconds;
    if (share >= SEARCH_SHARE_OF_TIME && tuning->games_ordered < tuning->plan.games - 1) {
        tuner->is_out_of_time = true;
        tuning_cut_short(tuning);
    }
    tournament->is_wrapping_up =
        share >= 1 && tuning->stage == TUNING_CHECKING && tuning->check.told >= FEWEST_LATE_CHECK_GAMES;
}

static bool on_tick(Tournament *tournament) {
    Tuner *tuner = tournament->context;
    if (tuner->max_seconds > 0)
        keep_to_time(tuner);
    if (is_progress_due(tuner))
        show_progress(tuner);
    tournament->has_failed = !note_checks(tuner, tournament->problem);
    return !tournament->has_failed;
}

void tuner_init(Tuner *tuner) {
    *tuner = (Tuner){.tournament = {.kind = &RUN_TUNING,
                                    .settings = settings_default(),
                                    .hides_faults = true,
                                    .lay_out = lay_out,
                                    .provide_bot = provide_bot,
                                    .on_game = on_game,
                                    .on_tick = on_tick,
                                    .context = tuner}};
}

bool tuner_start(Tuner *tuner, Problem *problem) {
    Tournament *tournament = &tuner->tournament;
    return read_notes(tuner, problem) && preparer_open(&tuner->preparer, &tournament->settings, problem) &&
           tournament_start(tournament, problem);
}

bool tuner_play(Tuner *tuner, Problem *problem) {
    Tournament *tournament = &tuner->tournament;
    /* The tournament would stop at the limit, with no check. */
    tuner->max_seconds = tournament->settings.max_seconds;
    tournament->settings.max_seconds = 0;
    tournament->has_failed = !note_checks(tuner, problem);
    bool ok = tournament_play(tournament, problem);
    tuner->is_out_of_time |= tournament->was_cut_short;
    return ok;
}

void tuner_free(Tuner *tuner) {
    if (tuner->is_laid_out)
        tuning_free(&tuner->tuning);
    bot_free(&tuner->joining);
    preparer_close(&tuner->preparer);
    tournament_free(&tuner->tournament);
    free(tuner->checked_after);
}
