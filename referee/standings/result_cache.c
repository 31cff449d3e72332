/* A saved file holds structs as they lie in memory, each followed by what it points to, and then a checksum.
 * One walk over the fields serves for both saving and loading, so the two cannot disagree. */
#include "referee/standings/result_cache.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/lines.h"
#include "referee/base/memory.h"
#include "referee/standings/result_set.h"

#include <fcntl.h>
#include <sodium.h>
#include <unistd.h>

/* Raise it whenever what is tallied or gathered changes. */
enum { LAYOUT = 4 };

/* Enough to show a habit, and few enough to judge while an entrant waits. */
enum { REVIEWED_GAMES = 100 };

typedef struct {
    bool is_loading;
    Text bytes;
    size_t at; /* When loading. */
} Walk;

static void walk_bytes(void *context, void *bytes, size_t size) {
    Walk *walk = context;
    if (size == 0)
        return;
    if (walk->is_loading)
        memcpy(bytes, walk->bytes.at + walk->at, size);
    else
        text_add_bytes(&walk->bytes, bytes, size);
    walk->at += size;
}

#define WALK(walk, field) walk_bytes(walk, &(field), sizeof(field))

/* Walks what the pointer at `address` points to. Loading first points it at `room` new bytes. */
static void walk_block(Walk *walk, void *address, size_t size, size_t room) {
    void *block = NULL;
    if (walk->is_loading) {
        block = reallocate(NULL, room, 1);
        memcpy(address, &block, sizeof block);
    }
    memcpy(&block, address, sizeof block);
    walk_bytes(walk, block, size);
}

/* A loaded array gets the room that grow_array expects; what is never touched of it costs nothing. */
static void walk_array(void *walk, void *address, size_t count, size_t size) {
    size_t room = 1;
    while (room <= count)
        room *= 2;
    walk_block(walk, address, count * size, room * size);
}

#define WALK_ARRAY(walk, array, count)                                                                       \
    walk_array(walk, &(array), (size_t)(count), sizeof(__typeof__(*(array))))

/* In these two, a pointer that was loaded with its struct only tells whether it was NULL. */
static void walk_string(Walk *walk, char **string) {
    size_t size = *string && !walk->is_loading ? strlen(*string) + 1 : 0;
    WALK(walk, size);
    if (size > 0)
        walk_block(walk, string, size, size);
}

static void walk_game(Walk *walk, KeptGame **game) {
    size_t size = *game && !walk->is_loading ? kept_game_size((*game)->record_length) : 0;
    WALK(walk, size);
    if (size > 0)
        walk_block(walk, game, size, size);
    if (*game && walk->is_loading)
        (*game)->holders = 1;
}

static void walk_bot(Walk *walk, BotStatistics *bot) {
    walk_string(walk, &bot->name);
    walk_string(walk, &bot->version);
    WALK_ARRAY(walk, bot->meetings, bot->meeting_count);
    walk_game(walk, &bot->win);
    walk_game(walk, &bot->loss);
    for (FaultKind kind = 0; kind < FAULT_RETIRED; kind++) {
        walk_game(walk, &bot->faults[kind].game);
        walk_string(walk, &bot->faults[kind].detail);
    }
    WALK_ARRAY(walk, bot->for_review.at, bot->for_review.count);
    for (int game = 0; game < bot->for_review.count; game++)
        walk_game(walk, &bot->for_review.at[game]);
}

static void walk_statistics(Walk *walk, ResultCache *cache) {
    WALK(walk, cache->file_count);
    WALK_ARRAY(walk, cache->files, cache->file_count);
    for (int file = 0; file < cache->file_count; file++)
        walk_string(walk, &cache->files[file].name);
    GameStatistics *statistics = &cache->statistics;
    WALK(walk, *statistics);
    WALK_ARRAY(walk, statistics->bots, statistics->bot_count);
    for (int bot = 0; bot < statistics->bot_count; bot++)
        walk_bot(walk, &statistics->bots[bot]);
    WALK_ARRAY(walk, statistics->runs, statistics->run_count);
    for (int run = 0; run < statistics->run_count; run++)
        WALK_ARRAY(walk, statistics->runs[run].at, statistics->runs[run].count);
    for (Highlight kind = 0; kind < HIGHLIGHT_KINDS; kind++)
        walk_game(walk, &statistics->sample.highlights[kind]);
    for (int place = 0; place < MOST_DRAWN; place++)
        walk_game(walk, &statistics->sample.drawn[place]);
}

/* What stands in for reading one results file. */
typedef struct {
    uint64_t stamp;
    int64_t bytes, lines, games;
    Text other_lines; /* All but the games, each ending in a NUL. */
    Run run;          /* Only its counts. */
} Tallies;

static void walk_tallies(Walk *walk, Tallies *tallies) {
    Run *run = &tallies->run;
    int64_t *numbers[] = {&tallies->bytes, &tallies->lines,       &tallies->games,    &run->games,
                          &run->decisions, &run->games_with_luck, &run->disagreements};
    WALK(walk, tallies->stamp);
    for (int index = 0; index < COUNT_OF(numbers); index++)
        WALK(walk, *numbers[index]);
    WALK(walk, tallies->other_lines.length);
    WALK_ARRAY(walk, tallies->other_lines.at, tallies->other_lines.length);
    WALK(walk, run->bot_count);
    WALK_ARRAY(walk, run->bots, run->bot_count);
    WALK(walk, run->counts.seats);
    counts_move(&run->counts, walk_bytes, walk_array, walk);
}

typedef struct {
    unsigned char bytes[crypto_shorthash_BYTES];
} Checksum;

/* It is keyed by the release and the layout, so another build's file looks damaged. */
static Checksum checksum_of(const Text *bytes) {
    SCOPED char *build = format_string("%s %d %zu %zu %zu", PACKAGE_VERSION, LAYOUT, sizeof(BotTally),
                                       sizeof(BotStatistics), sizeof(KeptGame));
    unsigned char key[crypto_shorthash_KEYBYTES];
    crypto_generichash(key, sizeof key, (unsigned char *)build, strlen(build), NULL, 0);
    Checksum checksum;
    crypto_shorthash(checksum.bytes, (unsigned char *)bytes->at, bytes->length, key);
    return checksum;
}

static const char STATISTICS_FILE[] = "statistics";

/* A crash can leave the file damaged, which the checksum catches, so it is not synced. It holds what bots
 * printed, so only its owner can read it. */
static void walk_save(Walk *walk, const ResultCache *cache, const char *name) {
    Checksum checksum = checksum_of(&walk->bytes);
    WALK(walk, checksum);
    Problem ignored;
    SCOPED char *path = format_string("%s/%s.cache", cache->folder, name);
    if (folder_make(cache->folder, &ignored))
        disk_replace(path, 0600, false, disk_fill_with_text, &walk->bytes, &ignored);
    text_free(&walk->bytes);
}

/* Free its bytes even if this fails. */
static bool walk_load(Walk *walk, const ResultCache *cache, const char *name) {
    *walk = (Walk){.is_loading = true};
    Problem ignored;
    SCOPED char *path = format_string("%s/%s.cache", cache->folder, name);
    if (!path_is_file(path) || !file_read(&walk->bytes, path, SIZE_MAX / 2, &ignored) ||
        walk->bytes.length <= sizeof(Checksum))
        return false;
    walk->bytes.length -= sizeof(Checksum);
    Checksum checksum = checksum_of(&walk->bytes);
    return memcmp(walk->bytes.at + walk->bytes.length, &checksum, sizeof checksum) == 0;
}

/* False unless they and the games are all that the source read, as in a plain file that flip7 wrote. */
static bool collect_other_lines(const Source *source, Tallies *tallies) {
    Lines lines = {.descriptor = open(source->path, O_RDONLY | O_CLOEXEC)};
    if (lines.descriptor < 0)
        return false;
    char *line = NULL;
    size_t length = 0;
    while (tallies->lines <= source->reader.line_number && lines_fill(&lines) > 0)
        for (; lines_take(&lines, &line, &length); tallies->lines++)
            if (starts_with(line, "{\"type\":\"game\","))
                tallies->games++;
            else
                text_add_bytes(&tallies->other_lines, line, length + 1);
    tallies->bytes = lseek(lines.descriptor, 0, SEEK_CUR);
    close(lines.descriptor);
    text_free(&lines.buffer);
    return tallies->bytes == source->reader.whole_bytes && tallies->lines == source->reader.line_number &&
           tallies->games == source->games;
}

/* A run's tallies stand for a file only if that is the whole of the run, and no other run had its deals. */
static void save_tallies(const ResultCache *cache, const ResultSet *results, const Source *source,
                         const CachedFile *file) {
    Tallies tallies = {.stamp = file->stamp, .run = results->runs[source->run]};
    if (tallies.run.source_count == 1 && !tallies.run.shares_seed && tallies.run.shards == 0 &&
        source->reader.header.amendments == 0 && collect_other_lines(source, &tallies)) {
        Walk walk = {0};
        walk_tallies(&walk, &tallies);
        walk_save(&walk, cache, file->name);
    }
    text_free(&tallies.other_lines);
}

void result_cache_save(ResultCache *cache, const ResultSet *results) {
    if (cache->is_read_only || cache->saved_sources == results->source_count)
        return;
    for (; cache->saved_sources < results->source_count; cache->saved_sources++) {
        const Source *source = results->sources[cache->saved_sources];
        if (source->part > 0)
            continue;
        APPEND(cache->files, cache->file_count,
               ((CachedFile){path_base(source->path), disk_stamp(source->path)}));
        save_tallies(cache, results, source, &cache->files[cache->file_count - 1]);
    }
    Walk walk = {0};
    walk_statistics(&walk, cache);
    walk_save(&walk, cache, STATISTICS_FILE);
}

static bool read_other_lines(Reader *reader, const Tallies *tallies) {
    Problem ignored;
    const char *end = tallies->other_lines.at + tallies->other_lines.length;
    for (const char *line = tallies->other_lines.at; line && line < end; line += strlen(line) + 1)
        if (reader_accept(reader, line, strlen(line), &ignored) != READ_OTHER)
            return false;
    reader->line_number = tallies->lines;
    reader->whole_bytes = tallies->bytes;
    return reader->header.kind && reader->header.field.count == tallies->run.bot_count;
}

/* Takes over the source, and swaps the saved counts for its run's empty ones. */
static bool enter_with_tallies(ResultSet *results, Source *source, Tallies *tallies, Problem *problem) {
    if (!source_enter(results, source, problem))
        return false;
    source->games = tallies->games;
    source->is_saved = true;
    reader_release_file(&source->reader);
    Run *run = &results->runs[source->run];
    Run saved = tallies->run;
    tallies->run = (Run){.bots = run->bots, .counts = run->counts};
    run->games = saved.games;
    run->decisions = saved.decisions;
    run->games_with_luck = saved.games_with_luck;
    run->disagreements = saved.disagreements;
    run->bots = saved.bots;
    run->counts = saved.counts;
    return source_settle(results, source, problem);
}

/* Adds a file that the statistics cover: from its tallies, if it has any that will do. */
static bool read_covered(const ResultCache *cache, ResultSet *results, const CachedFile *file,
                         const char *path, Problem *problem) {
    Tallies tallies = {0};
    Walk walk;
    if (walk_load(&walk, cache, file->name))
        walk_tallies(&walk, &tallies);
    text_free(&walk.bytes);
    Source *source = source_new(path);
    bool will_do = tallies.stamp == file->stamp &&
                   (!results->subtract_luck || tallies.run.games_with_luck == tallies.run.games) &&
                   read_other_lines(&source->reader, &tallies) &&
                   source_would_be_alone(results, &source->reader.header);
    if (!will_do)
        source_free(source);
    bool ok = will_do ? enter_with_tallies(results, source, &tallies, problem)
                      : result_set_read(results, path, problem);
    if (ok && !will_do && !cache->is_read_only && source_find(results, path)->part == 0)
        save_tallies(cache, results, source_find(results, path), file);
    text_free(&tallies.other_lines);
    run_free(&tallies.run);
    return ok;
}

static void count_game(void *context, const Source *source) {
    (void)source;
    ((ResultCache *)context)->games_read++;
}

static void take_game(void *context, const Source *source) {
    count_game(context, source);
    if (source->reader.header.kind->is_unrated)
        return;
    GameStatistics *statistics = &((ResultCache *)context)->statistics;
    int known = statistics->bot_count;
    KeptGame *game = statistics_add(statistics, source);
    /* Only an entrant's newest version is reviewed. */
    for (int newcomer = known; newcomer < statistics->bot_count; newcomer++)
        for (int bot = 0; bot < newcomer; bot++)
            if (same_string(statistics->bots[bot].name, statistics->bots[newcomer].name))
                kept_games_free(&statistics->bots[bot].for_review);
    for (int seat = 0; seat < game->seats; seat++)
        statistics_keep_for_review(statistics, game, seat, REVIEWED_GAMES);
    kept_game_hold(&game, NULL);
}

/* Loads the statistics, and lists the paths of the files that they cover. Leaves both empty unless all those
 * files are among `paths`, unchanged. */
static void load_statistics(ResultCache *cache, const Words *paths, Words *covered) {
    Walk walk;
    if (walk_load(&walk, cache, STATISTICS_FILE))
        walk_statistics(&walk, cache);
    text_free(&walk.bytes);
    SCOPED_WORDS names = {0};
    for (int index = 0; index < paths->count; index++)
        words_adopt(&names, path_base(paths->at[index]));
    for (int file = 0; file < cache->file_count; file++) {
        int index = words_find(&names, cache->files[file].name);
        if (index >= 0 && disk_stamp(paths->at[index]) == cache->files[file].stamp)
            words_add(covered, paths->at[index]);
    }
    if (covered->count < cache->file_count) {
        words_free(covered);
        result_cache_free(cache);
    }
}

bool result_cache_read(ResultCache *cache, ResultSet *results, const Words *paths, Problem *problem) {
    SCOPED_WORDS covered = {0};
    load_statistics(cache, paths, &covered);
    /* The covered files come first and in their old order, since the statistics know runs by number. */
    bool ok = true;
    results->context = cache;
    results->visit = count_game;
    for (int file = 0; ok && file < covered.count; file++)
        ok = read_covered(cache, results, &cache->files[file], covered.at[file], problem);
    cache->saved_sources = results->source_count;
    results->visit = take_game;
    for (int index = 0; ok && index < paths->count; index++)
        ok = words_find(&covered, paths->at[index]) >= 0 ||
             result_set_read(results, paths->at[index], problem);
    if (ok)
        result_cache_save(cache, results);
    return ok;
}

void result_cache_free(ResultCache *cache) {
    for (int file = 0; file < cache->file_count; file++)
        free(cache->files[file].name);
    free(cache->files);
    statistics_free(&cache->statistics);
    *cache = (ResultCache){.folder = cache->folder, .is_read_only = cache->is_read_only};
}
