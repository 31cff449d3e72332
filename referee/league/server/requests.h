/* Which request gets which answer. The two functions are libmicrohttpd's callbacks, and run on its one
 * thread. */
#ifndef FLIP7_LEAGUE_SERVER_REQUESTS_H
#define FLIP7_LEAGUE_SERVER_REQUESTS_H

#include "referee/league/server/uploads.h"
#include "referee/league/store/links.h"

#include <microhttpd.h>

/* Set the first three and `trials.are_for_trials`, and zero the rest. */
typedef struct {
    const LeagueFolder *folder;
    bool takes_uploads;
    bool has_web; /* This flip7 was built with the browser site. */
    Links links;
    Allowances entries, trials;
} Desk;

/* Called once with a request's headers, then with each piece of its body, and last with none. */
enum MHD_Result request_answer(void *desk, struct MHD_Connection *connection, const char *path,
                               const char *method, const char *version, const char *piece, size_t *length,
                               void **request);

void request_end(void *desk, struct MHD_Connection *connection, void **request,
                 enum MHD_RequestTerminationCode how);

#endif
