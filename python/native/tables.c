/* All the tables are stepped in one call, without the interpreter's lock.
 *
 * A step has two passes. The first only checks the actions, so that a refused step changes nothing. The
 * second plays each table on, and writes its row of the report. A table that meets a Python policy stops
 * there and is counted; the caller then uses `ask` and `answer`, which write the missing rows, until none is
 * waiting. */
#include "python/native/tables.h"

#include "python/native/observation.h"

#include <time.h>

enum { REPORT_ARRAYS = 5 };

/* What a pass does at a table: play a Move, where MOVE_NONE is the first legal one, or one of these. */
enum { TASK_START = MOVE_NONE + 1, TASK_REPORT, TASK_SKIP };

/* Ctrl-C is looked for this often, in seconds. */
static const double SIGNAL_INTERVAL = 0.1;

typedef struct {
    Observation *observations;
    Mask *masks;
    int64_t *seats, *winners;
    double *rewards; /* The learner's, or a row with every seat's. */
} Report;

static Report borrow_report(const TablesObject *self, Buffers *buffers, PyObject *arrays[REPORT_ARRAYS]) {
    size_t rewards = self->count * (size_t)(self->setup.rival_count ? 1 : self->setup.seats);
    return (Report){BORROW_OUTPUT(buffers, arrays[0], self->count, Observation),
                    BORROW_OUTPUT(buffers, arrays[1], self->count, Mask),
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
    observation_write(game, viewer, &report->observations[row], &report->masks[row]);
}

/* Returns whether the table is left waiting for a policy. */
static bool do_task(TablesObject *self, size_t row, const Report *report) {
    Table *table = &self->tables[row];
    int task = self->tasks[row];
    if (task == TASK_START)
        table_start(table, &self->setup);
    else if (task <= MOVE_NONE)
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
PyObject *tables_start(TablesObject *self, PyObject *arguments) {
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
    Move move = move_from_action(&self->tables[row].play.game, action);
    self->tasks[row] = (uint8_t)move;
    if (action < 0 || action >= ACTIONS)
        return REFUSE("game %zu got the action %lld, but actions run from 0 to %d", row, (long long)action,
                      ACTIONS - 1);
    if (illegal)
        *illegal = move == MOVE_NONE;
    return illegal || move != MOVE_NONE ||
           REFUSE("game %zu got the action %lld, which its mask does not allow", row, (long long)action);
}

/* step(actions, illegal or None, *report) */
PyObject *tables_step(TablesObject *self, PyObject *arguments) {
    PyObject *inputs[2];
    PyObject *arrays[REPORT_ARRAYS];
    if (!PyArg_ParseTuple(arguments, "OOOOOOO", &inputs[0], &inputs[1], &arrays[0], &arrays[1], &arrays[2],
                          &arrays[3], &arrays[4]))
        return NULL;
    Buffers buffers = {0};
    const int64_t *actions = BORROW_INPUT(&buffers, inputs[0], self->count, int64_t);
    uint8_t *illegal = inputs[1] == Py_None ? NULL : BORROW_OUTPUT(&buffers, inputs[1], self->count, uint8_t);
    Report report = borrow_report(self, &buffers, arrays);
    bool ok = !buffers.failed && check_ready(self);
    for (size_t row = 0; ok && row < self->count; row++)
        if (table_is_over(&self->tables[row]))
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
PyObject *tables_ask(TablesObject *self, PyObject *arguments) {
    int policy = 0;
    unsigned room = 0;
    PyObject *arrays[2];
    if (!PyArg_ParseTuple(arguments, "iIOO", &policy, &room, &arrays[0], &arrays[1]))
        return NULL;
    Buffers buffers = {0};
    Observation *observations = BORROW_OUTPUT(&buffers, arrays[0], room, Observation);
    Mask *masks = BORROW_OUTPUT(&buffers, arrays[1], room, Mask);
    bool ok = !buffers.failed && check_idle(self);
    size_t asked = 0;
    for (size_t row = 0; ok && row < self->count && asked < room; row++)
        if (awaits(self, row, policy)) {
            const Game *game = &self->tables[row].play.game;
            observation_write(game, game->actor, &observations[asked], &masks[asked]);
            asked++;
        }
    buffers_release(&buffers);
    return ok ? PyLong_FromSize_t(asked) : NULL;
}

/* answer(policy, count, actions, *report) plays the actions of the rows that `ask` wrote. */
PyObject *tables_answer(TablesObject *self, PyObject *arguments) {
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
