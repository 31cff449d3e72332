#include "tests/tuning/simulation.h"

#include "bots/strategy/strategy.h"
#include "referee/base/text.h"
#include "referee/results/run_kind.h"
#include "referee/worker/table.h"

#include <math.h>

enum { SEATS = 4, FIELD_BOTS = 2 };

typedef struct {
    Move (*strategy)(const Game *game); /* For a field bot. */
    double numbers[RACER_NUMBERS];
    bool crashes;
} Contestant;

static Contestant racer_with(const Trial *trial, int count, const double *values) {
    Contestant contestant = {0};
    for (int at = 0; at < RACER_NUMBERS; at++)
        contestant.numbers[at] = at < count ? values[at] : USUAL_NUMBERS[at];
    contestant.crashes = trial->crashes && trial->crashes(contestant.numbers);
    return contestant;
}

static Contestant field_bot(int index) {
    return (Contestant){.strategy = index == 0 ? counter_move : racer_move};
}

static void play(Table *table, const Fixture *fixture, const Keys *keys, const Contestant *seated,
                 Outcome *outcome) {
    Rules rules = rules_default(RULES_CLASSIC);
    table_close(table);
    table_open(table, fixture, keys, &rules, SEATS);
    const Game *game = &table->play.game;
    while (table_play_on(table)) {
        const Contestant *actor = &seated[game->actor];
        if (actor->crashes)
            table_forfeit(table, game->actor, FAULT_CRASH, "as the trial has it");
        else
            table_move(table,
                       actor->strategy ? actor->strategy(game) : open_racer_move(game, actor->numbers));
    }
    table_outcome(table, outcome);
    table_measure_luck(table, outcome);
}

void simulate_tuning(Tuning *tuning, const Trial *trial, const char *seed, int64_t games, bool with_check) {
    Parameters parameters = trial_parameters(trial);
    tuning_init(tuning, &(TuningPlan){parameters, seed, rules_default(RULES_CLASSIC), SEATS,
                                      trial->has_field ? FIELD_BOTS : 0, .games = games,
                                      .search_version = SEARCH_VERSION});
    Keys keys;
    keys_from_seed(&keys, seed);
    Table table = {0};
    Scheduler *scheduler = &tuning->scheduler;
    for (Order order; (with_check || tuning->stage == TUNING_SEARCHING) &&
                      scheduler->next(scheduler, &order) == SCHEDULER_ORDER;) {
        if (order.kind != ORDER_PLAY)
            continue;
        Contestant seated[SEATS];
        for (int seat = 0; seat < SEATS; seat++) {
            int bot = order.fixture.bots[seat];
            seated[seat] = tuning_is_field_bot(tuning, bot)
                               ? field_bot(bot - FIRST_TUNING_FIELD_BOT)
                               : racer_with(trial, parameters.count, tuning->bots[bot].values);
        }
        Outcome outcome = {0};
        play(&table, &order.fixture, &keys, seated, &outcome);
        scheduler->tell(scheduler, &outcome);
    }
    table_free(&table);
}

Lead simulate_match(const Trial *trial, const double *one, const double *other, const char *seed,
                    int64_t games, Method method) {
    int count = trial_parameters(trial).count;
    const Contestant bots[] = {racer_with(trial, count, one), racer_with(trial, count, other), field_bot(0),
                               field_bot(1)};
    Comparison comparison = {.test = {.seats = SEATS, .has_field = trial->has_field},
                             .rules = rules_default(RULES_CLASSIC),
                             .example_count = MOST_EXAMPLES};
    MirrorPairs pairs;
    mirror_pairs_init(&pairs, seed, SEATS, FIRST_FIELD_BOT + (trial->has_field ? FIELD_BOTS : 0));
    Keys keys;
    keys_from_seed(&keys, seed);
    Table table = {0};
    for (int64_t game = 0; game < games; game++) {
        Fixture fixture;
        mirror_pairs_fixture(&pairs, game, &fixture);
        fixture.deal = method == BY_WINS ? game : fixture.deal;
        fixture.judged_seats = method == BY_MIRRORED_WINS_LESS_LUCK ? fixture.judged_seats : 0;
        Contestant seated[SEATS];
        for (int seat = 0; seat < SEATS; seat++)
            seated[seat] = bots[fixture.bots[seat]];
        Outcome outcome = {0};
        play(&table, &fixture, &keys, seated, &outcome);
        comparison_add(&comparison, &outcome);
    }
    const Sequential *test = &comparison.test;
    double error = sqrt(test->squares) / (double)test->blocks / sequential_expected(test, 1);
    Lead lead = {sequential_estimate(test).elo, error};
    table_free(&table);
    mirror_pairs_free(&pairs);
    comparison_free(&comparison);
    return lead;
}
