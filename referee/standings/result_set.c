#include "referee/standings/result_set.h"

#include "referee/base/files.h"
#include "referee/base/lines.h"
#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/base/terminal.h"
#include "referee/standings/result_files.h"

#include <fcntl.h>
#include <unistd.h>

enum { GAMES_BETWEEN_PROGRESS = 2000 };

/* Working out a game's luck takes far longer than reading it. */
static void show_progress(const Source *source) {
    if (source->games % GAMES_BETWEEN_PROGRESS != 0 || !terminal_is_live(stderr))
        return;
    SCOPED_TEXT line = {0};
    text_printf(&line, "working out luck: %s games of ", grouped(source->games).text);
    quote_excerpt(&line, source->path, strlen(source->path), SIZE_MAX);
    terminal_show_status(line.at);
}

/* Takes over a source whose header has been read, if it `has_opened`. */
static bool read_part(ResultSet *results, Source *source, bool has_opened, Problem *problem) {
    if (!has_opened) {
        source_free(source);
        return false;
    }
    source->reader.path = source->path;
    source->reader.takes_parts = true;
    if (!source_enter(results, source, problem))
        return false;
    ReadResult result = READ_GAME;
    while ((result = reader_next(&source->reader, problem)) == READ_GAME) {
        source_count_game(results, source);
        if (results->subtract_luck && !source->reader.outcome.has_seat_luck)
            show_progress(source);
    }
    terminal_clear_status();
    return result == READ_END && source_settle(results, source, problem);
}

bool result_set_read(ResultSet *results, const char *path, Problem *problem) {
    Source *source = source_new(path);
    bool ok = read_part(results, source, reader_open(&source->reader, source->path, problem), problem);
    while (ok && source->reader.has_next_part) {
        Source *ended = source;
        source = source_new(path);
        source->part = ended->part + 1;
        ok = read_part(results, source, reader_open_next(&source->reader, &ended->reader, problem), problem);
        reader_release_file(&ended->reader);
    }
    if (ok)
        reader_release_file(&source->reader);
    return ok;
}

bool result_set_read_all(ResultSet *results, const Words *paths, Problem *problem) {
    SCOPED_WORDS files = {0};
    bool ok = result_files_find(paths, &files, &results->warnings, problem);
    for (int index = 0; ok && index < files.count; index++)
        ok = result_set_read(results, files.at[index], problem);
    return ok;
}

static bool follow_line(ResultSet *results, Source *source, const char *line, size_t length,
                        Problem *problem) {
    bool had_header = source->reader.header.names != NULL;
    source->reader.takes_parts = false;
    ReadResult result = reader_accept(&source->reader, line, length, problem);
    if (result == READ_GAME)
        source_count_game(results, source);
    return result != READ_FAILED &&
           (had_header || !source->reader.header.names || source_enter(results, source, problem));
}

static bool follow_lines(ResultSet *results, Source *source, Problem *problem) {
    Lines lines = {.descriptor = open(source->path, O_RDONLY | O_CLOEXEC)};
    if (lines.descriptor < 0)
        return FILE_FAILED(problem, "read", source->path);
    ssize_t count = lseek(lines.descriptor, source->reader.whole_bytes, SEEK_SET) < 0 ? -1 : 1;
    bool ok = true;
    while (ok && count > 0 && (count = lines_fill(&lines)) > 0) {
        char *line = NULL;
        size_t length = 0;
        while (ok && lines_take(&lines, &line, &length))
            ok = follow_line(results, source, line, length, problem);
    }
    ok = ok && (count == 0 || FILE_FAILED(problem, "read", source->path));
    close(lines.descriptor);
    text_free(&lines.buffer);
    return ok;
}

bool result_set_catch_up(ResultSet *results, const char *path, Problem *problem) {
    Source *source = source_find(results, path);
    source = source ? source : source_new(path);
    bool ok = follow_lines(results, source, problem);
    reader_release_file(&source->reader);
    if (source_find(results, path))
        return ok && source_settle(results, source, problem);
    source_free(source);
    return ok;
}

bool result_set_begin(ResultSet *results, const char *path, const char *header, Problem *problem) {
    Source *source = source_new(path);
    if (reader_accept(&source->reader, header, strlen(header), problem) != READ_FAILED)
        return source_enter(results, source, problem) && source_settle(results, source, problem);
    source_free(source);
    return false;
}

ReadResult result_set_append(ResultSet *results, const char *line, size_t length, Problem *problem) {
    Source *source = results->sources[0];
    const Reader *reader = &source->reader;
    ReadResult result = reader_accept(&source->reader, line, length, problem);
    source->games += result == READ_GAME;
    if (result == READ_GAME && is_whole_game(&reader->outcome))
        source_tally_game(results, source);
    return result == READ_OTHER && !source_settle(results, source, problem) ? READ_FAILED : result;
}

void result_set_free(ResultSet *results) {
    for (int index = 0; index < results->run_count; index++)
        run_free(&results->runs[index]);
    for (int index = 0; index < results->source_count; index++)
        source_free(results->sources[index]);
    free(results->runs);
    free(results->sources);
    dealt_games_free(&results->dealt);
    words_free(&results->warnings);
    *results = (ResultSet){0};
}

static int compare_dates(const void *left_source, const void *right_source) {
    const Source *left = *(const Source *const *)left_source;
    const Source *right = *(const Source *const *)right_source;
    int order = header_compare_starts(&left->reader.header, &right->reader.header);
    return order ? order : left->run - right->run;
}

int *result_set_rated_runs(const ResultSet *results, int *count) {
    SCOPED const Source **dated = allocate((size_t)results->run_count, sizeof(Source *));
    int *runs = allocate((size_t)results->run_count, sizeof *runs);
    *count = 0;
    for (int run = 0; run < results->run_count; run++)
        if (!results->runs[run].is_unrated)
            dated[(*count)++] = results->sources[results->runs[run].source];
    qsort(dated, (size_t)*count, sizeof(Source *), compare_dates);
    for (int age = 0; age < *count; age++)
        runs[age] = dated[age]->run;
    return runs;
}
