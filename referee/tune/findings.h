/* What a run of `tune` has found, for a person and as JSON. `results` is its results file. */
#ifndef FLIP7_TUNE_FINDINGS_H
#define FLIP7_TUNE_FINDINGS_H

#include "referee/results/reader.h"
#include "referee/tune/tuning.h"

/* The check must have begun. `bot` is the command with its {NAME}s. */
void findings_print(const Tuning *tuning, const char *bot, const Reader *results);
void findings_print_json(const Tuning *tuning, const char *bot, const Reader *results);

/* Shows on standard error the first fault of a setting and the first of the field, if there are any. */
void findings_report_faults(const Tuning *tuning, const Reader *results);

#endif
