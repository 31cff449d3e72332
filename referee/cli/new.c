#include "referee/base/program.h"
#include "referee/base/unicode.h"
#include "referee/cli/command.h"
#include "referee/starter/starter.h"

#include <stdio.h>
#include <stdlib.h>

static bool check_folder_name(const char *folder, Problem *problem) {
    if (!folder[0])
        return BAD_INPUT(problem, "the folder's name cannot be empty");
    return !unicode_has_control(folder) ||
           BAD_INPUT(problem, "the folder's name %s must be UTF-8 without control characters", folder);
}

/* The folder, written so that it cannot be taken for an option, NAME=COMMAND or a tournament file. */
static char *as_bot_argument(const char *folder) {
    bool misleads = folder[0] == '-' || folder[strcspn(folder, "=/")] == '=';
    return format_string("%s%s%s", misleads ? "./" : "", folder, has_extension(folder, "/") ? "" : "/");
}

static void print_next_steps(const Starter *starter, const char *folder) {
    SCOPED char *bot = as_bot_argument(folder);
    SCOPED_TEXT command = {0};
    program_command(&command, "run", bot, NULL);
    printf("Wrote a bot that needs %s.\n", starter->needs);
    if (starter->trainer) {
        SCOPED_TEXT training = {0};
        SCOPED char *script = format_string("%s%s", bot, starter->trainer);
        program_add_word(&training, script);
        printf("It learns by the code in %s%s. To train it for a minute:\npython3%s\n", bot,
               starter->strategy, training.at);
    } else {
        printf("Its strategy is the function `choose` in %s%s.\n", bot, starter->strategy);
    }
    printf("To play it against the bundled bots:\n%s\n", command.at);
}

static int run(Invocation *call) {
    Problem problem;
    if (!invocation_expect(call, 2, 2, &problem))
        return problem_report(&problem);
    const Starter *starter = starter_find(call->arguments.at[0], &problem);
    const char *folder = call->arguments.at[1];
    if (!starter || !check_folder_name(folder, &problem) || !starter_write(starter, folder, &problem))
        return problem_report(&problem);
    print_next_steps(starter, folder);
    return EXIT_DONE;
}

const Command NEW_COMMAND = {
    .name = "new",
    .arguments = "LANGUAGE DIR",
    .summary = "write a starter bot",
    .description = "Writes a working bot into the folder DIR, and prints the command that runs it.\n"
                   "LANGUAGE is python, javascript, c, java, go or rust; or learner, for a Python bot that\n"
                   "trains itself. No starter downloads anything, and no file is ever overwritten.\n",
    .examples = "  flip7 new python mine\n",
    .run = run,
};
