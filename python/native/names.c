#include "python/native/native.h"

Names NAMES;

static PyObject *name(const char *text) {
    return PyErr_Occurred() ? NULL : PyUnicode_InternFromString(text);
}

bool names_create(void) {
    NAMES = (Names){.needs = {name("card"), name("turn"), name("target"), name("nothing")},
                    .phases = {name("deal"), name("play")},
                    .rule_sets = {name(rules_set_name(RULES_CLASSIC)), name(rules_set_name(RULES_REVISED))},
                    .stay = name("stay"),
                    .hit = name("hit"),
                    .random = name("random"),
                    .player_class = name("_player_class")};
    for (int card = 0; card <= CARD_NONE; card++)
        NAMES.cards[card] = name(card >= CARD_KINDS ? "" : card_name((Card)card));
    for (int status = 0; status < STATUS_KINDS; status++)
        NAMES.statuses[status] = name(status_name((Status)status));
    return !PyErr_Occurred();
}
