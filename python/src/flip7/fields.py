"""A position's fields, named as the simulator names them: to the engine, and to and from a question."""

from __future__ import annotations

import reprlib
from collections import Counter
from typing import Any, Mapping

from . import _native
from .layout import CARDS
from .parts import CARD_INDEX, FlipThree, PlayerFields
from .settings import RULE_SETS, choice, read_seats, whole

Fields = dict[str, Any]
Question = dict[str, Any]

FIELD_NAMES = ("players", "deck", "discard", "rules", "target", "round", "dealer", "phase", "turn", "need",
               "actor", "card", "pending", "spent")
_NUMBERS, _PLUSES, _NAMED = CARDS[:13], CARDS[13:18], CARDS[18:]
_STATUSES = ("active", "stayed", "frozen", "busted")
_NEEDS = ("card", "turn", "target", "nothing")
_MOST_TOTAL, _MOST_COPIES = 100_000_000, 60


def _card(card: Any) -> int:
    if not isinstance(card, str) or card not in CARD_INDEX:
        raise ValueError(
            f"{reprlib.repr(card)} is no card; their names are like '7', '+4', 'x2' and 'freeze'")
    return CARD_INDEX[card]


def _flag(value: Any, name: str) -> bool:
    if value not in (True, False):
        raise ValueError(f"{name} must be true or false, not {reprlib.repr(value)}")
    return bool(value)


def _pile_numbers(pile: Mapping[str, int], name: str) -> list[int]:
    counts = [0] * len(CARDS)
    for card, copies in pile.items():
        counts[_card(card)] = whole(copies, f"the count of {card} in {name}", 0, _MOST_COPIES)
    return counts


def _player_numbers(player: Any) -> list[int]:
    if isinstance(player.hand, str):
        raise ValueError(f"a hand is a set of cards, such as {{{player.hand!r}}}")
    return [whole(player.total, "a total", 0, _MOST_TOTAL), sum({1 << _card(card) for card in player.hand}),
            choice(player.status, "a status", _STATUSES), _flag(player.forfeited, "forfeited")]


def engine_numbers(fields: Fields) -> list[int]:
    """In the order in which native/fields.c reads them."""
    last_seat = read_seats(len(fields["players"]), 1) - 1
    numbers = [last_seat + 1]
    for player in fields["players"]:
        numbers += _player_numbers(player)
    numbers += _pile_numbers(fields["deck"], "deck") + _pile_numbers(fields["discard"], "discard")
    numbers += _pile_numbers(Counter(fields["spent"]), "spent")
    numbers += [
        choice(fields["rules"], "rules", RULE_SETS),
        whole(fields["target"], "target", 1, _native.MAX_TARGET),
        whole(fields["round"], "round", 0, _MOST_TOTAL),
        whole(fields["dealer"], "dealer", 0, last_seat),
        choice(fields["phase"], "phase", ("deal", "play")),
        whole(fields["turn"], "turn", 0, last_seat),
        choice(fields["need"], "need", _NEEDS),
        whole(fields["actor"], "the seat to act", 0, last_seat),
        len(CARDS) if fields["card"] == "" else _card(fields["card"]),
        whole(len(fields["pending"]), "the number of pending Flip Threes", 0, 3)]
    for flip in fields["pending"]:
        numbers += [
            whole(flip.seat, "a pending seat", 0, last_seat),
            whole(flip.draws, "pending draws", 0, 3),
            whole(len(flip.cards), "the number of cards set aside", 0, 3), *map(_card, flip.cards)]
    return numbers


def _read_player(player: Question) -> PlayerFields:
    hand = [_NUMBERS[whole(number, "a number card", 0, 12)] for number in player["numbers"]]
    hand += [f"+{value}" for value in player["plus"]]
    hand += [card for card in ("x2", "second_chance") if _flag(player[card], card)]
    if len(set(hand)) < len(hand):
        raise ValueError("a hand lists a card twice")
    return PlayerFields(player["total"], frozenset(hand), player["status"], player["forfeited"])


def _read_pile(pile: Question) -> dict[str, int]:
    if len(pile["counts"]) != len(_NUMBERS):
        raise ValueError(f"a pile's counts must be a list of {len(_NUMBERS)} numbers")
    counts = {**dict(zip(_NUMBERS, pile["counts"])), **Counter(f"+{value}" for value in pile["plus"]),
              **{card: pile[card] for card in _NAMED}}
    if sum(counts.values()) != pile["size"]:
        raise ValueError("a pile's size must be the number of cards that it lists")
    return counts


def read_question(question: Mapping[str, Any]) -> Fields:
    is_target = choice(question["type"], "a question's type", ("turn", "target"))
    return {
        "players": [_read_player(player) for player in question["players"]],
        "deck": _read_pile(question["deck"]), "discard": _read_pile(question["discard"]),
        "rules": question["rules"]["set"], "target": question["rules"]["target"], "need": question["type"],
        "actor": question["you"], "card": question["card"] if is_target else "",
        "pending": [FlipThree(flip["seat"], flip["draws"], flip["cards"]) for flip in question["pending"]],
        **{name: question[name] for name in ("round", "dealer", "phase", "turn", "spent")}}


def _write_player(player: _native.Player) -> Question:
    hand = player.hand
    return {"total": player.total, "points": player.points, "status": player.status,
            "numbers": [int(card) for card in _NUMBERS if card in hand],
            "plus": [int(card) for card in _PLUSES if card in hand],
            "x2": "x2" in hand, "second_chance": "second_chance" in hand, "forfeited": player.forfeited}


def _write_pile(pile: dict[str, int]) -> Question:
    return {"size": sum(pile.values()), "counts": [pile[card] for card in _NUMBERS],
            "plus": [int(card) for card in _PLUSES if pile[card]], **{card: pile[card] for card in _NAMED}}


def write_question(fields: Fields, legal: list[str | int]) -> Question:
    return {
        "type": fields["need"], "you": fields["actor"],
        **({"card": fields["card"]} if fields["card"] else {}),
        "legal": legal, "rules": {"set": fields["rules"], "target": fields["target"]},
        **{name: fields[name] for name in ("round", "dealer", "phase", "turn")},
        "pending": [{"seat": flip.seat, "draws": flip.draws, "cards": list(flip.cards)}
                    for flip in fields["pending"]],
        "spent": fields["spent"], "players": [_write_player(player) for player in fields["players"]],
        "deck": _write_pile(fields["deck"].copy()), "discard": _write_pile(fields["discard"].copy())}
