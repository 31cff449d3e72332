#include "referee/grade/grades.h"

#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/numbers.h"
#include "referee/grade/known_bots.h"
#include "referee/league/publish/status.h"

#include <math.h>

static double rounded(double value, double per_unit) {
    return round(value * per_unit) / per_unit + 0.0; /* Adding zero takes the sign off -0. */
}

/* Adds a line, unless `text` is NULL. */
static void add_cause(Grade *grade, const char *before, const char *text) {
    if (!text)
        return;
    SCOPED char *earlier = grade->cause;
    grade->cause = format_string("%s%s%s%s", earlier ? earlier : "", earlier ? "\n" : "", before, text);
}

static Grade blank_grade(const Grading *grading, const Bot *bot, int index) {
    const Entrant *entrant =
        grading->has_league ? entrants_find(&grading->view.league.entrants, bot->name) : NULL;
    const char *status = json_text(grading_roll(grading, bot->name), "status");
    Grade grade = {.key = bot->name,
                   .name = entrant && entrant->sheet_name ? entrant->sheet_name : bot->name,
                   .version = bot->version,
                   .status = status ? status : "ungraded",
                   .transcript = grading_transcript(grading, index),
                   .is_house = index < grading->house,
                   .entrant = entrant};
    grade.elo = grade.margin = grade.points = grade.agreement = NAN;
    add_cause(&grade, "", bot->broken);
    return grade;
}

/* A bot can choose when to run out of time, as after a lucky start. So its points are for its figure less the
 * margin that it has added. */
static void rate(Grade *grade, const Grading *grading) {
    const Settings *settings = &grading->tournament.settings;
    const Scores *own = &grade->transcript->scores;
    const Scores *anchor =
        &grading_transcript(grading, header_find_called(grading_header(grading), settings->anchor.name))
             ->scores;
    grade->games = least_of(scores_unbroken(own), scores_unbroken(anchor));
    if (grade->games == 0)
        return;
    Figure figure = figure_of(own, anchor, grade->games, grade->games < settings->games);
    grade->status = "rated";
    grade->elo = rounded(settings->anchor.elo + figure.lead, 10);
    grade->margin = rounded(figure.margin, 10);
    grade->deduction =
        rounded(figure.margin * (1 - sqrt((double)grade->games / (double)settings->games)), 10);
}

static void tell_of_budget(Grade *grade, const Grading *grading, double budget) {
    SCOPED_TEXT line = {0};
    text_printf(&line, "it spent its budget of %g s ", budget);
    if (grade->games == 0)
        text_add(&line, "before it had finished a game");
    else
        text_printf(&line, "in %s of its %s games, and is graded on those", grouped(grade->games).text,
                    grouped(grading->tournament.settings.games).text);
    if (grade->games > 0 && grading->scale.count > 0)
        text_printf(&line, ". Its points are for %.1f Elo less, by which that widens its margin",
                    grade->deduction);
    add_cause(grade, "", line.at);
}

/* Whether a bot that was sound in its league now fails so that the machine is the likelier cause: at all
 * often, if that is known to have changed, and otherwise in most of its games. */
static bool has_lost_its_machine(const cJSON *roll, const Transcript *transcript) {
    int64_t failures = transcript->faults[FAULT_CRASH] + transcript->faults[FAULT_RETIRED];
    return !json_text(roll, "faults") &&
           failures * (json_text(roll, "change") ? GAMES_A_FAULT : 2) > transcript->scores.count;
}

static void fill_in(Grade *grade, const Grading *grading) {
    const cJSON *note = grading_note(grading, "bot", grade->key);
    const cJSON *roll = grading_roll(grading, grade->key);
    const cJSON *ran_out = json_field(note, "ran_out");
    const char *failure = json_text(note, "cannot_start");
    const char *change = json_text(roll, "change");
    if (grading->has_league && !grade->is_house &&
        (failure || has_lost_its_machine(roll, grade->transcript))) {
        grade->cause = format_string(
            "it played in the league, but fails here. %s%s. Mend that, and grade again with the same --seed",
            change ? "Since its check, " : "The machine may lack something that it needs",
            change ? change : "");
    } else {
        if (!failure)
            rate(grade, grading);
        if (failure || (grade->games == 0 && ran_out))
            grade->status = "rejected";
    }
    add_cause(grade, "", failure);
    if (cJSON_IsNumber(ran_out))
        tell_of_budget(grade, grading, cJSON_GetNumberValue(ran_out));
    add_cause(grade, "in the league: ", json_text(roll, "cause"));
    SCOPED char *faults = status_faults(grade->transcript->faults, grade->transcript->scores.count);
    add_cause(grade, "", faults);
}

char *grade_full_cause(const Grade *grade) {
    const Transcript *transcript = grade->transcript;
    if (!transcript->first_fault)
        return copy_unless_null(grade->cause);
    return format_string("%s. The first was in game %lld: %s", grade->cause,
                         (long long)transcript->first_faulted, transcript->first_fault);
}

static void give_points(Grades *grades, Grading *grading) {
    PointsScale *scale = &grading->scale;
    FOR_EACH (Mark, mark, scale->marks, scale->count)
        if (mark->bot)
            mark->elo = grades->at[header_find_called(grading_header(grading), mark->bot)].elo;
    FOR_EACH (const Mark, mark, scale->marks, scale->count)
        if (points_for(scale, mark->elo) > mark->points)
            notice("warning: --points: the mark of %g points is passed over, since one with more points has "
                   "no higher a rating",
                   mark->points);
    for (int index = 0; scale->count > 0 && index < grades->count; index++) {
        Grade *grade = &grades->at[index];
        if (!same_string(grade->status, "ungraded"))
            grade->points =
                isnan(grade->elo) ? 0 : rounded(points_for(scale, grade->elo - grade->deduction), 100);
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
    SCOPED Answerer *answerers = NULL;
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
    for (int index = 0; index < grades.count; index++) {
        grades.at[index] = blank_grade(
            grading, index < bots ? &header->field.at[index] : &header->skipped.at[index - bots], index);
        if (index < bots)
            fill_in(&grades.at[index], grading);
    }
    give_points(&grades, grading);
    if (!grading->request.no_copies)
        find_copies(&grades, bots);
    qsort(grades.at, (size_t)grades.count, sizeof *grades.at, compare_grades);
    return grades;
}

void grades_free(Grades *grades) {
    for (int index = 0; index < grades->count; index++)
        free(grades->at[index].cause);
    free(grades->at);
    copies_free_groups(grades->groups, grades->group_count);
}
