/* Putting a page on disk without harm to what is there. */
#ifndef FLIP7_PAGES_SAVE_H
#define FLIP7_PAGES_SAVE_H

#include "referee/base/text.h"

/* Refuses a path that holds anything but a report, is named like a results file, or is protected. */
bool save_check(const char *path, Problem *problem);

/* Checks the path again, and replaces the file whole or not at all. A pipe or a device is simply written to.
 */
bool save_page(const char *path, const Text *page, Problem *problem);

#endif
