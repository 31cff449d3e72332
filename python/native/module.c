#include "python/native/native.h"

#include "python/native/observation.h"

static PyMethodDef functions[] = {
    {"observe_positions", observe_positions, METH_VARARGS, NULL},
    {"observe_record", observe_record, METH_VARARGS, NULL},
    {0},
};

static PyModuleDef definition = {
    .m_base = PyModuleDef_HEAD_INIT,
    .m_name = "flip7._native",
    .m_doc = "The engine's own C. Use it through flip7.",
    .m_size = -1,
    .m_methods = functions,
};

static PyObject *full_deck(void) {
    PyObject *deck = PyDict_New();
    for (Card card = 0; deck && card < CARD_KINDS; card++) {
        PyObject *copies = PyLong_FromLong(FULL_DECK.count[card]);
        if (!copies || PyDict_SetItem(deck, NAMES.cards[card], copies) < 0)
            Py_CLEAR(deck);
        Py_XDECREF(copies);
    }
    return deck;
}

PyMODINIT_FUNC PyInit__native(void) { // NOLINT(readability-identifier-naming): Python looks for this name.
    PyObject *module = names_create() ? PyModule_Create(&definition) : NULL;
    if (module && PyModule_AddType(module, &PLAYER_TYPE) == 0 &&
        PyModule_AddType(module, &POSITION_TYPE) == 0 && PyModule_AddType(module, &TABLES_TYPE) == 0 &&
        set_new_attribute(module, "FULL_DECK", full_deck()) &&
        set_new_attribute(module, "MAX_SEATS", PyLong_FromLong(MAX_SEATS)) &&
        set_new_attribute(module, "MAX_TARGET", PyLong_FromLong(MAX_TARGET)) &&
        set_new_attribute(module, "OBSERVATION_SIZE",
                          PyLong_FromSize_t(sizeof(Observation) / sizeof(float))) &&
        set_new_attribute(module, "VERSION", PyUnicode_FromString(PACKAGE_VERSION)))
        return module;
    Py_XDECREF(module);
    return NULL;
}
