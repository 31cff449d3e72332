#include "referee/cli/command.h"
#include "referee/grade/gradebook.h"
#include "referee/grade/grades_print.h"
#include "referee/grade/timetable.h"

static bool check_request(const Grading *grading, Problem *problem) {
    const GradeRequest *request = &grading->request;
    const Settings *settings = &grading->tournament.settings;
    if (!request->into != !request->column)
        return BAD_INPUT(problem,
                         "--into and --column go together, as in: --into gradebook.csv --column 'Flip 7'");
    if (settings->json + settings->csv + request->gradescope + (request->into != NULL) > 1)
        return BAD_INPUT(problem, "choose one of --json, --csv, --into and --gradescope");
    return !(settings->sandbox && request->no_sandbox) ||
           BAD_INPUT(problem, "choose one of --sandbox and --no-sandbox");
}

static bool check_output(const Grading *grading, Problem *problem) {
    const GradeRequest *request = &grading->request;
    int graded = grading_field(grading)->count + grading_skipped(grading)->count - grading->house;
    if ((request->into || request->gradescope) && grading->scale.count == 0)
        return BAD_INPUT(problem, "%s needs --points, as in: --points 1300=50,counter=70,champion=100",
                         request->into ? "--into" : "--gradescope");
    return !request->gradescope || graded == 1 ||
           BAD_INPUT(problem, "--gradescope takes one bot, not %d", graded);
}

static bool print(Grading *grading, const Gradebook *book, Problem *problem) {
    SCOPED_BY(grades_free) Grades grades = grades_find(grading);
    bool ok = true;
    if (grading->request.gradescope)
        ok = grades_print_gradescope(&grades, problem);
    else if (grading->request.into)
        gradebook_print(book, &grades);
    else if (grading->tournament.settings.json)
        grades_print_json(&grades);
    else if (grading->tournament.settings.csv)
        grades_print_csv(&grades);
    else
        grades_print_table(&grades);
    return ok;
}

/* Grades that are not final are never printed, since somebody might hand them out. */
static int run(Invocation *call) {
    SCOPED_BY(grading_free) Grading grading = {.tournament.settings = settings_default()};
    SCOPED_BY(gradebook_close) Gradebook book = {0};
    Problem problem;
    bool is_ready = invocation_read(call, &grading.tournament.settings, &grading.request, &problem) &&
                    check_request(&grading, &problem) &&
                    grading_open(&grading, &call->arguments, call->settings, &problem) &&
                    check_output(&grading, &problem) &&
                    (!grading.request.into || gradebook_open(&book, &grading, &problem)) &&
                    grading_prepare(&grading, &problem);
    return !is_ready                           ? problem_report(&problem)
           : timetable_run(&grading, &problem) ? exit_code_for(print(&grading, &book, &problem), &problem)
                                               : tournament_finish(&grading.tournament, false, &problem);
}

const Command GRADE_COMMAND = {
    .name = "grade",
    .arguments = "DIR | BOT...",
    .summary = "grade a class on the same deals, and find copies",
    .description = "Grades a league's entrants, or the bots that are named. Each sits alone among the\n"
                   "house bots, and all get the same seats and deals, so equal play gets exactly the\n"
                   "same figure. It also names bots that play alike. Bots run in the sandbox. With\n"
                   "--resume, a finished grading is printed again without playing.\n",
    .examples = "  flip7 grade cs101 --points 1300=50,counter=70,racer=90,champion=100 --out final.jsonl\n"
                "  flip7 grade --resume final.jsonl --into gradebook.csv --column 'Flip 7' > filled.csv\n"
                "  flip7 grade mine/ theirs.zip\n",
    .groups = TAKES_SEATS | TAKES_RULES | TAKES_SEED | TAKES_WORKERS | TAKES_BOTS | TAKES_OUT | TAKES_RESUME |
              TAKES_LOGS | TAKES_ANCHOR | TAKES_JSON | TAKES_CSV,
    .options = GRADE_OPTIONS,
    .run = run,
};
