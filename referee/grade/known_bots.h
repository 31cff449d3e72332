/* The bots that any student can find: the bundled ones, the course's, and the Python starter. The last two
 * are compiled into the program, so they are there wherever it is installed. */
#ifndef FLIP7_GRADE_KNOWN_BOTS_H
#define FLIP7_GRADE_KNOWN_BOTS_H

#include "referee/roster/field.h"

/* The field starts with this many bundled bots of different strengths. */
enum { CONTESTING_BOTS = 4 };
#define STARTER_NAME "starter/python"

/* Adds them, ready to start. They are trusted, so they need no sandbox. */
bool known_bots_add(Field *field, Problem *problem);

#endif
