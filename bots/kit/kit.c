#include "bots/kit/kit.h"

#include "engine/game/messages.h"
#include "engine/game/put.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { INPUT_SIZE = 1 << 18, OUTPUT_SIZE = 1 << 16 };

typedef struct {
    Strategy strategy;
    void *context;
    char *output_end;
    char output[OUTPUT_SIZE];
    char input[INPUT_SIZE];
} Kit;

static bool flush(Kit *kit) {
    for (const char *next = kit->output; next < kit->output_end;) {
        ssize_t written = write(STDOUT_FILENO, next, (size_t)(kit->output_end - next));
        if (written < 0 && errno != EINTR)
            return false;
        next += written > 0 ? written : 0;
    }
    kit->output_end = kit->output;
    return true;
}

/* Answers wait for the last question of their batch, and leave in one write. */
static bool answer(Kit *kit, const Question *question) {
    Move move = kit->strategy(question, kit->context);
    kit->output_end =
        answer_write(kit->output_end, question->envelope.id, game_edition(&question->position), move);
    bool has_room = kit->output_end - kit->output < OUTPUT_SIZE - WIRE_LINE_SIZE;
    return (question->envelope.more > 0 && has_room) || flush(kit);
}

static bool handle_line(Kit *kit, const char *line, size_t length) {
    Question question;
    char cause[CAUSE_SIZE];
    if (question_scan(line, length, &question) || question_read(line, length, &question, cause))
        return answer(kit, &question);

    cJSON *message = cJSON_Parse(line);
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(message, "type"));
    bool is_hello = type && strcmp(type, "hello") == 0;
    bool is_question = type && (strcmp(type, "turn") == 0 || strcmp(type, "target") == 0);
    cJSON_Delete(message);
    if (is_question) {
        fprintf(stderr, "cannot read the question: %s\n", cause);
        return false;
    }
    if (!is_hello)
        return true;
    kit->output_end = PUT(kit->output_end, "{\"type\":\"ready\",\"games\":256}\n");
    return flush(kit);
}

int kit_run(Strategy strategy, void *context) {
    static Kit kit;
    kit.strategy = strategy;
    kit.context = context;
    kit.output_end = kit.output;
    for (size_t held = 0; held < INPUT_SIZE;) {
        ssize_t count = read(STDIN_FILENO, kit.input + held, INPUT_SIZE - held);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            return count == 0 && flush(&kit) ? 0 : 1;
        char *line = kit.input;
        char *end = kit.input + held + count;
        for (char *newline; (newline = memchr(line, '\n', (size_t)(end - line))); line = newline + 1) {
            *newline = '\0';
            if (!handle_line(&kit, line, (size_t)(newline - line)))
                return 1;
        }
        held = (size_t)(end - line);
        memmove(kit.input, line, held);
    }
    fprintf(stderr, "a line of input is over %d bytes long\n", INPUT_SIZE);
    return 1;
}
