#include "referee/results/reader.h"

#include "referee/base/encoding.h"
#include "referee/base/files.h"

#include <fcntl.h>
#include <unistd.h>

enum { LONGEST_RESULTS_LINE = 32 << 20 };

static ReadResult accept_parsed(Reader *reader, Problem *problem) {
    const char *type = json_text(reader->parsed, "type");
    bool ok = true;
    if (!reader->header.names) {
        ok = header_read(&reader->header, reader->parsed, problem);
    } else if (!type) {
        ok = BAD_INPUT(problem, "the line is damaged: it is not a JSON object with a \"type\"");
    } else if (same_string(type, "header")) {
        ok = BAD_INPUT(problem, "a second header; give results files one by one, instead of joining them");
    } else if (same_string(type, "amend")) {
        ok = header_amend(&reader->header, reader->parsed, problem);
    } else if (same_string(type, "game")) {
        return game_line_read(reader->parsed, &reader->header, &reader->outcome, problem) ? READ_GAME
                                                                                          : READ_FAILED;
    }
    return ok ? READ_OTHER : READ_FAILED;
}

static ReadResult interpret(Reader *reader, const char *line, size_t length, Problem *problem) {
    if (reader->header.names && game_line_scan(line, length, &reader->header, &reader->outcome))
        return READ_GAME;
    size_t skipped =
        reader->line_number == 1 && starts_with(line, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    if (skipped + strspn(line + skipped, " \t\r") == length)
        return READ_OTHER;
    cJSON_Delete(reader->parsed);
    reader->parsed = json_parse(line + skipped, length - skipped, NULL);
    return accept_parsed(reader, problem);
}

ReadResult reader_accept(Reader *reader, const char *line, size_t length, Problem *problem) {
    reader->line_number++;
    ReadResult result = interpret(reader, line, length, problem);
    if (result == READ_GAME && !game_line_check(&reader->outcome, &reader->header, &reader->facts, problem))
        result = READ_FAILED;
    if (result == READ_FAILED)
        problem_prefix(problem, "%s: line %lld: ", reader->path, (long long)reader->line_number);
    else
        reader->whole_bytes += (int64_t)length + 1;
    return result;
}

static ReadResult accept_last(Reader *reader, const char *rest, size_t length, Problem *problem) {
    reader->is_exhausted = true;
    if (length == 0)
        return READ_END;
    cJSON *whole = json_parse(rest, length, NULL);
    bool is_torn = !cJSON_IsObject(whole) && reader->header.names;
    cJSON_Delete(whole);
    if (is_torn) {
        notice("warning: %s: its last line (line %lld) is torn or still being written, and is dropped",
               reader->path, (long long)reader->line_number + 1);
        return READ_END;
    }
    ReadResult result = reader_accept(reader, rest, length, problem);
    reader->whole_bytes--;
    reader->lacks_line_break = true;
    return result;
}

static ReadResult read_line(Reader *reader, Problem *problem) {
    char *line = NULL;
    size_t length = 0;
    while (!reader->is_exhausted && !lines_take(&reader->lines, &line, &length)) {
        ssize_t count = lines_fill(&reader->lines);
        const char *rest = lines_rest(&reader->lines, &length);
        if (count == 0)
            return accept_last(reader, rest, length, problem);
        if (count < 0)
            file_problem(problem, "read", reader->path);
        else if (length > LONGEST_RESULTS_LINE)
            problem_format(problem, EXIT_USAGE,
                           "%s: line %lld: longer than any line of a results file (32 MiB)", reader->path,
                           (long long)reader->line_number + 1);
        if (count < 0 || length > LONGEST_RESULTS_LINE)
            return READ_FAILED;
    }
    return reader->is_exhausted ? READ_END : reader_accept(reader, line, length, problem);
}

bool reader_open(Reader *reader, const char *path, Problem *problem) {
    *reader = (Reader){.path = path};
    reader->lines.descriptor = same_string(path, "-") ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (reader->lines.descriptor < 0)
        return FILE_FAILED(problem, "read", path);
    while (!reader->header.names) {
        ReadResult result = read_line(reader, problem);
        if (result == READ_END)
            return BAD_INPUT(problem, "%s is empty, so it is not a results file", path);
        if (result == READ_FAILED)
            return false;
    }
    return true;
}

ReadResult reader_next(Reader *reader, Problem *problem) {
    ReadResult result = READ_OTHER;
    while (result == READ_OTHER)
        result = read_line(reader, problem);
    return result;
}

void reader_close(Reader *reader) {
    if (reader->lines.descriptor > 0)
        close(reader->lines.descriptor);
    text_free(&reader->lines.buffer);
    header_free(&reader->header);
    cJSON_Delete(reader->parsed);
    *reader = (Reader){0};
}
