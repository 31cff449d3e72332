#include "referee/process/job.h"

#include "referee/base/files.h"
#include "referee/base/now.h"
#include "referee/process/guard.h"
#include "referee/process/hidden_files.h"
#include "referee/process/worker_loop.h"

#include <stdlib.h>

enum { LINES_SHOWN = 30 };

typedef struct {
    const Launch *launch;
    int64_t limit_ms;
} Job;

static void describe_failure(Text *report, const Job *job, const Process *process, bool in_time) {
    if (in_time)
        process_describe_end(process, report);
    else
        text_printf(report, "did not end within %lld ms (--build-ms)", (long long)job->limit_ms);
    hidden_files_explain(report, job->launch, text_string(&process->log.recent));
    if (process->log.recent.length > 0)
        text_add(report, ". Its output:");
    log_quote_end(&process->log, report, LINES_SHOWN, "    ");
}

static int supervise(void *context) {
    const Job *job = context;
    WorkerLoop loop;
    Process process = {0};
    Text report = {0};
    worker_loop_open(&loop);
    int error = process_start(&process, &loop.processes, job->launch, (LogTarget){0});
    bool succeeded = false;
    if (error) {
        text_printf(&report, "cannot be run: %s", strerror(error));
    } else {
        process.is_job = true;
        process_start_clock(&process, job->limit_ms * MILLISECOND);
        for (; !process.has_exited && !process.is_overdue; worker_loop_wait(&loop))
            process_wind_down(&process);
        bool in_time = process.has_exited;
        process_stop(&process);
        succeeded = in_time && process.status == 0;
        if (succeeded)
            text_add_bytes(&report, process.log.recent.at, process.log.recent.length);
        else
            describe_failure(&report, job, &process, in_time);
    }
    file_write_all(GUARD_REPORTS, report.at, report.length);
    text_free(&report);
    process_free(&process);
    return succeeded ? EXIT_DONE : EXIT_NO;
}

bool job_run(const Launch *launch, int64_t limit_ms, Text *output) {
    Job job = {launch, limit_ms};
    int status = guard_run(supervise, &job, output);
    if (status != EXIT_DONE && status != EXIT_NO)
        exit(status);
    return status == EXIT_DONE;
}
