/* Telling a bot's author what went wrong, and how to see it again. */
#ifndef FLIP7_REPORT_FAULTS_H
#define FLIP7_REPORT_FAULTS_H

#include "referee/results/reader.h"

/* Zero is fresh. */
typedef struct {
    int (*reported)[FAULT_KINDS]; /* By bot. */
} FaultReports;

/* Reports the faults of the reader's latest game on standard error: a bot's first few of each kind. */
void faults_report(FaultReports *reports, const Reader *reader);
void faults_free(FaultReports *reports);

#endif
