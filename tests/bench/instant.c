/* A bot that answers at once, to time the referee alone: it reads a question only as far as `legal`, and
 * hits five times in eight, and otherwise takes the first move. Its argument is how many games it takes at
 * once. */
#include "engine/game/messages.h"
#include "engine/game/put.h"
#include "engine/game/scan.h"

#include <unistd.h>

static char *respond(char *out, const char *line, const char *end, const char *games) {
    Scan scan = {line, end, false};
    if (SCAN_ACCEPT(&scan, "{\"type\":\"hello\""))
        return PUT(put_text(PUT(out, "{\"type\":\"ready\",\"games\":"), games), "}\n");
    bool is_turn = SCAN_ACCEPT(&scan, "{\"type\":\"turn\",\"id\":");
    if (!is_turn && !SCAN_ACCEPT(&scan, "{\"type\":\"target\",\"id\":"))
        return out;
    uint64_t id = scan_number(&scan, INT64_MAX);
    if (is_turn)
        return answer_write(out, (int64_t)id, EDITIONS[0],
                            id * 0x9e3779b97f4a7c15U >> 61 < 5 ? MOVE_HIT : MOVE_STAY);
    scan.at = (const char *)memchr(scan.at, '[', (size_t)(end - scan.at)) + 1;
    out = put_number(PUT(out, "{\"id\":"), id);
    size_t length = (size_t)((const char *)memchr(scan.at, ',', (size_t)(end - scan.at)) - scan.at);
    return PUT(put_bytes(PUT(out, ",\"move\":"), scan.at, length), "}\n");
}

int main(int argc, char **argv) {
    static char input[1 << 18];
    static char output[1 << 18];
    size_t held = 0;
    for (ssize_t count; (count = read(STDIN_FILENO, input + held, sizeof input - held)) > 0;) {
        char *line = input;
        char *end = input + held + count;
        char *out = output;
        for (char *newline; (newline = memchr(line, '\n', (size_t)(end - line))); line = newline + 1)
            out = respond(out, line, newline, argc > 1 ? argv[1] : "1");
        if (out > output && write(STDOUT_FILENO, output, (size_t)(out - output)) != out - output)
            return 1;
        held = (size_t)(end - line);
        memmove(input, line, held);
    }
    return 0;
}
