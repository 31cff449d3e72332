#include "referee/results/reader.h"

#include "referee/base/encoding.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"

static const char HEADER_START[] = "{\"type\":\"header\"";

static ReadResult accept_parsed(Reader *reader, Problem *problem) {
    const char *type = json_text(reader->parsed, "type");
    bool ok = true;
    if (!reader->header.names) {
        ok = header_read(&reader->header, reader->parsed, problem);
    } else if (!type) {
        ok = BAD_INPUT(problem, "the line is damaged: it is not a JSON object with a \"type\"");
    } else if (same_string(type, "header")) {
        reader->has_next_part = reader->takes_parts;
        if (reader->has_next_part)
            return READ_END;
        ok = BAD_INPUT(problem,
                       "a second header, so the file joins several; name one that a single run wrote");
    } else if (same_string(type, "amend")) {
        ok = header_amend(&reader->header, reader->parsed, problem);
    } else if (same_string(type, "join")) {
        ok = header_join(&reader->header, reader->parsed, problem);
    } else if (same_string(type, "note") && !reader->header.kind->is_listed) {
        cJSON_AddItemToArray(reader->header.notes, cJSON_Duplicate(reader->parsed, true));
    } else if (same_string(type, "game")) {
        return game_line_read(reader->parsed, &reader->header, &reader->outcome, problem) ? READ_GAME
                                                                                          : READ_FAILED;
    }
    return ok ? READ_OTHER : READ_FAILED;
}

static ReadResult interpret(Reader *reader, const char *line, size_t length, Problem *problem) {
    if (reader->skips_games && starts_with(line, "{\"type\":\"game\"") && !strstr(line, HEADER_START))
        return READ_OTHER;
    if (reader->header.names && game_line_scan(line, length, &reader->header, &reader->outcome))
        return READ_GAME;
    size_t skipped = starts_with(line, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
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

/* A run that was killed, or is still going, may have written only the start of its last line. */
static ReadResult accept_last(Reader *reader, const char *line, size_t length, Problem *problem) {
    SCOPED_JSON whole = json_parse(line, length, NULL);
    if (!cJSON_IsObject(whole) && reader->header.names) {
        if (!reader->skips_games)
            notice("warning: %s: its last line (line %lld) is torn or still being written, and is dropped",
                   reader->path, (long long)reader->line_number + 1);
        return READ_OTHER;
    }
    ReadResult result = reader_accept(reader, line, length, problem);
    reader->whole_bytes--;
    reader->lacks_line_break = true;
    return result;
}

/* Where a file lacked its last line break, `cat` has put the next one's header on the same line. */
static ReadResult accept_glued(Reader *reader, const StreamPiece *piece, Problem *problem) {
    const char *header =
        reader->header.names && piece->length > 0 ? strstr(piece->text + 1, HEADER_START) : NULL;
    if (!header)
        return READ_FAILED;
    text_clear(&reader->glued);
    text_add_bytes(&reader->glued, piece->text, (size_t)(header - piece->text));
    stream_give_back(reader->stream, piece, reader->glued.length);
    reader->line_number = piece->line_number - 1;
    return accept_last(reader, reader->glued.at, reader->glued.length, problem);
}

static ReadResult read_piece(Reader *reader, Problem *problem) {
    if (!reader->stream || reader->has_next_part)
        return READ_END;
    StreamPiece piece;
    StreamResult taken = stream_next(reader->stream, reader->path, &piece, problem);
    if (taken != STREAM_PIECE)
        return taken == STREAM_END ? READ_END : READ_FAILED;
    reader->line_number = piece.line_number - 1;
    ReadResult result =
        (piece.lacks_line_break ? accept_last : reader_accept)(reader, piece.text, piece.length, problem);
    if (result == READ_END)
        stream_give_back(reader->stream, &piece, 0);
    return result == READ_FAILED && !reader->parsed ? accept_glued(reader, &piece, problem) : result;
}

static bool read_header(Reader *reader, Problem *problem) {
    while (!reader->header.names) {
        ReadResult result = read_piece(reader, problem);
        if (result == READ_END)
            return BAD_INPUT(problem, "%s is empty, so it is not a results file", reader->path);
        if (result == READ_FAILED)
            return false;
    }
    reader->is_converted = reader->stream->is_converted;
    return true;
}

bool reader_open(Reader *reader, const char *path, Problem *problem) {
    *reader = (Reader){.path = path, .stream = allocate(1, sizeof(ObjectStream))};
    return stream_open(reader->stream, path, problem) && read_header(reader, problem);
}

bool reader_open_next(Reader *reader, Reader *ended, Problem *problem) {
    *reader = (Reader){.path = ended->path, .stream = ended->stream, .takes_parts = true};
    ended->stream = NULL;
    return read_header(reader, problem);
}

ReadResult reader_next(Reader *reader, Problem *problem) {
    ReadResult result = READ_OTHER;
    while (result == READ_OTHER || (result == READ_GAME && reader->skips_games))
        result = read_piece(reader, problem);
    return result;
}

void reader_release_file(Reader *reader) {
    if (reader->stream)
        stream_close(reader->stream);
    free(reader->stream);
    reader->stream = NULL;
    cJSON_Delete(reader->parsed);
    reader->parsed = NULL;
}

void reader_close(Reader *reader) {
    reader_release_file(reader);
    header_free(&reader->header);
    text_free(&reader->glued);
    *reader = (Reader){0};
}
