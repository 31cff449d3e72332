#include "referee/results/game_set.h"
#include "tests/unit/suite.h"

/* The strides give a whole run, a page that turns from a list to an array, and a sparse shard. */
START_TEST(it_knows_each_game_and_its_fingerprint_in_any_order) {
    enum { GAMES = 70001, SCATTER = 7919 };
    int64_t stride = (int64_t[]){1, 3, 14000}[_i];
    GameSet set = {0};
    for (int64_t index = 0; index < GAMES; index++) {
        int64_t number = index * SCATTER % GAMES;
        REQUIRE(!game_set_has(&set, number * stride));
        REQUIRE(game_set_add(&set, number * stride, (uint32_t)number) == GAME_NEW);
    }
    for (int64_t number = 0; number < GAMES; number++) {
        REQUIRE(game_set_has(&set, number * stride));
        REQUIRE(stride == 1 || !game_set_has(&set, number * stride + 1));
        REQUIRE(game_set_add(&set, number * stride, (uint32_t)number + 1) == GAME_DISAGREES);
        REQUIRE(game_set_add(&set, number * stride, (uint32_t)number) == GAME_REPEATED);
    }
    REQUIRE(!game_set_has(&set, GAMES * stride));
    game_set_free(&set);
}

START_TEST(one_shard_in_a_thousand_of_a_billion_games_takes_a_few_bytes_a_game) {
    enum { GAMES = 1000000, PAGE_BYTES = 2 << 16 };
    GameSet set = {0};
    for (int64_t game = 0; game < GAMES; game++)
        game_set_add(&set, game / 4 * 4000 + game % 4, 0);
    size_t bytes = 0;
    for (const GamePage *page = set.pages; page < set.pages + set.page_count; page++)
        bytes += sizeof *page + (page->marks ? PAGE_BYTES : (size_t)page->listed * sizeof *page->list);
    ck_assert_uint_lt(bytes, 5 * GAMES);
    game_set_free(&set);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, it_knows_each_game_and_its_fingerprint_in_any_order, 0, 3);
    tcase_add_test(tests, one_shard_in_a_thousand_of_a_billion_games_takes_a_few_bytes_a_game);
}
