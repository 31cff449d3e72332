/* Reads results files into a result set, whole or as they grow. A zeroed result set is empty. */
#ifndef FLIP7_STANDINGS_RESULT_SET_H
#define FLIP7_STANDINGS_RESULT_SET_H

#include "referee/standings/sources.h"

/* Reads a whole file. Files with other rules or seats are refused. */
bool result_set_read(ResultSet *results, const char *path, Problem *problem);

/* Reads the files and folders, as result_files_find takes them. */
bool result_set_read_all(ResultSet *results, const Words *paths, Problem *problem);

/* Follows a file that is being written: reads the whole lines that it has gained since the last call. */
bool result_set_catch_up(ResultSet *results, const char *path, Problem *problem);

/* Starts a result set on a file that its caller is writing, given its header line. */
bool result_set_begin(ResultSet *results, const char *path, const char *header, Problem *problem);

/* Takes the next line written to the result set's only file, with the code that reads it later. */
ReadResult result_set_append(ResultSet *results, const char *line, size_t length, Problem *problem);

void result_set_free(ResultSet *results);

/* The rated runs in the order in which they began or last had a bot changed. The caller frees the list. */
int *result_set_rated_runs(const ResultSet *results, int *count);

#endif
