/* Warnings for a comparison whose verdict may not be about what the user meant to compare. */
#ifndef FLIP7_COMPARE_DOUBTS_H
#define FLIP7_COMPARE_DOUBTS_H

#include "referee/compare/comparison.h"
#include "referee/roster/field.h"

/* The field's bots must have been prepared. */
void doubts_print(const Comparison *comparison, const Field *field);

#endif
