#ifndef FLIP7_REPORT_STANDINGS_PRINT_H
#define FLIP7_REPORT_STANDINGS_PRINT_H

#include "referee/standings/standings.h"

/* Computes the standings, and prints them as `settings` asks; warnings go to standard error. */
bool standings_print(const League *league, const Settings *settings, bool latest_only, Problem *problem);

void standings_print_table(const Standings *standings);
void standings_print_json(const Standings *standings);
void standings_print_csv(const Standings *standings);

/* Appends a sentence or two on whether the leader is really ahead. */
void standings_describe_lead(const Standings *standings, Text *out);

#endif
