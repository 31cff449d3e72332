/* Bulky JSON, made small enough for a page: gzip, then six bits to a character. web/report/packing.js undoes
 * it.
 */
#ifndef FLIP7_PAGES_PACKING_H
#define FLIP7_PAGES_PACKING_H

#include "referee/base/text.h"

/* The caller frees the result, which needs no escaping in JSON or HTML. */
char *pack(const Text *json);

#endif
