/* One thing that an entrant handed in, as kept/NAME/NUMBER/ holds it.
 *
 * The folder appears whole, by one rename, with the copy and submission.json in it. verdict.json follows once
 * the copy has been built and checked; until then the examination can be begun again from nothing. */
#ifndef FLIP7_LEAGUE_STORE_SUBMISSION_H
#define FLIP7_LEAGUE_STORE_SUBMISSION_H

#include "referee/base/json.h"

enum { KEPT_FORMAT = 1 };

#define KEPT_ENTRY "entry" /* The copy, as it was handed in. */
#define KEPT_BOT "bot"     /* A copy of that, in which it is built and runs. */
#define KEPT_LOG "log"

typedef enum { VERDICT_TO_COME, VERDICT_GOOD, VERDICT_BAD } SubmissionVerdict;

/* Owns all that it points to. */
typedef struct {
    int number; /* From 1, for each entrant. */
    char *folder;
    char *file_name, *stamp; /* Of the entry that it was copied from. */
    char *digest;            /* NULL if it could not be copied, */
    char *refusal;           /* and then this says why. */
    double seen;             /* When the league first saw it, in seconds since 1970. */
    bool was_late;           /* By the deadline of that time. */

    SubmissionVerdict verdict;
    char *version, *likeness; /* As an Bot has them. */
    char *cause;
    double think_ms;
} Submission;

/* A failed verdict counts only under the `terms` that it was given on. Free it even on failure. */
bool submission_read(Submission *submission, const char *folder, const char *terms, Problem *problem);

/* Writes submission.json in `folder`, which may be a draft's. */
bool submission_save(const Submission *submission, const char *folder, Problem *problem);

/* Saves what examine_submission gave, which it deletes, and takes it in. */
bool submission_judge(Submission *submission, cJSON *verdict, const char *terms, Problem *problem);

/* So that it is built and checked again. */
void submission_reopen(Submission *submission);

/* What `check` said of it, or NULL. The caller frees it. */
char *submission_check_lines(const Submission *submission);

void submission_free(Submission *submission);

/* Refuses a stored object from a later release. */
bool kept_format_is_known(const cJSON *stored, const char *path, Problem *problem);

#endif
