#include "referee/league/server/server.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/http/daemon.h"
#include "referee/http/listen.h"
#include "referee/http/web_site.h"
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
    const ServerOptions *options;
    bool takes_uploads;
} ServerPlan;

static _Noreturn void serve(const ServerPlan *plan, int listener, const Tls *tls) {
    Desk desk = {.folder = plan->folder,
                 .takes_uploads = plan->takes_uploads,
                 .has_web = web_site_is_built(),
                 .trials.are_for_trials = true};
    HttpHandlers handlers = {request_answer, request_end, &desk};
    _exit(http_serve(listener, tls, handlers, GUARD_ORDERS) ? EXIT_DONE : EXIT_HOST);
}

/* The key is read here, so that it is never in a process that starts bots. */
static int open_port(const ServerOptions *options, Tls *tls, Text *address, Problem *problem) {
    if (options->tls_key && !tls_read(tls, options->tls_cert, options->tls_key, problem))
        return -1;
    Exposure exposure = options->tls_key      ? ENCRYPTED
                        : options->plain_http ? PLAIN_ANYWHERE
                                              : PLAIN_ON_LOOPBACK;
    return listen_at(options->serve, exposure, address, problem);
}

static bool is_dismissed(int patience_ms) {
    return poll(&(struct pollfd){.fd = GUARD_ORDERS, .events = POLLIN}, 1, patience_ms) > 0;
}

/* Reports one line: the address, or else a digit for the exit code and the problem. */
static int keep_serving(void *context) {
    const ServerPlan *plan = context;
    Problem problem;
    Text line = {0};
    Tls tls = {0};
    int listener = open_port(plan->options, &tls, &line, &problem);
    if (listener < 0)
        text_printf(&line, "%d%s", problem.status, problem.message);
    file_write_all(GUARD_REPORTS, line.at, line.length + 1);
    text_free(&line);
    char go = 0;
    if (listener < 0 || read(GUARD_ORDERS, &go, 1) != 1)
        return EXIT_DONE;
    fcntl(GUARD_REPORTS, F_SETFL, O_NONBLOCK);
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
    for (;;) {
        pid_t child = fork();
        if (child == 0)
            serve(plan, listener, &tls);
        while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
            continue;
        if (is_dismissed(RESTART_PAUSE_MS))
            return EXIT_DONE;
        notice("warning: the server stopped, and is being started again");
    }
}

bool server_start(Server *server, const LeagueFolder *folder, const ServerOptions *options,
                  bool takes_uploads, Problem *problem) {
    if (!options->tls_cert != !options->tls_key)
        return BAD_INPUT(problem, "--tls-cert and --tls-key go together; give both");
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
    problem_format(problem, server->address[0] - '0', "--serve: %s", server->address + 1);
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
