/* What `flip7 report` takes from a league's folder besides the results. */
#ifndef FLIP7_LEAGUE_PUBLISH_FOR_REPORT_H
#define FLIP7_LEAGUE_PUBLISH_FOR_REPORT_H

#include "referee/league/publish/particulars.h"
#include "referee/pages/report.h"

/* Zero is empty. */
typedef struct {
    Members members;
    Particulars particulars;
} LeagueFacts;

/* For the request's paths that are leagues: sets their aliases, and the particulars of the bot whose page it
 * is. The request borrows from `facts`, which must be freed even if this fails. */
bool league_facts_add(LeagueFacts *facts, ReportRequest *request, Problem *problem);
void league_facts_free(LeagueFacts *facts);

#endif
