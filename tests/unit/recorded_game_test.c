#include "engine/game/recorded_game.h"
#include "engine/game/rng.h"
#include "engine/original/cards.h"
#include "tests/unit/suite.h"

#include <string.h>

/* Returns whether a round stalled. */
static bool play_without_ever_staying(RecordedGame *play, Rng *rng) {
    bool has_stalled = false;
    for (Need need; (need = recorded_game_need(play)) != NEED_NOTHING;) {
        Move legal[MAX_LEGAL];
        if (need == NEED_CARD)
            recorded_game_draw(play, rng_card(rng, &play->game.deck));
        else
            recorded_game_move(play, legal[game_legal(&play->game, legal) - 1]);
        has_stalled |= recorded_game_has_stalled(play);
        REQUIRE(play->questions < 1000000);
    }
    return has_stalled;
}

START_TEST(every_game_ends_at_a_full_table_that_never_stays_and_its_record_replays) {
    Rules rules = rules_default((RuleSet)_i);
    RecordedGame play = {0};
    Rng rng = {1};
    int stalled = 0;
    for (int game = 0; game < 100; game++) {
        recorded_game_start(&play, &rules, MAX_SEATS, true);
        stalled += play_without_ever_staying(&play, &rng);
        Replay replay;
        replay_begin(&replay, &rules, MAX_SEATS);
        for (Step step; (step = replay_next(&replay, play.record, play.length)).kind != STEP_END;) {
            REQUIRE(step_is_legal(&replay.game, step));
            replay_apply(&replay, step);
        }
        REQUIRE(memcmp(&replay.game, &play.game, sizeof play.game) == 0 &&
                replay.questions == play.questions);
    }
    ck_assert_int_gt(stalled, 0);
    recorded_game_free(&play);
}
END_TEST

START_TEST(a_seat_that_has_forfeited_stays_without_being_asked) {
    Rules rules = rules_default(RULES_CLASSIC);
    RecordedGame play = {0};
    recorded_game_start(&play, &rules, 2, true);
    recorded_game_draw(&play, 3);
    recorded_game_draw(&play, 4);
    recorded_game_forfeit(&play, 0);
    ck_assert_int_eq(recorded_game_need(&play), NEED_TURN);
    ck_assert_int_eq(play.game.actor, 1);
    ck_assert_str_eq(play.record, "de!AS");
    recorded_game_free(&play);
}
END_TEST

START_TEST(a_step_from_outside_is_checked) {
    Rules rules = rules_default(RULES_CLASSIC);
    pile_set(&rules.deck, CARD_X2, 0);
    static const char *const illegal[] = {"s", "T", "z", "!C", "!", "\xff"};
    Replay replay;
    replay_begin(&replay, &rules, 2);
    for (size_t index = 0; index < sizeof illegal / sizeof illegal[0]; index++)
        ck_assert(!step_is_legal(&replay.game, replay_next(&replay, illegal[index], strlen(illegal[index]))));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_game_ends_at_a_full_table_that_never_stays_and_its_record_replays,
                        RULES_CLASSIC, RULES_REVISED + 1);
    tcase_add_test(tests, a_seat_that_has_forfeited_stays_without_being_asked);
    tcase_add_test(tests, a_step_from_outside_is_checked);
}
