#include "referee/league/task.h"

#include "referee/base/files.h"
#include "referee/base/now.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>

typedef struct {
    const LeagueFolder *folder;
    TaskWork work;
    void *context;
} Errand;

static void report(const char *key, cJSON *value, int status) {
    SCOPED_TEXT line = {0};
    cJSON *wrapper = cJSON_CreateObject();
    cJSON_AddItemToObject(wrapper, key, value);
    cJSON_AddNumberToObject(wrapper, "status", status);
    json_finish_line(&line, wrapper);
    file_write_all(GUARD_REPORTS, line.at, line.length);
}

void task_send_news(cJSON *news) {
    report("news", news, EXIT_DONE);
}

static int run_errand(void *context) {
    const Errand *errand = context;
    Problem problem;
    league_folder_occupy(errand->folder);
    cJSON *result = errand->work(errand->context, &problem);
    if (result)
        report("result", result, EXIT_DONE);
    else
        report("problem", cJSON_CreateString(problem.message), problem.status);
    return EXIT_DONE;
}

void task_start(Task *task, const LeagueFolder *folder, TaskWork work, void *context) {
    *task = (Task){.is_running = true, .started = now()};
    guard_start(&task->guard, run_errand, &(Errand){folder, work, context});
    task->reports.descriptor = task->guard.reports;
    fcntl(task->guard.reports, F_SETFL, O_NONBLOCK);
}

static TaskState finish(Task *task, cJSON **value, Problem *problem) {
    const char *message = json_text(task->last, "problem");
    int64_t status = EXIT_HOST;
    json_whole(json_field(task->last, "status"), 1, 255, &status);
    *value = task->is_cancelled ? NULL : cJSON_DetachItemFromObjectCaseSensitive(task->last, "result");
    TaskState state = task->is_cancelled ? TASK_CANCELLED : *value ? TASK_DONE : TASK_FAILED;
    if (state == TASK_FAILED)
        problem_format(problem, (int)status, "%s", message ? message : "a process of the league was killed");
    task_end(task);
    return state;
}

TaskState task_poll(Task *task, cJSON **value, Problem *problem) {
    for (;;) {
        char *line = NULL;
        for (size_t length = 0; lines_take(&task->reports, &line, &length);) {
            cJSON_Delete(task->last);
            task->last = json_parse(line, length, NULL);
            if ((*value = cJSON_DetachItemFromObjectCaseSensitive(task->last, "news")))
                return TASK_NEWS;
        }
        ssize_t count = lines_fill(&task->reports);
        if (count < 0 && (errno == EAGAIN || errno == EINTR))
            return TASK_BUSY;
        if (count <= 0)
            return finish(task, value, problem);
    }
}

cJSON *task_run(const LeagueFolder *folder, TaskWork work, void *context, Problem *problem) {
    Task task;
    cJSON *result = NULL;
    task_start(&task, folder, work, context);
    while (task_poll(&task, &result, problem) == TASK_BUSY)
        poll(&(struct pollfd){.fd = task.guard.reports, .events = POLLIN}, 1, -1);
    return result;
}

void task_cancel(Task *task) {
    task->is_cancelled = task->is_running;
    if (task->is_running)
        guard_dismiss(&task->guard);
}

void task_end(Task *task) {
    if (task->is_running)
        guard_finish(&task->guard);
    text_free(&task->reports.buffer);
    cJSON_Delete(task->last);
    *task = (Task){0};
}
