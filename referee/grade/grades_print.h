/* Grades on standard output. */
#ifndef FLIP7_GRADE_GRADES_PRINT_H
#define FLIP7_GRADE_GRADES_PRINT_H

#include "referee/grade/grades.h"

void grades_print_table(const Grades *grades);
void grades_print_json(const Grades *grades);
void grades_print_csv(const Grades *grades);

/* For the one bot that is not the house's. Its author reads this, so it has no seed, and nothing that the bot
 * printed once it had seen a card. */
bool grades_print_gradescope(const Grades *grades, Problem *problem);

#endif
