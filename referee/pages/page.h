/* The report as one HTML page: the files in assets/, with the data among them. */
#ifndef FLIP7_REPORT_HTML_PAGE_H
#define FLIP7_REPORT_HTML_PAGE_H

#include "referee/base/json.h"

/* Appends the page, and deletes `data`. */
void page_write(Text *out, cJSON *data);

#endif
