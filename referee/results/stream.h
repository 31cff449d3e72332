/* The JSON objects of a results file, as text, however the file has been stored since it was written:
 * gzipped, saved as UTF-16, spread over lines or gathered into a list by `jq`, or joined to others by `cat`.
 */
#ifndef FLIP7_RESULTS_STREAM_H
#define FLIP7_RESULTS_STREAM_H

#include "referee/base/lines.h"

#include <stdint.h>

struct archive;

/* Zero is closed. */
typedef struct {
    Lines lines;
    struct archive *gzip;
    Text packed;          /* The bytes that `gzip` is reading. */
    int64_t packed_total; /* All that it has been given. */
    bool has_ended;
    bool is_converted; /* It is not plain lines on disk, so nothing can be appended to it. */
    bool is_in_list;
    int64_t lines_read;
    Text gathered; /* An object that took several lines, or was given back. */
    bool is_given_back;
} ObjectStream;

/* It lasts until the next call on its stream. */
typedef struct {
    char *text; /* Followed by a NUL. */
    size_t length;
    int64_t line_number;   /* Where it starts. */
    bool lacks_line_break; /* It is the last, and may be torn. */
} StreamPiece;

typedef enum { STREAM_PIECE, STREAM_END, STREAM_FAILED } StreamResult;

/* "-" is standard input. Close it even if this fails. */
bool stream_open(ObjectStream *stream, const char *path, Problem *problem);

/* A line, or the lines of one object. `path` is for messages. */
StreamResult stream_next(ObjectStream *stream, const char *path, StreamPiece *piece, Problem *problem);

/* Makes the latest piece, from `offset` on, the next one. */
void stream_give_back(ObjectStream *stream, const StreamPiece *piece, size_t offset);
void stream_close(ObjectStream *stream);

#endif
