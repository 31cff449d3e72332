#include "referee/process/guard.h"

#include "referee/base/interrupt.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/process/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* How long a dismissed worker has to hand in its finished games and end its bots itself. */
enum { GRACE_MS = 400 };
enum { WATCH_MS = 100, DISMISSAL = SIGUSR2 };

static pid_t fork_or_abort(void) {
    pid_t pid = fork();
    if (pid < 0)
        host_abort("cannot start a worker: %s; raise `ulimit -u` or lower --jobs", strerror(errno));
    return pid;
}

static int exit_code(int status) {
    return WIFSIGNALED(status) ? EXIT_SIGNAL_BASE + WTERMSIG(status) : WEXITSTATUS(status);
}

static void move_descriptor(int from, int to) {
    if (from != to) {
        dup2(from, to);
        close(from);
    }
    fcntl(to, F_SETFD, FD_CLOEXEC);
}

static void keep_only(int orders, int reports) {
    int spare = fcntl(reports, F_DUPFD, GUARD_DESCRIPTORS);
    move_descriptor(orders, GUARD_ORDERS);
    move_descriptor(spare, GUARD_REPORTS);
    platform_close_from(GUARD_KEEPER);
}

static volatile sig_atomic_t is_dismissed;

static void on_dismissal(int number) {
    (void)number;
    is_dismissed = true;
}

static void mask_signal(int how, int number) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, number);
    sigprocmask(how, &signals, NULL);
}

/* It does not watch the orders for a hang-up, which macOS's poll can lose while the worker reads them. */
static _Noreturn void watch_over(pid_t referee, pid_t worker, int link) {
    /* In a group of its own, it outlives a kill -9 of the whole job. */
    setpgid(0, 0);
    close(GUARD_ORDERS);
    close(GUARD_REPORTS);
    sigaction(DISMISSAL, &(struct sigaction){.sa_handler = on_dismissal}, NULL);
    mask_signal(SIG_UNBLOCK, DISMISSAL);
    struct pollfd watched = {.fd = link, .events = POLLIN};
    while (!is_dismissed && getppid() == referee && poll(&watched, 1, WATCH_MS) <= 0)
        continue;
    int status = 0;
    if (!child_reap(worker, GRACE_MS * MILLISECOND, &status)) {
        kill(worker, SIGKILL);
        waitpid(worker, &status, 0);
    }
    child_sweep(NULL);
    _exit(exit_code(status));
}

static _Noreturn void keep(pid_t referee, int orders, int reports, GuardedWork work, void *context) {
    interrupt_ignore();
    signal(SIGPIPE, SIG_IGN);
    if (signal(SIGTSTP, SIG_DFL) == SIG_IGN)
        signal(SIGTSTP, SIG_IGN);
    keep_only(orders, reports);
    platform_adopt_orphans();
    int link[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, link) != 0)
        host_abort("cannot start a worker: %s", strerror(errno));
    pid_t worker = fork_or_abort();
    close(link[worker == 0]);
    if (worker != 0)
        watch_over(referee, worker, link[1]);

    mask_signal(SIG_UNBLOCK, SIGTSTP);
    move_descriptor(link[0], GUARD_KEEPER);
    platform_adopt_orphans();
    int status = work(context);
    fflush(NULL);
    child_sweep(NULL);
    _exit(status);
}

void guard_start(Guard *guard, GuardedWork work, void *context) {
    int orders[2], reports[2];
    pipe_open(orders);
    pipe_open(reports);
    fflush(NULL);
    pid_t referee = getpid();
    mask_signal(SIG_BLOCK, DISMISSAL); /* Until the keeper is ready for it. */
    /* Ctrl-Z stays blocked in the keeper, which `fg` would not continue once it has left the job's group. The
     * worker unblocks it only after dropping the referee's handler, which could stop it after `fg`. */
    mask_signal(SIG_BLOCK, SIGTSTP);
    pid_t keeper = fork_or_abort();
    if (keeper == 0) {
        close(orders[1]);
        close(reports[0]);
        keep(referee, orders[0], reports[1], work, context);
    }
    mask_signal(SIG_UNBLOCK, DISMISSAL);
    mask_signal(SIG_UNBLOCK, SIGTSTP);
    close(orders[0]);
    close(reports[1]);
    *guard = (Guard){keeper, orders[1], reports[0]};
}

void guard_dismiss(Guard *guard) {
    if (guard->orders < 0)
        return;
    close(guard->orders);
    kill(guard->keeper, DISMISSAL);
    guard->orders = -1;
}

int guard_finish(Guard *guard) {
    guard_dismiss(guard);
    close(guard->reports);
    int status = 0;
    while (waitpid(guard->keeper, &status, 0) < 0 && errno == EINTR)
        continue;
    return exit_code(status);
}

int guard_run(GuardedWork work, void *context, Text *reports) {
    Guard guard;
    interrupt_defer(true);
    guard_start(&guard, work, context);
    for (ssize_t count = 1; count != 0 && !interrupt_signal();) {
        char chunk[4096];
        struct pollfd watched = {.fd = guard.reports, .events = POLLIN};
        count = poll(&watched, 1, 100) > 0 ? read(guard.reports, chunk, sizeof chunk) : -1;
        if (count > 0 && reports)
            text_add_bytes(reports, chunk, (size_t)count);
    }
    int status = guard_finish(&guard);
    interrupt_defer(false);
    if (interrupt_signal())
        return EXIT_SIGNAL_BASE + interrupt_signal();
    if (status <= EXIT_SIGNAL_BASE || status == EXIT_SIGNAL_BASE + SIGPIPE)
        return status;
    notice("a worker was killed by signal %d", status - EXIT_SIGNAL_BASE);
    return EXIT_HOST;
}
