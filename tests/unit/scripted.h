/* Positions and steps of any edition, written as words. */
#ifndef FLIP7_TESTS_SCRIPTED_H
#define FLIP7_TESTS_SCRIPTED_H

#include "engine/game/parts.h"
#include "engine/game/position.h"
#include "tests/unit/suite.h"

#include <stdlib.h>

static inline Card card_called(const Game *game, const char *word) {
    Card card = edition_card_named(game_edition(game), word, strlen(word));
    ck_assert_msg(card != CARD_NONE && game->deck.count[card] > 0, "the pile has no %s", word);
    return card;
}

/* Seat 0 is to hit or stay. `hands` is like "10 11 | 4 -2 stayed | 9 busted", and the pile has all else. */
static inline Game table_of(RuleSet set, const char *hands) {
    Game game = {.rules = rules_default(set), .round = 1, .seats = 1, .card = CARD_NONE};
    game.deck = game.rules.deck;
    game.phase = PHASE_PLAY;
    game.need = NEED_TURN;
    char word[32];
    for (int length = 0; sscanf(hands, "%31s%n", word, &length) == 1; hands += length) {
        Player *player = &game.players[game.seats - 1];
        if (strcmp(word, "|") == 0) {
            game.dealer = game.seats++;
        } else if (strcmp(word, "stayed") == 0 || strcmp(word, "busted") == 0) {
            player->status = word[0] == 's' ? STATUS_STAYED : STATUS_BUSTED;
        } else {
            Card card = card_called(&game, word);
            edition_hand_add(game_edition(&game), player, card);
            pile_remove(&game.deck, card);
        }
    }
    position_complete(&game);
    return game;
}

static inline Move move_called(const Game *game, const char *word) {
    if (game->need == NEED_TURN)
        return strcmp(word, "hit") == 0 ? MOVE_HIT : strcmp(word, "stay") == 0 ? MOVE_STAY : MOVE_NONE;
    if (word[0] == '>')
        return (Move)strtol(word + 1, NULL, 10);
    return pick_named(game_edition(game), word, strlen(word));
}

/* Each word is a card that is drawn, "hit", "stay", ">2" for a seat, or a pick such as "2:half". It must be
 * what the game needs. `events` gets those of the last, and may be NULL. */
static inline void play_with_events(Game *game, const char *script, Events *events) {
    char word[32];
    for (int length = 0; sscanf(script, "%31s%n", word, &length) == 1; script += length) {
        if (game->need == NEED_CARD) {
            game_draw(game, card_called(game, word), events);
        } else {
            ck_assert_msg(game_is_legal(game, move_called(game, word)), "%s is not legal", word);
            game_move(game, move_called(game, word), events);
        }
    }
}

static inline Game played(RuleSet set, const char *hands, const char *script) {
    Game game = table_of(set, hands);
    play_with_events(&game, script, NULL);
    return game;
}

#endif
