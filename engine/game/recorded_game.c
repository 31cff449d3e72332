#include "engine/game/recorded_game.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 512 };

static bool grow_record(RecordedGame *play) {
    size_t capacity = play->capacity ? 2 * play->capacity : FIRST_CAPACITY;
    char *record = play->is_out_of_memory ? NULL : realloc(play->record, capacity);
    play->is_out_of_memory = !record;
    if (record) {
        play->record = record;
        play->capacity = capacity;
    }
    return record != NULL;
}

static inline void note(RecordedGame *play, char mark) {
    if (!play->keeps_record || (play->length + 1 >= play->capacity && !grow_record(play)))
        return;
    play->record[play->length++] = mark;
    play->record[play->length] = '\0';
}

void recorded_game_start(RecordedGame *play, const Rules *rules, int seats, bool keeps_record) {
    play->questions = play->counted_round = play->round_questions = 0;
    play->keeps_record = keeps_record;
    play->is_out_of_memory = false;
    play->length = 0;
    if (play->record)
        play->record[0] = '\0';
    game_start(&play->game, rules, seats, NULL);
}

void recorded_game_draw(RecordedGame *play, Card card) {
    note(play, record_card(card));
    game_draw(&play->game, card, NULL);
}

void recorded_game_move(RecordedGame *play, Move move) {
    if (move_is_pick(move)) {
        note(play, record_move(move_seat(move)));
        note(play, record_card(move_card(move)));
    } else {
        note(play, record_move(move));
    }
    play->questions++;
    play->round_questions = play->counted_round == play->game.round ? play->round_questions + 1 : 1;
    play->counted_round = play->game.round;
    game_move(&play->game, move, NULL);
}

void recorded_game_forfeit(RecordedGame *play, int seat) {
    note(play, RECORD_FORFEIT);
    note(play, record_move(seat));
    game_forfeit(&play->game, seat);
}

void recorded_game_apply(RecordedGame *play, Step step) {
    if (step.kind == STEP_DRAW)
        recorded_game_draw(play, (Card)step.value);
    else if (step.kind == STEP_MOVE)
        recorded_game_move(play, step.value);
    else if (step.kind == STEP_FORFEIT)
        recorded_game_forfeit(play, step.value);
}

void recorded_game_move_by_default(RecordedGame *play) {
    Move legal[MAX_LEGAL];
    game_legal(&play->game, legal);
    recorded_game_move(play, legal[0]);
}

void recorded_game_free(RecordedGame *play) {
    free(play->record);
    play->record = NULL;
    play->length = play->capacity = 0;
}
