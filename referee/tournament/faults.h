/* Telling a bot's author what went wrong, and how to see it again. */
#ifndef FLIP7_TOURNAMENT_FAULTS_H
#define FLIP7_TOURNAMENT_FAULTS_H

#include "referee/results/reader.h"

typedef struct {
    int faults[FAULT_KINDS];
    bool debug_lines;
} ToldOfBot;

/* Zero is fresh. */
typedef struct {
    ToldOfBot *told; /* By bot. */
    int count;
} FaultReports;

/* Reports the faults of the reader's latest game on standard error: a bot's first few of each kind. */
void faults_report(FaultReports *reports, const Reader *reader);

/* Warns, once, that a bot prints debug lines where its answers go. */
void faults_report_debug(FaultReports *reports, const Reader *reader, int bot);
void faults_free(FaultReports *reports);

#endif
