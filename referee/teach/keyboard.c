#include "referee/teach/keyboard.h"

#include "referee/base/memory.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <termios.h>
#include <unistd.h>

enum { ESCAPE = 0x1b, NO_KEY = -100 };

static bool is_terminal;
static struct termios usual_mode;
/* While this is set, another Ctrl-Z would not restore the mode, so the worker must leave it alone. */
static atomic_bool *referee_is_stopping;

/* In the background the terminal is the shell's. One that controls nothing has no foreground. */
static bool may_set_mode(void) {
    pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return is_terminal && (foreground <= 0 || foreground == getpgrp());
}

void keyboard_restore(void) {
    if (may_set_mode())
        tcsetattr(STDIN_FILENO, TCSANOW, &usual_mode);
}

static void on_stop(int number) {
    int saved_errno = errno;
    *referee_is_stopping = true;
    keyboard_restore();
    struct sigaction ours;
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(number);
    sigaction(number, &ours, NULL);
    *referee_is_stopping = false;
    errno = saved_errno;
}

void keyboard_remember(void) {
    is_terminal = isatty(STDIN_FILENO);
    if (!is_terminal)
        return;
    referee_is_stopping = allocate_shared(sizeof *referee_is_stopping);
    /* Started in the background, this waits for `fg`: until then the mode is the shell's own. */
    tcdrain(STDIN_FILENO);
    is_terminal = tcgetattr(STDIN_FILENO, &usual_mode) == 0;
    struct sigaction action;
    if (sigaction(SIGTSTP, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
        sigaction(SIGTSTP, &(struct sigaction){.sa_handler = on_stop, .sa_flags = SA_RESTART | SA_NODEFER},
                  NULL);
    /* Ctrl-\ then winds up as Ctrl-C does. */
    if (sigaction(SIGINT, NULL, &action) == 0)
        sigaction(SIGQUIT, &action, NULL);
}

bool keyboard_is_terminal(void) {
    return is_terminal;
}

static bool take_terminal(void) {
    struct termios mode;
    if (!may_set_mode() || tcgetattr(STDIN_FILENO, &mode) != 0 || !(mode.c_lflag & (ICANON | ECHO)) ||
        *referee_is_stopping)
        return false;
    mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    return tcsetattr(STDIN_FILENO, TCSANOW, &mode) == 0;
}

void keyboard_take(void) {
    take_terminal();
}

/* One byte at a time, so that what the game does not need is left for whoever reads next. */
static void on_input(struct ev_loop *ev, ev_io *watcher, int events) {
    (void)ev, (void)events;
    /* What woke the loop may have been the shell's input, and be gone; a read would then block. */
    if (is_terminal && poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) <= 0)
        return;
    int *key = watcher->data;
    unsigned char byte = 0;
    ssize_t count = read(STDIN_FILENO, &byte, 1);
    if (count > 0)
        *key = is_terminal && byte == usual_mode.c_cc[VEOF] ? KEY_END : byte;
    else if (count == 0 || (errno != EINTR && errno != EAGAIN))
        *key = KEY_END;
}

static int next_byte(WorkerLoop *loop) {
    int key = NO_KEY;
    ev_io input;
    ev_io_init(&input, on_input, STDIN_FILENO, EV_READ);
    input.data = &key;
    ev_io_start(loop->ev, &input);
    while (key == NO_KEY) {
        if (take_terminal())
            key = KEY_RESUMED;
        else
            worker_loop_wait(loop);
    }
    ev_io_stop(loop->ev, &input);
    return key;
}

/* A special key sends a sequence, whose letters and digits must not pass for moves: Home is ESC [ H. */
int keyboard_next(WorkerLoop *loop) {
    int key = next_byte(loop);
    if (key != ESCAPE)
        return key;
    while (key == ESCAPE)
        key = next_byte(loop);
    if (key != '[' && key != 'O')
        return key;
    do
        key = next_byte(loop);
    while (key >= ' ' && key < '@');
    return key < 0 ? key : KEY_SPECIAL;
}
