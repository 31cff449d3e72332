#include "referee/process/child.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it.

enum { READ_END, WRITE_END };

void launch_free(Launch *launch) {
    words_free(&launch->argv);
    words_free(&launch->env);
    free(launch->dir);
    free(launch->mirror);
    text_free(&launch->extra_input);
    *launch = (Launch){0};
}

void launch_set_environment(Launch *launch, const Words *own, bool inherits) {
    words_add(&launch->env, "PYTHONUNBUFFERED=1");
    words_add(&launch->env, "PYTHONHASHSEED=0");
    /* Java sizes its heap by the machine, and would outgrow the limit. These two only inform its defaults,
     * so that no heap size or collector that the bot chooses can clash with them. */
    if (launch->memory_mb)
        words_adopt(&launch->env,
                    format_string("JAVA_TOOL_OPTIONS=-XX:MaxRAM=%lldm -XX:MaxRAMPercentage=50.0",
                                  (long long)launch->memory_mb));
    for (char **variable = environ; inherits && *variable; variable++)
        if (strchr(*variable, '=') && !starts_with(*variable, "PWD="))
            words_set_variable(&launch->env, *variable);
    for (int index = 0; index < own->count; index++)
        words_set_variable(&launch->env, own->at[index]);
}

void pipe_open(int ends[2]) {
    if (pipe(ends) != 0)
        host_abort("cannot make a pipe: %s; raise `ulimit -n` or lower --jobs", strerror(errno));
    fcntl(ends[READ_END], F_SETFD, FD_CLOEXEC);
    fcntl(ends[WRITE_END], F_SETFD, FD_CLOEXEC);
}

/* Ignored signals and the mask would survive exec. */
static void restore_signals(void) {
    for (int number = 1; number < NSIG; number++)
        platform_reset_signal(number);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static rlim_t room_for_stacks(void) {
    const rlim_t usual = 8 << 20;
    struct rlimit stack;
    bool is_larger =
        getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur != RLIM_INFINITY && stack.rlim_cur > usual;
    return PROMISED_THREADS * (is_larger ? stack.rlim_cur : usual);
}

/* A limit on address space would keep Node, Go and Java from starting; one on data does not. It counts every
 * thread's whole stack, though, so it leaves room for those wherever limits.h does the real limiting. */
static void limit_memory(int64_t memory_mb) {
    rlim_t most = ((rlim_t)memory_mb << 20) + (PLATFORM.measures_memory ? room_for_stacks() : 0);
    if (memory_mb > 0)
        setrlimit(RLIMIT_DATA, &(struct rlimit){most, most});
}

static void offer_extra_input(const Text *bytes) {
    int ends[2];
    if (bytes->length > 0 && pipe(ends) == 0) {
        file_write_all(ends[WRITE_END], bytes->at, bytes->length);
        close(ends[WRITE_END]);
        dup2(ends[READ_END], EXTRA_INPUT);
        close(ends[READ_END]);
    }
}

static _Noreturn void become(const Launch *launch, const int streams[3], int report) {
    setpgid(0, 0);
    restore_signals();
    platform_die_with_parent();
    /* Its orphans stay its own while it lives, so any other child of the worker is a dead bot's stray. */
    platform_adopt_orphans();
    for (int stream = 0; stream < 3; stream++)
        dup2(streams[stream], stream);
    offer_extra_input(&launch->extra_input);
    limit_memory(launch->memory_mb);
    if (launch->file_mb > 0)
        setrlimit(RLIMIT_FSIZE,
                  &(struct rlimit){(rlim_t)launch->file_mb << 20, (rlim_t)launch->file_mb << 20});
    if (chdir(launch->dir) == 0)
        execve(launch->argv.at[0], launch->argv.at, launch->env.at);
    int error = errno;
    file_write_all(report, (const char *)&error, sizeof error);
    _exit(127);
}

static int keep_end(const int ends[2], int kept) {
    close(ends[1 - kept]);
    fcntl(ends[kept], F_SETFL, O_NONBLOCK);
    return ends[kept];
}

int child_start(Child *child, const Launch *launch) {
    int input[2], output[2], errors[2], report[2];
    pipe_open(input);
    pipe_open(output);
    pipe_open(errors);
    pipe_open(report);
    pid_t pid = fork();
    if (pid < 0)
        host_abort("cannot start a process: %s; raise `ulimit -u` or lower --jobs", strerror(errno));
    if (pid == 0)
        become(launch, (int[]){input[READ_END], output[WRITE_END], errors[WRITE_END]}, report[WRITE_END]);
    int gauge = PLATFORM.counts_unread ? -1 : fcntl(input[READ_END], F_DUPFD_CLOEXEC, 0);
    *child = (Child){pid, keep_end(input, WRITE_END), keep_end(output, READ_END), keep_end(errors, READ_END),
                     gauge};

    int error = 0;
    close(report[WRITE_END]);
    while (read(report[READ_END], &error, sizeof error) < 0 && errno == EINTR)
        continue;
    close(report[READ_END]);
    if (error == 0)
        return 0;
    close(child->input);
    close(child->output);
    close(child->errors);
    child_close_gauge(child);
    child_reap(pid, SECOND, NULL);
    if (error == EAGAIN || error == EMFILE || error == ENFILE)
        host_abort("cannot start a process: %s; lower --jobs", strerror(error));
    return error;
}

int child_unread(const Child *child) {
    int count = 0;
    return ioctl(PLATFORM.counts_unread ? child->input : child->input_gauge, FIONREAD, &count) == 0 ? count
                                                                                                    : -1;
}

void child_close_gauge(Child *child) {
    if (child->input_gauge >= 0)
        close(child->input_gauge);
    child->input_gauge = -1;
}

bool child_reap(pid_t pid, int64_t patience, int *status) {
    int64_t deadline = now() + patience;
    for (int64_t pause = 50 * MICROSECOND;; pause = least_of(2 * pause, 5 * MILLISECOND)) {
        pid_t reaped = waitpid(pid, status, WNOHANG);
        if (reaped != 0 || now() >= deadline)
            return reaped == pid;
        nanosleep(&(struct timespec){.tv_nsec = pause}, NULL);
    }
}

static bool is_spared(const Pids *spared, pid_t pid) {
    for (int index = 0; spared && index < spared->count; index++)
        if (spared->at[index] == pid)
            return true;
    return false;
}

void child_sweep(const Pids *spared) {
    int64_t deadline = now() + 10 * SECOND;
    for (int killed = 1; killed > 0 && now() < deadline;) {
        Pids children = platform_children(getpid());
        killed = 0;
        for (int index = 0; index < children.count; index++) {
            pid_t pid = children.at[index];
            if (is_spared(spared, pid))
                continue;
            kill(-pid, SIGKILL); /* The group that it leads, if any. */
            kill(pid, SIGKILL);
            children.at[killed++] = pid;
        }
        for (int index = 0; index < killed; index++)
            child_reap(children.at[index], deadline - now(), NULL);
        free(children.at);
    }
}

static const char *signal_name(int number) {
    // clang-format off
    static const struct { int number; const char *name; } names[] = {
        {SIGABRT, "SIGABRT"}, {SIGALRM, "SIGALRM"}, {SIGBUS, "SIGBUS"}, {SIGFPE, "SIGFPE"}, {SIGHUP, "SIGHUP"},
        {SIGILL, "SIGILL"}, {SIGINT, "SIGINT"}, {SIGKILL, "SIGKILL"}, {SIGPIPE, "SIGPIPE"}, {SIGQUIT, "SIGQUIT"},
        {SIGSEGV, "SIGSEGV"}, {SIGSYS, "SIGSYS"}, {SIGTERM, "SIGTERM"}, {SIGTRAP, "SIGTRAP"},
        {SIGUSR1, "SIGUSR1"}, {SIGUSR2, "SIGUSR2"}, {SIGXCPU, "SIGXCPU"}, {SIGXFSZ, "SIGXFSZ"}};
    // clang-format on
    for (int index = 0; index < COUNT_OF(names); index++)
        if (names[index].number == number)
            return names[index].name;
    return NULL;
}

void child_describe_end(Text *out, int status, bool is_wrapped) {
    bool is_killed = WIFSIGNALED(status);
    const char *name = signal_name(is_killed ? WTERMSIG(status) : WEXITSTATUS(status) - EXIT_SIGNAL_BASE);
    if (name && (is_killed || is_wrapped))
        text_printf(out, "was killed by %s", name);
    else if (is_killed)
        text_printf(out, "was killed by signal %d", WTERMSIG(status));
    else if (name)
        text_printf(out, "exited with status %d, which is how a script reports %s", WEXITSTATUS(status),
                    name);
    else
        text_printf(out, "exited with status %d", WEXITSTATUS(status));
}
