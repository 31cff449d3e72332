/* entrants.csv: who is expected, and under which alias. */
#ifndef FLIP7_LEAGUE_STORE_CLASS_LIST_H
#define FLIP7_LEAGUE_STORE_CLASS_LIST_H

#include "referee/base/words.h"

/* Zero is empty. An alias is "" where there is none. */
typedef struct {
    Words names, aliases;
} ClassList;

/* No name or alias may be one of `reserved`. Free the list even on failure. */
bool class_list_read(ClassList *list, const char *path, const Words *reserved, Problem *problem);
void class_list_free(ClassList *list);

#endif
