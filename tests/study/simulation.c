#include "tests/study/simulation.h"

#include "referee/base/memory.h"
#include "referee/worker/table.h"

#include <math.h>

enum { SEATS = 4, OLD_STAY_AT = 25, MOST_BLOCKS = 100000 };

static Move choose(const Table *table, Pairing pairing) {
    const Game *game = &table->game;
    Move legal[MAX_SEATS];
    game_legal(game, legal);
    if (game->need == NEED_TARGET)
        return legal[0];
    bool is_new = table->fixture.bots[game->actor] == BOT_NEW;
    bool hits = player_points(&game->players[game->actor]) < (is_new ? pairing.stay_at : OLD_STAY_AT);
    bool slips = is_new && keys_rand(table->dealer.keys, table->fixture.deal, table->questions) % 1000000 <
                               pairing.slips;
    return hits != slips ? MOVE_HIT : MOVE_STAY;
}

static void play(Table *table, Schedule *schedule, int64_t game, Pairing pairing) {
    Rules rules = rules_default(RULES_CLASSIC);
    Fixture fixture;
    schedule_fixture(schedule, game, &fixture);
    table_open(table, &fixture, &schedule->keys, &rules, SEATS, 0);
    while (table_play_on(table))
        table_move(table, choose(table, pairing));
}

Sample sample_play(Pairing pairing, int blocks) {
    Sample sample = {blocks, allocate((size_t)blocks, sizeof(double)),
                     allocate((size_t)blocks, sizeof(double))};
    Schedule schedule;
    Table tables[2] = {0};
    schedule_init(&schedule, SCHEDULE_COMPARISON, "study", SEATS, 2, NULL);
    for (int block = 0; block < blocks; block++) {
        play(&tables[0], &schedule, 2 * block, pairing);
        play(&tables[1], &schedule, 2 * block + 1, pairing);
        if (same_string(tables[0].record.at, tables[1].record.at))
            continue;
        for (const Table *table = tables; table < tables + 2; table++) {
            double won = table->fixture.bots[game_winner(&table->game)] == BOT_NEW;
            sample.raw[block] += (won - 0.5) / 2;
            sample.adjusted[block] += (won - 0.5 - table_luck(table)) / 2;
        }
    }
    text_free(&tables[0].record);
    text_free(&tables[1].record);
    schedule_free(&schedule);
    return sample;
}

void sample_free(Sample *sample) {
    free(sample->raw);
    free(sample->adjusted);
}

Mean mean_of(const double *values, const double *others, int count) {
    Sequential sums = {0};
    for (int index = 0; index < count; index++)
        sequential_add(&sums, values[index] - (others ? others[index] : 0), false);
    return (Mean){sums.mean, sqrt(sums.squares / (count - 1) / count)};
}

static bool goes_on(const Sequential *test, int fixed_blocks) {
    if (fixed_blocks > 0)
        return test->blocks < fixed_blocks;
    return test->blocks < MOST_BLOCKS && sequential_verdict(test) == VERDICT_UNDECIDED;
}

Trials trials_run(const Sample *sample, double low, double high, double elo, int trials, int fixed_blocks) {
    const Sequential fresh = {.low = low, .high = high, .seats = SEATS};
    double mean_size = 0;
    for (int block = 0; block < sample->blocks; block++)
        mean_size += fabs(sample->adjusted[block]) / sample->blocks;
    double chance_of_gain = (1 + sequential_expected(&fresh, elo) / mean_size) / 2;
    if (chance_of_gain < 0 || chance_of_gain > 1)
        return (Trials){NAN, NAN, NAN};
    Trials result = {0};
    Rng rng = {1};
    for (int trial = 0; trial < trials; trial++) {
        Sequential test = fresh;
        while (goes_on(&test, fixed_blocks)) {
            double size = fabs(sample->adjusted[rng_below(&rng, (uint32_t)sample->blocks)]);
            sequential_add(&test, rng_unit(&rng) < chance_of_gain ? size : -size, false);
        }
        Estimate estimate = sequential_estimate(&test);
        result.passed += (double)(sequential_verdict(&test) == VERDICT_PASS) / trials;
        result.covered += (double)(estimate.low <= elo && elo <= estimate.high) / trials;
        result.mean_games += 2.0 * (double)test.blocks / trials;
    }
    return result;
}
