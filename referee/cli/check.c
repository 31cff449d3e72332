#include "referee/check/checks.h"
#include "referee/cli/command.h"
#include "referee/process/guard.h"
#include "referee/roster/prepare.h"
#include "referee/standings/result_set.h"

#include <stdlib.h>

typedef struct {
    char *ask, *from;
    Settings settings;
    Field field;
    Questions questions;
} Request;

static const Option OPTIONS[] = {
    {"ask", &OPTION_PATH, offsetof(Request, ask), "FILE",
     .help = "put just these questions to it; - is standard input"},
    {"from", &OPTION_PATH, offsetof(Request, from), "RESULTS",
     .help = "BOT names a bot of this run, to start as it was there"},
    {0},
};

/* The run's clocks and sandbox come along, so that its fault shows again and an untrusted bot stays confined.
 */
static bool recall_bot(Request *request, const char *name, Problem *problem) {
    League league = {0};
    int bot = 0;
    bool ok = league_read(&league, request->from, problem) &&
              field_require(&league_header(&league, 0)->field, name, &bot, problem);
    if (ok) {
        const Header *header = league_header(&league, 0);
        cJSON *stored = options_write(SETTINGS, &header->settings);
        for (const Option *option = SETTINGS; option->key; option++)
            if (!(option->groups & TAKES_BOTS) || same_string(option->key, "logs") ||
                same_string(option->key, "transcript"))
                cJSON_DeleteItemFromObjectCaseSensitive(stored, option->key);
        header_recall_bot(header, bot, field_add(&request->field, problem));
        ok = options_read(SETTINGS, stored, ".", &request->settings, problem);
        cJSON_Delete(stored);
    }
    league_free(&league);
    return ok;
}

static bool read_request(Request *request, const Invocation *call, Problem *problem) {
    if (!invocation_expect(call, 1, 1, problem) ||
        !options_read(OPTIONS, call->options, NULL, request, problem))
        return false;
    const char *bot = call->arguments.at[0];
    Words secrets = {0};
    if (request->from)
        words_add(&secrets, request->from);
    bool ok =
        (request->from ? recall_bot(request, bot, problem) : field_add_text(&request->field, bot, problem)) &&
        invocation_read(call, &request->settings, NULL, problem) &&
        settings_finish(&request->settings, problem) &&
        (!request->ask || questions_read(&request->questions, request->ask, problem)) &&
        field_name_all(&request->field, problem) &&
        field_prepare(&request->field, &request->settings, &secrets, problem);
    words_free(&secrets);
    return ok;
}

static int examine(void *context) {
    const Request *request = context;
    return request->ask ? check_questions(&request->field, &request->settings, &request->questions)
                        : check_protocol(&request->field, &request->settings);
}

static int run(Invocation *call) {
    Request request = {.settings = settings_default()};
    Problem problem;
    int exit_code = read_request(&request, call, &problem) ? guard_run(examine, &request, NULL)
                                                           : problem_report(&problem);
    free(request.questions.at);
    field_free(&request.field);
    settings_free(&request.settings);
    options_release(OPTIONS, &request);
    return exit_code;
}

const Command CHECK_COMMAND = {
    .name = "check",
    .arguments = "BOT",
    .summary = "test whether a bot speaks the protocol",
    .description = "Plays a bot through the greeting, every kind of question, rare positions, batches,\n"
                   "events and the end of its input, with a line for each check. A failure shows what\n"
                   "was sent, what came back and the likely cure. Exits with 1 if any check fails.\n",
    .examples = "  flip7 check mine.py\n"
                "  flip7 replay week1.jsonl --game 7 --questions --bot mine | flip7 check mine.py --ask -\n",
    .groups = TAKES_BOTS | TAKES_JSON,
    .options = OPTIONS,
    .run = run,
};
