/* What a league needs of a result set: saved tallies, a growing file, and a choice of rows. */
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/standings/standings_print.h"
#include "tests/ratings/made_runs.h"
#include "tests/unit/suite.h"

static const MadeRun FIRST = {"ann bob@1111 cy", .broken = "cy", .breakage = BREAKS_FOR_GOOD};
static const MadeRun SECOND = {.bots = "ann bob@2222 cy di"};

static char *folder, *tallies, *paths[3];
static int games_read;

static void set_up(void) {
    folder = make_scratch_folder();
    tallies = path_join(folder, ".tallies");
    for (int index = 0; index < COUNT_OF(paths); index++)
        paths[index] = format_string("%s/%d.jsonl", folder, index);
    made_run_write(&FIRST, 2, 120, "first", paths[0]);
    made_run_write(&SECOND, 2, 24, "second", paths[1]);
}

static void tear_down(void) {
    for (int index = 0; index < COUNT_OF(paths); index++)
        free(paths[index]);
    free(tallies);
    remove_scratch_folder(folder);
}

static void count_game(void *context, const Source *source) {
    (void)context;
    (void)source;
    games_read++;
}

static char *describe(const ResultSet *results) {
    Standings standings;
    Problem problem;
    Text text = {0};
    ck_assert(standings_make(&standings, results, &(StandingsRequest){0}, &problem));
    json_finish_line(&text, standings_json(&standings));
    standings_free(&standings);
    return text_take(&text);
}

/* Leaves the number of games that it had to read in `games_read`. */
static char *rate_folder(const char *tally_folder, bool subtract_luck) {
    ResultSet results = {.subtract_luck = subtract_luck, .tally_folder = tally_folder, .visit = count_game};
    Problem problem;
    games_read = 0;
    ck_assert(result_set_read_all(&results, &(Words){&folder, 1}, &problem));
    char *table = describe(&results);
    result_set_free(&results);
    return table;
}

static void assert_tallies_change_nothing(bool subtract_luck, int games_to_read) {
    char *afresh = rate_folder(NULL, subtract_luck);
    char *table = rate_folder(tallies, subtract_luck);
    ck_assert_str_eq(table, afresh);
    ck_assert_int_eq(games_read, games_to_read);
    free(table);
    free(afresh);
}

static Text contents_of(const char *path) {
    Text text = {0};
    Problem problem;
    ck_assert(file_read(&text, path, SIZE_MAX / 2, &problem));
    return text;
}

START_TEST(saved_tallies_spare_reading_any_game_and_give_the_same_table) {
    assert_tallies_change_nothing(false, 144);
    assert_tallies_change_nothing(false, 0);
    assert_tallies_change_nothing(true, 144);
    assert_tallies_change_nothing(true, 0);
}

START_TEST(tallies_that_are_stale_or_damaged_are_ignored) {
    assert_tallies_change_nothing(false, 144);
    made_run_write(&SECOND, 2, 36, "second", paths[1]);
    assert_tallies_change_nothing(false, 36);
    char *path = path_join(tallies, "1.jsonl.tallies");
    Text saved = contents_of(path);
    for (size_t at = 0; at < saved.length; at += saved.length / 7) {
        saved.at[at] ^= 1;
        write_scratch_file(path, &saved);
        saved.at[at] ^= 1;
        assert_tallies_change_nothing(false, 36);
        write_scratch_file(path, &(Text){saved.at, at, at});
        assert_tallies_change_nothing(false, 36);
    }
    text_free(&saved);
    free(path);
}

START_TEST(a_game_counts_once_though_its_first_copy_is_in_saved_tallies) {
    assert_tallies_change_nothing(false, 144);
    made_run_write(_i ? &(MadeRun){.bots = "ann bob@3333 cy di"} : &SECOND, 2, 24, "second", paths[2]);
    assert_tallies_change_nothing(false, _i ? 12 : 0);
}

START_TEST(catching_up_with_a_file_cut_anywhere_ends_as_reading_it_whole_does) {
    char *whole = rate_folder(NULL, true);
    Text file = contents_of(paths[1]);
    ResultSet results = {.subtract_luck = true, .tally_folder = tallies};
    Problem problem;
    ck_assert(result_set_read(&results, paths[0], &problem));
    for (size_t length = 0; length < file.length + 333; length += 333) {
        write_scratch_file(paths[1], &(Text){file.at, length < file.length ? length : file.length, length});
        ck_assert(result_set_catch_up(&results, paths[1], &problem));
    }
    char *followed = describe(&results);
    ck_assert_str_eq(followed, whole);
    result_set_save_tallies(&results, paths[1]);
    assert_tallies_change_nothing(true, 0);
    result_set_free(&results);
    text_free(&file);
    free(followed);
    free(whole);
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
    StandingsRequest request = {{(char[]){"erin"}, 0}, true, true, &expected, is_current, alias, NULL};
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
    char *table = describe(&(ResultSet){0});
    ck_assert_ptr_nonnull(strstr(table, "\"bots\":[]"));
    free(table);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, saved_tallies_spare_reading_any_game_and_give_the_same_table);
    tcase_add_test(tests, tallies_that_are_stale_or_damaged_are_ignored);
    tcase_add_loop_test(tests, a_game_counts_once_though_its_first_copy_is_in_saved_tallies, 0, 2);
    tcase_add_test(tests, catching_up_with_a_file_cut_anywhere_ends_as_reading_it_whole_does);
    tcase_add_test(tests, a_league_chooses_its_rows_and_their_names);
    tcase_add_test(tests, no_files_give_no_rows);
}
