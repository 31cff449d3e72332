#include "referee/league/server/server.h"

#include "referee/base/files.h"
#include "referee/base/notice.h"
#include "referee/league/server/requests.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NICENESS = 5, RESTART_PAUSE_MS = 1000 };

typedef struct {
    const LeagueFolder *folder;
    const ListenOptions *options;
    bool takes_uploads;
} ServerPlan;

static bool is_dismissed(int patience_ms) {
    return poll(&(struct pollfd){.fd = GUARD_ORDERS, .events = POLLIN}, 1, patience_ms) > 0;
}

/* Reports one line: the address, or else a digit for the exit code and the problem. The port's key is read
 * here, so that it is never in a process that starts bots. */
static int keep_serving(void *context) {
    static Listener listener;
    const ServerPlan *plan = context;
    Problem problem;
    bool is_open = listener_open(&listener, plan->options, &problem);
    if (!is_open)
        text_printf(&listener.address, "%d%s", problem.status, problem.message);
    file_write_all(GUARD_REPORTS, listener.address.at, listener.address.length + 1);
    char go = 0;
    if (!is_open || read(GUARD_ORDERS, &go, 1) != 1)
        return EXIT_DONE;
    fcntl(GUARD_REPORTS, F_SETFL, O_NONBLOCK);
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
    for (;;) {
        pid_t child = fork();
        if (child == 0)
            _exit(requests_answer(&listener, plan->folder, plan->takes_uploads) ? EXIT_DONE : EXIT_HOST);
        while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
            continue;
        if (is_dismissed(RESTART_PAUSE_MS))
            return EXIT_DONE;
        notice("warning: the server stopped, and is being started again");
    }
}

bool server_start(Server *server, const LeagueFolder *folder, const ListenOptions *options,
                  bool takes_uploads, Problem *problem) {
    guard_start(&server->guard, keep_serving, &(ServerPlan){folder, options, takes_uploads});
    Text line = {0};
    for (char byte = 0; read(server->guard.reports, &byte, 1) == 1 && byte;)
        text_add_char(&line, byte);
    fcntl(server->guard.reports, F_SETFL, O_NONBLOCK);
    server->address = text_take(&line);
    if (starts_with(server->address, "http"))
        return true;
    if (!server->address[0])
        return HOST_FAILED(problem, "the server could not start");
    problem_format(problem, server->address[0] - '0', "%s", server->address + 1);
    return false;
}

void server_open(Server *server) {
    file_write_all(server->guard.orders, "!", 1);
}

bool server_poll(Server *server, bool *has_upload, Problem *problem) {
    char news[256];
    ssize_t count = server->address ? read(server->guard.reports, news, sizeof news) : -1;
    *has_upload = count > 0;
    return count != 0 || HOST_FAILED(problem, "the server was killed; the same command goes on from here");
}

void server_stop(Server *server) {
    if (server->address)
        guard_finish(&server->guard);
    free(server->address);
    *server = (Server){0};
}
