/* Seeded random games at every table size, with every invariant checked after every step. */
#include "engine/game/put.h"
#include "engine/game/question.h"
#include "engine/game/rng.h"
#include "engine/original/cards.h"
#include "tests/unit/suite.h"

enum { GAMES_A_SIZE = 60, MOST_STEPS = 200000 };

static Rules random_rules(Rng *rng) {
    Rules rules = rules_default(rng_below(rng, 2));
    if (rng_below(rng, 2))
        return rules;
    rules.target = (uint16_t)(1 + rng_below(rng, 400));
    for (Card card = CARD_PLUS_2; card < CARD_KINDS; card++)
        pile_set(&rules.deck, card, (int)rng_below(rng, FULL_DECK.count[card] + 1U));
    return rules;
}

static void require_same_position(const Game *parsed, const Game *game) {
    REQUIRE(memcmp(parsed, game, sizeof *game) == 0);
}

static void require_round_trip(const Game *game, Rng *rng) {
    char line[WIRE_LINE_SIZE];
    char cause[CAUSE_SIZE];
    Envelope envelope = {rng_below(rng, 1U << 30), rng_below(rng, 1000), 1000, rng_below(rng, 300),
                         rng_below(rng, 1U << 31)};
    size_t length = (size_t)(question_write(line, &envelope, game) - line) - 1;
    REQUIRE(length + PUT_SLACK < WIRE_LINE_SIZE);
    line[length] = '\0';
    Question read;
    Question scanned;
    if (!question_read(line, length, &read, cause))
        ck_abort_msg("%s: %s", cause, line);
    REQUIRE(question_scan(line, length, &scanned));
    require_same_position(&read.position, game);
    require_same_position(&scanned.position, game);
    REQUIRE(memcmp(&read.envelope, &envelope, sizeof envelope) == 0);
    REQUIRE(memcmp(&scanned.envelope, &envelope, sizeof envelope) == 0);
}

static void step(Game *game, Rng *rng, unsigned greed) {
    Events events;
    if (game->need == NEED_CARD) {
        game_draw(game, rng_card(rng, &game->deck), &events);
        return;
    }
    Move legal[MAX_SEATS];
    int count = game_legal(game, legal);
    REQUIRE(count >= 2);
    require_round_trip(game, rng);
    bool hits = game->need == NEED_TURN && rng_below(rng, 100) < greed;
    game_move(game, hits ? MOVE_HIT : legal[rng_below(rng, (uint32_t)count)], &events);
    if (rng_below(rng, 2000) == 0)
        game_forfeit(game, (int)rng_below(rng, game->seats));
}

START_TEST(random_games_keep_every_card_end_and_survive_the_wire) {
    Rng rng = {(uint64_t)_i};
    for (int number = 0; number < GAMES_A_SIZE; number++) {
        Rules rules = random_rules(&rng);
        unsigned greed = rng_below(&rng, 90);
        Game game;
        game_start(&game, &rules, _i, NULL);
        for (int steps = 0; game.need != NEED_NOTHING; steps++) {
            REQUIRE(steps < MOST_STEPS && game.deck.size > 0);
            step(&game, &rng, greed);
            Pile cards = position_cards(&game);
            REQUIRE(memcmp(&cards, &rules.deck, sizeof cards) == 0);
        }
        game.forfeited = 0;
        int winner = game_winner(&game);
        REQUIRE(game.players[winner].total >= rules.target);
        for (int seat = 0; seat < game.seats; seat++)
            REQUIRE(seat == winner || game.players[seat].total < game.players[winner].total);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, random_games_keep_every_card_end_and_survive_the_wire, 1, MAX_SEATS + 1);
}
