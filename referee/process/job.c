#include "referee/process/job.h"

#include "referee/base/files.h"
#include "referee/base/now.h"
#include "referee/process/guard.h"
#include "referee/process/hidden_files.h"
#include "referee/process/worker_loop.h"

#include <stdlib.h>

enum { LINES_SHOWN = 30, LOOKS_TAKE_ONE_IN = 5 };

typedef struct {
    const Launch *launch;
    int64_t limit_ms;
    JobBounds *bounds; /* May be NULL. */
    void *context;
    int64_t next_look;
    Text breach;
} Job;

static bool is_within_bounds(Job *job, const Process *process) {
    int64_t started = now();
    if (!job->bounds || (started < job->next_look && !process->has_exited))
        return true;
    bool is_within = job->bounds(job->context, process->log.printed, &job->breach);
    job->next_look = started + 20 * MILLISECOND + (now() - started) * LOOKS_TAKE_ONE_IN;
    return is_within;
}

static void describe_failure(Text *report, const Job *job, const Process *process, bool in_time) {
    if (job->breach.length > 0)
        text_add(report, job->breach.at);
    else if (in_time)
        process_describe_end(process, report);
    else
        text_printf(report, "did not end within %lld ms (--build-ms)", (long long)job->limit_ms);
    hidden_files_explain(report, job->launch, text_string(&process->log.recent));
    if (process->log.recent.length > 0)
        text_add(report, ". Its output:");
    log_quote_end(&process->log, report, LINES_SHOWN, "    ");
}

static int supervise(void *context) {
    Job *job = context;
    WorkerLoop loop;
    Process process = {0};
    SCOPED_TEXT report = {0};
    worker_loop_open(&loop);
    int error = process_start(&process, &loop.processes, job->launch, (LogTarget){0});
    bool succeeded = false;
    if (error) {
        text_printf(&report, "cannot be run: %s", strerror(error));
    } else {
        process.is_job = true;
        process_start_clock(&process, job->limit_ms * MILLISECOND);
        for (; is_within_bounds(job, &process) && !process.has_exited && !process.is_overdue;
             worker_loop_wait(&loop))
            process_wind_down(&process);
        bool in_time = process.has_exited;
        process_stop(&process);
        succeeded = in_time && job->breach.length == 0 && process.status == 0;
        if (succeeded)
            text_add_bytes(&report, process.log.recent.at, process.log.recent.length);
        else
            describe_failure(&report, job, &process, in_time);
    }
    file_write_all(GUARD_REPORTS, report.at, report.length);
    process_free(&process);
    return succeeded ? EXIT_DONE : job->breach.length > 0 ? EXIT_FAULT : EXIT_NO;
}

JobEnd job_run(const Launch *launch, int64_t limit_ms, JobBounds *bounds, void *context, Text *output) {
    Job job = {.launch = launch, .limit_ms = limit_ms, .bounds = bounds, .context = context};
    int status = guard_run(supervise, &job, output);
    if (status != EXIT_DONE && status != EXIT_NO && status != EXIT_FAULT)
        exit(status);
    return status == EXIT_DONE ? JOB_SUCCEEDED : status == EXIT_NO ? JOB_FAILED : JOB_OUT_OF_BOUNDS;
}
