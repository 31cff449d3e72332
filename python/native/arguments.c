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

int rules_convert(PyObject *tuple, void *rules) {
    int set = 0;
    int target = 0;
    const char *counts = NULL;
    Py_ssize_t kinds = 0;
    if (!PyTuple_Check(tuple))
        return REFUSE("the rules must be a tuple");
    if (!PyArg_ParseTuple(tuple, "iiy#", &set, &target, &counts, &kinds))
        return false;
    if ((set != RULES_CLASSIC && set != RULES_REVISED) || target < 1 || target > MAX_TARGET ||
        kinds != CARD_KINDS)
        return REFUSE("there are no such rules");
    Rules *made = rules;
    *made = (Rules){.target = (uint16_t)target, .set = (uint16_t)set};
    for (Card card = 0; card < CARD_KINDS; card++) {
        uint8_t copies = (uint8_t)counts[card];
        if (copies > FULL_DECK.count[card] || (card_is_number(card) && copies < FULL_DECK.count[card]))
            return REFUSE("a deck cannot have %d of '%s'", copies, card_name(card));
        pile_set(&made->deck, card, copies);
    }
    return true;
}

bool seats_check(int seats, int fewest) {
    return (seats >= fewest && seats <= MAX_SEATS) ||
           REFUSE("a table has %d to %d seats, not %d", fewest, MAX_SEATS, seats);
}
