/* One grading, from the command line to a results file that holds all that its grades are made from.
 *
 * The field starts with the house bots. The header lists those who have no bot to play as `skipped`, and each
 * bot's sitting ends with a note. So a finished file gives its grades again without starting any bot. */
#ifndef FLIP7_GRADE_GRADING_H
#define FLIP7_GRADE_GRADING_H

#include "referee/grade/figure.h"
#include "referee/league/view.h"
#include "referee/settings/points.h"
#include "referee/tournament/tournament.h"

typedef struct {
    int64_t games;
    double budget_seconds;
    Words house;
    char *points, *into, *column;
    bool no_sandbox, no_copies, gradescope;
} GradeRequest;

extern const Option GRADE_OPTIONS[];

/* What the results say of one bot, in the seat where it is graded. */
typedef struct {
    Scores scores;
    int64_t faults[FAULT_KINDS];
    int64_t first_faulted; /* A game's number, */
    char *first_fault;     /* and what happened in it; NULL if it has had no fault. */
    double seconds;
} Transcript;

/* Zero it, and set `request` and the tournament's settings. It must not be moved. */
typedef struct {
    Tournament tournament;
    GradeRequest request;
    PointsScale scale; /* Empty if there is none. */
    LeagueView view;
    bool has_league;
    int house, opponents;    /* How many of the field are house bots, and how many of those fill the seats. */
    Transcript *transcripts; /* By bot. */
    int transcript_count;
} Grading;

/* Finds out who is graded, or opens the file to resume. `given` has the shared settings that were typed. */
bool grading_open(Grading *grading, const Words *arguments, const cJSON *given, Problem *problem);

/* Builds the bots, and creates or amends the results file. A finished one is left as it is. */
bool grading_prepare(Grading *grading, Problem *problem);

/* Takes a line of the results, without its line break. */
bool grading_add_game(Grading *grading, const char *line, size_t length, Problem *problem);

/* An empty one for a bot that has played nothing. */
const Transcript *grading_transcript(const Grading *grading, int bot);

/* The latest note whose `key` is that name, or NULL. */
const cJSON *grading_note(const Grading *grading, const char *key, const char *name);

/* Whether nothing is left to play for that bot of the header. */
bool grading_is_done(const Grading *grading, int bot);

/* What was known of an entrant before any game, or NULL: their `status` if they have no bot, from the league
 * a `cause`, its `faults` if they are too many, and any `change` in the machine since its check; and the
 * `author` and `author_id` of a download. */
const cJSON *grading_roll(const Grading *grading, const char *name);
void grading_free(Grading *grading);

static inline const Header *grading_header(const Grading *grading) {
    return &tournament_reader(&grading->tournament)->header;
}

/* These two serve before there is a results file, too. */

static inline const Field *grading_field(const Grading *grading) {
    return tournament_is_resumed(&grading->tournament) ? &grading_header(grading)->field
                                                       : &grading->tournament.field;
}

static inline const Field *grading_skipped(const Grading *grading) {
    return tournament_is_resumed(&grading->tournament) ? &grading_header(grading)->skipped
                                                       : &grading->tournament.skipped;
}

#endif
