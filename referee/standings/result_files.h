/* Which results files a command line means. */
#ifndef FLIP7_STANDINGS_RESULT_FILES_H
#define FLIP7_STANDINGS_RESULT_FILES_H

#include "referee/base/text.h"
#include "referee/base/words.h"

/* Adds each path that is not a folder to `files`, and for a folder its .jsonl and .jsonl.gz files in order of
 * name, with those of its results/ if it is a league's. `warnings` gains a sentence for each folder that
 * names what was passed over there. Fails on a folder without results. */
bool result_files_find(const Words *paths, Words *files, Words *warnings, Problem *problem);

/* The same for one folder, which may be empty. `passed` gains the paths that were passed over. */
bool result_files_list(const char *folder, Words *files, Text *passed, Problem *problem);

#endif
