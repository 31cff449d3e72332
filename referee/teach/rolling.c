/* Each helper is a fork that sends its trials down one shared pipe. A trial is smaller than PIPE_BUF, so they
 * never interleave; and a helper whose parent has gone dies of its next write. */
#include "referee/teach/rolling.h"

#include "referee/base/files.h"
#include "referee/base/interrupt.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/base/terminal.h"
#include "referee/process/child.h"
#include "referee/process/platform.h"
#include "referee/tournament/schedule/dealing.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STATUS_MS = 200 };
_Static_assert(sizeof(Trial) <= 512, "POSIX promises atomic writes only up to 512 bytes");

bool rolling_settle(Settings *settings, int64_t trials, Problem *problem) {
    if (trials == 0 && (settings->seed || settings->jobs))
        return BAD_INPUT(problem, "%s only goes with --rollouts; add it",
                         settings->seed ? "--seed" : "--jobs");
    if (!settings->jobs)
        settings->jobs = least_of(platform_processors(), MAX_JOBS);
    return settings_finish(settings, problem);
}

static _Noreturn void help(const Game *game, uint64_t seed, int64_t first, int64_t trials, int step,
                           int out) {
    interrupt_ignore();
    for (int64_t number = first; number < trials; number += step) {
        Trial trial;
        rollout_trial(game, seed, number, &trial);
        if (!file_write_all(out, (const char *)&trial, sizeof trial))
            break;
    }
    _exit(EXIT_DONE);
}

static void show_status(const char *what, int64_t done, int64_t trials) {
    SCOPED char *line =
        format_string("%s: %s of %s rollouts", what, grouped(done).text, grouped(trials).text);
    terminal_show_status(line);
}

static void gather(Rollouts *rollouts, int64_t trials, int in, const char *what) {
    bool is_watched = terminal_is_live(stderr);
    for (int64_t shown_at = now(); rollouts->trials < trials && !interrupt_signal();) {
        Trial trial;
        if (poll(&(struct pollfd){.fd = in, .events = POLLIN}, 1, STATUS_MS) > 0) {
            ssize_t count = read(in, &trial, sizeof trial);
            if (count == sizeof trial)
                rollouts_add(rollouts, &trial);
            else if (count >= 0 || errno != EINTR)
                host_abort("a process that played rollouts has died");
        }
        if (is_watched && now() - shown_at >= STATUS_MS * MILLISECOND) {
            show_status(what, rollouts->trials, trials);
            shown_at = now();
        }
    }
    terminal_clear_status();
}

Rollouts *rolling_run(const Game *game, int64_t trials, const Settings *settings, const char *what) {
    Move legal[MAX_LEGAL];
    Rollouts *rollouts = allocate(1, sizeof *rollouts);
    rollouts->moves = game_legal(game, legal);
    Keys keys;
    keys_from_seed(&keys, settings->seed);
    uint64_t seed = keys_generator(&keys, STREAM_CARDS, 0, 0).state;
    interrupt_defer(true);
    int ends[2];
    pipe_open(ends);
    int count = (int)least_of(settings->jobs, trials);
    pid_t helpers[MAX_JOBS];
    for (int index = 0; index < count; index++) {
        if ((helpers[index] = fork()) < 0)
            host_abort("cannot start a process: %s; raise `ulimit -u` or lower --jobs", strerror(errno));
        if (helpers[index] == 0) {
            close(ends[0]);
            help(game, seed, index, trials, count, ends[1]);
        }
    }
    close(ends[1]);
    gather(rollouts, trials, ends[0], what);
    close(ends[0]);
    for (int index = 0; index < count; index++)
        kill(helpers[index], SIGKILL);
    for (int index = 0; index < count; index++)
        while (waitpid(helpers[index], NULL, 0) < 0 && errno == EINTR)
            continue;
    return rollouts;
}

int rolling_exit_code(void) {
    if (!interrupt_signal())
        return EXIT_DONE;
    fflush(stdout);
    notice("interrupted; the figures are those of the rollouts so far");
    return EXIT_SIGNAL_BASE + interrupt_signal();
}
