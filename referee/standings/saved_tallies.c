/* The file holds a stamp of the results file, its lines other than games, the run's tallies, and a checksum.
 * One function moves the parts both ways, so that saving and loading cannot drift apart. */
#include "referee/standings/saved_tallies.h"

#include "referee/base/files.h"
#include "referee/base/lines.h"
#include "referee/base/memory.h"
#include "referee/standings/sources.h"

#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

/* Raise it whenever what is tallied changes. */
enum { LAYOUT = 1 };

typedef struct {
    char release[32];
    int64_t layout, tally_size;
    int64_t bytes, seconds, nanoseconds;
} Stamp;

typedef struct {
    Stamp stamp;
    int64_t lines, games;
    Text other_lines;
    Run run;
} Saved;

typedef struct {
    Text bytes;
    bool is_loading, has_failed;
    size_t at;
} Mover;

static bool take_stamp(const char *path, Stamp *stamp) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    *stamp = (Stamp){PACKAGE_VERSION,       LAYOUT, sizeof(BotTally), status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec};
    return true;
}

static char *saved_path(const ResultSet *results, const char *path) {
    char *name = path_base(path);
    char *saved = format_string("%s/%s.tallies", results->tally_folder, name);
    free(name);
    return saved;
}

static void move_value(void *context, void *value, size_t size) {
    Mover *mover = context;
    mover->has_failed |= mover->is_loading && size > mover->bytes.length - mover->at;
    if (mover->has_failed || size == 0)
        return;
    if (mover->is_loading)
        memcpy(value, mover->bytes.at + mover->at, size);
    else
        text_add_bytes(&mover->bytes, value, size);
    mover->at += size;
}

/* A loaded array gets the room that grow_array expects; what is never touched of it costs nothing. */
static void move_array(void *context, void *array_address, size_t count, size_t size) {
    Mover *mover = context;
    void *array = NULL;
    mover->has_failed |= mover->is_loading && count > mover->bytes.length / size;
    if (mover->is_loading && !mover->has_failed) {
        size_t room = 1;
        while (room <= count)
            room *= 2;
        array = reallocate(NULL, room, size);
        memcpy(array_address, &array, sizeof array);
    }
    memcpy(&array, array_address, sizeof array);
    move_value(mover, array, count * size);
}

static void move_all(Mover *mover, Saved *saved) {
    Run *run = &saved->run;
    int64_t *numbers[] = {&saved->lines,   &saved->games,         &run->games,
                          &run->decisions, &run->games_with_luck, &run->disagreements};
    move_value(mover, &saved->stamp, sizeof saved->stamp);
    for (int index = 0; index < COUNT_OF(numbers); index++)
        move_value(mover, numbers[index], sizeof(int64_t));
    move_value(mover, &saved->other_lines.length, sizeof(size_t));
    move_array(mover, &saved->other_lines.at, saved->other_lines.length, 1);
    move_value(mover, &run->bot_count, sizeof run->bot_count);
    move_array(mover, &run->bots, (size_t)run->bot_count, sizeof *run->bots);
    move_value(mover, &run->counts.seats, sizeof run->counts.seats);
    if (run->counts.seats > 0 && run->counts.seats <= LARGEST_TABLE)
        counts_move(&run->counts, move_value, move_array, mover);
}

typedef struct {
    unsigned char bytes[crypto_shorthash_BYTES];
} Checksum;

static Checksum checksum_of(const char *bytes, size_t length) {
    static const unsigned char key[crypto_shorthash_KEYBYTES] = {0};
    Checksum checksum;
    crypto_shorthash(checksum.bytes, (const unsigned char *)bytes, length, key);
    return checksum;
}

/* False unless they and the games are all the lines that the source read, as in a file that flip7 wrote. */
static bool collect_other_lines(const Source *source, Saved *saved) {
    Lines lines = {.descriptor = open(source->path, O_RDONLY | O_CLOEXEC)};
    if (lines.descriptor < 0)
        return false;
    char *line = NULL;
    size_t length = 0;
    while (saved->lines <= source->reader.line_number && lines_fill(&lines) > 0)
        for (; lines_take(&lines, &line, &length); saved->lines++)
            if (starts_with(line, "{\"type\":\"game\","))
                saved->games++;
            else
                text_add_bytes(&saved->other_lines, line, length + 1);
    close(lines.descriptor);
    text_free(&lines.buffer);
    return saved->lines == source->reader.line_number && saved->games == source->games;
}

/* A crash can leave it damaged, which the checksum catches; so it is not synced. */
static void write_whole(const char *path, const Text *bytes) {
    char *draft = format_string("%s.%ld", path, (long)getpid());
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (descriptor >= 0) {
        bool ok = file_write_all(descriptor, bytes->at, bytes->length);
        if (close(descriptor) != 0 || !ok || rename(draft, path) != 0)
            unlink(draft);
    }
    free(draft);
}

void saved_tallies_write(const ResultSet *results, const Source *source) {
    Saved saved = {.run = results->runs[source->run]};
    Problem ignored;
    if (results->tally_folder && saved.run.source_count == 1 && !saved.run.shares_seed &&
        saved.run.shards == 0 && source->part == 0 && source->reader.header.amendments == 0 &&
        take_stamp(source->path, &saved.stamp) && saved.stamp.bytes == source->reader.whole_bytes &&
        collect_other_lines(source, &saved) && folder_make(results->tally_folder, &ignored)) {
        Mover mover = {0};
        move_all(&mover, &saved);
        Checksum checksum = checksum_of(mover.bytes.at, mover.bytes.length);
        move_value(&mover, &checksum, sizeof checksum);
        char *path = saved_path(results, source->path);
        write_whole(path, &mover.bytes);
        free(path);
        text_free(&mover.bytes);
    }
    text_free(&saved.other_lines);
}

static bool read_saved(const ResultSet *results, const char *path, Saved *saved) {
    Mover mover = {.is_loading = true};
    Stamp stamp;
    Problem ignored;
    char *tallies = saved_path(results, path);
    bool ok = take_stamp(path, &stamp) && path_is_file(tallies) &&
              file_read(&mover.bytes, tallies, SIZE_MAX / 2, &ignored) &&
              mover.bytes.length > sizeof stamp + sizeof(Checksum) &&
              memcmp(mover.bytes.at, &stamp, sizeof stamp) == 0;
    if (ok) {
        mover.bytes.length -= sizeof(Checksum);
        Checksum checksum = checksum_of(mover.bytes.at, mover.bytes.length);
        ok = memcmp(mover.bytes.at + mover.bytes.length, &checksum, sizeof checksum) == 0;
    }
    if (ok)
        move_all(&mover, saved);
    free(tallies);
    text_free(&mover.bytes);
    return ok && !mover.has_failed &&
           (!results->subtract_luck || saved->run.games_with_luck == saved->run.games);
}

static bool read_other_lines(Reader *reader, const Saved *saved) {
    Problem ignored;
    const char *end = saved->other_lines.at + saved->other_lines.length;
    for (const char *line = saved->other_lines.at; line < end; line += strlen(line) + 1)
        if (reader_accept(reader, line, strlen(line), &ignored) != READ_OTHER)
            return false;
    reader->line_number = saved->lines;
    reader->whole_bytes = saved->stamp.bytes;
    return reader->header.kind && reader->header.field.count == saved->run.bot_count;
}

/* Swaps the saved tallies for the run's empty ones. */
static void take_tallies(Run *run, Run *saved) {
    Run empty = *run;
    run->games = saved->games;
    run->decisions = saved->decisions;
    run->games_with_luck = saved->games_with_luck;
    run->disagreements = saved->disagreements;
    run->bots = saved->bots;
    run->counts = saved->counts;
    saved->bots = empty.bots;
    saved->counts = empty.counts;
}

TalliesLoad saved_tallies_load(ResultSet *results, const char *path, Problem *problem) {
    if (!results->tally_folder)
        return TALLIES_UNUSABLE;
    Saved saved = {0};
    Source *source = source_new(path);
    TalliesLoad load = TALLIES_UNUSABLE;
    if (read_saved(results, path, &saved) && read_other_lines(&source->reader, &saved) &&
        source_would_be_alone(results, &source->reader.header))
        load = source_enter(results, source, problem) ? TALLIES_LOADED : TALLIES_REFUSED;
    else
        source_free(source);
    if (load == TALLIES_LOADED) {
        source->games = saved.games;
        source->is_saved = true;
        source_put_by(source);
        take_tallies(&results->runs[source->run], &saved.run);
        load = source_settle(results, source, problem) ? TALLIES_LOADED : TALLIES_REFUSED;
    }
    text_free(&saved.other_lines);
    run_free(&saved.run);
    return load;
}
