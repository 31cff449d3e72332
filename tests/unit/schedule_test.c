#include "referee/base/memory.h"
#include "referee/tournament/schedule/round_robin.h"
#include "tests/unit/suite.h"

#include <math.h>
#include <string.h>

enum { MOST = 1000 };

/* The gauntlet is the last bots, so that their numbers are not their places in the cycle. */
typedef struct {
    int bots, seats, gauntlet;
} Shape;

// clang-format off
static const Shape CYCLED[] = {
    {3, 2, 0}, {4, 4, 0}, {5, 4, 0}, {6, 3, 0}, {8, 4, 0}, {12, 6, 0}, {20, 4, 0}, {20, 18, 0}, {63, 2, 0},
    {5, 4, 1}, {8, 4, 2}, {9, 3, 3}, {7, 4, 5}, {10, 2, 4}, {30, 4, 1},
};
static const Shape PARTITIONED[] = {
    {17, 6, 0}, {21, 4, 0}, {30, 4, 0}, {30, 18, 0}, {35, 18, 0}, {64, 2, 0}, {100, 4, 0}, {101, 7, 0},
    {100, 4, 1}, {100, 4, 2}, {61, 4, 7}, {70, 2, 35}, {30, 18, 3}, {40, 6, 38}, {64, 3, 63},
};
static const Shape CROWDED[] = {{2, 3, 0}, {2, 4, 0}, {3, 4, 0}, {3, 4, 1}, {4, 18, 0}, {7, 18, 0}, {12, 18, 0}};
// clang-format on

static bool is_in_gauntlet(Shape shape, int bot) {
    return bot >= shape.bots - shape.gauntlet;
}

static void open_schedule(RoundRobin *schedule, Shape shape, const char *seed) {
    bool flags[MOST] = {0};
    for (int bot = 0; bot < shape.bots; bot++)
        flags[bot] = is_in_gauntlet(shape, bot);
    round_robin_init(schedule, seed, shape.seats, shape.bots, flags);
}

static Fixture first_game(RoundRobin *schedule, int64_t block) {
    Fixture fixture;
    round_robin_fixture(schedule, block * schedule->seating.seats, &fixture);
    return fixture;
}

static int spread(const int *counts, int first, int end) {
    int least = counts[first];
    int most = counts[first];
    for (int index = first; index < end; index++) {
        least = counts[index] < least ? counts[index] : least;
        most = counts[index] > most ? counts[index] : most;
    }
    return most - least;
}

static void require_fair_prefixes(Shape shape, int blocks) {
    RoundRobin schedule;
    open_schedule(&schedule, shape, "prefix");
    int counts[MOST + 1] = {0};
    int rest = shape.bots - shape.gauntlet;
    for (int block = 0; block < blocks; block++) {
        Fixture fixture = first_game(&schedule, block);
        bool holds_gauntlet = shape.gauntlet == 0;
        for (int seat = 0; seat < shape.seats; seat++) {
            REQUIRE(fixture.bots[seat] >= 0 && fixture.bots[seat] < shape.bots);
            for (int other = 0; other < seat; other++)
                REQUIRE(fixture.bots[other] != fixture.bots[seat]);
            counts[fixture.bots[seat]]++;
            holds_gauntlet |= is_in_gauntlet(shape, fixture.bots[seat]);
        }
        REQUIRE(holds_gauntlet);
        REQUIRE(spread(counts, 0, rest) <= shape.seats && spread(counts, rest, shape.bots) <= shape.seats);
    }
    round_robin_free(&schedule);
}

START_TEST(every_prefix_is_fair_in_a_small_field) {
    require_fair_prefixes(CYCLED[_i], 11000);
}

START_TEST(every_prefix_is_fair_in_a_large_field) {
    require_fair_prefixes(PARTITIONED[_i], 11000);
}

START_TEST(every_prefix_is_fair_at_any_seats_and_gauntlet) {
    for (int bots = _i + 1; bots <= 70; bots += 1 + bots / 12)
        for (int gauntlet = 0; gauntlet < bots; gauntlet += 1 + gauntlet / 2)
            require_fair_prefixes((Shape){bots, _i, gauntlet}, 200);
    require_fair_prefixes((Shape){MOST, _i, 0}, 1200);
    require_fair_prefixes((Shape){MOST, _i, MOST - 1}, 1200);
}

START_TEST(with_fewer_bots_than_seats_the_spare_seats_go_round) {
    Shape shape = CROWDED[_i];
    RoundRobin schedule;
    open_schedule(&schedule, shape, "crowded");
    int totals[MAX_SEATS] = {0};
    for (int block = 0; block < 2000; block++) {
        Fixture fixture = first_game(&schedule, block);
        int seats[MAX_SEATS] = {0};
        for (int seat = 0; seat < shape.seats; seat++) {
            seats[fixture.bots[seat]]++;
            totals[fixture.bots[seat]]++;
        }
        REQUIRE(spread(seats, 0, shape.bots) <= 1);
        REQUIRE(spread(totals, 0, shape.bots) <= shape.seats % shape.bots);
    }
    round_robin_free(&schedule);
}

static int compare_sets(const void *left, const void *right) {
    return memcmp(left, right, sizeof(uint64_t));
}

static int count_tables(int bots, int seats) {
    if (seats == 0 || bots < seats)
        return seats == 0;
    return count_tables(bots - 1, seats - 1) * bots / seats;
}

START_TEST(a_cycle_is_every_combination_once) {
    Shape shape = CYCLED[_i];
    RoundRobin schedule;
    open_schedule(&schedule, shape, "cycle");
    int length = count_tables(shape.bots, shape.seats) -
                 (shape.gauntlet ? count_tables(shape.bots - shape.gauntlet, shape.seats) : 0);
    ck_assert_int_eq(schedule.seating.tables.length, length);
    for (int cycle = 0; cycle < 2; cycle++) {
        uint64_t *tables = allocate((size_t)length, sizeof *tables);
        for (int block = 0; block < length; block++) {
            Fixture fixture = first_game(&schedule, cycle * length + block);
            for (int seat = 0; seat < shape.seats; seat++)
                tables[block] |= UINT64_C(1) << fixture.bots[seat];
        }
        qsort(tables, (size_t)length, sizeof *tables, compare_sets);
        for (int block = 1; block < length; block++)
            REQUIRE(tables[block] != tables[block - 1]);
        free(tables);
    }
    round_robin_free(&schedule);
}

/* Pairs come in three kinds, by how many of the two are in the gauntlet; its opponents need not meet. */
START_TEST(pairs_meet_about_equally_often_in_a_large_field) {
    enum { BLOCKS = 40000, WIDTH = 101 };
    Shape shape = PARTITIONED[_i];
    RoundRobin schedule;
    open_schedule(&schedule, shape, "pairs");
    ck_assert_int_eq(schedule.seating.tables.length, 0);
    int met[WIDTH][WIDTH] = {{0}};
    for (int block = 0; block < BLOCKS; block++) {
        Fixture fixture = first_game(&schedule, block);
        for (int pair = 0; pair < shape.seats * shape.seats; pair++)
            met[fixture.bots[pair / shape.seats]][fixture.bots[pair % shape.seats]]++;
    }
    double sum[3] = {0};
    double squares[3] = {0};
    double pairs[3] = {0};
    for (int left = 0; left < shape.bots; left++)
        for (int right = 0; right < left; right++) {
            int kind = is_in_gauntlet(shape, left) + is_in_gauntlet(shape, right);
            REQUIRE(met[left][right] > 0 || (shape.gauntlet > 0 && kind == 0));
            sum[kind] += met[left][right];
            squares[kind] += (double)met[left][right] * met[left][right];
            pairs[kind]++;
        }
    /* No more uneven than tables drawn at random, whose counts have a variance equal to their mean. */
    for (int kind = 0; kind < 3; kind++)
        if (pairs[kind] > 0) {
            double mean = sum[kind] / pairs[kind];
            ck_assert_double_le(squares[kind] / pairs[kind] - mean * mean,
                                mean * (1 + 4 * sqrt(2 / pairs[kind])));
        }
    if (shape.gauntlet > 1)
        ck_assert_double_eq_tol(sum[2] / pairs[2] / (sum[1] / pairs[1]), 1, 0.25);
    round_robin_free(&schedule);
}

START_TEST(a_block_rotates_one_table_with_a_fresh_deal_for_each_game) {
    Shape shape = PARTITIONED[_i];
    RoundRobin schedule;
    open_schedule(&schedule, shape, "block");
    for (int game = 0; game < 50 * shape.seats; game++) {
        Fixture fixture;
        round_robin_fixture(&schedule, game, &fixture);
        Fixture first = first_game(&schedule, game / shape.seats);
        REQUIRE(fixture.number == game && fixture.deal == game && fixture.block == first.block);
        for (int seat = 0; seat < shape.seats; seat++)
            REQUIRE(fixture.bots[seat] == first.bots[(seat + game) % shape.seats]);
    }
    round_robin_free(&schedule);
}

START_TEST(every_bot_follows_every_other_equally_often) {
    RoundRobin schedule;
    open_schedule(&schedule, (Shape){4, 4, 0}, "order");
    int follows[4][4] = {{0}};
    for (int block = 0; block < 9000; block++) {
        Fixture fixture = first_game(&schedule, block);
        for (int seat = 0; seat < 4; seat++)
            follows[fixture.bots[seat]][fixture.bots[(seat + 1) % 4]]++;
    }
    for (int pair = 0; pair < 16; pair++)
        REQUIRE(pair / 4 == pair % 4 || abs(follows[pair / 4][pair % 4] - 3000) < 200);
    round_robin_free(&schedule);
}

/* This is what lets a run be extended, resumed and split. */
START_TEST(a_block_depends_on_the_seed_but_not_on_which_others_are_played) {
    Shape shape = _i < COUNT_OF(CYCLED) ? CYCLED[_i] : PARTITIONED[_i - COUNT_OF(CYCLED)];
    RoundRobin whole;
    RoundRobin part;
    RoundRobin other;
    open_schedule(&whole, shape, "same");
    open_schedule(&part, shape, "same");
    open_schedule(&other, shape, "other");
    int differences = 0;
    for (int block = 0; block < 600; block++) {
        Fixture fixture = first_game(&whole, block);
        if (block % 7 != 3)
            continue;
        first_game(&part, 50000000 - block);
        REQUIRE(memcmp(first_game(&part, block).bots, fixture.bots, sizeof fixture.bots) == 0);
        differences += memcmp(first_game(&other, block).bots, fixture.bots, sizeof fixture.bots) != 0;
    }
    ck_assert_int_gt(differences, 20);
    round_robin_free(&whole);
    round_robin_free(&part);
    round_robin_free(&other);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_prefix_is_fair_in_a_small_field, 0, COUNT_OF(CYCLED));
    tcase_add_loop_test(tests, every_prefix_is_fair_in_a_large_field, 0, COUNT_OF(PARTITIONED));
    tcase_add_loop_test(tests, every_prefix_is_fair_at_any_seats_and_gauntlet, 2, MAX_SEATS + 1);
    tcase_add_loop_test(tests, with_fewer_bots_than_seats_the_spare_seats_go_round, 0, COUNT_OF(CROWDED));
    tcase_add_loop_test(tests, a_cycle_is_every_combination_once, 0, COUNT_OF(CYCLED));
    tcase_add_loop_test(tests, pairs_meet_about_equally_often_in_a_large_field, 0, COUNT_OF(PARTITIONED));
    tcase_add_loop_test(tests, a_block_rotates_one_table_with_a_fresh_deal_for_each_game, 0,
                        COUNT_OF(PARTITIONED));
    tcase_add_test(tests, every_bot_follows_every_other_equally_often);
    tcase_add_loop_test(tests, a_block_depends_on_the_seed_but_not_on_which_others_are_played, 0,
                        COUNT_OF(CYCLED) + COUNT_OF(PARTITIONED));
}
