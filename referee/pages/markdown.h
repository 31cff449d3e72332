/* Markdown as a tree, from which a page builds elements. No HTML is made at any point, so none can get in. */
#ifndef FLIP7_PAGES_MARKDOWN_H
#define FLIP7_PAGES_MARKDOWN_H

#include "referee/base/json.h"

/* The `Markup` of web/report/data.js, or a JSON null for NULL. The caller deletes it. HTML in the text stays
 * text, but for comments, which are left out as any viewer of Markdown would. */
cJSON *markdown_tree(const char *text);

#endif
