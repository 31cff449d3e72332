/* What can be read from a position. Setting goes through flip7/position.py, which loads it anew. */
#include "python/native/native.h"

static PyObject *pile_counts(const Pile *pile) {
    return PyBytes_FromStringAndSize((const char *)pile->count, CARD_KINDS);
}

/* Innermost first: (seat, draws, the cards as bytes). */
static PyObject *pending_list(const Game *game) {
    Pending levels[FLIP_THREES];
    int depth = game->depth;
    memcpy(levels, game->pending, sizeof levels);
    PyObject *list = PyList_New(depth);
    for (int index = 0; list && index < depth; index++) {
        const Pending *pending = &levels[depth - 1 - index];
        PyObject *item =
            Py_BuildValue("iiy#", pending->seat, pending->draws, pending->cards, (Py_ssize_t)pending->held);
        if (item)
            PyList_SET_ITEM(list, index, item);
        else
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *player_list(PositionObject *self) {
    int seats = self->game.seats;
    PyObject *list = PyList_New(0);
    for (int seat = 0; list && seat < seats; seat++) {
        PyObject *player = player_create((PyObject *)self, seat);
        if (!player || PyList_Append(list, player) < 0)
            Py_CLEAR(list);
        Py_XDECREF(player);
    }
    return list;
}

#define GETTER(name, value)                                                                                  \
    static PyObject *get_##name(PositionObject *self, void *Py_UNUSED(closure)) {                            \
        return value;                                                                                        \
    }

GETTER(actor, PyLong_FromLong(self->game.actor))
GETTER(me, player_create((PyObject *)self, self->game.actor))
GETTER(players, player_list(self))
GETTER(card, new_reference(NAMES.cards[self->game.card]))
GETTER(rules, new_reference(NAMES.rule_sets[self->game.rules.set]))
GETTER(target, PyLong_FromLong(self->game.rules.target))
GETTER(round, PyLong_FromLong(self->game.round))
GETTER(dealer, PyLong_FromLong(self->game.dealer))
GETTER(phase, new_reference(NAMES.phases[self->game.phase]))
GETTER(turn, PyLong_FromLong(self->game.turn))
GETTER(rand, PyLong_FromLongLong(self->rand))
GETTER(deck, pile_counts(&self->game.deck))
GETTER(discard, pile_counts(&self->game.discard))
GETTER(spent, pile_counts(&self->game.spent))
GETTER(pending, pending_list(&self->game))

PyMemberDef POSITION_MEMBERS[] = {
    {"need", T_OBJECT_EX, offsetof(PositionObject, need), READONLY,
     "What comes next: 'card', 'turn', 'target' or 'nothing'."},
    {0},
};

PyGetSetDef POSITION_ATTRIBUTES[] = {
    {"actor", (getter)get_actor, NULL, "Who draws or answers next. In a question, that is you.", NULL},
    {"me", (getter)get_me, NULL, "The actor's Player.", NULL},
    {"players", (getter)get_players, NULL, "A Player for each seat.", NULL},
    {"card", (getter)get_card, NULL, "What a 'target' question is about, or ''.", NULL},
    {"rules", (getter)get_rules, NULL, "'classic' or 'revised'.", NULL},
    {"target", (getter)get_target, NULL, "The total that ends the game.", NULL},
    {"round", (getter)get_round, NULL, "From 1.", NULL},
    {"dealer", (getter)get_dealer, NULL, "The seat that deals this round.", NULL},
    {"phase", (getter)get_phase, NULL, "'deal' or 'play'.", NULL},
    {"turn", (getter)get_turn, NULL, "Whose deal slot or turn is being played out.", NULL},
    {"rand", (getter)get_rand, NULL, "From the question: seed any randomness with it.", NULL},
    {"_deck", (getter)get_deck, NULL, NULL, NULL},
    {"_discard", (getter)get_discard, NULL, NULL, NULL},
    {"_spent", (getter)get_spent, NULL, NULL, NULL},
    {"_pending", (getter)get_pending, NULL, NULL, NULL},
    {0},
};
