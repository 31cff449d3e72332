/* All the tables are stepped in one call, without the interpreter's lock.
 *
 * A step has two passes. The first only checks the actions, so that a refused step changes nothing. The
 * second plays each table on, and writes its row of the report. A table that meets a Python policy stops
 * there and is counted; the caller then uses `ask` and `answer`, which write the missing rows, until none is
 * waiting. */
#include "python/native/native.h"

#include "python/native/table.h"

#include <time.h>

enum { MOST_TABLES = 1 << 20, REPORT_ARRAYS = 5 };

typedef struct {
    PyObject ob_base;
    Setup setup;
    const Layout *layout;
    bool restarts_at_once; /* Otherwise the step after a game's last one starts the next. */
    bool is_slow;          /* The model is run, so one table can take long. */
    bool is_busy;          /* A call is in progress, perhaps on another thread. */
    bool is_ready;         /* Every table has a game, and waits for the caller or is over. */
    size_t count;
    Table *tables;
    Move *tasks;
} TablesObject;

static bool refuse_use(const char *cause) {
    PyErr_SetString(PyExc_RuntimeError, cause);
    return false;
}

static bool check_idle(const TablesObject *self) {
    return !self->is_busy || refuse_use("this environment is in use by another thread; give each its own");
}

static bool check_ready(const TablesObject *self) {
    return check_idle(self) && (self->is_ready || refuse_use("no games are under way; call reset first"));
}

/* What a pass does at a table: play a Move, where MOVE_NONE is the first legal one, or one of these. */
enum { TASK_START = -1, TASK_REPORT = -2, TASK_SKIP = -3 };

/* Ctrl-C is looked for this often, in seconds. */
static const double SIGNAL_INTERVAL = 0.1;

typedef struct {
    Rows rows;
    int64_t *seats, *winners;
    double *rewards; /* The learner's, or a row with every seat's. */
} Report;

static Report borrow_report(const TablesObject *self, Buffers *buffers, PyObject *arrays[REPORT_ARRAYS]) {
    size_t rewards = self->count * (size_t)(self->setup.rival_count ? 1 : self->setup.seats);
    return (Report){rows_borrow(buffers, self->layout, arrays, self->count),
                    BORROW_OUTPUT(buffers, arrays[2], self->count, int64_t),
                    BORROW_OUTPUT(buffers, arrays[3], self->count, int64_t),
                    BORROW_OUTPUT(buffers, arrays[4], rewards, double)};
}

static void write_report(TablesObject *self, size_t row, const Report *report) {
    const Setup *setup = &self->setup;
    Table *table = &self->tables[row];
    const Game *game = &table->play.game;
    report->winners[row] = table_is_over(table) ? game_winner(game) : NO_SEAT;
    if (setup->rival_count)
        report->rewards[row] = table_take_reward(table, setup, table->learner);
    else
        for (int seat = 0; seat < setup->seats; seat++)
            report->rewards[row * (size_t)setup->seats + (size_t)seat] =
                table_take_reward(table, setup, seat);
    if (self->restarts_at_once && table_is_over(table))
        table_start(table, setup);
    int viewer = setup->rival_count ? table->learner : game->actor;
    report->seats[row] = viewer;
    rows_write(&report->rows, row, game, viewer);
}

/* Returns whether the table is left waiting for a policy. */
static bool do_task(TablesObject *self, size_t row, const Report *report) {
    Table *table = &self->tables[row];
    int task = self->tasks[row];
    if (task == TASK_START)
        table_start(table, &self->setup);
    else if (task >= 0)
        table_move(table, &self->setup, task);
    if (table_awaited_policy(table, &self->setup) != NO_POLICY)
        return true;
    if (task != TASK_SKIP)
        write_report(self, row, report);
    return false;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* The second pass. Returns how many tables are waiting, or NULL if it was interrupted. */
static PyObject *do_tasks(TablesObject *self, const Report *report) {
    size_t waiting = 0;
    size_t row = 0;
    self->is_ready = false;
    self->is_busy = true;
    do {
        PyThreadState *thread = PyEval_SaveThread();
        double deadline = self->is_slow ? now() + SIGNAL_INTERVAL : 0;
        do
            waiting += do_task(self, row++, report);
        while (row < self->count && (!self->is_slow || now() < deadline));
        PyEval_RestoreThread(thread);
    } while (row < self->count && PyErr_CheckSignals() == 0);
    self->is_busy = false;
    self->is_ready = row == self->count && waiting == 0;
    return row == self->count ? PyLong_FromSize_t(waiting) : NULL;
}

/* start(starts, reseeds, seeds, *report): `starts` and `reseeds` are flags by table. */
static PyObject *tables_start(TablesObject *self, PyObject *arguments) {
    PyObject *inputs[3];
    PyObject *arrays[REPORT_ARRAYS];
    if (!PyArg_ParseTuple(arguments, "OOOOOOOO", &inputs[0], &inputs[1], &inputs[2], &arrays[0], &arrays[1],
                          &arrays[2], &arrays[3], &arrays[4]))
        return NULL;
    Buffers buffers = {0};
    const uint8_t *starts = BORROW_INPUT(&buffers, inputs[0], self->count, uint8_t);
    const uint8_t *reseeds = BORROW_INPUT(&buffers, inputs[1], self->count, uint8_t);
    const uint64_t *seeds = BORROW_INPUT(&buffers, inputs[2], self->count, uint64_t);
    Report report = borrow_report(self, &buffers, arrays);
    bool ok = !buffers.failed && (memchr(starts, 0, self->count) ? check_ready(self) : check_idle(self));
    for (size_t row = 0; ok && row < self->count; row++) {
        self->tasks[row] = starts[row] || !self->is_ready ? TASK_START : TASK_REPORT;
        if (starts[row] && reseeds[row])
            table_seed(&self->tables[row], &self->setup, seeds[row]);
    }
    PyObject *waiting = ok ? do_tasks(self, &report) : NULL;
    buffers_release(&buffers);
    return waiting;
}

/* With `illegal`, an action that the mask forbids is noted there, and otherwise it is refused. */
static bool plan_move(TablesObject *self, size_t row, int64_t action, uint8_t *illegal) {
    Move move = move_from_action(self->layout, &self->tables[row].play.game, action);
    self->tasks[row] = move;
    int actions = (int)layout_actions(self->layout);
    if (action < 0 || action >= actions)
        return REFUSE("game %zu got the action %lld, but actions run from 0 to %d", row, (long long)action,
                      actions - 1);
    if (illegal)
        *illegal = move == MOVE_NONE;
    return illegal || move != MOVE_NONE ||
           REFUSE("game %zu got the action %lld, which its mask does not allow", row, (long long)action);
}

/* step(actions, illegal or None, restarts or None, *report). A table starts its next game in place of a move
 * if its last is over, or if `restarts` flags it. */
static PyObject *tables_step(TablesObject *self, PyObject *arguments) {
    PyObject *inputs[3];
    PyObject *arrays[REPORT_ARRAYS];
    if (!PyArg_ParseTuple(arguments, "OOOOOOOO", &inputs[0], &inputs[1], &inputs[2], &arrays[0], &arrays[1],
                          &arrays[2], &arrays[3], &arrays[4]))
        return NULL;
    Buffers buffers = {0};
    const int64_t *actions = BORROW_INPUT(&buffers, inputs[0], self->count, int64_t);
    uint8_t *illegal = inputs[1] == Py_None ? NULL : BORROW_OUTPUT(&buffers, inputs[1], self->count, uint8_t);
    const uint8_t *restarts =
        inputs[2] == Py_None ? NULL : BORROW_INPUT(&buffers, inputs[2], self->count, uint8_t);
    Report report = borrow_report(self, &buffers, arrays);
    bool ok = !buffers.failed && check_ready(self);
    for (size_t row = 0; ok && row < self->count; row++)
        if (table_is_over(&self->tables[row]) || (restarts && restarts[row]))
            self->tasks[row] = TASK_START;
        else
            ok = plan_move(self, row, actions[row], illegal ? &illegal[row] : NULL);
    PyObject *waiting = ok ? do_tasks(self, &report) : NULL;
    buffers_release(&buffers);
    return waiting;
}

static bool awaits(const TablesObject *self, size_t row, int policy) {
    return policy != NO_POLICY && table_awaited_policy(&self->tables[row], &self->setup) == policy;
}

/* ask(policy, room, observations, masks) writes a row for each table that waits for it, and returns how many.
 */
static PyObject *tables_ask(TablesObject *self, PyObject *arguments) {
    int policy = 0;
    unsigned room = 0;
    PyObject *arrays[2];
    if (!PyArg_ParseTuple(arguments, "iIOO", &policy, &room, &arrays[0], &arrays[1]))
        return NULL;
    Buffers buffers = {0};
    Rows rows = rows_borrow(&buffers, self->layout, arrays, room);
    bool ok = !buffers.failed && check_idle(self);
    size_t asked = 0;
    for (size_t row = 0; ok && row < self->count && asked < room; row++)
        if (awaits(self, row, policy)) {
            const Game *game = &self->tables[row].play.game;
            rows_write(&rows, asked++, game, game->actor);
        }
    buffers_release(&buffers);
    return ok ? PyLong_FromSize_t(asked) : NULL;
}

/* answer(policy, count, actions, *report) plays the actions of the rows that `ask` wrote. */
static PyObject *tables_answer(TablesObject *self, PyObject *arguments) {
    int policy = 0;
    unsigned count = 0;
    PyObject *input = NULL;
    PyObject *arrays[REPORT_ARRAYS];
    if (!PyArg_ParseTuple(arguments, "iIOOOOOO", &policy, &count, &input, &arrays[0], &arrays[1], &arrays[2],
                          &arrays[3], &arrays[4]))
        return NULL;
    Buffers buffers = {0};
    const int64_t *actions = BORROW_INPUT(&buffers, input, count, int64_t);
    Report report = borrow_report(self, &buffers, arrays);
    bool ok = !buffers.failed && check_idle(self) && (count > 0 || REFUSE("there is nothing to answer"));
    size_t answered = 0;
    uint8_t illegal = 0;
    for (size_t row = 0; ok && row < self->count; row++)
        if (answered < count && awaits(self, row, policy))
            ok = plan_move(self, row, actions[answered++], &illegal);
        else
            self->tasks[row] = TASK_SKIP;
    ok = ok &&
         (answered == count || refuse_use("a rival's policy must not step the environment that asks it"));
    PyObject *waiting = ok ? do_tasks(self, &report) : NULL;
    buffers_release(&buffers);
    return waiting;
}

/* Making tables, and saving them. */

static PyObject *allocate(PyTypeObject *type, const Setup *setup, size_t count, bool restarts_at_once) {
    TablesObject *self = (TablesObject *)type->tp_alloc(type, 0);
    if (!self)
        return NULL;
    self->setup = *setup;
    self->layout = layout_of(rules_edition(&setup->rules));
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

/* save() gives what restore(memory, is_ready) takes. A table holds no pointer, so its bytes are all of it. */
static PyObject *save(TablesObject *self, PyObject *Py_UNUSED(nothing)) {
    if (!check_idle(self))
        return NULL;
    return Py_BuildValue("y#i", self->tables, (Py_ssize_t)(self->count * sizeof(Table)), self->is_ready);
}

/* This alone trusts its argument, as pickle does. */
static PyObject *restore(TablesObject *self, PyObject *arguments) {
    const char *memory = NULL;
    Py_ssize_t size = 0;
    int is_ready = 0;
    if (!PyArg_ParseTuple(arguments, "y#p", &memory, &size, &is_ready) || !check_idle(self))
        return NULL;
    if ((size_t)size != self->count * sizeof(Table))
        return PyErr_Format(PyExc_ValueError,
                            "these games were saved by another build of flip7; make new ones");
    memcpy(self->tables, memory, (size_t)size);
    self->is_ready = is_ready;
    Py_RETURN_NONE;
}

static PyMethodDef methods[] = {
    {"start", (PyCFunction)tables_start, METH_VARARGS, NULL},
    {"step", (PyCFunction)tables_step, METH_VARARGS, NULL},
    {"ask", (PyCFunction)tables_ask, METH_VARARGS, NULL},
    {"answer", (PyCFunction)tables_answer, METH_VARARGS, NULL},
    {"show", (PyCFunction)show, METH_VARARGS, NULL},
    {"save", (PyCFunction)save, METH_NOARGS, NULL},
    {"restore", (PyCFunction)restore, METH_VARARGS, NULL},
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
