/* Reading a results file from its start, checking every line. It may still be being written. */
#ifndef FLIP7_RESULTS_READER_H
#define FLIP7_RESULTS_READER_H

#include "referee/base/lines.h"
#include "referee/results/game_line.h"

typedef struct {
    const char *path; /* Borrowed. */
    Lines lines;
    int64_t line_number;
    int64_t whole_bytes;   /* Up to the end of the last line accepted. */
    bool lacks_line_break; /* That line is whole, but the file ends without its line break. */
    bool is_exhausted;
    Header header; /* With the amendments read so far. */
    cJSON *parsed;

    /* The latest game, until the next call. */
    Outcome outcome;
    GameFacts facts;
} Reader;

typedef enum { READ_GAME, READ_OTHER, READ_END, READ_FAILED } ReadResult;

/* Opens the file and reads its header. Close the reader even if this fails. */
bool reader_open(Reader *reader, const char *path, Problem *problem);

/* Goes on to the next game, so never gives READ_OTHER. A torn last line is dropped with a warning. */
ReadResult reader_next(Reader *reader, Problem *problem);

/* Takes the file's next line from the caller, who is writing it: first the header, into a reader that is
 * zero but for `path`. line[length] must be NUL. */
ReadResult reader_accept(Reader *reader, const char *line, size_t length, Problem *problem);

void reader_close(Reader *reader);

#endif
