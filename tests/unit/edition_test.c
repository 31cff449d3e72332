/* What every edition must pass: its list of cards, and seeded random games under each of its rule sets, at
 * every table size, with every invariant checked after every step. */
#include "engine/game/parts.h"
#include "engine/game/question.h"
#include "engine/game/recorded_game.h"
#include "engine/game/rng.h"
#include "engine/game/view.h"
#include "tests/unit/suite.h"

enum { GAMES_A_SIZE = 30, MOST_QUESTIONS = 200000 };

START_TEST(the_cards_are_described_and_found_by_name) {
    Rules rules = rules_default((RuleSet)_i);
    const Edition *edition = rules_edition(&rules);
    ck_assert_int_eq(rules_set_named(rules_set_name(rules.set)), _i);
    ck_assert_int_le(edition->kinds + edition->topics, MAX_KINDS);
    int size = 0;
    for (Card card = 0; card < edition->kinds + edition->topics; card++) {
        const CardKind *kind = &edition->cards[card];
        ck_assert_int_eq(edition_card_named(edition, kind->name, strlen(kind->name)), card);
        ck_assert(kind->title && rules_card_help(&rules, card) && (kind->face || kind->symbol));
        ck_assert(card >= edition->plain_numbers ||
                  (kind->card_class == CLASS_NUMBER && kind->value == card));
        ck_assert((rules.deck.count[card] > 0) == (card < edition->kinds));
        size += rules.deck.count[card];
    }
    ck_assert_int_eq(size, rules.deck.size);
    ck_assert_int_le(size, MAX_DECK_SIZE);
}
END_TEST

static Rules random_rules(RuleSet set, Rng *rng) {
    Rules rules = rules_default(set);
    if (rng_below(rng, 2))
        return rules;
    rules.target = (uint16_t)(1 + rng_below(rng, 400));
    for (Card card = 0; card < rules_edition(&rules)->kinds; card++)
        if (rules_edition(&rules)->cards[card].card_class != CLASS_NUMBER)
            pile_set(&rules.deck, card, (int)rng_below(rng, rules.deck.count[card] + 1U));
    return rules;
}

static bool is_same(const Question *read, const Envelope *envelope, const Game *game) {
    return memcmp(&read->envelope, envelope, sizeof *envelope) == 0 &&
           memcmp(&read->position, game, sizeof *game) == 0;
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
    REQUIRE(question_scan(line, length, &read) && is_same(&read, &envelope, game));
    if (!position_check(game, cause))
        ck_abort_msg("%s: %s", cause, line);
    /* This reader takes a hundred times as long, so it gets a sample. */
    if (rng_below(rng, 8) == 0)
        REQUIRE(question_read(line, length, memset(&read, 0, sizeof read), cause) &&
                is_same(&read, &envelope, game));
}

static Move random_answer(const Game *game, Rng *rng, unsigned greed) {
    Move legal[MAX_LEGAL];
    int count = game_legal(game, legal);
    REQUIRE(count >= 2 && count <= MAX_LEGAL);
    Move tried = (Move)rng_below(rng, game->picks_card ? (uint32_t)move_pick(game->seats, 0) : MOVE_NONE + 1);
    bool is_listed = false;
    for (int index = 0; index < count; index++) {
        REQUIRE(game_is_legal(game, legal[index]));
        is_listed |= legal[index] == tried;
    }
    REQUIRE(game_is_legal(game, tried) == is_listed);
    bool hits = game->need == NEED_TURN && rng_below(rng, 100) < greed;
    return hits ? MOVE_HIT : legal[rng_below(rng, (uint32_t)count)];
}

static void play_at_random(RecordedGame *play, const Rules *rules, Rng *rng) {
    const Game *game = &play->game;
    unsigned greed = rng_below(rng, 90);
    for (Need need; (need = recorded_game_need(play)) != NEED_NOTHING;) {
        REQUIRE(play->questions < MOST_QUESTIONS && game->deck.size > 0);
        if (need == NEED_CARD) {
            recorded_game_draw(play, rng_card(rng, &game->deck));
        } else if (rng_below(rng, 2000) == 0) {
            recorded_game_forfeit(play, game->actor);
        } else {
            require_round_trip(game, rng);
            recorded_game_move(play, random_answer(game, rng, greed));
        }
        Pile cards = position_cards(game);
        REQUIRE(memcmp(&cards, &rules->deck, sizeof cards) == 0);
    }
}

static void require_true_view(const View *view, const Game *game) {
    for (int seat = 0; seat < game->seats; seat++) {
        const SeatView *shown = &view->seats[seat];
        const Player *player = &game->players[seat];
        Player held = {.total = shown->total, .status = shown->status};
        for (int index = 0; index < shown->count; index++)
            if (shown->cards[index].mark == MARK_PLAIN && game_card(game, shown->cards[index].card)->is_held)
                edition_hand_add(game_edition(game), &held, shown->cards[index].card);
        /* A seat that has busted may be made to draw on, and those cards are in no hand. */
        REQUIRE(shown->status == player->status && shown->count < MAX_SHOWN);
        REQUIRE(player->status == STATUS_BUSTED || memcmp(&held, player, sizeof held) == 0);
    }
}

/* A drawn card that leaves the seat alone busts it exactly when the edition's odds say so. */
static void require_foreseen_bust(const Game *before, Card card, const Events *events) {
    if (game_card(before, card)->is_aimed || before->players[before->actor].status == STATUS_BUSTED)
        return;
    bool has_busted = events->count > 1 && events->list[1].kind == EVENT_BUST;
    REQUIRE(has_busted == game_edition(before)->busts(before, before->actor, card));
}

static void require_replay(const RecordedGame *play) {
    Replay replay;
    View view = {0};
    replay_begin(&replay, &play->game.rules, play->game.seats);
    for (Step step; (step = replay_next(&replay, play->record, play->length)).kind != STEP_END;) {
        Game before = replay.game;
        REQUIRE(step_is_legal(&before, step));
        replay_apply(&replay, step);
        REQUIRE(replay.events.count <= MAX_EVENTS);
        if (step.kind == STEP_DRAW)
            require_foreseen_bust(&before, (Card)step.value, &replay.events);
        for (int index = 0; index < replay.events.count; index++)
            view_follow(&view, &replay.game, &replay.events, index);
        view_sweep(&view);
        if (replay.game.need != NEED_NOTHING)
            require_true_view(&view, &replay.game);
    }
    REQUIRE(memcmp(&replay.game, &play->game, sizeof play->game) == 0 && replay.questions == play->questions);
}

static void require_fair_end(Game game) {
    game.forfeited = 0;
    int winner = game_winner(&game);
    if (RULE_SETS[game.rules.set].totals_can_fall && game.round >= game.rules.target)
        return;
    REQUIRE(game.players[winner].total >= game.rules.target);
    for (int seat = 0; seat < game.seats; seat++)
        REQUIRE(seat == winner || game.players[seat].total < game.players[winner].total);
}

START_TEST(random_games_keep_every_card_survive_the_wire_end_and_replay) {
    Rng rng = {(uint64_t)_i};
    RecordedGame play = {0};
    for (int number = 0; number < GAMES_A_SIZE * MAX_SEATS; number++) {
        Rules rules = random_rules((RuleSet)_i, &rng);
        recorded_game_start(&play, &rules, 1 + number % MAX_SEATS, true);
        play_at_random(&play, &rules, &rng);
        require_fair_end(play.game);
        require_replay(&play);
    }
    recorded_game_free(&play);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_cards_are_described_and_found_by_name, 0, RULE_SET_COUNT);
    tcase_add_loop_test(tests, random_games_keep_every_card_survive_the_wire_end_and_replay, 0,
                        RULE_SET_COUNT);
}
