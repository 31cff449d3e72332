#include "referee/report/standings_print.h"

#include <stdio.h>

bool standings_print(const League *league, const Settings *settings, bool latest_only, Problem *problem) {
    Standings standings;
    bool ok = standings_compute(&standings, league, &settings->anchor, latest_only, problem);
    if (ok && settings->json)
        standings_print_json(&standings);
    else if (ok && settings->csv)
        standings_print_csv(&standings);
    else if (ok)
        standings_print_table(&standings);
    fflush(stdout);
    for (int index = 0; ok && index < standings.warnings.count; index++)
        notice("warning: %s", standings.warnings.at[index]);
    standings_free(&standings);
    return ok;
}
