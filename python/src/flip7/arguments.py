"""Checks of what a caller passes in, with errors that say what is wanted."""

from __future__ import annotations

import operator
import reprlib
from typing import Any, Sequence

from . import _native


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
