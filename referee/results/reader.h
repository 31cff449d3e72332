/* Reading a results file from its start, checking every line. It may still be being written.
 *
 * A file that was made by joining others has a part for each, which starts with its header. A reader reads
 * one part. */
#ifndef FLIP7_RESULTS_READER_H
#define FLIP7_RESULTS_READER_H

#include "referee/results/game_line.h"
#include "referee/results/stream.h"

typedef struct {
    const char *path;     /* Borrowed. */
    ObjectStream *stream; /* NULL once the file is closed, or handed on. */
    int64_t line_number;
    int64_t whole_bytes;   /* Up to the end of the last line accepted. */
    bool lacks_line_break; /* That line is whole, but the file ends without its line break. */
    bool is_converted;     /* Not plain text on disk, so nothing can be appended to it. */

    /* Set these after opening, if at all. */
    bool takes_parts; /* The caller goes on to the next part. Otherwise a second header is an error. */
    bool skips_games; /* Only the header is wanted, with all that later lines add to it. */

    bool has_next_part;
    Header header; /* With the amendments read so far. */
    cJSON *parsed;
    Text glued;

    /* The latest game, until the next call. */
    Outcome outcome;
    GameFacts facts;
} Reader;

typedef enum { READ_GAME, READ_OTHER, READ_END, READ_FAILED } ReadResult;

/* Opens the file and reads its header. Close the reader even if this fails. */
bool reader_open(Reader *reader, const char *path, Problem *problem);

/* The same for the part that follows `ended`, which has `has_next_part` set and gives up its file. */
bool reader_open_next(Reader *reader, Reader *ended, Problem *problem);

/* Goes on to the next game, so never gives READ_OTHER. A torn last line is dropped with a warning. */
ReadResult reader_next(Reader *reader, Problem *problem);

/* Takes the file's next line from the caller, who is writing it: first the header, into a reader that is
 * zero but for `path`. line[length] must be NUL. */
ReadResult reader_accept(Reader *reader, const char *line, size_t length, Problem *problem);

/* Closes the file, and keeps only the header and the counts. A result set may have thousands of files. */
void reader_release_file(Reader *reader);
void reader_close(Reader *reader);

#endif
