/* Putting a page on disk without harm to what is there. */
#ifndef FLIP7_REPORT_HTML_SAVE_H
#define FLIP7_REPORT_HTML_SAVE_H

#include "referee/base/text.h"

/* Refuses a path that holds results, is named as if it did, or is protected. */
bool save_check(const char *path, Problem *problem);

/* Replaces the file whole or not at all. A pipe or a device is simply written to. */
bool save_page(const char *path, const Text *page, Problem *problem);

#endif
