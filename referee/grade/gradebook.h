/* Putting points into the sheet that a learning platform exported. A cell is filled only where its row is
 * surely one entrant's; every other cell stays as it was. */
#ifndef FLIP7_GRADE_GRADEBOOK_H
#define FLIP7_GRADE_GRADEBOOK_H

#include "referee/grade/grades.h"

/* Zero is closed. */
typedef struct {
    ClassList sheet;
    int column;
    bool has_byte_order_mark;
    Words keys; /* By listing: the name in the results of its entrant, or "". */
} Gradebook;

/* Before any game: fails unless the sheet has the column, and a row for at least one of those to be graded.
 */
bool gradebook_open(Gradebook *book, const Grading *grading, Problem *problem);

/* Prints the sheet, and names on standard error each row and each bot that has no match. */
void gradebook_print(const Gradebook *book, const Grades *grades);
void gradebook_close(Gradebook *book);

#endif
