"""From the names of bundled bots, and policy functions, to what native/rival.h plays."""

from __future__ import annotations

import re
import reprlib
from functools import lru_cache
from typing import Any, Sequence, Union

from .editions import Policy

Rivals = Union[str, Policy, Sequence[Union[str, Policy]]]
Bot = tuple[int, int]  # Its kind, and its setting.

KINDS = ("policy", "random", "stay-at", "counter", "racer", "champion")
# What may follow each name, and the setting when nothing does.
_ARGUMENTS = {"random": ("()", 0), "stay-at": ("([0-9]{1,9})?", 25), "counter": ("()", 0), "racer": ("()", 0),
              "champion": ("(?:--depth ([123]))?", 1)}


@lru_cache(maxsize=64)
def _parse_bot(command: str) -> Bot | None:
    name, *words = re.sub(r"^[^ /=]+=", "", command).split() or [""]
    if name not in _ARGUMENTS:
        return None
    pattern, usual = _ARGUMENTS[name]
    match = re.fullmatch(pattern, " ".join(words))
    return (KINDS.index(name), int(match[1] or usual)) if match else None


def read_bot(command: Any) -> Bot:
    """A bundled bot, written as on the command line."""
    bot = _parse_bot(command) if isinstance(command, str) else None
    if bot is None:
        raise ValueError(f"{reprlib.repr(command)} is no bundled bot; those are 'random', 'stay-at 25' (or "
                         "other points), 'counter', 'racer', 'champion' and 'champion --depth 2' (or 3)")
    return bot


def read_rivals(rivals: Rivals) -> tuple[tuple[Bot, ...], list[Policy]]:
    """The rivals in order, and the policies among them. One that is listed twice is asked in one call."""
    listed = list(rivals) if isinstance(rivals, (list, tuple)) else [rivals]
    if not listed:
        raise ValueError("rivals is an empty list; name at least one, or use SelfPlay to play every seat")
    policies: list[Policy] = list({id(rival): rival for rival in listed if callable(rival)}.values())
    places = {id(policy): place for place, policy in enumerate(policies)}
    return tuple((0, places[id(rival)]) if callable(rival) else read_bot(rival) for rival in listed), policies
