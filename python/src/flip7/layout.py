"""Observations, masks and actions. native/observation.h has the same layout, and fills it in."""

from __future__ import annotations

import reprlib
from typing import Any, Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from . import _native

Observations = NDArray[np.float32]
Masks = NDArray[np.int8]
Integers = NDArray[np.int64]
Policy = Callable[[Observations, Masks], Any]

CARDS = tuple(_native.FULL_DECK)
STAY, HIT, AIM = range(3)
ACTIONS = AIM + _native.MAX_SEATS

# Ties can keep a game going, so scores and rounds have no bound but this one, which no question can pass.
_HUGE = 2e7
_BOUNDS = {"round": (0, _HUGE), "target": (0, 100), "total": (0, _HUGE), "points": (0, 2),
           "to_target": (-_HUGE, 100), "lead": (-_HUGE, _HUGE), "gain": (-20, 20), "discard": (0, 2),
           "spent": (0, 2)}
_SEAT = ("present", "dealer", "active", "frozen", "busted", "forfeited", "total", "points", "to_target",
         "lead", "numbers", "plus", "x2", "second_chance", "number_count", "bust_chance", "gain")

OBSERVATION_NAMES: tuple[str, ...] = (
    "asked.turn", "asked.freeze", "asked.flip_three", "asked.second_chance",
    "mover", "turn", "dealing", "round", "seats", "revised", "target", "deck_size",
    *(f"hand.{card}" for card in CARDS[:CARDS.index("x2")]),
    *(f"{pile}.{card}" for pile in ("deck", "discard", "spent") for card in CARDS),
    *(f"pending{level}.{name}" for level in range(3)
      for name in ("seat", "draws", "card0", "card1", "card2")),
    *(f"seat{place}.{name}" for place in range(_native.MAX_SEATS) for name in _SEAT),
)


def observation_bounds() -> tuple[Observations, Observations]:
    """The least and the most that each entry can be."""
    bounds = [next((_BOUNDS[part] for part in name.split(".") if part in _BOUNDS), (0, 1))
              for name in OBSERVATION_NAMES]
    low, high = np.array(bounds, np.float32).T
    return low.copy(), high.copy()


def empty_rows(count: int) -> tuple[Observations, Masks]:
    return np.empty((count, _native.OBSERVATION_SIZE), np.float32), np.empty((count, ACTIONS), np.int8)


def observe_all(positions: Sequence[_native.Position], viewer: int = -1) -> tuple[Observations, Masks]:
    """Each position as its actor sees it, or else as the seat `viewer` does."""
    rows = empty_rows(len(positions))
    _native.observe_positions(tuple(positions), viewer, *rows)
    return rows


def read_actions(actions: Any, shape: tuple[int, ...], what: str = "the actions") -> Integers:
    """A flat array, from whole numbers of this shape in any container."""
    try:
        array = np.asarray(actions)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{what} cannot be read as an array: {error}") from error
    if array.dtype.kind not in "iub":
        raise ValueError(f"{what} must be whole, and from 0 to {ACTIONS - 1}, not {reprlib.repr(actions)}")
    if array.shape != shape:
        raise ValueError(f"{what} must have the shape {shape}, not {array.shape}")
    return array.astype(np.int64).reshape(-1)
