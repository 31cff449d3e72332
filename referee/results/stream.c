#include "referee/results/stream.h"

#include "referee/base/encoding.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"

#include <archive.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { LONGEST_PIECE = 32 << 20, CHUNK = 1 << 16, MAGIC_BYTES = 4 };

static la_ssize_t read_packed(struct archive *gzip, void *context, const void **bytes) {
    ObjectStream *stream = context;
    /* First come the bytes that showed it to be gzip. */
    la_ssize_t count = (la_ssize_t)stream->packed.length;
    stream->packed.length = 0;
    *bytes = text_room(&stream->packed, CHUNK);
    while (count <= 0 && (count = read(stream->lines.descriptor, stream->packed.at, CHUNK)) < 0 &&
           errno == EINTR)
        continue;
    if (count < 0)
        archive_set_error(gzip, errno, "%s", strerror(errno));
    else
        stream->packed_total += count;
    return count;
}

static bool refuse_gzip(const ObjectStream *stream, const char *path, Problem *problem) {
    const char *cause = archive_error_string(stream->gzip);
    return BAD_INPUT(problem,
                     "%s cannot be unpacked (%s); copy it again, or save what is left of it by `gzip -dc`",
                     path, cause ? cause : "it is damaged");
}

/* libarchive stops without a word at whatever follows the gzip data. */
static bool check_gzip_end(const ObjectStream *stream, const char *path, Problem *problem) {
    return !stream->has_ended || archive_filter_bytes(stream->gzip, -1) == stream->packed_total ||
           BAD_INPUT(problem,
                     "%s starts as gzip, and goes on as something else; give the files apart, or unpack "
                     "them all by `gzip -dcf`",
                     path);
}

static bool open_gzip(ObjectStream *stream, const char *path, Problem *problem) {
    stream->packed = stream->lines.buffer;
    stream->lines = (Lines){.descriptor = stream->lines.descriptor};
    stream->has_ended = false;
    stream->gzip = archive_read_new();
    if (!stream->gzip)
        host_abort("out of memory");
    struct archive_entry *entry = NULL;
    archive_read_support_filter_gzip(stream->gzip);
    archive_read_support_format_raw(stream->gzip);
    archive_read_support_format_empty(stream->gzip);
    int status = archive_read_open(stream->gzip, stream, NULL, read_packed, NULL);
    status = status == ARCHIVE_OK ? archive_read_next_header(stream->gzip, &entry) : status;
    stream->has_ended = status == ARCHIVE_EOF;
    return (status >= ARCHIVE_OK ? check_gzip_end : refuse_gzip)(stream, path, problem);
}

static bool fill(ObjectStream *stream, const char *path, Problem *problem) {
    ssize_t count = 0;
    if (stream->gzip) {
        char *end = lines_room(&stream->lines, CHUNK);
        count = archive_read_data(stream->gzip, end, CHUNK);
        text_end_at(&stream->lines.buffer, end + (count > 0 ? count : 0));
    } else {
        count = lines_fill(&stream->lines);
    }
    stream->has_ended = count == 0;
    if (stream->gzip)
        return (count >= 0 ? check_gzip_end : refuse_gzip)(stream, path, problem);
    return count >= 0 || FILE_FAILED(problem, "read", path);
}

static bool fill_to(ObjectStream *stream, size_t length, const char *path, Problem *problem) {
    while (!stream->has_ended && stream->lines.buffer.length < length)
        if (!fill(stream, path, problem))
            return false;
    return true;
}

static bool starts_as(const ObjectStream *stream, const char *magic) {
    return starts_with(text_string(&stream->lines.buffer), magic);
}

/* Windows PowerShell saves whatever passes through it so. */
static bool decode_wide_text(ObjectStream *stream, const char *path, Problem *problem) {
    if (!fill_to(stream, SIZE_MAX, path, problem))
        return false;
    SCOPED_TEXT wide = stream->lines.buffer;
    stream->lines.buffer = (Text){0};
    encoding_to_utf8(&stream->lines.buffer, wide.at, wide.length);
    return true;
}

static const char *other_packing(const ObjectStream *stream) {
    static const char *const kinds[][2] = {
        {"PK\3\4", "zip"}, {"\3757zX", "xz"}, {"BZh", "bzip2"}, {"\x28\xb5\x2f\xfd", "zstd"}};
    for (int index = 0; index < COUNT_OF(kinds); index++)
        if (starts_as(stream, kinds[index][0]))
            return kinds[index][1];
    return NULL;
}

bool stream_open(ObjectStream *stream, const char *path, Problem *problem) {
    *stream = (ObjectStream){0};
    stream->lines.descriptor = same_string(path, "-") ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (stream->lines.descriptor < 0)
        return FILE_FAILED(problem, "read", path);
    if (!fill_to(stream, MAGIC_BYTES, path, problem))
        return false;
    if (starts_as(stream, "\x1f\x8b") &&
        !(open_gzip(stream, path, problem) && fill_to(stream, MAGIC_BYTES, path, problem)))
        return false;
    if (other_packing(stream))
        return BAD_INPUT(problem, "%s is packed by %s, and only gzip is read; unpack it first", path,
                         other_packing(stream));
    bool is_wide = starts_as(stream, "\xff\xfe") || starts_as(stream, "\xfe\xff");
    stream->is_converted = stream->gzip || is_wide;
    return !is_wide || decode_wide_text(stream, path, problem);
}

static StreamResult next_line(ObjectStream *stream, const char *path, StreamPiece *piece, Problem *problem) {
    Lines *lines = &stream->lines;
    *piece = (StreamPiece){.line_number = stream->lines_read + 1};
    while (!lines_take(lines, &piece->text, &piece->length)) {
        if (stream->has_ended) {
            if (lines->taken == lines->buffer.length)
                return STREAM_END;
            piece->text = lines_rest(lines, &piece->length);
            piece->lacks_line_break = true;
            lines->taken = lines->buffer.length;
            break;
        }
        if (lines->buffer.length - lines->taken + stream->gathered.length > LONGEST_PIECE) {
            problem_format(problem, EXIT_USAGE,
                           "%s: line %lld: longer than any line of a results file (32 MiB)", path,
                           (long long)piece->line_number);
            return STREAM_FAILED;
        }
        if (!fill(stream, path, problem))
            return STREAM_FAILED;
    }
    stream->lines_read++;
    return STREAM_PIECE;
}

/* Whether the line is this one mark, give or take spaces and a byte-order mark. */
static bool is_only(const StreamPiece *line, char mark) {
    const char *at = line->text + (starts_with(line->text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    at += strspn(at, " \t");
    return *at == mark && at + 1 + strspn(at + 1, " \t\r") == line->text + line->length;
}

/* How many more braces the line opens than it closes. No string goes past the end of a line. */
static int opened_braces(const StreamPiece *line) {
    int opened = 0;
    bool is_in_string = false;
    for (size_t at = 0; at < line->length; at++) {
        char byte = line->text[at];
        at += is_in_string && byte == '\\';
        is_in_string ^= byte == '"';
        opened += is_in_string ? 0 : (byte == '{') - (byte == '}');
    }
    return opened;
}

static StreamResult gather(ObjectStream *stream, const char *path, StreamPiece *piece, Problem *problem) {
    Text *gathered = &stream->gathered;
    text_add_bytes(gathered, piece->text, piece->length);
    size_t opening = (size_t)(strchr(gathered->at, '{') - gathered->at) + 1;
    bool has_met_next = false;
    for (int depth = 1; depth > 0;) {
        StreamPiece line;
        StreamResult result = next_line(stream, path, &line, problem);
        if (result == STREAM_FAILED)
            return result;
        /* An object that runs into the next one is damaged, and must not pass for a torn end. */
        has_met_next |= result == STREAM_PIECE && strncmp(line.text, gathered->at, opening) == 0;
        piece->lacks_line_break = (result == STREAM_END || line.lacks_line_break) && !has_met_next;
        if (result == STREAM_END)
            break;
        text_add_char(gathered, '\n');
        text_add_bytes(gathered, line.text, line.length);
        depth += opened_braces(&line);
    }
    piece->text = gathered->at;
    piece->length = gathered->length;
    return STREAM_PIECE;
}

static void drop_comma(StreamPiece *piece) {
    size_t length = piece->length;
    while (length > 0 && (piece->text[length - 1] == '\r' || piece->text[length - 1] == ' '))
        length--;
    if (length > 0 && piece->text[length - 1] == ',')
        piece->text[piece->length = length - 1] = '\0';
}

StreamResult stream_next(ObjectStream *stream, const char *path, StreamPiece *piece, Problem *problem) {
    if (stream->is_given_back) {
        stream->is_given_back = false;
        *piece = (StreamPiece){stream->gathered.at, stream->gathered.length, stream->lines_read, false};
        return STREAM_PIECE;
    }
    text_clear(&stream->gathered);
    StreamResult result = next_line(stream, path, piece, problem);
    while (result == STREAM_PIECE && is_only(piece, stream->is_in_list ? ']' : '[')) {
        stream->is_in_list = !stream->is_in_list;
        stream->is_converted = true;
        result = next_line(stream, path, piece, problem);
    }
    if (result == STREAM_PIECE && is_only(piece, '{'))
        result = gather(stream, path, piece, problem);
    if (result == STREAM_PIECE && stream->is_in_list)
        drop_comma(piece);
    return result;
}

void stream_give_back(ObjectStream *stream, const StreamPiece *piece, size_t offset) {
    Text rest = {0};
    text_add_bytes(&rest, piece->text + offset, piece->length - offset);
    text_free(&stream->gathered);
    stream->gathered = rest;
    stream->is_given_back = true;
}

void stream_close(ObjectStream *stream) {
    if (stream->gzip)
        archive_read_free(stream->gzip);
    if (stream->lines.descriptor > 0)
        close(stream->lines.descriptor);
    text_free(&stream->lines.buffer);
    text_free(&stream->packed);
    text_free(&stream->gathered);
    *stream = (ObjectStream){0};
}
