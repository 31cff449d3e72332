/* `flip7 report`: from results files to one page. */
#ifndef FLIP7_PAGES_REPORT_H
#define FLIP7_PAGES_REPORT_H

#include "referee/pages/own.h"
#include "referee/settings/settings.h"

/* Borrows everything. Zero what is not asked for. */
typedef struct {
    const Words *paths;
    const Settings *settings; /* Its anchor, and whether to subtract luck. */
    const char *title;
    bool latest_only;
    const char *bot;      /* Whose private page to make. */
    const Author *author; /* What a league knows of that bot, if it is an entrant. */
    const int64_t *games; /* To replay besides the sample, */
    int game_count;
    const char *run; /* from the run whose id starts so, or else from every run. */

    /* The name to show for a bot, or NULL for its own. May be NULL. */
    const char *(*alias)(void *context, const char *name);
    bool (*is_house)(void *context, const char *name);                        /* As in a Publication. */
    bool (*is_current)(void *context, const char *name, const char *version); /* As for standings, */
    bool (*has_left)(void *context, const char *name);                        /* and so is this. */
    void *context;
} ReportRequest;

typedef struct {
    Text page;
    int64_t games;
    bool has_show;
} Report;

/* Free the report's page even if this fails. */
bool report_make(Report *report, const ReportRequest *request, Problem *problem);

#endif
