/* A bot's line, as the answer to a greeting, a turn, a choice of seat and a choice of card. */
#include "engine/game/edition.h"
#include "referee/base/unicode.h"
#include "referee/settings/settings.h"
#include "referee/worker/reply.h"
#include "tests/fuzz/probes.h"

enum { ID = 17, LONGEST_COMPLAINT = 600 };

static void check_complaint(Reply reply, Text *why) {
    HOLDS((reply == REPLY_INVALID) == (why->length > 0));
    HOLDS(why->length < LONGEST_COMPLAINT && strlen(text_string(why)) == why->length);
    HOLDS(!unicode_has_control(text_string(why)));
    text_free(why);
}

static bool probe_greeting(const char *line, size_t length) {
    Text why = {0};
    Capabilities capabilities = {0};
    Reply reply = reply_to_hello(line, length, &capabilities, &why);
    HOLDS(reply != REPLY_GOOD || (capabilities.games >= 1 && capabilities.games <= MAX_AT_ONCE));
    check_complaint(reply, &why);
    return reply == REPLY_GOOD;
}

static Reply hear(const char *line, size_t length, const Game *game, Move *move) {
    Text why = {0};
    Reply reply = reply_to_question(line, length, ID, game, move, &why);
    HOLDS(reply != REPLY_GOOD || game_is_legal(game, *move));
    check_complaint(reply, &why);
    return reply;
}

/* Deals the cards from `first` on. For a pick, two hands are dealt before, and the card is kept. */
static Game first_question(RuleSet set, const char *first, bool picks_card) {
    Rules rules = rules_default(set);
    Game game;
    game_start(&game, &rules, 3, NULL);
    if (picks_card) {
        game_draw(&game, 10, NULL);
        game_draw(&game, 11, NULL);
    }
    for (Card card = edition_card_named(game_edition(&game), first, strlen(first)); !game_asks(&game); card++)
        game_draw(&game, card, NULL);
    if (picks_card)
        game_move(&game, game.actor, NULL);
    HOLDS(game.picks_card == picks_card);
    return game;
}

/* A space after the brace forces the slow reader, which must agree with the quick one. */
static bool probe_answer(const char *line, size_t length, Game game) {
    Text spaced = {0};
    text_add(&spaced, "{ ");
    text_add_bytes(&spaced, line + 1, length - 1);
    Move quick = MOVE_NONE;
    Move slow = MOVE_NONE;
    Reply reply = hear(line, length, &game, &quick);
    HOLDS(hear(spaced.at, spaced.length, &game, &slow) == reply);
    HOLDS(reply != REPLY_GOOD || quick == slow);
    text_free(&spaced);
    return reply == REPLY_GOOD;
}

bool probe_reply(char *bytes, size_t length) {
    const char *newline = memchr(bytes, '\n', length);
    length = newline ? (size_t)(newline - bytes) : length;
    bytes[length] = '\0';
    if (bytes[0] != '{')
        return false;
    int accepted = probe_greeting(bytes, length);
    accepted += probe_answer(bytes, length, first_question(RULES_CLASSIC, "1", false));
    accepted += probe_answer(bytes, length, first_question(RULES_CLASSIC, "freeze", false));
    accepted += probe_answer(bytes, length, first_question(RULES_VENGEANCE, "steal", true));
    return accepted > 0;
}
