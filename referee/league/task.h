/* Work that must not hold up the games: it runs in a guarded fork, and reports in lines of JSON. Only the
 * league itself records what a task has found, so a task that is cut short has decided nothing. */
#ifndef FLIP7_LEAGUE_TASK_H
#define FLIP7_LEAGUE_TASK_H

#include "referee/base/json.h"
#include "referee/base/lines.h"
#include "referee/league/store/folder.h"
#include "referee/process/guard.h"

/* It sees the league's memory as it was at the fork. Returns its result, or NULL with the problem. */
typedef cJSON *(*TaskWork)(void *context, Problem *problem);

/* Zero is not running. */
typedef struct {
    bool is_running, is_cancelled;
    int64_t started;
    Guard guard;
    Lines reports;
    cJSON *last; /* Its final report, until its process has gone. */
} Task;

typedef enum { TASK_BUSY, TASK_NEWS, TASK_DONE, TASK_FAILED, TASK_CANCELLED } TaskState;

void task_start(Task *task, const LeagueFolder *folder, TaskWork work, void *context);

/* Runs the work to its end, for what must be kept apart but cannot be put off. Gives its result, or NULL. */
cJSON *task_run(const LeagueFolder *folder, TaskWork work, void *context, Problem *problem);

/* From within the work: something that should not wait for its end. Deletes the value. */
void task_send_news(cJSON *news);

/* Never waits. For TASK_NEWS and TASK_DONE, `value` is the caller's to delete. */
TaskState task_poll(Task *task, cJSON **value, Problem *problem);

/* Go on polling it afterwards. */
void task_cancel(Task *task);

/* Cancels it if it is running, and waits until it has gone. */
void task_end(Task *task);

#endif
