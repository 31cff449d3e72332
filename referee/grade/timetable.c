#include "referee/grade/timetable.h"

#include "referee/base/interrupt.h"
#include "referee/base/lines.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/numbers.h"
#include "referee/base/terminal.h"
#include "referee/base/units.h"
#include "referee/grade/known_bots.h"
#include "referee/grade/sitting.h"

#include <poll.h>
#include <signal.h>

enum { POLL_MS = 100, BAR_WIDTH = 30 };

/* A known bot is no longer waited for after this. */
static const double KNOWN_BOTS_BUDGET = 240;

typedef struct {
    Sitting sitting;
    Guard guard;
    Lines reports;
    bool has_reported; /* Its last line has come. */
} Booking;

typedef struct {
    Grading *grading;
    Field known;
    Settings known_settings; /* A shallow copy, with clocks that a trusted bot never meets. */
    Positions positions;
    Booking *bookings;
    int count, started, finished;
    Booking **running;
    int running_count;
    Problem *problem;
} Timetable;

static void book(Timetable *timetable, Sitting sitting) {
    APPEND(timetable->bookings, timetable->count, (Booking){.sitting = sitting});
}

static void book_all(Timetable *timetable) {
    const Grading *grading = timetable->grading;
    const Tournament *tournament = &grading->tournament;
    for (int bot = 0; bot < tournament->field.count; bot++)
        if (!grading_is_done(grading, bot))
            book(timetable, (Sitting){.field = &tournament->field,
                                      .settings = &tournament->settings,
                                      .bot = bot,
                                      .opponents = grading->opponents,
                                      .played = &tournament->results.runs[0].seen,
                                      .positions = grading->request.no_copies ? NULL : &timetable->positions,
                                      .budget = bot < grading->house ? 0 : grading->request.budget_seconds,
                                      .spent = grading_transcript(grading, bot)->seconds});
    for (int bot = 0; bot < timetable->known.count; bot++)
        if (!grading_note(grading, "known", timetable->known.at[bot].name))
            book(timetable, (Sitting){.field = &timetable->known,
                                      .settings = &timetable->known_settings,
                                      .bot = bot,
                                      .positions = &timetable->positions,
                                      .budget = KNOWN_BOTS_BUDGET});
}

static bool choose_positions(Timetable *timetable, Problem *problem) {
    Positions *positions = &timetable->positions;
    SCOPED_WORDS answers = {0};
    positions_deal(positions, &timetable->known_settings);
    bool ok = true;
    for (int bot = 0; ok && bot < CONTESTING_BOTS; bot++) {
        SCOPED_TEXT report = {0};
        Sitting sitting = {.field = &timetable->known,
                           .settings = &timetable->known_settings,
                           .bot = bot,
                           .positions = positions};
        int status = guard_run(sitting_run, &sitting, &report);
        SCOPED_JSON note = report.length > 0 ? json_parse(report.at + 1, report.length - 1, NULL) : NULL;
        const char *given = json_text(note, "answers");
        ok = given && strlen(given) == (size_t)positions->count * ANSWER_LETTERS;
        if (ok)
            words_add(&answers, given);
        else if (status > EXIT_SIGNAL_BASE)
            problem_format(problem, status, "interrupted");
        else
            problem_format(problem, EXIT_HOST, "the bundled bot %s does not answer; install flip7 again",
                           timetable->known.at[bot].name);
    }
    if (ok)
        positions_keep_contested(positions, &answers);
    return ok;
}

static bool take_note(Timetable *timetable, const Sitting *sitting, const cJSON *given) {
    Grading *grading = timetable->grading;
    const char *name = sitting->field->at[sitting->bot].name;
    const char *failure = json_text(given, "cannot_start");
    if (failure && sitting->opponents > 0 && sitting->bot < grading->house)
        return BAD_INPUT(timetable->problem, "the house bot %s cannot start: %s", name, failure);
    cJSON *note = cJSON_Duplicate(given, true);
    json_add_text(note, sitting->opponents > 0 ? "bot" : "known", name);
    if (sitting->opponents > 0)
        cJSON_AddNumberToObject(note, "games", (double)sitting->settings->games);
    return tournament_note(&grading->tournament, note, timetable->problem);
}

static bool take_report(Timetable *timetable, Booking *booking, char *line, size_t length) {
    if (line[0] == SITTING_GAME)
        return grading_add_game(timetable->grading, line + 1, length - 1, timetable->problem);
    SCOPED_JSON value = json_parse(line + 1, length - 1, NULL);
    booking->has_reported = true;
    return line[0] == SITTING_NOTE ? take_note(timetable, &booking->sitting, value)
                                   : HOST_FAILED(timetable->problem, "%s", cJSON_GetStringValue(value));
}

static void finish(Timetable *timetable, int place) {
    Booking *booking = timetable->running[place];
    guard_finish(&booking->guard);
    text_free(&booking->reports.buffer);
    timetable->running[place] = timetable->running[--timetable->running_count];
    timetable->finished++;
}

static bool listen_once(Timetable *timetable) {
    static struct pollfd watched[MAX_JOBS];
    for (int place = 0; place < timetable->running_count; place++)
        watched[place] = (struct pollfd){.fd = timetable->running[place]->guard.reports, .events = POLLIN};
    poll(watched, (nfds_t)timetable->running_count, POLL_MS);
    bool ok = true;
    for (int place = timetable->running_count; ok && !interrupt_signal() && place-- > 0;) {
        Booking *booking = timetable->running[place];
        bool has_ended = watched[place].revents && lines_fill(&booking->reports) <= 0;
        char *line = NULL;
        for (size_t length = 0; ok && lines_take(&booking->reports, &line, &length);)
            ok = take_report(timetable, booking, line, length);
        if (has_ended)
            finish(timetable, place);
        ok = ok && (!has_ended || booking->has_reported ||
                    HOST_FAILED(timetable->problem, "a worker died, so the grading has stopped"));
    }
    if (interrupt_signal())
        problem_format(timetable->problem, EXIT_SIGNAL_BASE + interrupt_signal(), "interrupted");
    return ok && !interrupt_signal();
}

static void show_progress(const Timetable *timetable) {
    const Grading *grading = timetable->grading;
    const Tournament *tournament = &grading->tournament;
    int64_t games = tournament->settings.games;
    int64_t left = 0;
    int waiting = 0;
    FOR_EACH (const Booking, booking, timetable->bookings, timetable->count) {
        if (booking->sitting.opponents > 0 && !booking->has_reported) {
            left += games - grading_transcript(grading, booking->sitting.bot)->scores.count;
            waiting++;
        }
    }
    double done = 1 - (double)left / (double)(games * most_of(1, tournament->field.count));
    double rate = progress_rate(&tournament->progress, tournament->results.runs[0].games);
    SCOPED_TEXT line = {0};
    for (int cell = 0; cell < BAR_WIDTH; cell++)
        text_add_char(&line, cell < done * BAR_WIDTH ? '#' : '.');
    text_printf(&line, " %d of %d bots", tournament->field.count - waiting, tournament->field.count);
    if (rate > 0 && left > 0)
        text_printf(&line, ", %s left", show_duration((double)left / rate).text);
    terminal_show_status(line.at);
}

static bool sit_all(Timetable *timetable) {
    Tournament *tournament = &timetable->grading->tournament;
    int jobs = (int)least_of(tournament->settings.jobs, timetable->count);
    timetable->running = allocate((size_t)jobs, sizeof(Booking *));
    progress_start(&tournament->progress, tournament->results.runs[0].games);
    interrupt_defer(true);
    signal(SIGPIPE, SIG_IGN);
    bool ok = true;
    while (ok && timetable->finished < timetable->count) {
        while (timetable->running_count < jobs && timetable->started < timetable->count) {
            Booking *booking = timetable->running[timetable->running_count++] =
                &timetable->bookings[timetable->started++];
            guard_start(&booking->guard, sitting_run, &booking->sitting);
            booking->reports.descriptor = booking->guard.reports;
        }
        ok = listen_once(timetable) && writer_flush(&tournament->writer, false, timetable->problem);
        if (progress_is_due(&tournament->progress))
            show_progress(timetable);
    }
    for (int place = 0; place < timetable->running_count; place++)
        guard_dismiss(&timetable->running[place]->guard);
    while (timetable->running_count > 0)
        finish(timetable, 0);
    Problem from_writer;
    ok = writer_flush(&tournament->writer, true, ok ? timetable->problem : &from_writer) && ok;
    signal(SIGPIPE, SIG_DFL);
    interrupt_defer(false);
    terminal_clear_status();
    free(timetable->running);
    return ok;
}

/* After this note, a finished grading asks no known bot again, though a later release may know more. */
static bool close_grading(Grading *grading, Problem *problem) {
    cJSON *note = cJSON_CreateObject();
    json_add_text(note, "grading", "finished");
    return tournament_note(&grading->tournament, note, problem) &&
           writer_flush(&grading->tournament.writer, true, problem);
}

bool timetable_run(Grading *grading, Problem *problem) {
    const Tournament *tournament = &grading->tournament;
    if (tournament->field.count == 0 && grading_note(grading, "grading", "finished"))
        return true;
    Timetable timetable = {.grading = grading, .known_settings = tournament->settings, .problem = problem};
    timetable.known_settings.move_ms = timetable.known_settings.startup_ms =
        (int64_t)KNOWN_BOTS_BUDGET * 1000;
    bool ok = grading->request.no_copies || known_bots_add(&timetable.known, problem);
    if (ok)
        book_all(&timetable);
    if (ok && timetable.count > 0 && tournament->field.count > 0)
        notice("grading %d bot%s and the house, with %s games each, into %s",
               tournament->field.count - grading->house, plural(tournament->field.count - grading->house),
               grouped(tournament->settings.games).text, tournament->writer.path);
    if (ok && timetable.count > 0)
        ok = (grading->request.no_copies || choose_positions(&timetable, problem)) && sit_all(&timetable);
    positions_free(&timetable.positions);
    field_free(&timetable.known);
    free(timetable.bookings);
    return ok && close_grading(grading, problem);
}
