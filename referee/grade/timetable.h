/* Giving every bot of a grading its sitting, as many at a time as there are jobs. */
#ifndef FLIP7_GRADE_TIMETABLE_H
#define FLIP7_GRADE_TIMETABLE_H

#include "referee/grade/grading.h"

/* Plays what the results lack. Whatever it returns, no process is left. */
bool timetable_run(Grading *grading, Problem *problem);

#endif
