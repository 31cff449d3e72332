/* The reading half of a position's Player. flip7/parts.py adds the rest. */
#include "python/native/native.h"

typedef struct {
    PyObject ob_base;
    PyObject *position;
    int seat;
} PlayerObject;

static const Game *game_of(const PlayerObject *self) {
    return &((PositionObject *)self->position)->game;
}

static const Player *player_of(const PlayerObject *self) {
    return &game_of(self)->players[self->seat];
}

PyObject *player_create(PyObject *position, int seat) {
    PyObject *class = PyObject_GetAttr(position, NAMES.player_class);
    if (!class)
        return NULL;
    PyTypeObject *type = (PyTypeObject *)class;
    bool fits =
        (PyType_Check(class) && PyType_IsSubtype(type, &PLAYER_TYPE)) || REFUSE("that is no Player class");
    PlayerObject *player = fits ? (PlayerObject *)type->tp_alloc(type, 0) : NULL;
    Py_DECREF(class);
    if (player) {
        player->position = new_reference(position);
        player->seat = seat;
    }
    return (PyObject *)player;
}

static void destroy(PlayerObject *self) {
    Py_XDECREF(self->position);
    Py_TYPE(self)->tp_free(self);
}

static PyObject *get_hand(PlayerObject *self, void *Py_UNUSED(closure)) {
    PyObject *hand = PyFrozenSet_New(NULL);
    for (uint32_t held = player_of(self)->hand; held && hand; held &= held - 1)
        if (PySet_Add(hand, NAMES.cards[game_of(self)->rules.set][__builtin_ctz(held)]) < 0)
            Py_CLEAR(hand);
    return hand;
}

#define GETTER(name, value)                                                                                  \
    static PyObject *get_##name(PlayerObject *self, void *Py_UNUSED(closure)) {                              \
        return value;                                                                                        \
    }

GETTER(total, PyLong_FromLong(player_of(self)->total))
GETTER(points, PyLong_FromLong(game_points(game_of(self), self->seat)))
GETTER(status, new_reference(NAMES.statuses[player_of(self)->status]))
GETTER(forfeited, PyBool_FromLong(game_has_forfeited(game_of(self), self->seat)))
GETTER(position, new_reference(self->position))
GETTER(seat, PyLong_FromLong(self->seat))

static PyGetSetDef attributes[] = {
    {"total", (getter)get_total, NULL, "Banked in earlier rounds.", NULL},
    {"points", (getter)get_points, NULL, "What the hand scores now.", NULL},
    {"hand", (getter)get_hand, NULL, "A frozenset of card names.", NULL},
    {"status", (getter)get_status, NULL, "'active', 'stayed', 'frozen' or 'busted'.", NULL},
    {"forfeited", (getter)get_forfeited, NULL, "Whether it has lost the game by a fault.", NULL},
    {"_position", (getter)get_position, NULL, NULL, NULL},
    {"_seat", (getter)get_seat, NULL, NULL, NULL},
    {0},
};

PyTypeObject PLAYER_TYPE = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "flip7._native.Player",
    .tp_basicsize = sizeof(PlayerObject),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
    .tp_dealloc = (destructor)destroy,
    .tp_getset = attributes,
};
