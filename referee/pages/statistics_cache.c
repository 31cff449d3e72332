/* The statistics as a file: a checksum, then their fields as they lie in memory. One walk over the fields
 * serves for both saving and loading, so the two cannot disagree. The checksum is keyed by the release and
 * the layout, so another build's file looks damaged, and is made again from the results. */
#include "referee/pages/statistics_store.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"

#include <sodium.h>

enum { LAYOUT = 3, CHECKSUM_BYTES = crypto_generichash_BYTES, MOST_BYTES = 1 << 30 };

typedef struct {
    bool is_loading;
    Text bytes;
    size_t at; /* When loading. */
} Walk;

static void walk_bytes(Walk *walk, void *bytes, size_t size) {
    if (size == 0)
        return;
    if (walk->is_loading)
        memcpy(bytes, walk->bytes.at + walk->at, size);
    else
        text_add_bytes(&walk->bytes, bytes, size);
    walk->at += size;
}

#define WALK(walk, field) walk_bytes(walk, &(field), sizeof(field))

/* Walks the count, and when loading gives that many zeroed items, in an array that can grow. */
static void *walk_array(Walk *walk, void *array, int *count, size_t size) {
    WALK(walk, *count);
    for (size_t item = 0; walk->is_loading && item < (size_t)*count; item++) {
        array = grow_array(array, item, size);
        memset((char *)array + item * size, 0, size);
    }
    return array;
}

static void walk_string(Walk *walk, char **string) {
    size_t size = *string ? strlen(*string) + 1 : 0;
    WALK(walk, size);
    if (walk->is_loading && size > 0)
        *string = allocate(size, 1);
    walk_bytes(walk, *string, size);
}

static void walk_game(Walk *walk, KeptGame **game) {
    bool exists = *game != NULL;
    WALK(walk, exists);
    if (!exists)
        return;
    GameSummary summary = *game ? (*game)->summary : (GameSummary){0};
    WALK(walk, summary);
    if (!*game)
        *game = kept_game_new(&summary, walk->bytes.at + walk->at);
    walk_bytes(walk, (*game)->record, summary.record_length);
}

static void walk_bot(Walk *walk, BotStatistics *bot) {
    walk_string(walk, &bot->name);
    walk_string(walk, &bot->version);
    WALK(walk, bot->is_shared);
    WALK(walk, bot->style);
    bot->beaten = walk_array(walk, bot->beaten, &bot->beaten_count, sizeof(Beaten));
    walk_bytes(walk, bot->beaten, (size_t)bot->beaten_count * sizeof(Beaten));
    walk_game(walk, &bot->win);
    walk_game(walk, &bot->loss);
    for (FaultCase *fault = bot->faults; fault < bot->faults + FAULT_RETIRED; fault++) {
        walk_game(walk, &fault->game);
        WALK(walk, fault->index);
        walk_string(walk, &fault->detail);
        walk_string(walk, &fault->question);
    }
    bot->for_review.at = walk_array(walk, bot->for_review.at, &bot->for_review.count, sizeof(KeptGame *));
    for (int game = 0; game < bot->for_review.count; game++)
        walk_game(walk, &bot->for_review.at[game]);
}

static void walk_statistics(Walk *walk, GameStatistics *statistics) {
    statistics->bots = walk_array(walk, statistics->bots, &statistics->bot_count, sizeof(BotStatistics));
    for (int bot = 0; bot < statistics->bot_count; bot++)
        walk_bot(walk, &statistics->bots[bot]);
    statistics->runs = walk_array(walk, statistics->runs, &statistics->run_count, sizeof(RunStatistics));
    for (int index = 0; index < statistics->run_count; index++) {
        RunStatistics *run = &statistics->runs[index];
        walk_string(walk, &run->id);
        walk_string(walk, &run->started);
        WALK(walk, run->games);
        run->bots = walk_array(walk, run->bots, &run->bot_count, sizeof(int));
        walk_bytes(walk, run->bots, (size_t)run->bot_count * sizeof(int));
    }
    statistics->files = walk_array(walk, statistics->files, &statistics->file_count, sizeof(FollowedFile));
    for (int file = 0; file < statistics->file_count; file++) {
        walk_string(walk, &statistics->files[file].path);
        WALK(walk, statistics->files[file].bytes);
    }
    WALK(walk, statistics->sample.merits);
    for (Highlight kind = 0; kind < HIGHLIGHT_KINDS; kind++)
        walk_game(walk, &statistics->sample.highlights[kind]);
    for (int place = 0; place < MOST_DRAWN; place++)
        walk_game(walk, &statistics->sample.drawn[place]);
}

static void checksum_of(const Text *bytes, unsigned char *checksum) {
    char *key = format_string("flip7 %s, layout %d %zu %zu", PACKAGE_VERSION, LAYOUT, sizeof(BotStatistics),
                              sizeof(GameSummary));
    crypto_generichash(checksum, CHECKSUM_BYTES, (unsigned char *)bytes->at + CHECKSUM_BYTES,
                       bytes->length - CHECKSUM_BYTES, (unsigned char *)key, strlen(key));
    free(key);
}

void statistics_load(GameStatistics *statistics, const char *path) {
    Walk walk = {.is_loading = true, .at = CHECKSUM_BYTES};
    Problem ignored;
    if (file_read(&walk.bytes, path, MOST_BYTES, &ignored) && walk.bytes.length > CHECKSUM_BYTES) {
        unsigned char checksum[CHECKSUM_BYTES];
        checksum_of(&walk.bytes, checksum);
        if (memcmp(checksum, walk.bytes.at, CHECKSUM_BYTES) == 0)
            walk_statistics(&walk, statistics);
    }
    text_free(&walk.bytes);
}

bool statistics_save(const GameStatistics *statistics, const char *path, Problem *problem) {
    Walk walk = {0};
    unsigned char room[CHECKSUM_BYTES] = {0};
    GameStatistics unchanged = *statistics;
    WALK(&walk, room);
    walk_statistics(&walk, &unchanged);
    checksum_of(&walk.bytes, (unsigned char *)walk.bytes.at);
    bool ok = disk_save(path, &walk.bytes, SAVE_PRIVATE, problem);
    text_free(&walk.bytes);
    return ok;
}
