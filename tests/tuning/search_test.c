/* The search alone, on made-up landscapes whose best is known exactly. */
#include "referee/stats/ratings.h"
#include "referee/tune/profile.h"
#include "tests/unit/suite.h"

#include <math.h>

enum { GAMES = 10000 };

/* Of one game's Elo, as mirror pairs less their luck have it. */
static const double GAME_VARIANCE = 20000;

/* A match in which only this number differs has a twentieth of that. */
static int quiet_number = -1;

/* How many Elo a setting is short of the best, or NAN where the bot crashes. */
typedef double (*Landscape)(const double *values);

static Parameters unit_ranges(int count) {
    Parameters parameters = {.count = count};
    for (int at = 0; at < count; at++)
        parameters.at[at] = (Parameter){.low = 0, .high = 1, .start = 0.5};
    return parameters;
}

/* Settings of equal strength stand for ones that play alike. Scouting's matches share their deals, and so
 * their luck. */
static void play_match(Search *search, const Generation *generation, int match, Landscape loss, Rng *rng) {
    const Setting *first = &generation->at[match];
    const Setting *second = &generation->at[generation_rival(generation, match)];
    double lead = loss(second->values) - loss(first->values);
    double games = (double)generation->games / generation_matches(generation);
    Setting alike = *second;
    if (quiet_number >= 0)
        alike.values[quiet_number] = first->values[quiet_number];
    double variance = setting_equals(first, &alike) ? GAME_VARIANCE / 20 : GAME_VARIANCE;
    double noise = lead == 0 ? 0 : sqrt(12 * variance / games) * (rng_unit(rng) - 0.5) / (4 * ELO_PER_UNIT);
    double share = fmax(0.05, fmin(0.95, 1 / (1 + exp(-lead / ELO_PER_UNIT)) + noise));
    if (!isnan(lead))
        search_add_match(search,
                         &(Evidence){first->point, second->point, ELO_PER_UNIT * log(share / (1 - share)),
                                     variance / games / pow(4 * share * (1 - share), 2), games,
                                     .noise = lead == 0 ? 0 : variance, .outcome = lead,
                                     .varying = generation->varying});
}

static Setting tune(Search *search, const Parameters *parameters, Landscape loss, uint64_t seed) {
    Rng rng = {seed + 1000};
    search_init(search, parameters, SEARCH_VERSION, (Rng){seed});
    for (int64_t games = 0; games < GAMES; search_learn(search)) {
        Generation generation = search_propose(search);
        for (const Setting *setting = generation.at; setting < generation.at + generation.count; setting++)
            search_note_setting(search, setting,
                                isnan(loss(setting->values)) ? SETTING_FAULTY : SETTING_SOUND);
        for (int match = 0; match < generation_matches(&generation); match++)
            play_match(search, &generation, match, loss, &rng);
        games += generation.games;
    }
    return search_choose(search, false);
}

static double mean_loss(Parameters parameters, Landscape loss, int seeds) {
    double sum = 0;
    for (int seed = 1; seed <= seeds; seed++) {
        Search search;
        sum += loss(tune(&search, &parameters, loss, (uint64_t)seed).values);
        search_free(&search);
    }
    return sum / seeds;
}

/* A parabola near 0, and straight far from it. */
static double valley(double offset) {
    return sqrt(1 + offset * offset) - 1;
}

static double lopsided(const double *x) {
    return 60 * valley((x[0] - 0.12) / 0.22) + 35 * valley((x[1] - 0.45 + 0.3 * (x[0] - 0.12)) / 0.3) +
           (x[2] < 0.2 ? 150 : 8) * pow(x[2] - 0.2, 2) + (x[3] < 0.55 ? 35 : 130) * pow(x[3] - 0.55, 2);
}

START_TEST(five_parameters_end_within_two_elo) {
    ck_assert_double_lt(mean_loss(unit_ranges(5), lopsided, 6), 2);
}

static double narrow_peak_on_a_plain(const double *x) {
    return 500 * (1 - exp(-pow((x[0] - 0.08) / 0.08, 2))) + 40 * valley((x[1] - 0.6) / 0.2);
}

START_TEST(a_narrow_peak_far_from_the_start_is_found) {
    ck_assert_double_lt(mean_loss(unit_ranges(2), narrow_peak_on_a_plain, 6), 2);
}

/* As `stay-at` is: a peak at 29, a pit at 0, and the same weak play from 120 up. */
static double threshold(const double *x) {
    double over = fmax(1, fmin(120, x[0])) - 29;
    return over < 0 ? 1.2 * over * over : 330 * (1 - exp(-over * over / 225)) + over * over / 80;
}

START_TEST(a_range_may_be_far_too_wide_wherever_the_start_lies) {
    static const Parameter ranges[] = {{.low = 0, .high = 1000, .start = 25, .is_whole = true},
                                       {.low = 0, .high = 1000, .start = 500, .is_whole = true},
                                       {.low = 0, .high = 1000, .start = 5, .is_whole = true},
                                       {.low = -5000, .high = 1000, .start = -2000},
                                       {.low = 0, .high = 1e9, .start = 5e8}};
    Parameters parameters = {{ranges[_i]}, 1};
    for (uint64_t seed = 1; seed <= 3; seed++) {
        Search search;
        Setting best = tune(&search, &parameters, threshold, seed);
        Profile profile = profile_of(&search, &best, 0);
        ck_assert_double_eq_tol(best.values[0], 29, 1.1);
        ck_assert(profile.effect == EFFECT_PEAK && profile.good_high < 33 &&
                  profile.points[PROFILE_POINTS - 1].elo < -200);
        search_free(&search);
    }
}

static double two_thresholds(const double *x) {
    return threshold(x) + threshold(x + 1) / 2 + 40 * valley((x[2] - 0.1) / 0.25);
}

START_TEST(only_the_ranges_that_are_too_wide_are_narrowed) {
    Parameters parameters = unit_ranges(3);
    parameters.at[0] = parameters.at[1] = (Parameter){.low = 0, .high = 1000, .start = 500};
    ck_assert_double_lt(mean_loss(parameters, two_thresholds, 3), 2);
}

/* Steep enough for scouting to narrow its range. */
static double slope(const double *x) {
    return 160 * x[0] + 300 * x[0] * x[0] + 30 * valley((x[1] - 0.4) / 0.3) + 10 * valley((x[2] - 0.7) / 0.3);
}

START_TEST(a_steep_slope_is_followed_to_its_bound) {
    Parameters parameters = unit_ranges(5);
    for (uint64_t seed = 1; seed <= 8; seed++) {
        Search search;
        ck_assert_double_eq(tune(&search, &parameters, slope, seed).values[0], 0);
        search_free(&search);
    }
}

static double needle(const double *x) {
    return threshold(&(double){29 - fmin(20, 400 * fabs(x[0] - 0.73))});
}

START_TEST(a_peak_with_flat_ground_on_both_sides_is_found) {
    ck_assert_double_lt(mean_loss(unit_ranges(1), needle, 3), 1);
}

START_TEST(a_number_that_does_nothing_keeps_the_start_that_it_was_given) {
    Parameters parameters = unit_ranges(2);
    parameters.at[0].high = 100;
    parameters.at[1] = (Parameter){.low = 0, .high = 80, .start = 10, .has_own_start = true};
    Search search;
    ck_assert_double_eq(tune(&search, &parameters, threshold, 1).values[1], 10);
    search_free(&search);
}

static double ridge(const double *x) {
    return 60 * valley((x[0] + x[1] - 0.9) / 0.15) + 80 * pow(x[0] - x[1] + 0.6, 2);
}

START_TEST(a_ridge_is_followed) {
    ck_assert_double_lt(mean_loss(unit_ranges(2), ridge, 4), 2);
}

/* The third number is worth only 4 Elo over its range, and seldom changes a move. */
static double with_a_quiet_number(const double *x) {
    return 100 * valley((x[0] - 0.2) / 0.3) + 30 * valley((x[1] - 0.4) / 0.3) +
           2 * valley((x[2] - 0.12) / 0.3);
}

START_TEST(a_quiet_number_is_found_far_from_the_middle_of_its_range) {
    enum { SEEDS = 10 };
    Parameters parameters = unit_ranges(3);
    quiet_number = 2;
    double sum = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Search search;
        sum += tune(&search, &parameters, with_a_quiet_number, seed).values[2];
        search_free(&search);
    }
    quiet_number = -1;
    ck_assert_double_eq_tol(sum / SEEDS, 0.12, 0.12);
}

static double many(const double *x) {
    double loss = 0;
    for (int at = 0; at < 18; at++)
        loss += 60 * pow(0.8, at) * valley((x[at] - 0.15 - 0.7 * fmod(0.618 * at, 1)) / 0.25);
    return loss;
}

START_TEST(twenty_parameters_win_back_most_of_what_the_start_lacks) {
    Point start;
    for (int at = 0; at < MAX_PARAMETERS; at++)
        start.at[at] = 0.5;
    ck_assert_double_lt(mean_loss(unit_ranges(20), many, 1), many(start.at) / 6);
}

static double rising_to_a_crash(const double *x) {
    return x[0] > 0.7 || x[1] + x[2] > 1.6 ? NAN : 100 * (0.7 - x[0]) + 100 * pow(x[1] - 0.3, 2);
}

START_TEST(the_best_lies_just_short_of_a_crash) {
    ck_assert_double_lt(mean_loss(unit_ranges(3), rising_to_a_crash, 4), 2);
}

/* A whole number with its best at 7, a rate with its best at 0.01, a slope, and a number that does nothing.
 */
static double mixed(const double *x) {
    return 20 * fabs(x[0] - 7) + 20 * valley(log10(x[1]) + 2) + 80 * (1 - x[2]);
}

START_TEST(each_kind_of_parameter_is_tuned_and_described) {
    Parameters parameters = unit_ranges(4);
    parameters.at[0] = (Parameter){.low = 0, .high = 20, .start = 10, .is_whole = true};
    parameters.at[1] = (Parameter){.low = 1e-6, .high = 1e3, .start = 1, .is_log = true};
    Search search;
    Setting best = tune(&search, &parameters, mixed, 1);
    for (int index = 0; index < search.setting_count; index++)
        REQUIRE(search.settings[index].values[0] == round(search.settings[index].values[0]));
    ck_assert_double_eq(best.values[0], 7);
    ck_assert_double_eq_tol(log10(best.values[1]), -2, 0.4);
    const Effect expected[] = {EFFECT_PEAK, EFFECT_PEAK, EFFECT_AT_HIGH, EFFECT_SLIGHT};
    for (int at = 0; at < 4; at++)
        ck_assert_int_eq(profile_of(&search, &best, at).effect, expected[at]);
    search_free(&search);
}

START_TEST(a_value_is_short_and_reads_back_exactly) {
    Parameter parameter = {.low = -0.3, .high = 0.9};
    ck_assert_str_eq(decimal(parameter_value(&parameter, 0.5, (Span){0, 1})).text, "0.3");
    ck_assert_str_eq(decimal(parameter_value(&parameter, 0.2499, (Span){0, 1})).text, "0");
    ck_assert_str_eq(decimal(parameter_value(&parameter, 0.123456, (Span){0.12, 0.13})).text, "-0.1519");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, five_parameters_end_within_two_elo);
    tcase_add_test(tests, a_narrow_peak_far_from_the_start_is_found);
    tcase_add_loop_test(tests, a_range_may_be_far_too_wide_wherever_the_start_lies, 0, 5);
    tcase_add_test(tests, only_the_ranges_that_are_too_wide_are_narrowed);
    tcase_add_test(tests, a_steep_slope_is_followed_to_its_bound);
    tcase_add_test(tests, a_peak_with_flat_ground_on_both_sides_is_found);
    tcase_add_test(tests, a_number_that_does_nothing_keeps_the_start_that_it_was_given);
    tcase_add_test(tests, a_quiet_number_is_found_far_from_the_middle_of_its_range);
    tcase_add_test(tests, a_ridge_is_followed);
    tcase_add_test(tests, twenty_parameters_win_back_most_of_what_the_start_lacks);
    tcase_add_test(tests, the_best_lies_just_short_of_a_crash);
    tcase_add_test(tests, each_kind_of_parameter_is_tuned_and_described);
    tcase_add_test(tests, a_value_is_short_and_reads_back_exactly);
}
