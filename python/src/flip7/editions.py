"""Each edition's cards, observations and actions. The engine describes the cards; nothing here names one."""

from __future__ import annotations

import importlib
import reprlib
from typing import Any, Callable, Mapping, NamedTuple, Sequence, Union

import numpy as np
from numpy.typing import NDArray

from . import _native
from .arguments import choice, whole

Observations = NDArray[np.float32]
Masks = NDArray[np.int8]
Integers = NDArray[np.int64]
Policy = Callable[[Observations, Masks], Any]
Deck = Union[Mapping[str, int], str, None]


class Kind(NamedTuple):
    name: str
    group: str  # "number", "modifier" or "action".
    value: int
    copies: int  # 0 for what a question can be about, but is no card.
    is_held: int
    makes_draw: int


class Edition:
    """The module of its name has its observation's entries, as native/layout.h lays them out."""

    def __init__(self, name: str, kinds: Sequence[Any], modifier_key: str, entries: int,
                 pickable: int) -> None:
        self.name, self.modifier_key, self.has_picks = name, modifier_key, pickable > 0
        self.topics = tuple(kind[0] for kind in kinds)
        self.kinds = {kind.name: kind for kind in map(Kind._make, kinds) if kind.copies}
        self.cards = tuple(self.kinds)
        self.index = {card: index for index, card in enumerate(self.cards)}
        # A question lists the plain numbers, and the modifiers that have a value. The rest have keys.
        self.plain = [card for card in self.cards if card.isdigit()]
        self.listed = {kind.value: card for card, kind in self.kinds.items()
                       if kind.group == "modifier" and kind.value}
        self.named = [card for card in self.cards if card not in (*self.plain, *self.listed.values())]
        self.flags = [card for card in self.named if self.kinds[card].is_held]
        self.drawing_card = next(card for card, kind in self.kinds.items() if kind.makes_draw)

        self._layout = importlib.import_module(f".{name}", __package__)
        self.observation_names: tuple[str, ...] = self._layout.observation_names(self.cards)
        assert len(self.observation_names) == entries
        seats = [f"seat{place}" for place in range(_native.MAX_SEATS)]
        self.action_names = ("stay", "hit", *seats,
                             *(f"{seat}.{card}" for seat in seats for card in self.cards[:pickable]))

    def __reduce__(self) -> tuple[Any, ...]:
        return edition_of, (next(rules for rules, edition in EDITIONS.items() if edition is self),)

    def empty_rows(self, count: int) -> tuple[Observations, Masks]:
        return (np.empty((count, len(self.observation_names)), np.float32),
                np.empty((count, len(self.action_names)), np.int8))

    def read_actions(self, actions: Any, shape: tuple[int, ...], what: str = "the actions") -> Integers:
        """A flat array, from whole numbers of this shape in any container."""
        try:
            array = np.asarray(actions)
        except (TypeError, ValueError) as error:
            raise ValueError(f"{what} cannot be read as an array: {error}") from error
        if array.dtype.kind not in "iub":
            raise ValueError(f"{what} must be whole, and from 0 to {len(self.action_names) - 1}, "
                             f"not {reprlib.repr(actions)}")
        if array.shape != shape:
            raise ValueError(f"{what} must have the shape {shape}, not {array.shape}")
        return array.astype(np.int64).reshape(-1)

    def observation_bounds(self, rules: str, target: int) -> tuple[Observations, Observations]:
        """The least and the most that each entry can be. They hold at every table size and for every deck."""
        (worst_hand, best_hand), can_fall = self._layout.POINTS, rules in FALLING_RULES
        most_total = target + _native.SHOWN_PAST_TARGET
        least_total, worst_hand = (-most_total, worst_hand) if can_fall else (0, 0)
        lowest, highest = least_total + worst_hand, most_total + best_hand
        hundreds = {"target": (0, target), "total": (least_total, most_total),
                    "points": (worst_hand, best_hand), "to_target": (target - highest, target - lowest),
                    "lead": (lowest - highest, highest - lowest),
                    "deck_size": (0, sum(kind.copies for kind in self.kinds.values()))}
        tens = {"round": (0, max(target, _native.SHOWN_ROUNDS)), "gain": self._layout.GAIN,
                "number_count": (0, 7),
                **{f"{pile}.{card}": (0, kind.copies)
                   for pile in ("discard", "spent") for card, kind in self.kinds.items()}}
        # Scaled as the C scales them, so that both round alike.
        known = {name: np.array(bounds, np.float32) * np.float32(unit)
                 for unit, group in ((0.01, hundreds), (0.1, tens)) for name, bounds in group.items()}
        low, high = np.array([known.get(name.partition(".")[2] if name.startswith("seat") else name, (0, 1))
                              for name in self.observation_names], np.float32).T
        return low.copy(), high.copy()


RULE_SETS = tuple(name for name, _, _ in _native.RULE_SETS)
FALLING_RULES = {name for name, totals_can_fall, _ in _native.RULE_SETS if totals_can_fall}
_BY_NAME = {about[0]: Edition(*about) for _, _, about in _native.RULE_SETS}
EDITIONS = {name: _BY_NAME[about[0]] for name, _, about in _native.RULE_SETS}


def edition_of(rules: str) -> Edition:
    return EDITIONS[RULE_SETS[choice(rules, "rules", RULE_SETS)]]


def _deck_changes(deck: Deck) -> Mapping[str, Any]:
    if deck is None or isinstance(deck, Mapping):
        return deck or {}
    if not isinstance(deck, str):
        raise ValueError(f"deck must be a dict, or text like 'CARD=1,CARD=0', not {reprlib.repr(deck)}")
    pairs = (change.partition("=") for change in deck.split(",") if change.strip())
    return {card.strip(): int(copies) if copies.strip().isdecimal() else copies for card, _, copies in pairs}


def read_rules(rules: str, target: int, deck: Deck) -> tuple[int, int, bytes]:
    """The rules as the engine takes them. The arguments mean what the referee's options do."""
    kinds = edition_of(rules).kinds
    counts = {card: kind.copies for card, kind in kinds.items()}
    for card, copies in _deck_changes(deck).items():
        try:
            choice(card, "the card", [name for name, kind in kinds.items() if kind.group != "number"])
            counts[card] = whole(copies, "its copies", 0, kinds[card].copies)
        except ValueError as error:
            raise ValueError(f"a deck cannot have {copies!r} of {card!r}: {error}") from None
    return RULE_SETS.index(rules), whole(target, "target", 1, _native.MAX_TARGET), bytes(counts.values())


def observation_names(rules: str = "classic") -> tuple[str, ...]:
    """The name of each entry of an observation under these rules."""
    return edition_of(rules).observation_names


def action_names(rules: str = "classic") -> tuple[str, ...]:
    """The name of each action: "stay", "hit", a seat such as "seat1", or its card, such as "seat1.12"."""
    return edition_of(rules).action_names


def observe_all(positions: Sequence[_native.Position], viewer: int = -1) -> tuple[Observations, Masks]:
    """Each position as its actor sees it, or else as the seat `viewer` does."""
    rows = EDITIONS[positions[0].rules].empty_rows(len(positions))
    _native.observe_positions(tuple(positions), viewer, *rows)
    return rows
