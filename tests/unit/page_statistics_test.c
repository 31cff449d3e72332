#include "referee/base/files.h"
#include "referee/pages/statistics_store.h"
#include "tests/unit/suite.h"

#include <stdlib.h>
#include <unistd.h>

static char folder[] = "/tmp/flip7-test-XXXXXX";
static char *results_path, *cache_path;
static Words paths;
static Text results;
static Problem problem;

static void write_file(const char *path, const char *bytes, size_t length) {
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
}

static void set_up(void) {
    memset(folder + strlen(folder) - 6, 'X', 6);
    ck_assert(mkdtemp(folder));
    results_path = path_join(folder, "results.jsonl");
    cache_path = path_join(folder, "cache");
    words_add(&paths, results_path);
    FILE *file = open_test_data("format1/results.jsonl");
    for (int byte; (byte = fgetc(file)) != EOF;)
        text_add_char(&results, (char)byte);
    fclose(file);
}

static void tear_down(void) {
    unlink(results_path);
    unlink(cache_path);
    rmdir(folder);
    free(results_path);
    free(cache_path);
    words_free(&paths);
    text_free(&results);
}

static void follow_first(GameStatistics *statistics, size_t bytes) {
    write_file(results_path, results.at, bytes);
    ck_assert_msg(statistics_follow(statistics, &paths, true, &problem), "%s", problem.message);
}

static void describe_game(Text *out, const KeptGame *game) {
    text_printf(out, " %lld:%s", game ? (long long)game->summary.game : -1, game ? game->record : "");
}

/* Frees the statistics. */
static char *describe(GameStatistics *statistics) {
    Text out = {0};
    for (BotStatistics *bot = statistics->bots; bot < statistics->bots + statistics->bot_count; bot++) {
        text_printf(&out, "\n%s %s %lld %d", bot->name, bot->version, (long long)bot->style.turns[10],
                    bot->for_review.count);
        for (int index = 0; index < bot->beaten_count; index++)
            text_printf(&out, " %d:%u", bot->beaten[index].rival, bot->beaten[index].games);
        describe_game(&out, bot->win);
        describe_game(&out, bot->loss);
    }
    for (int place = 0; place < MOST_DRAWN; place++)
        describe_game(&out, statistics->sample.drawn[place]);
    statistics_free(statistics);
    return text_take(&out);
}

static void assert_same_as_one_reading(GameStatistics *statistics, size_t bytes) {
    GameStatistics fresh = {0};
    follow_first(&fresh, bytes);
    ck_assert_int_gt(fresh.bot_count, 1);
    char *expected = describe(&fresh);
    char *found = describe(statistics);
    ck_assert(same_string(found, expected));
    free(expected);
    free(found);
}

START_TEST(following_a_file_through_torn_lines_restarts_and_stale_caches_counts_each_game_once) {
    GameStatistics statistics = {0};
    for (size_t bytes = 0, turn = 0; bytes < results.length; bytes += 701, turn++) {
        follow_first(&statistics, bytes);
        if (turn % 4 == 0)
            ck_assert(statistics_save(&statistics, cache_path, &problem));
        if (turn % 3 == 0) {
            statistics_free(&statistics);
            statistics_load(&statistics, cache_path);
            ck_assert_int_eq(statistics.file_count, 1);
        }
    }
    follow_first(&statistics, results.length);
    assert_same_as_one_reading(&statistics, results.length);
}

START_TEST(games_that_a_file_has_lost_are_forgotten) {
    GameStatistics statistics = {0};
    follow_first(&statistics, results.length);
    follow_first(&statistics, results.length / 2);
    assert_same_as_one_reading(&statistics, results.length / 2);
}

START_TEST(a_damaged_or_short_cache_is_not_used) {
    GameStatistics statistics = {0};
    Text cache = {0};
    follow_first(&statistics, results.length);
    ck_assert(statistics_save(&statistics, cache_path, &problem));
    ck_assert(file_read(&cache, cache_path, SIZE_MAX, &problem));
    statistics_free(&statistics);
    ((unsigned char *)cache.at)[cache.length / 2] ^= _i == 0;
    write_file(cache_path, cache.at, (size_t[]){cache.length, cache.length - 1, 5}[_i]);
    statistics_load(&statistics, cache_path);
    ck_assert_int_eq(statistics.bot_count, 0);
    text_free(&cache);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests,
                   following_a_file_through_torn_lines_restarts_and_stale_caches_counts_each_game_once);
    tcase_add_test(tests, games_that_a_file_has_lost_are_forgotten);
    tcase_add_loop_test(tests, a_damaged_or_short_cache_is_not_used, 0, 3);
}
