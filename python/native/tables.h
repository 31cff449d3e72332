/* Many tables, as one Python object. */
#ifndef FLIP7_PYTHON_TABLES_H
#define FLIP7_PYTHON_TABLES_H

#include "python/native/native.h"

#include "python/native/table.h"

typedef struct {
    PyObject ob_base;
    Setup setup;
    bool restarts_at_once; /* Otherwise the step after a game's last one starts the next. */
    bool is_slow;          /* The model is run, so one table can take long. */
    bool is_busy;          /* A call is in progress, perhaps on another thread. */
    bool is_ready;         /* Every table has a game, and waits for the caller or is over. */
    size_t count;
    Table *tables;
    uint8_t *tasks;
} TablesObject;

static inline bool refuse_use(const char *cause) {
    PyErr_SetString(PyExc_RuntimeError, cause);
    return false;
}

static inline bool check_idle(const TablesObject *self) {
    return !self->is_busy || refuse_use("this environment is in use by another thread; give each its own");
}

static inline bool check_ready(const TablesObject *self) {
    return check_idle(self) && (self->is_ready || refuse_use("no games are under way; call reset first"));
}

PyObject *tables_start(TablesObject *self, PyObject *arguments);
PyObject *tables_step(TablesObject *self, PyObject *arguments);
PyObject *tables_ask(TablesObject *self, PyObject *arguments);
PyObject *tables_answer(TablesObject *self, PyObject *arguments);

#endif
