#include "referee/grade/grading.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/grade/sitting.h"
#include "referee/league/intake/examine.h"
#include "referee/league/publish/status.h"
#include "referee/roster/stored.h"
#include "referee/tournament/resume.h"

#include <math.h>
#include <sys/stat.h>

enum { DEFAULT_GAMES = 4000, LEAST_BUDGET_SECONDS = 20 };
static const double BUDGET_SECONDS_A_GAME = 0.03;

#define AT(field) #field, .offset = offsetof(GradeRequest, field)

// clang-format off
const Option GRADE_OPTIONS[] = {
    {AT(points), .type = &OPTION_ITEMS, .value_name = "MARK=N,...",
     .help = "points for ratings or house bots, as in 1300=50,champion=100"},
    {AT(games), .type = &OPTION_NUMBER, .least = 1, .most = GAMES_APART, .value_name = "N",
     .help = "games for each bot (4000)"},
    {AT(budget_seconds), .type = &OPTION_SECONDS, .value_name = "S",
     .help = "time for all of a bot's games (120, or as much for each game)"},
    {AT(house), .type = &OPTION_TEXTS, .value_name = "BOT",
     .help = "an opponent; repeatable (the league's, or counter, racer and champion)"},
    {AT(into), .type = &OPTION_PATH, .value_name = "FILE",
     .help = "print this gradebook, with the points in its --column"},
    {AT(column), .type = &OPTION_TEXT, .value_name = "NAME",
     .help = "the gradebook's column for the points"},
    {AT(gradescope), .type = &OPTION_SWITCH,
     .help = "print one bot's result as Gradescope's results.json"},
    {AT(no_copies), .type = &OPTION_SWITCH,
     .help = "do not look for bots that play alike"},
    {AT(no_sandbox), .type = &OPTION_SWITCH,
     .help = "let the bots run as you"},
    {0},
};
// clang-format on

static void note_game(void *context, const Source *source) {
    Grading *grading = context;
    const Outcome *outcome = &source->reader.outcome;
    int seat = graded_seat(outcome->deal, outcome->seats);
    int bot = outcome->bots[seat];
    if (outcome->deal >= GAMES_APART || outcome->game != (int64_t)bot * GAMES_APART + outcome->deal)
        return;
    while (grading->transcript_count <= bot)
        APPEND(grading->transcripts, grading->transcript_count, (Transcript){0});
    Transcript *transcript = &grading->transcripts[bot];
    scores_set(&transcript->scores, outcome->deal, outcome->winner == seat,
               outcome->has_seat_luck ? outcome->seat_luck[seat] : 0);
    transcript->seconds += (double)outcome->think_us[seat] / 1e6;
    FOR_EACH (const SeatFault, fault, outcome->faults, outcome->fault_count) {
        transcript->faults[fault->kind] += fault->seat == seat;
        if (fault->seat == seat && !transcript->first_fault) {
            transcript->first_faulted = outcome->game;
            transcript->first_fault = copy_string(fault->detail ? fault->detail : fault_name(fault->kind));
        }
    }
}

const Transcript *grading_transcript(const Grading *grading, int bot) {
    static const Transcript none;
    return bot < grading->transcript_count ? &grading->transcripts[bot] : &none;
}

bool grading_add_game(Grading *grading, const char *line, size_t length, Problem *problem) {
    bool ok = tournament_append(&grading->tournament, line, length, problem) == READ_GAME;
    if (ok)
        note_game(grading, grading->tournament.results.sources[0]);
    return ok;
}

const cJSON *grading_note(const Grading *grading, const char *key, const char *name) {
    const cJSON *latest = NULL;
    for (const cJSON *note = grading_header(grading)->notes->child; note; note = note->next)
        latest = same_string(json_text(note, key), name) ? note : latest;
    return latest;
}

/* More games or a larger budget give a bot more to do, and one that could not start is tried again. */
bool grading_is_done(const Grading *grading, int bot) {
    const cJSON *note = grading_note(grading, "bot", grading_header(grading)->field.at[bot].name);
    const cJSON *ran_out = json_field(note, "ran_out");
    int64_t games = 0;
    if (cJSON_IsNumber(ran_out))
        return ran_out->valuedouble >= grading->request.budget_seconds;
    return json_whole(json_field(note, "games"), grading->tournament.settings.games, MAX_GAMES, &games) &&
           !(json_field(note, "cannot_start") && grading->has_league);
}

const cJSON *grading_roll(const Grading *grading, const char *name) {
    const Tournament *tournament = &grading->tournament;
    const cJSON *settings =
        tournament_is_resumed(tournament) ? grading_header(grading)->options : tournament->extra_settings;
    return json_field(json_field(settings, "roll"), name);
}

static void enrol(Grading *grading, const char *name, const char *key, const char *text) {
    cJSON *roll = json_field(grading->tournament.extra_settings, "roll");
    if (text)
        json_add_text(json_field(roll, name) ? json_field(roll, name) : cJSON_AddObjectToObject(roll, name),
                      key, text);
}

/* A league reads its results folder and publishes others, and the file holds the seed and everybody's
 * answers. */
static bool check_out_of_league(const char *out, const LeagueFolder *folder, Problem *problem) {
    SCOPED char *path = path_real(out ? out : RESULTS_FOLDER);
    const char *barred[] = {folder->results, folder->site, folder->submissions, folder->kept, folder->work};
    bool ok = true;
    for (int index = 0; ok && index < COUNT_OF(barred); index++)
        ok = !path_is_within(path, barred[index]) ||
             BAD_INPUT(problem,
                       "a grading's results are private, so they cannot go in %s; give --out another place",
                       barred[index]);
    return ok;
}

static void take_leagues_house(Grading *grading) {
    Field *house = &grading->view.league.config.house;
    Field *field = &grading->tournament.field;
    for (int index = 0; index < house->count; index++) {
        APPEND(field->at, field->count, house->at[index]);
        house->at[index] = (Bot){.name = copy_string(house->at[index].name)};
    }
}

/* Every figure is measured from counter's, so that is graded even where it is no opponent. */
static bool add_house(Grading *grading, Problem *problem) {
    Field *field = &grading->tournament.field;
    Anchor *anchor = &grading->tournament.settings.anchor;
    if (grading->has_league && grading->request.house.count == 0)
        take_leagues_house(grading);
    bool ok = field_add_texts(field, &grading->request.house, problem) &&
              (field->count > 0 || house_add_usual(field, problem)) && field_name_all(field, problem);
    grading->opponents = field->count;
    if (ok && !anchor->name) {
        *anchor = (Anchor){copy_string(USUAL_ANCHOR), USUAL_ANCHOR_ELO};
        ok = field_find(field, anchor->name) >= 0 ||
             (house_add_bundled(field, anchor->name, problem) && field_name_all(field, problem));
    }
    grading->house = field->count;
    return ok;
}

static void leave_out(Grading *grading, const char *name, const char *status, const char *cause) {
    Field *skipped = &grading->tournament.skipped;
    APPEND(skipped->at, skipped->count, ((Bot){.name = copy_string(name), .broken = copy_string(cause)}));
    enrol(grading, name, "status", status);
}

static bool add_entrant(Grading *grading, const Entrant *entrant, const Terms *terms, Problem *problem) {
    const League *league = &grading->view.league;
    SCOPED char *cause = status_cause(league, entrant, true);
    bool is_unchecked = entrant_is_being_checked(entrant);
    SCOPED_TEXT told = {0};
    if (is_unchecked)
        text_printf(&told, "the league has not checked their latest entry yet%s", cause ? "\n" : "");
    text_add(&told, cause ? cause : "");
    Bot *bot = entrant->bot ? field_add(&grading->tournament.field, problem) : NULL;
    if (bot) {
        const Entry *entry = entrant_entry(entrant, entrant->bot->entry);
        SCOPED char *change = entry_terms_change(entry, terms);
        league_view_bot(entrant, entrant->key, bot);
        enrol(grading, entrant->key, "change", change);
        enrol(grading, entrant->key, "faults", entry->faults);
        enrol(grading, entrant->key, "cause", told.length ? told.at : NULL);
    } else if (!entrant->bot) {
        leave_out(grading, entrant->key, is_unchecked ? "ungraded" : status_by_verdicts(league, entrant),
                  told.length ? told.at : "nothing was handed in");
    }
    return bot || !entrant->bot;
}

static bool add_entrants(Grading *grading, Problem *problem) {
    const Entrants *entrants = &grading->view.league.entrants;
    SCOPED_JSON terms = config_terms(&grading->view.league.config);
    bool ok = true;
    for (int index = 0; ok && index < entrants->count; index++) {
        const Entrant *entrant = entrants->at[index];
        if (!entrant->is_house && (entrant_takes_part(entrant) || entrant->source_count > 0))
            ok = add_entrant(grading, entrant, terms, problem);
    }
    return ok;
}

/* A student may well be called ed or racer, so here a folder comes before a program of its name. */
static bool add_named(Field *field, const Words *arguments, Problem *problem) {
    SCOPED_WORDS texts = {0};
    for (int index = 0; index < arguments->count; index++) {
        const char *text = arguments->at[index];
        words_adopt(&texts,
                    format_string("%s%s", text, !strchr(text, '/') && path_is_folder(text) ? "/" : ""));
    }
    return field_add_entries(field, &texts, NULL, problem);
}

static bool open_league(Grading *grading, const char *path, Problem *problem) {
    grading->has_league = true;
    return league_view_open(&grading->view, path, problem);
}

static bool open_new(Grading *grading, const Words *arguments, const cJSON *given, Problem *problem) {
    Tournament *tournament = &grading->tournament;
    Settings *settings = &tournament->settings;
    GradeRequest *request = &grading->request;
    const LeagueConfig *config = &grading->view.league.config;
    if (arguments->count == 1 && is_league_folder(arguments->at[0]) &&
        !(open_league(grading, arguments->at[0], problem) &&
          league_view_settings(&grading->view, settings, &tournament->secrets, problem) &&
          options_read(SETTINGS, given, NULL, settings, problem) &&
          check_out_of_league(settings->out, &grading->view.league.folder, problem)))
        return false;
    request->points = request->points ? request->points : copy_unless_null(config->points);
    settings->sandbox = json_field(given, "sandbox") || !(request->no_sandbox || config->no_sandbox);
    settings->seats = settings->seats ? settings->seats : DEFAULT_SEATS;
    settings->games = request->games ? request->games : DEFAULT_GAMES;
    tournament->extra_settings = cJSON_CreateObject();
    cJSON_AddObjectToObject(tournament->extra_settings, "roll");
    bool ok = add_house(grading, problem) &&
              (grading->has_league ? add_entrants(grading, problem)
                                   : add_named(&tournament->field, arguments, problem)) &&
              field_name_all(&tournament->field, problem);
    for (const Bot *bot = tournament->field.at; ok && bot < tournament->field.at + tournament->field.count;
         bot++) {
        enrol(grading, bot->name, "author", bot->author);
        enrol(grading, bot->name, "author_id", bot->author_id);
    }
    return ok &&
           (tournament->field.count + tournament->skipped.count > grading->house ||
            BAD_INPUT(
                problem,
                "there is nobody to grade; name a league's folder or some bots, as in: flip7 grade mine.py"));
}

/* The entrant may have handed in another version since. */
static bool recall_entrant(Grading *grading, const Bot *stored, Problem *problem) {
    const Entrant *entrant = entrants_find(&grading->view.league.entrants, stored->name);
    for (int index = entrant ? entrant->entry_count : 0; index-- > 0;) {
        const Entry *entry = &entrant->entries[index];
        Bot *bot = path_is_within(stored->dir, entry->folder) ||
                           (same_string(entry->version, stored->version) && !entry->cause)
                       ? field_add(&grading->tournament.field, problem)
                       : NULL;
        if (bot) {
            examined_bot(bot, entry->folder, stored->name, stored->version);
            return true;
        }
    }
    return BAD_INPUT(problem,
                     "the league no longer has the version of %s that was being graded; grade it afresh",
                     stored->name);
}

static bool read_stored(Grading *grading, Problem *problem) {
    const Header *header = grading_header(grading);
    GradeRequest *request = &grading->request;
    const cJSON *budget = json_field(header->options, "budget_seconds");
    int64_t house = 0;
    int64_t opponents = 0;
    if (!json_whole(json_field(header->options, "house_bots"), 1, header->field.count, &house) ||
        !json_whole(json_field(header->options, "opponents"), 1, house, &opponents) ||
        !cJSON_IsNumber(budget) || !header->settings.anchor.name || header->settings.games > GAMES_APART)
        return BAD_INPUT(problem, "the header of %s lacks what a grading needs",
                         grading->tournament.writer.path);
    grading->house = (int)house;
    grading->opponents = (int)opponents;
    if (request->house.count > 0)
        return BAD_INPUT(problem, "%s has its own house bots; leave out --house",
                         grading->tournament.writer.path);
    if (!request->points)
        request->points = copy_unless_null(json_text(header->options, "points"));
    if (request->budget_seconds == 0)
        request->budget_seconds =
            budget->valuedouble *
            (request->games ? (double)request->games / (double)header->settings.games : 1);
    request->no_copies |= cJSON_IsTrue(json_field(header->options, "no_copies"));
    grading->tournament.settings.games = request->games ? request->games : header->settings.games;
    grading->tournament.settings.sandbox &= !request->no_sandbox;
    return true;
}

/* A league or a bot that is named again may have moved. */
static bool open_resumed(Grading *grading, const Words *arguments, const cJSON *given, Problem *problem) {
    Tournament *tournament = &grading->tournament;
    if (!resume_open(tournament, given, problem) || !read_stored(grading, problem) ||
        !resume_check_settings(tournament, problem))
        return false;
    const char *league = json_text(grading_header(grading)->options, "league");
    if (!league) {
        for (int index = 0; index < grading->house; index++) {
            APPEND(tournament->field.at, tournament->field.count, (Bot){0});
            stored_bot_recall(&grading_header(grading)->field.at[index], &tournament->field.at[index]);
        }
        return add_named(&tournament->field, arguments, problem) &&
               field_name_all(&tournament->field, problem);
    }
    league = arguments->count > 0 ? arguments->at[0] : league;
    if (arguments->count > 1 || !is_league_folder(league))
        return BAD_INPUT(problem, "%s grades a league, and %s is none; name the league's folder",
                         tournament->writer.path, league);
    if (!open_league(grading, league, problem))
        return false;
    league_folder_secrets(&grading->view.league.folder, &tournament->secrets);
    return true;
}

bool grading_open(Grading *grading, const Words *arguments, const cJSON *given, Problem *problem) {
    Tournament *tournament = &grading->tournament;
    GradeRequest *request = &grading->request;
    tournament->kind = &RUN_GRADING;
    tournament->results.visit = note_game;
    tournament->results.context = grading;
    request->no_copies |= request->gradescope;
    if (request->into)
        words_add(&tournament->secrets, request->into);
    if (!(tournament->settings.resume ? open_resumed : open_new)(grading, arguments, given, problem))
        return false;
    if (request->budget_seconds == 0)
        request->budget_seconds =
            fmax(LEAST_BUDGET_SECONDS, BUDGET_SECONDS_A_GAME * (double)tournament->settings.games);
    const Field house = {grading_field(grading)->at, grading->house};
    return house_read_scale(&house, request->points, &grading->scale, problem) &&
           (field_require(&house, tournament->settings.anchor.name, &(int){0}, problem) ||
            PROBLEM_IN(problem, "--anchor: of the house bots, "));
}

static bool prepare_resumed(Grading *grading, Problem *problem) {
    Tournament *tournament = &grading->tournament;
    const Field *stored = &grading_header(grading)->field;
    bool is_finished = true;
    for (int bot = 0; bot < stored->count; bot++)
        is_finished &= grading_is_done(grading, bot);
    bool ok = true;
    for (int bot = grading->house; ok && !is_finished && grading->has_league && bot < stored->count; bot++)
        ok = recall_entrant(grading, &stored->at[bot], problem);
    if (is_finished) {
        field_free(&tournament->field);
        tournament->settings.jobs = 1;
    }
    return ok && (is_finished || resume_prepare(tournament, problem)) &&
           tournament_open_results(tournament, problem);
}

/* A league accepted its bots, so if one cannot start now, it is the machine that has changed. */
static void leave_out_broken(Grading *grading) {
    Tournament *tournament = &grading->tournament;
    int first = tournament->skipped.count;
    field_move_broken(&tournament->field, &tournament->skipped);
    for (int index = first; index < tournament->skipped.count; index++) {
        const Bot *bot = &tournament->skipped.at[index];
        enrol(grading, bot->name, "status",
              grading->has_league || bot->blame != BLAME_BOT ? "ungraded" : "rejected");
    }
}

bool grading_prepare(Grading *grading, Problem *problem) {
    Tournament *tournament = &grading->tournament;
    const GradeRequest *request = &grading->request;
    if (tournament_is_resumed(tournament))
        return prepare_resumed(grading, problem);
    tournament->settings.skip_broken = true;
    if (!tournament_prepare(tournament, problem) ||
        !field_check_unbroken(&(Field){tournament->field.at, grading->house}, problem))
        return false;
    leave_out_broken(grading);
    cJSON *own = tournament->extra_settings;
    json_add_text(own, "league", grading->has_league ? grading->view.league.folder.top : NULL);
    json_add_text(own, "points", request->points);
    cJSON_AddNumberToObject(own, "house_bots", grading->house);
    cJSON_AddNumberToObject(own, "opponents", grading->opponents);
    cJSON_AddNumberToObject(own, "budget_seconds", request->budget_seconds);
    cJSON_AddBoolToObject(own, "no_copies", request->no_copies);
    /* Only the teacher may read the seed, and who plays like whom. */
    mode_t mask = umask(077);
    bool ok = tournament_open_results(tournament, problem);
    umask(mask);
    return ok;
}

void grading_free(Grading *grading) {
    tournament_free(&grading->tournament);
    options_release(GRADE_OPTIONS, &grading->request);
    points_free(&grading->scale);
    league_view_close(&grading->view);
    for (int bot = 0; bot < grading->transcript_count; bot++) {
        free(grading->transcripts[bot].scores.at);
        free(grading->transcripts[bot].first_fault);
    }
    free(grading->transcripts);
}
