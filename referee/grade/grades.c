#include "referee/grade/grades.h"

#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/grade/known_bots.h"
#include "referee/league/publish/status.h"

#include <math.h>

static double rounded(double value, double per_unit) {
    return round(value * per_unit) / per_unit + 0.0; /* Adding zero takes the sign off -0. */
}

static void add_cause(Grade *grade, const char *line) {
    char *cause = !line          ? NULL
                  : grade->cause ? format_string("%s\n%s", grade->cause, line)
                                 : copy_string(line);
    if (cause) {
        free(grade->cause);
        grade->cause = cause;
    }
}

static Grade blank_grade(const Grading *grading, const Bot *bot) {
    const Entrant *entrant =
        grading->has_league ? entrants_find(&grading->view.league.entrants, bot->name) : NULL;
    const char *status = json_text(grading_roll(grading, bot->name), "status");
    Grade grade = {.key = bot->name,
                   .name = entrant && entrant->sheet_name ? entrant->sheet_name : bot->name,
                   .version = bot->version,
                   .status = status ? status : "ungraded",
                   .entrant = entrant};
    grade.elo = grade.margin = grade.points = grade.agreement = NAN;
    add_cause(&grade, bot->broken);
    return grade;
}

static const Transcript *transcript_of(const Grading *grading, int bot) {
    static const Transcript none;
    return bot < grading->transcript_count ? &grading->transcripts[bot] : &none;
}

/* A bot can choose when to run out of time, as after a lucky start. So its points are for its figure less the
 * margin that it has added, which is returned. */
static double rate(Grade *grade, const Grading *grading, int bot) {
    const Settings *settings = &grading->tournament.settings;
    const Scores *own = &transcript_of(grading, bot)->scores;
    const Scores *anchor =
        &transcript_of(grading, header_find_called(grading_header(grading), settings->anchor.name))->scores;
    int64_t games =
        scores_unbroken(own) < scores_unbroken(anchor) ? scores_unbroken(own) : scores_unbroken(anchor);
    if (games == 0)
        return 0;
    Figure figure = figure_of(own, anchor, games, games < settings->games);
    grade->status = "rated";
    grade->games = games;
    grade->elo = rounded(settings->anchor.elo + figure.lead, 10);
    grade->margin = rounded(figure.margin, 10);
    return rounded(figure.margin * (1 - sqrt((double)games / (double)settings->games)), 10);
}

static void tell_of_budget(Grade *grade, const Grading *grading, double budget, double deduction) {
    Text line = {0};
    text_printf(&line, "it spent its budget of %g s ", budget);
    if (grade->games == 0)
        text_add(&line, "before it had finished a game");
    else
        text_printf(&line, "in %s of its %s games, and is graded on those", grouped(grade->games).text,
                    grouped(grading->tournament.settings.games).text);
    if (grade->games > 0 && grading->scale.count > 0)
        text_printf(&line, ". Its points are for %.1f Elo less, by which that widens its margin", deduction);
    add_cause(grade, line.at);
    text_free(&line);
}

/* Whether a bot that was sound in its league now fails so that the machine is the likelier cause: at all
 * often, if that is known to have changed, and otherwise in most of its games. */
static bool has_lost_its_machine(const Grading *grading, const char *key, const Transcript *transcript) {
    const cJSON *roll = grading_roll(grading, key);
    int64_t failures = transcript->faults[FAULT_CRASH] + transcript->faults[FAULT_RETIRED];
    return grading->has_league && !json_text(roll, "faults") &&
           failures * (json_text(roll, "change") ? GAMES_A_FAULT : 2) > transcript->scores.count;
}

static void blame_machine(Grade *grade, const Grading *grading) {
    const char *change = json_text(grading_roll(grading, grade->key), "change");
    char *line = format_string(
        "it played in the league, but fails here. %s%s. Mend that, and grade again with the same --seed",
        change ? "Since its check, " : "The machine may lack something that it needs", change ? change : "");
    add_cause(grade, line);
    free(line);
}

/* Returns what is taken off its figure for its points. */
static double fill_in(Grade *grade, const Grading *grading, int bot) {
    const cJSON *note = grading_note(grading, "bot", grade->key);
    const Transcript *transcript = transcript_of(grading, bot);
    const char *failure = json_text(note, "cannot_start");
    grade->is_house = bot < grading->house;
    bool is_machines = !grade->is_house && (failure ? grading->has_league
                                                    : has_lost_its_machine(grading, grade->key, transcript));
    double deduction = failure || is_machines ? 0 : rate(grade, grading, bot);
    if (is_machines)
        blame_machine(grade, grading);
    else if (failure || (grade->games == 0 && json_field(note, "ran_out")))
        grade->status = "rejected";
    add_cause(grade, failure);
    if (cJSON_IsNumber(json_field(note, "ran_out")))
        tell_of_budget(grade, grading, json_field(note, "ran_out")->valuedouble, deduction);
    const char *from_league = json_text(grading_roll(grading, grade->key), "cause");
    char *line = from_league ? format_string("in the league: %s", from_league) : NULL;
    add_cause(grade, line);
    free(line);
    memcpy(grade->faults, transcript->faults, sizeof grade->faults);
    line = status_faults(grade->faults, transcript->scores.count);
    add_cause(grade, line);
    free(line);
    grade->first_fault = transcript->first_fault;
    grade->first_faulted = transcript->first_faulted;
    return deduction;
}

char *grade_full_cause(const Grade *grade) {
    if (grade->first_fault)
        return format_string("%s. The first was in game %lld: %s", grade->cause,
                             (long long)grade->first_faulted, grade->first_fault);
    return grade->cause ? copy_string(grade->cause) : NULL;
}

static void give_points(Grades *grades, Grading *grading, const double *deductions) {
    PointsScale *scale = &grading->scale;
    for (Mark *mark = scale->marks; mark < scale->marks + scale->count; mark++)
        if (mark->bot)
            mark->elo = grades->at[header_find_called(grading_header(grading), mark->bot)].elo;
    for (const Mark *mark = scale->marks; mark < scale->marks + scale->count; mark++)
        if (points_for(scale, mark->elo) > mark->points)
            notice("warning: --points: the mark of %g points is passed over, since one with more points has "
                   "no higher a rating",
                   mark->points);
    for (int index = 0; scale->count > 0 && index < grades->count; index++) {
        Grade *grade = &grades->at[index];
        if (!same_string(grade->status, "ungraded"))
            grade->points =
                isnan(grade->elo) ? 0 : rounded(points_for(scale, grade->elo - deductions[index]), 100);
    }
}

static Answerer answerer_of(const cJSON *note, const char *name, bool is_graded) {
    return (Answerer){.name = name,
                      .positions = json_text(note, "positions"),
                      .answers = json_text(note, "answers"),
                      .is_graded = is_graded,
                      .is_starter = !is_graded && same_string(name, STARTER_NAME)};
}

static void find_copies(Grades *grades, int bots) {
    const Grading *grading = grades->grading;
    Answerer *answerers = NULL;
    int count = 0;
    for (int bot = 0; bot < bots; bot++) {
        const Grade *grade = &grades->at[bot];
        APPEND(answerers, count,
               answerer_of(grading_note(grading, "bot", grade->key), grade->name, !grade->is_house));
    }
    for (const cJSON *note = grading_header(grading)->notes->child; note; note = note->next)
        if (json_text(note, "known"))
            APPEND(answerers, count, answerer_of(note, json_text(note, "known"), false));
    copies_find(answerers, count);
    for (int bot = 0; bot < bots; bot++) {
        const Answerer *own = &answerers[bot];
        if (own->nearest)
            grades->at[bot].agreement = own->agreement;
        if (own->nearest && own->agreement >= AGREEMENT_OF_COPIES)
            grades->at[bot].plays_like = own->nearest->name;
    }
    grades->groups = copies_groups(answerers, count, &grades->group_count);
    free(answerers);
}

static int compare_grades(const void *left_grade, const void *right_grade) {
    const Grade *left = left_grade;
    const Grade *right = right_grade;
    if (isnan(left->elo) != isnan(right->elo))
        return isnan(left->elo) ? 1 : -1;
    return left->elo > right->elo ? -1 : left->elo < right->elo ? 1 : strcmp(left->name, right->name);
}

Grades grades_find(Grading *grading) {
    const Header *header = grading_header(grading);
    int bots = header->field.count;
    Grades grades = {.grading = grading, .count = bots + header->skipped.count};
    grades.at = allocate((size_t)grades.count, sizeof *grades.at);
    double *deductions = allocate((size_t)grades.count, sizeof *deductions);
    for (int index = 0; index < grades.count; index++) {
        grades.at[index] =
            blank_grade(grading, index < bots ? &header->field.at[index] : &header->skipped.at[index - bots]);
        if (index < bots)
            deductions[index] = fill_in(&grades.at[index], grading, index);
    }
    give_points(&grades, grading, deductions);
    if (!grading->request.no_copies)
        find_copies(&grades, bots);
    qsort(grades.at, (size_t)grades.count, sizeof *grades.at, compare_grades);
    free(deductions);
    return grades;
}

void grades_free(Grades *grades) {
    for (int index = 0; index < grades->count; index++)
        free(grades->at[index].cause);
    free(grades->at);
    copies_free_groups(grades->groups, grades->group_count);
}
