/* Finding the files that a bot is made of, as they are now. */
#ifndef FLIP7_ROSTER_SURVEY_H
#define FLIP7_ROSTER_SURVEY_H

#include "referee/roster/parts.h"
#include "referee/roster/subject.h"

/* Fills zeroed `parts`, each of which stands for itself. `listed` is what the subject's `files` match. A file
 * that is unchanged since `earlier` is not read again. */
void survey_parts(Parts *parts, const Subject *subject, const Words *listed, const Parts *earlier);

#endif
