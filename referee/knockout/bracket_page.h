/* A bracket as the data of its web page. */
#ifndef FLIP7_KNOCKOUT_BRACKET_PAGE_H
#define FLIP7_KNOCKOUT_BRACKET_PAGE_H

#include "referee/knockout/bracket.h"

/* The `Bracket` of web/report/data.js. The caller deletes it. */
cJSON *bracket_for_page(const Bracket *bracket, const Field *field);

#endif
