#include "referee/standings/standings_print.h"

#include "referee/base/notice.h"

#include <stdio.h>

/* A CSV has no room for it. */
static void tell_method(const Standings *standings) {
    Text method = {0};
    standings_describe_method(standings, &method);
    notice("%s", text_string(&method));
    text_free(&method);
}

bool standings_print(const ResultSet *results, const Settings *settings, bool latest_only, Problem *problem) {
    Standings standings;
    StandingsRequest request = {.anchor = settings->anchor, .latest_only = latest_only};
    bool ok = standings_make(&standings, results, &request, problem);
    if (ok && settings->json)
        standings_print_json(&standings);
    else if (ok && settings->csv)
        standings_print_csv(&standings);
    else if (ok)
        standings_print_table(&standings);
    fflush(stdout);
    if (ok && settings->csv && standings.luck != LUCK_KEPT)
        tell_method(&standings);
    for (int index = 0; ok && index < standings.warnings.count; index++)
        notice("warning: %s", standings.warnings.at[index]);
    standings_free(&standings);
    return ok;
}
