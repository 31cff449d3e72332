/* A comparison, for people and for programs. */
#ifndef FLIP7_COMPARE_VERDICT_H
#define FLIP7_COMPARE_VERDICT_H

#include "referee/compare/comparison.h"
#include "referee/results/reader.h"

/* `results` is the comparison's results file. */
void verdict_print(const Comparison *comparison, const Reader *results);
void verdict_print_json(const Comparison *comparison, const Reader *results);

/* The live line: where the test stands between its two bounds, or how far a measurement has come. */
void verdict_show_progress(const Comparison *comparison, double games_a_second);

#endif
