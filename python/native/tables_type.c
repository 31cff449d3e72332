/* Making and copying a set of tables. */
#include "python/native/tables.h"

enum { MOST_TABLES = 1 << 20 };

static PyObject *allocate(PyTypeObject *type, const Setup *setup, size_t count, bool restarts_at_once) {
    TablesObject *self = (TablesObject *)type->tp_alloc(type, 0);
    if (!self)
        return NULL;
    self->setup = *setup;
    self->count = count;
    self->restarts_at_once = restarts_at_once;
    self->is_slow = setup->subtracts_luck;
    for (int index = 0; index < setup->rival_count; index++)
        self->is_slow |= setup->rivals[index].kind == RIVAL_CHAMPION;
    self->tables = PyMem_Calloc(count, sizeof *self->tables);
    self->tasks = PyMem_Calloc(count, sizeof *self->tasks);
    if (!self->tables || !self->tasks) {
        Py_DECREF(self);
        return PyErr_NoMemory();
    }
    for (size_t index = 0; index < count; index++)
        recorded_game_start(&self->tables[index].play, &setup->rules, setup->seats, false);
    return (PyObject *)self;
}

static bool read_rivals(PyObject *rivals, Setup *setup) {
    if (PyTuple_GET_SIZE(rivals) > MOST_RIVALS)
        return REFUSE("a list of rivals holds at most %d", MOST_RIVALS);
    setup->rival_count = (int)PyTuple_GET_SIZE(rivals);
    for (int index = 0; index < setup->rival_count; index++) {
        Rival *rival = &setup->rivals[index];
        if (!PyArg_Parse(PyTuple_GET_ITEM(rivals, index), "(ii)", &rival->kind, &rival->setting))
            return false;
        if (!rival_is_valid(*rival))
            return REFUSE("there is no such rival");
    }
    return true;
}

/* Tables(count, rules, seats, rivals, subtracts_luck, restarts_at_once) */
static PyObject *create(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords)) {
    Setup setup = {0};
    PyObject *rivals = NULL;
    int count = 0;
    int subtracts_luck = 0;
    int restarts_at_once = 0;
    if (!PyArg_ParseTuple(arguments, "iO&iO!pp", &count, rules_convert, &setup.rules, &setup.seats,
                          &PyTuple_Type, &rivals, &subtracts_luck, &restarts_at_once) ||
        !seats_check(setup.seats, 2) || !read_rivals(rivals, &setup))
        return NULL;
    if (count < 1 || count > MOST_TABLES)
        return PyErr_Format(PyExc_ValueError, "there can be 1 to %d tables", MOST_TABLES);
    setup.subtracts_luck = subtracts_luck;
    return allocate(type, &setup, (size_t)count, restarts_at_once && setup.rival_count == 0);
}

static void destroy(TablesObject *self) {
    PyMem_Free(self->tables);
    PyMem_Free(self->tasks);
    Py_TYPE(self)->tp_free(self);
}

/* show(row, position) copies a table's game into the position. */
static PyObject *show(TablesObject *self, PyObject *arguments) {
    Py_ssize_t row = 0;
    PositionObject *position = NULL;
    if (!PyArg_ParseTuple(arguments, "nO!", &row, &POSITION_TYPE, &position) || !check_ready(self))
        return NULL;
    if (row < 0 || (size_t)row >= self->count)
        return PyErr_Format(PyExc_IndexError, "the games are numbered from 0 to %zu", self->count - 1);
    position_set(position, &self->tables[row].play.game);
    Py_RETURN_NONE;
}

static PyObject *deep_copy(TablesObject *self, PyObject *Py_UNUSED(memo)) {
    if (!check_idle(self))
        return NULL;
    TablesObject *twin =
        (TablesObject *)allocate(Py_TYPE(self), &self->setup, self->count, self->restarts_at_once);
    if (twin) {
        memcpy(twin->tables, self->tables, self->count * sizeof *self->tables);
        twin->is_ready = self->is_ready;
    }
    return (PyObject *)twin;
}

static PyMethodDef methods[] = {
    {"start", (PyCFunction)tables_start, METH_VARARGS, NULL},
    {"step", (PyCFunction)tables_step, METH_VARARGS, NULL},
    {"ask", (PyCFunction)tables_ask, METH_VARARGS, NULL},
    {"answer", (PyCFunction)tables_answer, METH_VARARGS, NULL},
    {"show", (PyCFunction)show, METH_VARARGS, NULL},
    {"__deepcopy__", (PyCFunction)deep_copy, METH_O, NULL},
    {0},
};

PyTypeObject TABLES_TYPE = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "flip7._native.Tables",
    .tp_basicsize = sizeof(TablesObject),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = create,
    .tp_dealloc = (destructor)destroy,
    .tp_methods = methods,
};
