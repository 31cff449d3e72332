/* Times of day, in seconds since 1970. */
#ifndef FLIP7_BASE_DATES_H
#define FLIP7_BASE_DATES_H

#include <stdbool.h>

double date_now(void);

/* ISO 8601, local unless it gives a zone. A date with no time stands for the end of that day. */
bool date_parse(const char *text, double *date);

/* In local time, with the zone. */
typedef struct {
    char text[48];
} DateText;
DateText date_text(double date);

#endif
