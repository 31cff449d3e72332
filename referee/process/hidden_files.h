/* Explaining a failure that the sandbox caused, by hiding a file that the program looked for. */
#ifndef FLIP7_PROCESS_HIDDEN_FILES_H
#define FLIP7_PROCESS_HIDDEN_FILES_H

#include "referee/process/child.h"

/* If what a sandboxed program `said` shows that it missed such a file, appends a sentence with the cure,
 * starting with ". " and with no full stop of its own. */
void hidden_files_explain(Text *out, const Launch *launch, const char *said);

#endif
