/* What the files of flip7._native share. The module trusts no argument, though its errors are terse: the
 * Python files above it check first, and explain. Arrays come as buffers, so NumPy's headers are not needed.
 */
#ifndef FLIP7_PYTHON_NATIVE_H
#define FLIP7_PYTHON_NATIVE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <structmember.h>

#include "python/native/layout.h"

typedef struct {
    PyObject ob_base;
    Game game; /* After a change, call position_changed. */
    long long rand;
    PyObject *need; /* Borrowed from NAMES. Python reads a stored word quicker than it calls a getter. */
} PositionObject;

extern PyTypeObject PLAYER_TYPE, POSITION_TYPE, TABLES_TYPE;
extern PyGetSetDef POSITION_ATTRIBUTES[];
extern PyMemberDef POSITION_MEMBERS[];

/* The protocol's words, made once. */
typedef struct {
    PyObject *cards[RULE_SET_COUNT][CARD_NONE + 1]; /* CARD_NONE is "". */
    PyObject *needs[NEED_NOTHING + 1], *statuses[STATUS_KINDS], *phases[2], *picks[2],
        *rule_sets[RULE_SET_COUNT];
    PyObject *nothing, *stay, *hit, *random, *player_class;
} Names;

extern Names NAMES;

static inline void position_changed(PositionObject *position) {
    position->need = NAMES.needs[position->game.need];
}

static inline void position_set(PositionObject *position, const Game *game) {
    position->game = *game;
    position_changed(position);
}

static inline PyObject *new_reference(PyObject *object) {
    Py_INCREF(object);
    return object;
}

/* Takes over the reference to `value`, which may be NULL. */
static inline bool set_new_attribute(PyObject *object, const char *name, PyObject *value) {
    bool is_set = value && PyObject_SetAttrString(object, name, value) == 0;
    Py_XDECREF(value);
    return is_set;
}

/* Takes over both references. Returns the list, or NULL if the item is NULL or cannot be added. */
static inline PyObject *list_append(PyObject *list, PyObject *item) {
    if (!item || PyList_Append(list, item) < 0)
        Py_CLEAR(list);
    Py_XDECREF(item);
    return list;
}

static inline PyObject *card_object(const Game *game, Card card) {
    return new_reference(NAMES.cards[game->rules.set][card]);
}

/* As the protocol writes it. */
PyObject *move_object(const Game *game, Move move);

/* Sets a ValueError, and is false. */
#define REFUSE(...) (PyErr_Format(PyExc_ValueError, __VA_ARGS__), false)

/* The arrays that one call has borrowed. After a failure, which sets the error, later calls give NULL. */
enum { MOST_BUFFERS = 10 };
typedef struct {
    Py_buffer views[MOST_BUFFERS];
    int count;
    bool failed;
} Buffers;

/* The memory of a contiguous array of exactly `count` items. Nothing in it is taken for a pointer or an index
 * unchecked, so a wrong type of item does no harm. */
void *buffers_borrow(Buffers *buffers, PyObject *array, size_t count, size_t size, size_t alignment,
                     int flags);
void buffers_release(Buffers *buffers);

#define BORROW_INPUT(buffers, array, count, Type)                                                            \
    ((const Type *)buffers_borrow(buffers, array, count, sizeof(Type), _Alignof(Type), PyBUF_SIMPLE))
#define BORROW_OUTPUT(buffers, array, count, Type)                                                           \
    ((Type *)buffers_borrow(buffers, array, count, sizeof(Type), _Alignof(Type), PyBUF_WRITABLE))

/* An array of observations and then one of masks, to write `count` rows of. */
Rows rows_borrow(Buffers *buffers, const Layout *layout, PyObject *arrays[2], size_t count);

/* A converter for PyArg_ParseTuple, from (set, target, the deck's counts as bytes) to Rules. */
int rules_convert(PyObject *tuple, void *rules);
bool seats_check(int seats, int fewest);

/* Reads the list that flip7/fields.py makes, and checks that the engine can play on from it. */
bool fields_read(PyObject *list, Game *game);

/* A live view of one seat of a position. */
PyObject *player_create(PyObject *position, int seat);

PyObject *observe_positions(PyObject *module, PyObject *arguments);
PyObject *observe_record(PyObject *module, PyObject *arguments);

#endif
