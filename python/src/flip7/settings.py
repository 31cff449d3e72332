"""The arguments that say which game is played. They mean what the referee's options do."""

from __future__ import annotations

import operator
import reprlib
from typing import Any, Mapping, Sequence, Union

from . import _native

Deck = Union[Mapping[str, int], str, None]

RULE_SETS = ("classic", "revised")
_THINNED_CARDS = [card for card in _native.FULL_DECK if not card.isdigit()]


def whole(value: Any, name: str, least: int, most: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        number = least - 1
    if isinstance(value, bool) or not least <= number <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {reprlib.repr(value)}")
    return number


def choice(value: Any, name: str, choices: Sequence[str]) -> int:
    """Which of the choices it is."""
    if isinstance(value, str) and value in choices:
        return choices.index(value)
    listed = ", ".join(map(repr, choices[:-1]))
    raise ValueError(f"{name} must be {listed} or {choices[-1]!r}, not {reprlib.repr(value)}")


def read_seats(seats: Any, fewest: int) -> int:
    try:
        return whole(seats, "seats", fewest, _native.MAX_SEATS)
    except ValueError:
        raise ValueError(f"a table has {fewest} to {_native.MAX_SEATS} seats, not {seats!r}") from None


def _deck_changes(deck: Deck) -> Mapping[str, Any]:
    if deck is None or isinstance(deck, Mapping):
        return deck or {}
    if not isinstance(deck, str):
        raise ValueError(f"deck must be like {{'freeze': 1}} or 'freeze=1,x2=0', not {reprlib.repr(deck)}")
    pairs = (change.partition("=") for change in deck.split(",") if change.strip())
    return {card.strip(): int(copies) if copies.strip().isdecimal() else copies for card, _, copies in pairs}


def read_rules(rules: str, target: int, deck: Deck) -> tuple[int, int, bytes]:
    """The rules as the engine takes them."""
    counts = dict(_native.FULL_DECK)
    for card, copies in _deck_changes(deck).items():
        try:
            choice(card, "the card", _THINNED_CARDS)
            counts[card] = whole(copies, "its copies", 0, _native.FULL_DECK[card])
        except ValueError as error:
            raise ValueError(f"a deck cannot have {copies!r} of {card!r}: {error}") from None
    return (choice(rules, "rules", RULE_SETS), whole(target, "target", 1, _native.MAX_TARGET),
            bytes(counts.values()))
