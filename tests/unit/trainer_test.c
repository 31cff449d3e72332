/* The network's arithmetic and its training. */
#include "bots/trainer/learner.h"
#include "bots/trainer/training.h"
#include "bots/trainer/weights.h"
#include "engine/model/batch.h"
#include "engine/model/forecast.h"
#include "tests/unit/positions.h"
#include "tests/unit/suite.h"

#include <math.h>
#include <string.h>

static void fill(float *values, size_t count, Rng *rng) {
    for (size_t index = 0; index < count; index++)
        values[index] = (float)(2 * rng_unit(rng) - 1);
}

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static float element_by_plain_loop(const Product *product, size_t row, size_t column) {
    float sum = product->bias ? product->bias[column] : 0;
    for (size_t term = 0; term < product->depth; term++)
        sum += product->left[row * product->row_stride + term * product->depth_stride] *
               product->right[term * product->columns + column];
    return product->rectify && sum <= 0 ? 0 : sum;
}

START_TEST(every_vector_path_gives_the_bits_of_a_plain_loop) {
    enum { ROWS = 9, DEPTH = 37, COLUMNS = 96 };
    static float left[ROWS * DEPTH], right[DEPTH * COLUMNS], bias[COLUMNS], out[(ROWS + 1) * COLUMNS];
    Rng rng = {(uint64_t)_i};
    fill(left, sizeof left / sizeof *left, &rng);
    fill(right, sizeof right / sizeof *right, &rng);
    fill(bias, COLUMNS, &rng);
    size_t rows = (size_t)_i;
    Product layer = {left, DEPTH, 1, right, bias, out, rows, DEPTH, COLUMNS, true};
    Product transposed = {left, 1, rows, right, NULL, out, rows, DEPTH, COLUMNS, false};
    const Product *product = _i % 2 ? &layer : &transposed;
    for (Vectors vectors = VECTORS_PORTABLE; vectors <= matrix_widest_vectors(); vectors++) {
        memset(out, 0, sizeof out);
        matrix_multiply(product, vectors);
        for (size_t index = 0; index < (rows + 1) * COLUMNS; index++) {
            size_t row = index / COLUMNS;
            float expected = row < rows ? element_by_plain_loop(product, row, index % COLUMNS) : 0;
            REQUIRE(bits_of(out[index]) == bits_of(expected));
        }
    }
}
END_TEST

/* The loss is half the sum of the squared outputs, so its slopes are the outputs themselves. */
static double loss_with_nudge(Learner *learner, size_t index, float nudge) {
    float kept = learner->network.weights[index];
    learner->network.weights[index] += nudge;
    learner_forward(learner);
    learner->network.weights[index] = kept;
    double loss = 0;
    for (size_t output = 0; output < learner->rows * learner->network.outputs; output++)
        loss += (double)learner->outputs[output] * learner->outputs[output] / 2;
    return loss;
}

START_TEST(the_gradient_matches_finite_differences) {
    static Learner learner;
    Rng rng = {4};
    learner.network = (Network){.layers = 3, .outputs = 2, .width = {5, 32, 64, 32}};
    learner.rows = 3;
    weights_randomize(&learner.network, ANALYSES[RULES_CLASSIC], &rng);
    fill(learner.network.weights + network_offset(&learner.network, 3), 64, &rng);
    fill(learner.values[0], 15, &rng);
    learner_forward(&learner);
    learner_backward(&learner);
    double squares = 0;
    double errors = 0;
    for (size_t index = 0; index < network_size(&learner.network); index++) {
        double slope =
            (loss_with_nudge(&learner, index, 1e-4F) - loss_with_nudge(&learner, index, -1e-4F)) / 2e-4;
        squares += slope * slope;
        errors += pow(slope - learner.gradient[index], 2);
    }
    ck_assert_double_gt(squares, 1);
    ck_assert_double_lt(errors, squares * 1e-3);
}
END_TEST

static Network wide;

static void check_widened(const Game *game) {
    double before[MAX_SEATS];
    double after[MAX_SEATS];
    Model champion = model_champion(game);
    batch_of_one(&champion, game, before);
    batch_of_one(&(Model){&wide, 1}, game, after);
    for (int seat = 0; seat < game->seats; seat++)
        REQUIRE(fabs(before[seat] - after[seat]) < 1e-5);
}

START_TEST(an_exploiter_starts_out_as_the_champion) {
    Rng rng = {5};
    const Analysis *analysis = ANALYSES[_i];
    wide = (Network){.layers = 3, .outputs = 1, .width = {analysis->inputs, 128, 96, 32}};
    weights_widen(&wide, analysis->champion, analysis, &rng);
    visit_random_game(_i, 4, false, &rng, check_widened);
}
END_TEST

static void train_briefly(Network *networks, size_t count, const Course *course) {
    const Analysis *analysis = ANALYSES[course->edition->box_rules];
    Rng rng = {6};
    for (size_t index = 0; index < count; index++) {
        networks[index] =
            (Network){.layers = count > 1 ? 1 + index : 2,
                      .outputs = count > 1 ? analysis->stages[index].traits : 1,
                      .width = {count > 1 ? analysis->stages[index].inputs : analysis->inputs, 32, 32}};
        weights_randomize(&networks[index], analysis, &rng);
    }
    ck_assert(training_run(course, networks, count, &rng));
}

static uint32_t fingerprint(const Network *network) {
    uint32_t hash = 0;
    for (size_t index = 0; index < network_size(network); index++)
        hash = (hash ^ bits_of(network->weights[index])) * 16777619U;
    return hash;
}

/* This runs all the arithmetic of play and training. If it fails on a new machine, seeded runs will differ
 * there. If a change of yours moves the fingerprints, the weights are stale: `make train`, and note them. */
START_TEST(a_seed_trains_the_same_weights_on_every_machine) {
    static const uint32_t fingerprints[][2] = {{321953297U, 2271350493U}, {1520727727U, 1555556575U}};
    static Network networks[STAGES];
    train_briefly(networks, 1, &(Course){EDITIONS[_i], .games = 30, .uses = 3, .rate = 0.005F});
    ck_assert_uint_eq(fingerprint(networks), fingerprints[_i][0]);
    train_briefly(networks, STAGES, &(Course){EDITIONS[_i], .games = 100, .uses = 1, .rate = 0.005F});
    ck_assert_uint_eq(fingerprint(&networks[STAGE_EARLY]) ^ fingerprint(&networks[STAGE_LATE]),
                      fingerprints[_i][1]);
}
END_TEST

START_TEST(a_little_self_play_beats_the_formula) {
    static Network trained, blank;
    train_briefly(&trained, 1, &(Course){EDITIONS[0], .games = 500, .uses = 3, .rate = 0.01F, .seats = 2});
    blank = (Network){.layers = 1, .outputs = 1, .width = {trained.width[0], 32}};
    Match match = {{.network = &trained, .depth = 1},
                   {.network = &blank, .depth = 1},
                   rules_default(RULES_CLASSIC),
                   2,
                   400,
                   LUCK_BY_CHAMPION};
    Share share = arena_play(&match, &(Rng){7});
    ck_assert_double_gt(share.share - 3 * share.error, 0.5);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_vector_path_gives_the_bits_of_a_plain_loop, 1, 10);
    tcase_add_test(tests, the_gradient_matches_finite_differences);
    tcase_add_loop_test(tests, an_exploiter_starts_out_as_the_champion, 0, RULE_SET_COUNT);
    tcase_add_loop_test(tests, a_seed_trains_the_same_weights_on_every_machine, 0, 2);
    tcase_add_test(tests, a_little_self_play_beats_the_formula);
}
