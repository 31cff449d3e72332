#include "referee/league/upkeep.h"

#include "referee/base/now.h"
#include "referee/league/intake/intake.h"
#include "referee/league/organiser.h"
#include "referee/league/publish/publish.h"

#include <poll.h>

enum { BUSY_PAUSE_MS = 10, IDLE_PAUSE_MS = 250 };

bool upkeep_step(League *league, bool workers_are_busy, Problem *problem) {
    bool has_upload = false;
    if (!server_poll(&league->server, &has_upload, problem))
        return false;
    organiser_step(league);
    league->publishing.members_changed |=
        inbox_look(&league->inbox, league->folder.submissions, &league->members, has_upload);
    if (!intake_step(league, problem))
        return false;
    bool more_is_coming = !intake_is_quiet(league) || matchmaker_wants_games(&league->matchmaker);
    return publish_step(league, (Bustle){workers_are_busy, more_is_coming}, problem);
}

void upkeep_pause(const League *league) {
    bool is_busy = !publish_is_current(league) || !intake_is_quiet(league);
    struct pollfd uploads = {.fd = league->server.address ? league->server.guard.reports : -1,
                             .events = POLLIN};
    poll(&uploads, 1, is_busy ? BUSY_PAUSE_MS : IDLE_PAUSE_MS);
}

bool upkeep_is_out_of_time(const League *league) {
    double limit = league->rules.settings.max_seconds;
    return limit > 0 && in_seconds(now() - league->started) >= limit;
}
