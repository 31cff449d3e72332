/* The half of flip7.Position that a search calls in its inner loop. flip7/position.py adds the rest.
 * An argument can run Python code that changes the position, so each method reads its arguments first. */
#include "python/native/native.h"

#include "engine/game/parts.h"
#include "engine/game/question.h"
#include "engine/game/recorded_game.h"
#include "engine/model/model.h"
#include "python/native/rival.h"

/* Only an edited deck can keep a game going for this long. */
enum { MOST_ROLLOUT_STEPS = 5000000 };

static PyObject *create(PyTypeObject *type, PyObject *Py_UNUSED(arguments), PyObject *Py_UNUSED(keywords)) {
    PositionObject *self = (PositionObject *)type->tp_alloc(type, 0);
    Rules rules = rules_default(RULES_CLASSIC);
    if (self) {
        game_start(&self->game, &rules, 1, NULL);
        position_changed(self);
    }
    return (PyObject *)self;
}

static PyObject *copy(PositionObject *self, PyObject *Py_UNUSED(nothing)) {
    PositionObject *twin = (PositionObject *)Py_TYPE(self)->tp_alloc(Py_TYPE(self), 0);
    if (twin) {
        position_set(twin, &self->game);
        twin->rand = self->rand;
    }
    return (PyObject *)twin;
}

static PyObject *start(PositionObject *self, PyObject *arguments) {
    Rules rules;
    int seats = 0;
    if (!PyArg_ParseTuple(arguments, "O&i", rules_convert, &rules, &seats) || !seats_check(seats, 1))
        return NULL;
    game_start(&self->game, &rules, seats, NULL);
    position_changed(self);
    Py_RETURN_NONE;
}

static PyObject *load(PositionObject *self, PyObject *arguments) {
    PyObject *list = NULL;
    long long rand = 0;
    int is_question = 0;
    Game game;
    char cause[CAUSE_SIZE];
    if (!PyArg_ParseTuple(arguments, "O!Lp", &PyList_Type, &list, &rand, &is_question) ||
        !fields_read(list, &game))
        return NULL;
    if (is_question && !position_check(&game, cause))
        return PyErr_Format(PyExc_ValueError, "%s", cause);
    position_set(self, &game);
    self->rand = rand;
    Py_RETURN_NONE;
}

static PyObject *scan(PositionObject *self, PyObject *line) {
    char *text = NULL;
    Py_ssize_t length = 0;
    Question question;
    char cause[CAUSE_SIZE];
    if (PyBytes_AsStringAndSize(line, &text, &length) < 0)
        return NULL;
    length -= length > 0 && text[length - 1] == '\n';
    if (length >= WIRE_LINE_SIZE || !question_scan(text, (size_t)length, &question) ||
        !position_check(&question.position, cause))
        Py_RETURN_NONE;
    /* The scan trusts a pile's size, and a draw would run past a wrong one. */
    int cards[2] = {0, 0};
    for (Card card = 0; card < MAX_KINDS; card++) {
        cards[0] += question.position.deck.count[card];
        cards[1] += question.position.discard.count[card];
    }
    if (cards[0] != question.position.deck.size || cards[1] != question.position.discard.size)
        Py_RETURN_NONE;
    position_set(self, &question.position);
    self->rand = question.envelope.rand;
    return Py_BuildValue("LL", (long long)question.envelope.id, (long long)question.envelope.more);
}

PyObject *move_object(const Game *game, Move move) {
    if (move == MOVE_STAY || move == MOVE_HIT)
        return new_reference(move == MOVE_HIT ? NAMES.hit : NAMES.stay);
    if (move_is_pick(move))
        return PyUnicode_FromFormat("%d:%s", move_seat(move), game_card(game, move_card(move))->name);
    return PyLong_FromLong(move);
}

static PyObject *seat_object(int seat) {
    return seat == NO_SEAT ? new_reference(Py_None) : PyLong_FromLong(seat);
}

static PyObject *legal_moves(PositionObject *self, PyObject *Py_UNUSED(nothing)) {
    Move legal[MAX_LEGAL];
    int count = game_legal(&self->game, legal);
    PyObject *list = PyList_New(count);
    for (int index = 0; list && index < count; index++) {
        PyObject *move = move_object(&self->game, legal[index]);
        PyList_SET_ITEM(list, index, move);
        if (!move)
            Py_CLEAR(list);
    }
    return list;
}

/* A step that is not legal anywhere if `what` names neither a card nor a move. */
static Step read_step(const Game *game, PyObject *what) {
    if (what == NAMES.hit || what == NAMES.stay)
        return (Step){STEP_MOVE, what == NAMES.hit ? MOVE_HIT : MOVE_STAY};
    if (!PyUnicode_Check(what)) {
        Py_ssize_t seat = PyIndex_Check(what) ? PyNumber_AsSsize_t(what, NULL) : NO_SEAT;
        return (Step){STEP_MOVE, seat >= 0 && seat < MAX_SEATS ? (int)seat : MOVE_NONE};
    }
    Py_ssize_t length = 0;
    const char *text = PyUnicode_AsUTF8AndSize(what, &length);
    if (!text)
        return (Step){STEP_MOVE, MOVE_NONE};
    if (game->need == NEED_CARD)
        return (Step){STEP_DRAW, edition_card_named(game_edition(game), text, (size_t)length)};
    if (game->picks_card)
        return (Step){STEP_MOVE, pick_named(game_edition(game), text, (size_t)length)};
    if (PyUnicode_CompareWithASCIIString(what, "hit") == 0)
        return (Step){STEP_MOVE, MOVE_HIT};
    return (Step){STEP_MOVE, PyUnicode_CompareWithASCIIString(what, "stay") == 0 ? MOVE_STAY : MOVE_NONE};
}

static PyObject *step(PositionObject *self, PyObject *what) {
    Step next = read_step(&self->game, what);
    Game *game = &self->game;
    if ((next.kind == STEP_DRAW) != (game->need == NEED_CARD) || !step_is_legal(game, next)) {
        PyErr_Clear();
        return PyErr_Format(PyExc_ValueError, "%R is not possible in this position, whose need is %R", what,
                            NAMES.needs[game->need]);
    }
    if (next.kind == STEP_DRAW)
        game_edition(game)->draw(game, (Card)next.value, NULL);
    else
        game_edition(game)->move(game, next.value, NULL);
    position_changed(self);
    Py_RETURN_NONE;
}

static bool call_random(PyObject *rng, double *fraction) {
    PyObject *number = PyObject_CallMethodNoArgs(rng, NAMES.random);
    *fraction = number ? PyFloat_AsDouble(number) : -1;
    Py_XDECREF(number);
    if (*fraction >= 0 && *fraction < 1)
        return true;
    return !PyErr_Occurred() && REFUSE("rng.random() must give a number from 0 up to 1");
}

/* The very card that random.choices would pick, so a seeded search gives what it does on the simulator. */
static PyObject *random_card(PositionObject *self, PyObject *rng) {
    double fraction = 0;
    const Pile *deck = &self->game.deck;
    if (!call_random(rng, &fraction) || (deck->size == 0 && !REFUSE("the draw pile is empty")))
        return NULL;
    return card_object(&self->game, pile_card_at(deck, (unsigned)(fraction * deck->size)));
}

static PyObject *winner(PositionObject *self, PyObject *Py_UNUSED(nothing)) {
    return seat_object(game_winner(&self->game));
}

static PyObject *chances(PositionObject *self, PyObject *Py_UNUSED(nothing)) {
    double by_seat[MAX_SEATS];
    int seats = self->game.seats;
    model_chances(&self->game, by_seat);
    PyObject *list = PyList_New(0);
    for (int seat = 0; list && seat < seats; seat++)
        list = list_append(list, PyFloat_FromDouble(by_seat[seat]));
    return list;
}

static bool check_bot(Rival bot) {
    return (rival_is_valid(bot) && bot.kind != RIVAL_POLICY) || REFUSE("there is no such bundled bot");
}

static PyObject *bot_move(PositionObject *self, PyObject *arguments) {
    Rival bot;
    if (!PyArg_ParseTuple(arguments, "(ii)", &bot.kind, &bot.setting) || !check_bot(bot))
        return NULL;
    Game game = self->game;
    Rng dice = {(uint64_t)self->rand};
    if (!game_asks(&game))
        return PyErr_Format(PyExc_ValueError, "nobody is asked in a position whose need is %R",
                            NAMES.needs[game.need]);
    PyThreadState *thread = PyEval_SaveThread();
    Move move = rival_move(bot, &game, &dice);
    PyEval_RestoreThread(thread);
    return move_object(&game, move);
}

static PyObject *rollout(PositionObject *self, PyObject *arguments) {
    PyObject *rng = NULL;
    Rival bot;
    double fraction = 0;
    if (!PyArg_ParseTuple(arguments, "O(ii)", &rng, &bot.kind, &bot.setting) || !check_bot(bot) ||
        !call_random(rng, &fraction))
        return NULL;
    Rng dice = {(uint64_t)(fraction * 0x1p53)};
    RecordedGame play = {.game = self->game};
    const Edition *edition = game_edition(&play.game);
    for (int steps = 0; steps < MOST_ROLLOUT_STEPS; steps++) {
        if (play.game.need == NEED_CARD) {
            edition->draw(&play.game, rng_card(&dice, &play.game.deck), NULL);
        } else if (play.game.need == NEED_NOTHING) {
            return seat_object(game_winner(&play.game));
        } else if (recorded_game_answers_itself(&play)) {
            recorded_game_move_by_default(&play);
        } else {
            recorded_game_move(&play, rival_move(bot, &play.game, &dice));
            if (bot.kind == RIVAL_CHAMPION && PyErr_CheckSignals() < 0)
                return NULL;
        }
    }
    return PyErr_Format(PyExc_ValueError, "with these cards the game does not come to an end");
}

/* None for an action that is not legal here. */
static PyObject *move_of(PositionObject *self, PyObject *action) {
    long long number = PyLong_AsLongLong(action);
    if (PyErr_Occurred())
        return NULL;
    Move move = move_from_action(layout_of(game_edition(&self->game)), &self->game, number);
    return move == MOVE_NONE ? new_reference(Py_None) : move_object(&self->game, move);
}

static PyObject *adopt_methods(PyObject *class, PyObject *Py_UNUSED(nothing));

static PyMethodDef methods[] = {
    {"copy", (PyCFunction)copy, METH_NOARGS, "A position that shares nothing with this one."},
    {"legal_moves", (PyCFunction)legal_moves, METH_NOARGS,
     "A fair default comes first. Empty unless a question is due."},
    {"step", (PyCFunction)step, METH_O,
     "Takes the card or the move that is needed, and plays on in place until the next need."},
    {"random_card", (PyCFunction)random_card, METH_O, "Picks a card by its odds, for `step` to draw."},
    {"winner", (PyCFunction)winner, METH_NOARGS,
     "The highest total among those who have not forfeited, and the lowest seat among equals."},
    {"chances", (PyCFunction)chances, METH_NOARGS, "Each seat's chance to win, by the champion's model."},
    {"_start", (PyCFunction)start, METH_VARARGS, NULL},
    {"_load", (PyCFunction)load, METH_VARARGS, NULL},
    {"_scan", (PyCFunction)scan, METH_O, NULL},
    {"_bot_move", (PyCFunction)bot_move, METH_VARARGS, NULL},
    {"_move_of", (PyCFunction)move_of, METH_O, NULL},
    {"_rollout", (PyCFunction)rollout, METH_VARARGS, NULL},
    {"_adopt_methods", adopt_methods, METH_NOARGS | METH_CLASS, NULL},
    {0},
};

/* CPython's quick way to call a C method needs an object of the very class that holds the method. So a
 * subclass gets the public ones as its own. */
static PyObject *adopt_methods(PyObject *class, PyObject *Py_UNUSED(nothing)) {
    for (PyMethodDef *method = methods; method->ml_name[0] != '_'; method++)
        if (!set_new_attribute(class, method->ml_name, PyDescr_NewMethod((PyTypeObject *)class, method)))
            return NULL;
    Py_RETURN_NONE;
}

PyTypeObject POSITION_TYPE = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "flip7._native.Position",
    .tp_basicsize = sizeof(PositionObject),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
    .tp_new = create,
    .tp_methods = methods,
    .tp_members = POSITION_MEMBERS,
    .tp_getset = POSITION_ATTRIBUTES,
};
