/* Observations of positions that come from outside: from questions, and from records. */
#include "python/native/native.h"

#include "engine/game/recorded_game.h"

static const Game *game_in(PyObject *positions, size_t row) {
    PyObject *position = PyTuple_GET_ITEM(positions, row);
    return PyObject_TypeCheck(position, &POSITION_TYPE) ? &((PositionObject *)position)->game : NULL;
}

/* observe_positions(positions, viewer, observations, masks). A viewer of -1 is each position's actor. */
PyObject *observe_positions(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *positions = NULL;
    PyObject *arrays[2];
    int viewer = 0;
    if (!PyArg_ParseTuple(arguments, "O!iOO", &PyTuple_Type, &positions, &viewer, &arrays[0], &arrays[1]))
        return NULL;
    size_t count = (size_t)PyTuple_GET_SIZE(positions);
    const Game *first = count ? game_in(positions, 0) : NULL;
    const Edition *edition = first ? game_edition(first) : EDITIONS[0];
    Buffers buffers = {0};
    Rows rows = rows_borrow(&buffers, layout_of(edition), arrays, count);
    bool ok = !buffers.failed;
    for (size_t row = 0; ok && row < count; row++) {
        const Game *game = game_in(positions, row);
        ok = (game && viewer < game->seats && game_edition(game) == edition) ||
             REFUSE("Positions of one edition, with that seat, are needed");
        if (ok)
            rows_write(&rows, row, game, viewer < 0 ? game->actor : viewer);
    }
    buffers_release(&buffers);
    return ok ? new_reference(Py_None) : NULL;
}

typedef struct {
    const char *record;
    Py_ssize_t length, from;
    unsigned seats; /* Those whose questions are wanted, a bit for each. */
    Py_ssize_t room, count;
    Rows seen;
    int64_t *actions, *movers;
} Decisions;

/* Returns where the record stops being legal, which is its length if it never does. */
static size_t walk_record(RecordedGame *play, Decisions *rows) {
    const Game *game = &play->game;
    size_t at = 0;
    for (Step step; (step = record_step(rows->record, (size_t)rows->length, at, game)).kind != STEP_END;) {
        if (!step_is_legal(game, step))
            break;
        bool is_wanted = step.kind == STEP_MOVE && (Py_ssize_t)at >= rows->from &&
                         (rows->seats >> game->actor) & 1U && !recorded_game_answers_itself(play);
        if (is_wanted && rows->count < rows->room) {
            rows_write(&rows->seen, (size_t)rows->count, game, game->actor);
            rows->actions[rows->count] = action_from_move(rows->seen.layout, game, step.value);
            rows->movers[rows->count] = game->actor;
        }
        rows->count += is_wanted;
        recorded_game_apply(play, step);
        at += step_length(step);
    }
    return at;
}

/* observe_record(position, record, from, seats, room, observations, masks, actions, movers) plays the record
 * on the position, and returns how many questions were answered. It writes a row for the first `room`. */
PyObject *observe_record(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PositionObject *position = NULL;
    PyObject *arrays[4];
    Decisions rows = {0};
    int room = 0;
    if (!PyArg_ParseTuple(arguments, "O!s#nIiOOOO", &POSITION_TYPE, &position, &rows.record, &rows.length,
                          &rows.from, &rows.seats, &room, &arrays[0], &arrays[1], &arrays[2], &arrays[3]))
        return NULL;
    Buffers buffers = {0};
    rows.room = room > 0 ? room : 0;
    RecordedGame play = {.game = position->game};
    rows.seen = rows_borrow(&buffers, layout_of(game_edition(&play.game)), arrays, (size_t)rows.room);
    rows.actions = BORROW_OUTPUT(&buffers, arrays[2], (size_t)rows.room, int64_t);
    rows.movers = BORROW_OUTPUT(&buffers, arrays[3], (size_t)rows.room, int64_t);
    size_t reached = buffers.failed ? 0 : walk_record(&play, &rows);
    buffers_release(&buffers);
    if (buffers.failed)
        return NULL;
    if (reached < (size_t)rows.length)
        return PyErr_Format(PyExc_ValueError, "its record breaks the rules at character %zu", reached + 1);
    position_set(position, &play.game);
    return PyLong_FromSsize_t(rows.count);
}
