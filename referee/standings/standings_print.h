#ifndef FLIP7_STANDINGS_STANDINGS_PRINT_H
#define FLIP7_STANDINGS_STANDINGS_PRINT_H

#include "referee/standings/standings.h"

/* Computes the standings, and prints them as `settings` asks; warnings go to standard error. */
bool standings_print(const ResultSet *results, const Settings *settings, StandingsRequest request,
                     Problem *problem);

void standings_print_table(const Standings *standings);

/* The caller deletes it. Its "bots" are in the order of the rows. */
cJSON *standings_json(const Standings *standings);

/* The same with no seed, path or cause, and the caveats as its warnings. */
cJSON *standings_public_json(const Standings *standings);

/* These append a line without its line break, so that columns can be added. */
void standings_csv_heading(Text *out);
void standings_csv_row(Text *out, const Standings *standings, int index);

/* The rating without its margin, or its one bound. The caller frees it. */
char *standings_format_elo(const Row *row);

/* A sentence on whether luck is subtracted; "" if no game states any. */
const char *standings_method(const Standings *standings);

/* Appends a sentence or two on whether the leader is really ahead. */
void standings_describe_lead(const Standings *standings, Text *out);

#endif
