/* The module, with the protocol's words and what Python needs to know of each edition. */
#include "python/native/native.h"

Names NAMES;

static PyObject *name(const char *text) {
    return PyErr_Occurred() ? NULL : PyUnicode_InternFromString(text);
}

static bool names_create(void) {
    NAMES = (Names){.needs = {name("card"), name("turn"), name("target"), name("nothing")},
                    .phases = {name("deal"), name("play")},
                    .picks = {name("seat"), name("card")},
                    .nothing = name(""),
                    .stay = name("stay"),
                    .hit = name("hit"),
                    .random = name("random"),
                    .player_class = name("_player_class")};
    for (int set = 0; set < RULE_SET_COUNT; set++) {
        const Edition *edition = RULE_SETS[set].edition;
        NAMES.rule_sets[set] = name(RULE_SETS[set].name);
        for (int card = 0; card <= CARD_NONE; card++)
            NAMES.cards[set][card] =
                name(card < edition->kinds + edition->topics ? edition->cards[card].name : "");
    }
    for (int status = 0; status < STATUS_KINDS; status++)
        NAMES.statuses[status] = name(status_name((Status)status));
    return !PyErr_Occurred();
}

/* The fields of Kind in flip7/editions.py. A topic has no copies. */
static PyObject *describe_kinds(const Edition *edition) {
    static const char *const classes[] = {"number", "modifier", "action"};
    PyObject *kinds = PyList_New(0);
    for (int card = 0; kinds && card < edition->kinds + edition->topics; card++) {
        const CardKind *kind = &edition->cards[card];
        kinds =
            list_append(kinds, Py_BuildValue("ssiiii", kind->name, classes[kind->card_class], kind->value,
                                             edition->deck->count[card], kind->is_held, kind->makes_draw));
    }
    return kinds;
}

/* For each rule set: its name, whether totals can fall, and the arguments of Edition in flip7/editions.py. */
static PyObject *describe_rule_sets(void) {
    PyObject *sets = PyList_New(0);
    for (const RuleSetInfo *set = RULE_SETS; sets && set < RULE_SETS + RULE_SET_COUNT; set++) {
        const Edition *edition = set->edition;
        const Layout *layout = layout_of(edition);
        sets = list_append(sets, Py_BuildValue("si(sNsni)", set->name, set->totals_can_fall, edition->name,
                                               describe_kinds(edition), edition->modifier_key,
                                               (Py_ssize_t)layout->entries, layout->pickable));
    }
    return sets;
}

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

PyMODINIT_FUNC PyInit__native(void) { // NOLINT(readability-identifier-naming): Python looks for this name.
    PyObject *module = names_create() ? PyModule_Create(&definition) : NULL;
    if (module && PyModule_AddType(module, &PLAYER_TYPE) == 0 &&
        PyModule_AddType(module, &POSITION_TYPE) == 0 && PyModule_AddType(module, &TABLES_TYPE) == 0 &&
        set_new_attribute(module, "RULE_SETS", describe_rule_sets()) &&
        PyModule_AddIntMacro(module, MAX_SEATS) == 0 && PyModule_AddIntMacro(module, MAX_TARGET) == 0 &&
        PyModule_AddIntMacro(module, MAX_PENDING) == 0 && PyModule_AddIntMacro(module, MAX_WAITING) == 0 &&
        PyModule_AddIntMacro(module, SHOWN_PAST_TARGET) == 0 &&
        PyModule_AddIntMacro(module, SHOWN_ROUNDS) == 0 &&
        PyModule_AddStringConstant(module, "VERSION", PACKAGE_VERSION) == 0)
        return module;
    Py_XDECREF(module);
    return NULL;
}
