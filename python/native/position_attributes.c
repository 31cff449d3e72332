/* What can be read from a position. Setting goes through flip7/position.py, which loads it anew. */
#include "python/native/native.h"

static PyObject *pile_counts(const Game *game, const Pile *pile) {
    return PyBytes_FromStringAndSize((const char *)pile->count, game_edition(game)->kinds);
}

/* Innermost first: (seat, draws, the cards as bytes, the card). It takes a copy, since making a list can run
 * Python code that changes the position. */
static PyObject *pending_list(Game game) {
    PyObject *list = PyList_New(0);
    for (int level = game.depth - 1; list && level >= 0; level--) {
        const Pending *pending = &game.pending[level];
        list = list_append(list, Py_BuildValue("iiy#i", pending->seat, pending->draws, pending->cards,
                                               (Py_ssize_t)pending->held, pending->card));
    }
    return list;
}

static PyObject *player_list(PositionObject *self) {
    int seats = self->game.seats;
    PyObject *list = PyList_New(0);
    for (int seat = 0; list && seat < seats; seat++)
        list = list_append(list, player_create((PyObject *)self, seat));
    return list;
}

static PyObject *pick_name(const Game *game) {
    bool is_told = game->need == NEED_TARGET && game_edition(game)->has_picks;
    return new_reference(is_told ? NAMES.picks[game->picks_card] : NAMES.nothing);
}

#define GETTER(name, value)                                                                                  \
    static PyObject *get_##name(PositionObject *self, void *Py_UNUSED(closure)) {                            \
        return value;                                                                                        \
    }

GETTER(actor, PyLong_FromLong(self->game.actor))
GETTER(me, player_create((PyObject *)self, self->game.actor))
GETTER(players, player_list(self))
GETTER(card, card_object(&self->game, self->game.card))
GETTER(pick, pick_name(&self->game))
GETTER(picked, self->game.picked ? move_object(&self->game, self->game.picked) : new_reference(NAMES.nothing))
GETTER(rules, new_reference(NAMES.rule_sets[self->game.rules.set]))
GETTER(target, PyLong_FromLong(self->game.rules.target))
GETTER(round, PyLong_FromLong(self->game.round))
GETTER(dealer, PyLong_FromLong(self->game.dealer))
GETTER(phase, new_reference(NAMES.phases[self->game.phase]))
GETTER(turn, PyLong_FromLong(self->game.turn))
GETTER(rand, PyLong_FromLongLong(self->rand))
GETTER(deck, pile_counts(&self->game, &self->game.deck))
GETTER(discard, pile_counts(&self->game, &self->game.discard))
GETTER(spent, pile_counts(&self->game, &self->game.spent))
GETTER(pending, pending_list(self->game))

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
    {"pick", (getter)get_pick, NULL, "In the sequel, whether a 'target' is a 'seat' or a 'card'.", NULL},
    {"picked", (getter)get_picked, NULL, "The first of two picks while the second is asked for, or ''.",
     NULL},
    {"rules", (getter)get_rules, NULL, "The rule set's name, such as 'classic'.", NULL},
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
