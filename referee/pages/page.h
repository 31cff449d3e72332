/* One HTML page: the files in web/report/, with the data among them. Every kind of page is this one, and its
 * data decides what it shows. */
#ifndef FLIP7_PAGES_PAGE_H
#define FLIP7_PAGES_PAGE_H

#include "referee/base/text.h"

/* Appends the page. Only a live one is allowed to load anything, and then only from where it came. */
void page_write(Text *out, const char *title, bool is_live, const char *json);

/* Makes bulky JSON small enough for a page, as web/report/packing.js expects it, and frees the JSON. The
 * caller frees the result, which needs no escaping. */
char *page_pack(Text *json);

/* Whether a file that starts so is a page that some release of flip7 wrote. */
bool page_is_ours(const char *start);

#endif
