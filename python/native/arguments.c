#include "python/native/native.h"

void *buffers_borrow(Buffers *buffers, PyObject *array, size_t count, size_t size, size_t alignment,
                     int flags) {
    Py_buffer *view = &buffers->views[buffers->count];
    buffers->failed = buffers->failed || PyObject_GetBuffer(array, view, flags) < 0;
    if (buffers->failed)
        return NULL;
    buffers->count++;
    if ((size_t)view->len == count * size && (count == 0 || (uintptr_t)view->buf % alignment == 0))
        return view->buf;
    buffers->failed = !REFUSE("an aligned array of %zu bytes is needed, not %zd", count * size, view->len);
    return NULL;
}

void buffers_release(Buffers *buffers) {
    while (buffers->count > 0)
        PyBuffer_Release(&buffers->views[--buffers->count]);
}

Rows rows_borrow(Buffers *buffers, const Layout *layout, PyObject *arrays[2], size_t count) {
    float *observations = BORROW_OUTPUT(buffers, arrays[0], count * layout->entries, float);
    return (Rows){layout, observations,
                  BORROW_OUTPUT(buffers, arrays[1], count * layout_actions(layout), int8_t)};
}

int rules_convert(PyObject *tuple, void *rules) {
    int set = 0;
    int target = 0;
    const char *counts = NULL;
    Py_ssize_t kinds = 0;
    if (!PyTuple_Check(tuple))
        return REFUSE("the rules must be a tuple");
    if (!PyArg_ParseTuple(tuple, "iiy#", &set, &target, &counts, &kinds))
        return false;
    if (set < 0 || set >= RULE_SET_COUNT || target < 1 || target > MAX_TARGET ||
        kinds != RULE_SETS[set].edition->kinds)
        return REFUSE("there are no such rules");
    Rules *made = rules;
    *made = (Rules){.target = (uint16_t)target, .set = (uint16_t)set};
    const Edition *edition = rules_edition(made);
    for (Card card = 0; card < edition->kinds; card++) {
        uint8_t copies = (uint8_t)counts[card];
        uint8_t full = edition->deck->count[card];
        if (copies > full || (edition->cards[card].card_class == CLASS_NUMBER && copies < full))
            return REFUSE("a deck cannot have %d of '%s'", copies, edition->cards[card].name);
        pile_set(&made->deck, card, copies);
    }
    return true;
}

bool seats_check(int seats, int fewest) {
    return (seats >= fewest && seats <= MAX_SEATS) ||
           REFUSE("a table has %d to %d seats, not %d", fewest, MAX_SEATS, seats);
}
