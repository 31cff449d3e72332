/* What a run of `tune` has found, for a person and as JSON. */
#ifndef FLIP7_TUNE_FINDINGS_H
#define FLIP7_TUNE_FINDINGS_H

#include "referee/tune/tuner.h"

/* The check must have begun. */
void findings_print(const Tuner *tuner);
void findings_print_json(const Tuner *tuner);

/* Shows on standard error the first fault of a setting and the first of the field, if there are any. */
void findings_report_faults(const Tuner *tuner);

#endif
