/* What only a bot's author may see: the state of their submission, its faults, its log and its review. */
#ifndef FLIP7_PAGES_OWN_H
#define FLIP7_PAGES_OWN_H

#include "referee/pages/publication.h"

#include <time.h>

/* As `flip7 review` does by default, so that the two agree. */
enum { MOST_REVIEWED = 1000 };

/* Borrows everything. Zero what does not apply. */
typedef struct {
    const char *name;     /* As in the results. */
    const char *alias;    /* As in public, if that differs. */
    const char *version;  /* The one that plays. */
    const char *log;      /* The path of its log, which need not exist. */
    const char *verdicts; /* Lines to end the log with, unless it has the referee's verdicts already. */

    const char *status;      /* "rated", "playing", "rejected" or "missing"; NULL outside a league. */
    const char *cause;       /* Why the latest entry does not play, or what faults the playing one has. */
    const char *check_lines; /* What `check` said of the latest submission. */
    const char *file_name;   /* The latest submission's. */
    time_t submitted;
    bool is_pending; /* It has arrived, and is still to be checked. */
    bool is_refused; /* It was rejected, came late or was set aside. */

    /* A newer version that was set aside for its faults, and the path of its log. The page shows these in
     * place of the playing version's. */
    const char *benched_version, *benched_log;

    const char *upload_refusal; /* Why uploads are refused, as a sentence; NULL if they are taken. */
    int64_t most_upload_bytes;  /* 0 on a page that no server stands behind. */
    time_t deadline;            /* The entrant's own. */
    bool is_closed;             /* That has passed. */
} Author;

/* The caller deletes it. It holds no ratings, so it needs remaking only when the author's own state or games
 * change. Most of its cost is the review of the version's first games. */
cJSON *own_describe(const Publication *publication, const Author *author);

/* Appends the page to serve as u/TOKEN/, around the text of what own_describe gave. It reads no file. The
 * page loads the public files from ../../, polls status.json and own.json beside it, and PUTs an upload
 * there. */
void own_write_page(Text *out, const char *own_json);

#endif
