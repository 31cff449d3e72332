/* A question, as the C kit, `advise` and `check --ask` read it. */
#include "engine/game/question.h"
#include "engine/game/rng.h"
#include "tests/fuzz/probes.h"

#include <string.h>

enum { STEPS_PLAYED = 300 };

static void check_round_trip(const Game *game) {
    char line[WIRE_LINE_SIZE];
    char cause[CAUSE_SIZE];
    size_t length = (size_t)(question_write(line, &(Envelope){.id = 1}, game) - line) - 1;
    line[length] = '\0';
    Question read;
    Question scanned;
    HOLDS(question_read(line, length, &read, cause) && question_scan(line, length, &scanned));
    HOLDS(memcmp(&read.position, game, sizeof *game) == 0);
    HOLDS(memcmp(&scanned.position, game, sizeof *game) == 0);
}

static void check_play_goes_on(Game game, Rng rng) {
    for (int step = 0; step < STEPS_PLAYED && game.need != NEED_NOTHING; step++) {
        Move legal[MAX_LEGAL];
        Events events;
        int count = game_legal(&game, legal);
        HOLDS(game.deck.size > 0 && (game.need == NEED_CARD || count >= 2));
        if (game.need == NEED_CARD)
            game_draw(&game, rng_card(&rng, &game.deck), &events);
        else
            game_move(&game, legal[rng_below(&rng, (uint32_t)count)], &events);
        Pile cards = position_cards(&game);
        HOLDS(memcmp(&cards, &game.rules.deck, sizeof cards) == 0);
    }
}

bool probe_question(char *bytes, size_t length) {
    Question question;
    char cause[CAUSE_SIZE] = "";
    question_scan(bytes, length - (length > 0 && bytes[length - 1] == '\n'), &question);
    if (!question_read(bytes, length, &question, cause)) {
        HOLDS(cause[0]);
        return false;
    }
    HOLDS(game_asks(&question.position));
    check_round_trip(&question.position);
    check_play_goes_on(question.position, (Rng){(uint64_t)question.envelope.rand});
    return true;
}
