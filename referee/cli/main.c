#include "referee/base/interrupt.h"
#include "referee/base/memory.h"
#include "referee/base/program.h"
#include "referee/cli/command.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

extern const Command RUN_COMMAND, STANDINGS_COMMAND, REPLAY_COMMAND, PLAY_COMMAND, WEB_COMMAND,
    COMPARE_COMMAND, TUNE_COMMAND, LEAGUE_COMMAND, GRADE_COMMAND, KNOCKOUT_COMMAND, CHECK_COMMAND,
    NEW_COMMAND, ADVISE_COMMAND, REVIEW_COMMAND, REPORT_COMMAND, BOTS_COMMAND;

/* In the order that --help lists them. */
static const Command *const COMMANDS[] = {
    &RUN_COMMAND,    &STANDINGS_COMMAND, &REPLAY_COMMAND, &PLAY_COMMAND,     &WEB_COMMAND,   &COMPARE_COMMAND,
    &TUNE_COMMAND,   &LEAGUE_COMMAND,    &GRADE_COMMAND,  &KNOCKOUT_COMMAND, &CHECK_COMMAND, &NEW_COMMAND,
    &ADVISE_COMMAND, &REVIEW_COMMAND,    &REPORT_COMMAND, &BOTS_COMMAND};

static int print_overview(FILE *out, int exit_code) {
    fputs("Usage: flip7 COMMAND [OPTION...] [ARGUMENT...]\n\n"
          "Writes, tests and ranks bots for the card game Flip 7.\n\nCommands:\n",
          out);
    for (int index = 0; index < COUNT_OF(COMMANDS); index++)
        fprintf(out, "  %-10s %s\n", COMMANDS[index]->name, COMMANDS[index]->summary);
    fputs("\n`flip7 COMMAND --help` tells more, and `flip7 --version` gives the version.\n\n"
          "Example:\n  flip7 run counter racer 'stay-at 25'\n",
          out);
    return exit_code;
}

static int print_version(void) {
    puts("flip7 " PACKAGE_VERSION);
    return EXIT_DONE;
}

static int refuse_command(const char *word) {
    SCOPED_WORDS names = {0};
    for (int index = 0; index < COUNT_OF(COMMANDS); index++)
        words_add(&names, COMMANDS[index]->name);
    const char *nearest = words_nearest(&names, word);
    if (nearest)
        notice("there is no command %s; did you mean %s?", word, nearest);
    else
        notice("there is no command %s; the command comes first, and `flip7 --help` lists them", word);
    return EXIT_USAGE;
}

static int invoke(const Command *command, char **words, bool wants_help) {
    SCOPED_BY(invocation_free) Invocation call = {0};
    Problem problem;
    if (!invocation_parse(&call, command, words, &problem))
        return problem_report(&problem);
    if (!wants_help && !call.wants_help)
        return call.wants_version ? print_version() : command->run(&call);
    command_print_help(command);
    return EXIT_DONE;
}

static int dispatch(char **words) {
    if (!words[0])
        return print_overview(stderr, EXIT_USAGE);
    if (same_string(words[0], "--version"))
        return print_version();
    bool wants_help =
        same_string(words[0], "--help") || same_string(words[0], "-h") || same_string(words[0], "help");
    words += wants_help;
    if (!words[0])
        return print_overview(stdout, EXIT_DONE);
    for (int index = 0; index < COUNT_OF(COMMANDS); index++)
        if (same_string(words[0], COMMANDS[index]->name))
            return invoke(COMMANDS[index], words + 1, wants_help);
    return refuse_command(words[0]);
}

/* Whatever started this program may have left its streams closed and its signals changed. */
static void normalise_process(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            host_abort("cannot open /dev/null");
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, SIG_DFL); /* Ends it quietly under `| head`. */
    signal(SIGXFSZ, SIG_IGN); /* Makes a limit on file size an error to report, like a full disk. */
    interrupt_install();
}

/* The locale is never set, so numbers read and print the same everywhere. */
int main(int argc, char **argv) {
    normalise_process();
    if (argc < 1 || sodium_init() < 0)
        host_abort("cannot start libsodium");
    program_set_argv(argv);
    int exit_code = dispatch(argv + 1);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return exit_code;
    notice("cannot write the output: %s", strerror(errno));
    return EXIT_HOST;
}
