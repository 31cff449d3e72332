/* How many plain games a rollout is worth, on the gap between the champion's two best moves. The positions
 * are drawn at random from games among champions. Its arguments are how many, and the trials of each. */
#include "engine/game/rng.h"
#include "engine/model/advice.h"
#include "engine/model/rollout.h"

#include <stdio.h>
#include <stdlib.h>

/* Each question of one game is as likely as any other. */
static Game random_question(const Rules *rules, int seats, Rng *rng) {
    Game game;
    game_start(&game, rules, seats, NULL);
    Game chosen = game;
    for (uint32_t asked = 0; game.need != NEED_NOTHING;) {
        Advice advice;
        advice_for(&game, &advice);
        if (advice.count > 0 && rng_below(rng, ++asked) == 0)
            chosen = game;
        if (advice.count > 0)
            game_move(&game, advice.move[advice.best], NULL);
        else
            game_draw(&game, rng_card(rng, &game.deck), NULL);
    }
    return chosen;
}

typedef struct {
    double sum, squares;
} Moments;

static void add(Moments *moments, double value) {
    moments->sum += value;
    moments->squares += value * value;
}

static double variance(Moments moments, int count) {
    return (moments.squares - moments.sum * moments.sum / count) / (count - 1);
}

/* The variance of the gap in one trial. */
typedef struct {
    double plain, same_cards, less_luck;
} Noise;

static Noise measure(const Game *game, int trials, Rng *rng) {
    Advice advice;
    advice_for(game, &advice);
    int second = advice.best == 0;
    for (int index = 0; index < advice.count; index++)
        second = index != advice.best && advice.win[index] > advice.win[second] ? index : second;
    Moments wins[2] = {0};
    Moments gaps[2] = {0};
    for (int trial = 0; trial < trials; trial++) {
        uint64_t deal = rng_next(rng);
        Playout one = rollout_play(game, advice.move[advice.best], deal);
        Playout other = rollout_play(game, advice.move[second], deal);
        add(&wins[0], one.has_won);
        add(&wins[1], other.has_won);
        add(&gaps[0], one.has_won - other.has_won);
        add(&gaps[1], (one.has_won - one.luck) - (other.has_won - other.luck));
    }
    /* On cards of their own, the two moves' variances would add. */
    return (Noise){variance(wins[0], trials) + variance(wins[1], trials), variance(gaps[0], trials),
                   variance(gaps[1], trials)};
}

int main(int argc, char **argv) {
    int positions = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 150;
    int trials = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 20;
    puts("Rules      Seats  Same cards  And less luck");
    for (RuleSet set = 0; set < RULE_SET_COUNT; set += 2)
        for (int seats = 2; seats <= 4; seats += 2) {
            Rules rules = rules_default(set);
            Rng rng = {(uint64_t)seats};
            Noise all = {0};
            for (int position = 0; position < positions; position++) {
                Game game = random_question(&rules, seats, &rng);
                Noise noise = measure(&game, trials, &rng);
                all = (Noise){all.plain + noise.plain, all.same_cards + noise.same_cards,
                              all.less_luck + noise.less_luck};
            }
            printf("%-10s %5d %10.1fx %13.0fx\n", rules_set_name(set), seats, all.plain / all.same_cards,
                   all.plain / all.less_luck);
            fflush(stdout);
        }
    return 0;
}
