/* Who beat whom: for every two bots on show, the games that each won with the other at the table. */
#ifndef FLIP7_PAGES_PAIRS_H
#define FLIP7_PAGES_PAIRS_H

#include "referee/pages/row_statistics.h"

/* Packed JSON, as `Pairs` in web/report/data.js describes it. The caller frees it. */
char *pairs_pack(const RowStatistics *rows);

#endif
