/* What a league needs of a result set: its cache, a growing file, and a choice of rows. */
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/standings/result_cache.h"
#include "referee/standings/result_files.h"
#include "referee/standings/standings_print.h"
#include "referee/standings/statistics/row_statistics.h"
#include "tests/ratings/made_runs.h"
#include "tests/unit/suite.h"

static const MadeRun FIRST = {"ann bob@1111 cy", .broken = "cy", .breakage = BREAKS_FOR_GOOD};
static const MadeRun SECOND = {.bots = "ann bob@2222 cy di"};

static char *folder, *saved, *paths[3];

static void set_up(void) {
    folder = make_scratch_folder();
    saved = path_join(folder, ".cache");
    for (int index = 0; index < COUNT_OF(paths); index++)
        paths[index] = format_string("%s/%d.jsonl", folder, index);
    made_run_write(&FIRST, 2, 120, "first", paths[0]);
    made_run_write(&SECOND, 2, 24, "second", paths[1]);
}

static void tear_down(void) {
    for (int index = 0; index < COUNT_OF(paths); index++)
        free(paths[index]);
    free(saved);
    remove_scratch_folder(folder);
}

static void describe_game(Text *out, const KeptGame *game) {
    text_printf(out, " %lld:%s", game ? (long long)game->number : -1, game ? game->record : "");
}

static void describe_statistics(Text *out, const GameStatistics *statistics, const Standings *standings) {
    RowStatistics rows;
    row_statistics_make(&rows, statistics, standings);
    for (int row = 0; row < standings->total; row++) {
        KeptGames reviewed = row_statistics_review_games(&rows, row, 1000);
        text_printf(out, "\n%lld %d", (long long)rows.rows[row].style.turns[10], reviewed.count);
        kept_games_free(&reviewed);
        describe_game(out, rows.rows[row].win);
        describe_game(out, rows.rows[row].loss);
        for (FaultKind kind = 0; kind < FAULT_RETIRED; kind++)
            text_add(out, rows.rows[row].faults[kind] ? rows.rows[row].faults[kind]->detail : "-");
    }
    int count = 0;
    Pair *pairs = row_statistics_pairs(&rows, &count);
    for (const Pair *pair = pairs; pair < pairs + count; pair++)
        text_printf(out, "\n%d %d %lld %lld", pair->upper, pair->lower, (long long)pair->games,
                    (long long)pair->won);
    ck_assert_int_gt(count, 0);
    for (int place = 0; place < MOST_DRAWN; place++)
        describe_game(out, statistics->sample.drawn[place]);
    free(pairs);
    row_statistics_free(&rows);
}

/* The statistics may be NULL. */
static char *describe(const ResultSet *results, const GameStatistics *statistics) {
    Standings standings;
    Problem problem;
    Text text = {0};
    ck_assert(standings_make(&standings, results, &(StandingsRequest){0}, &problem));
    json_finish_line(&text, standings_json(&standings));
    if (statistics)
        describe_statistics(&text, statistics, &standings);
    standings_free(&standings);
    return text_take(&text);
}

static char *rate_folder(const char *cache_folder, bool subtract_luck, int64_t *games_read) {
    ResultSet results = {.subtract_luck = subtract_luck};
    ResultCache cache = {.folder = cache_folder};
    Words files = {0};
    Problem problem;
    ck_assert(result_files_find(&(Words){&folder, 1}, &files, &results.warnings, &problem));
    ck_assert(result_cache_read(&cache, &results, &files, &problem));
    char *description = describe(&results, &cache.statistics);
    *games_read = cache.games_read;
    result_cache_free(&cache);
    result_set_free(&results);
    words_free(&files);
    return description;
}

static void assert_cache_changes_nothing(bool subtract_luck, int games_to_read) {
    int64_t games_read = 0;
    char *empty = make_scratch_folder();
    char *afresh = rate_folder(empty, subtract_luck, &games_read);
    char *cached = rate_folder(saved, subtract_luck, &games_read);
    ck_assert(same_string(cached, afresh));
    ck_assert_int_eq(games_read, games_to_read);
    remove_scratch_folder(empty);
    free(cached);
    free(afresh);
}

static Text contents_of(const char *path) {
    Text text = {0};
    Problem problem;
    ck_assert(file_read(&text, path, SIZE_MAX / 2, &problem));
    return text;
}

START_TEST(the_cache_spares_reading_any_game_twice_and_changes_nothing) {
    assert_cache_changes_nothing(false, 144);
    assert_cache_changes_nothing(false, 0);
    assert_cache_changes_nothing(true, 144);
    assert_cache_changes_nothing(true, 0);
    made_run_write(&SECOND, 2, 12, "third", paths[2]);
    assert_cache_changes_nothing(true, 12);
}

START_TEST(a_file_that_has_changed_or_gone_takes_its_games_out_of_the_cache) {
    assert_cache_changes_nothing(false, 144);
    made_run_write(&SECOND, 2, 12, "second", paths[1]);
    assert_cache_changes_nothing(false, 132);
    ck_assert_int_eq(remove(paths[1]), 0);
    assert_cache_changes_nothing(false, 120);
}

START_TEST(a_damaged_or_short_cache_is_not_used) {
    assert_cache_changes_nothing(false, 144);
    char *path = path_join(saved, _i ? "statistics.cache" : "1.jsonl.cache");
    Text bytes = contents_of(path);
    for (size_t at = 0; at < bytes.length; at += bytes.length / 3 + 1) {
        bytes.at[at] ^= 1;
        write_scratch_file(path, &bytes);
        bytes.at[at] ^= 1;
        assert_cache_changes_nothing(false, _i ? 144 : 24);
        write_scratch_file(path, &(Text){bytes.at, at, at});
        assert_cache_changes_nothing(false, _i ? 144 : 24);
    }
    text_free(&bytes);
    free(path);
}

START_TEST(a_read_only_cache_is_not_written_though_it_is_out_of_date) {
    assert_cache_changes_nothing(false, 144);
    if (_i)
        made_run_write(&SECOND, 2, 12, "second", paths[1]);
    ResultSet results = {.subtract_luck = true};
    ResultCache cache = {.folder = saved, .is_read_only = true};
    Problem problem;
    char *tallies = path_join(saved, "0.jsonl.cache");
    ck_assert_int_eq(remove(tallies), 0);
    ck_assert(result_cache_read(&cache, &results, &(Words){paths, 2}, &problem));
    ck_assert(!path_is_file(tallies));
    free(tallies);
    result_cache_free(&cache);
    result_set_free(&results);
}

START_TEST(a_game_counts_once_though_its_first_copy_is_in_the_cache) {
    assert_cache_changes_nothing(false, 144);
    made_run_write(_i ? &(MadeRun){.bots = "ann bob@3333 cy di"} : &SECOND, 2, 24, "second", paths[2]);
    assert_cache_changes_nothing(false, _i ? 12 : 0);
    assert_cache_changes_nothing(false, _i ? 12 : 0);
}

START_TEST(catching_up_with_a_file_cut_anywhere_ends_as_reading_it_whole_does) {
    Text file = contents_of(paths[1]);
    ResultSet results = {.subtract_luck = true};
    ResultCache cache = {.folder = saved};
    Problem problem;
    ck_assert(result_cache_read(&cache, &results, &(Words){paths, 1}, &problem));
    for (size_t length = 0; length < file.length + 333; length += 333) {
        write_scratch_file(paths[1], &(Text){file.at, length < file.length ? length : file.length, length});
        ck_assert(result_set_catch_up(&results, paths[1], &problem));
    }
    result_cache_save(&cache, &results);
    assert_cache_changes_nothing(true, 0);
    result_cache_free(&cache);
    result_set_free(&results);
    text_free(&file);
}

/* Bob has gone back to his first version, and Di has withdrawn. */
static bool is_current(void *context, const char *name, const char *version) {
    (void)context;
    return !same_string(name, "di") && !same_string(version, "2222");
}

static const char *alias(void *context, const char *name) {
    (void)context;
    return same_string(name, "bob") ? "Falcon" : NULL;
}

START_TEST(a_league_chooses_its_rows_and_their_names) {
    ResultSet results = {0};
    Standings standings;
    Problem problem;
    Words expected = {(char *[]){(char[]){"erin"}, (char[]){"ann"}}, 2};
    StandingsRequest request = {{(char[]){"erin"}, 0}, true, true, &expected, is_current, .alias = alias};
    ck_assert(result_set_read_all(&results, &(Words){&folder, 1}, &problem));
    ck_assert(standings_make(&standings, &results, &request, &problem));
    ck_assert_int_eq(standings.count, 4);
    ck_assert_int_eq(standings.total, 6);
    const Row *bob = &standings.rows[standings_find(&standings, "bob")];
    ck_assert_str_eq(bob->name, "Falcon@1111");
    ck_assert(bob->version_number == 1 && bob->version_count == 2);
    ck_assert_int_ge(standings_find(&standings, "bob@2"), standings.count);
    Text text = {0};
    standings_csv_row(&text, &standings, 3);
    ck_assert_str_eq(text.at, ",erin,,,,,0,0,,,,0,0,0,false,,,,erin");
    json_finish_line(&text, standings_public_json(&standings));
    ck_assert(!strstr(text.at, "bob") && !strstr(text.at, folder) && !strstr(text.at, "second"));
    text_free(&text);
    standings_free(&standings);
    result_set_free(&results);
}

START_TEST(no_files_give_no_rows) {
    char *table = describe(&(ResultSet){0}, NULL);
    ck_assert_ptr_nonnull(strstr(table, "\"bots\":[]"));
    free(table);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_cache_spares_reading_any_game_twice_and_changes_nothing);
    tcase_add_test(tests, a_file_that_has_changed_or_gone_takes_its_games_out_of_the_cache);
    tcase_add_loop_test(tests, a_damaged_or_short_cache_is_not_used, 0, 2);
    tcase_add_loop_test(tests, a_read_only_cache_is_not_written_though_it_is_out_of_date, 0, 2);
    tcase_add_loop_test(tests, a_game_counts_once_though_its_first_copy_is_in_the_cache, 0, 2);
    tcase_add_test(tests, catching_up_with_a_file_cut_anywhere_ends_as_reading_it_whole_does);
    tcase_add_test(tests, a_league_chooses_its_rows_and_their_names);
    tcase_add_test(tests, no_files_give_no_rows);
}
