#include "referee/base/interrupt.h"

#include "referee/base/problem.h"

#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t is_deferred;
static volatile sig_atomic_t noted;

static void on_signal(int number) {
    if (!is_deferred)
        _exit(EXIT_SIGNAL_BASE + number);
    if (!noted)
        noted = number;
}

void interrupt_install(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    struct sigaction hang_up;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) /* Respects nohup. */
        sigaction(SIGHUP, &action, NULL);
}

void interrupt_ignore(void) {
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    signal(SIGQUIT, SIG_IGN);
}

void interrupt_defer(bool deferred) {
    is_deferred = deferred;
}

int interrupt_signal(void) {
    return noted;
}
