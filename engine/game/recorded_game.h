/* One game as the referee plays it: the state machine, its record, and the moves that nobody is asked for.
 * Whoever holds it supplies the cards and the answers:
 *
 *     for (Need need; (need = recorded_game_need(&play)) != NEED_NOTHING;)
 *         need == NEED_CARD ? recorded_game_draw(&play, a card) : recorded_game_move(&play, an answer); */
#ifndef FLIP7_GAME_RECORDED_GAME_H
#define FLIP7_GAME_RECORDED_GAME_H

#include "engine/game/record.h"

/* At a crowded table the pile can shrink to cards that save and one repeat, so that players who never stay
 * are saved for ever. After this many questions in one round, everybody gives the default answer. */
enum { MOST_ROUND_QUESTIONS = 1000 };

/* Zero it before its first start. One that keeps no record never allocates, and copies by assignment. */
typedef struct {
    Game game;
    int64_t questions; /* So far, those that were answered for a seat included. */
    int32_t counted_round, round_questions;
    bool keeps_record;
    bool is_out_of_memory; /* The game goes on, but its record stopped growing. */
    char *record;          /* Ends with a NUL, or is NULL while it is empty. */
    size_t length, capacity;
} RecordedGame;

/* The record's memory is kept from the game before. */
void recorded_game_start(RecordedGame *play, const Rules *rules, int seats, bool keeps_record);

/* The card must be in the pile, and the move legal. */
void recorded_game_draw(RecordedGame *play, Card card);
void recorded_game_move(RecordedGame *play, Move move);
void recorded_game_forfeit(RecordedGame *play, int seat);
void recorded_game_apply(RecordedGame *play, Step step);

static inline bool recorded_game_has_stalled(const RecordedGame *play) {
    return play->round_questions >= MOST_ROUND_QUESTIONS && play->counted_round == play->game.round;
}

/* Whether the question that is due is answered without asking: for a seat that has forfeited, and for
 * everybody in a round that has stalled. */
static inline bool recorded_game_answers_itself(const RecordedGame *play) {
    return game_asks(&play->game) &&
           (game_has_forfeited(&play->game, play->game.actor) || recorded_game_has_stalled(play));
}

void recorded_game_move_by_default(RecordedGame *play);

/* Gives those answers, and says what is needed then. */
static inline Need recorded_game_need(RecordedGame *play) {
    while (recorded_game_answers_itself(play))
        recorded_game_move_by_default(play);
    return (Need)play->game.need;
}

void recorded_game_free(RecordedGame *play);

#endif
