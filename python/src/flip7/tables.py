"""Many games stepped together: what every environment is made of."""

from __future__ import annotations

import hashlib
import os
from typing import Any, NamedTuple, Sequence

import numpy as np
from numpy.typing import NDArray

from . import _native
from .arguments import choice, read_seats, whole
from .editions import Deck, Integers, Masks, Observations, edition_of, read_rules
from .position import Position
from .rivals import Rivals, read_rivals

MOST_TABLES = 1 << 20
Flags = NDArray[np.bool_]
Seeds = NDArray[np.uint64]


class Report(NamedTuple):
    """A row for each table. The arrays are new each time, so a caller may keep them."""

    observations: Observations
    masks: Masks
    seats: Integers
    winners: Integers
    rewards: NDArray[np.float64]


def spread_seed(seed: Any, count: int) -> Seeds:
    """Unrelated seeds for this many tables. A hash gives the same ones under every version of NumPy."""
    if seed is None:
        return np.frombuffer(os.urandom(8 * count), np.uint64).copy()
    if not isinstance(seed, (int, np.integer)) or seed < 0:
        raise ValueError(f"a seed is a whole number that is not negative, not {seed!r}")
    digest = hashlib.shake_128(b"%x" % int(seed)).digest(8 * count)
    return np.frombuffer(digest, "<u8").astype(np.uint64)


class Tables:
    """With `rivals` the caller holds one seat at each table, and with None all of them."""

    def __init__(self, count: int, seats: int, rules: str, target: int, deck: Deck, reward: str,
                 rivals: Rivals | None, restarts_at_once: bool = False) -> None:
        self.count = whole(count, "num_envs", 1, MOST_TABLES)
        self.seats = read_seats(seats, 2)
        bots, self._policies = ((), []) if rivals is None else read_rivals(rivals)
        self._reward_shape = (self.count,) if bots else (self.count, self.seats)
        self._is_seeded = False
        self._setup = (self.count, read_rules(rules, target, deck), self.seats, bots,
                       bool(choice(reward, "reward", ("win", "shaped"))), restarts_at_once)
        self._native = _native.Tables(*self._setup)
        self.edition, self.rules, self.target = edition_of(rules), rules, self._setup[1][1]

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_native": (_native.VERSION, self._native.save())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        version, saved = state["_native"]
        if version != _native.VERSION:
            raise ValueError(f"this environment was pickled by flip7 {version}; use that, or make a new one")
        vars(self).update(state)
        self._native = _native.Tables(*self._setup)
        self._native.restore(*saved)

    def start(self, seeds: Seeds | None, reseeds: Sequence[bool] | None = None,
              starts: Flags | None = None) -> Report:
        """Starts a game at each table, or at those marked. Without a seed it is the table's next game."""
        everywhere = np.ones(self.count, bool)
        reseeded = np.array(reseeds, bool) if reseeds else everywhere & (seeds is not None)
        if not self._is_seeded:
            fresh = spread_seed(None, self.count)
            seeds, reseeded = fresh if seeds is None else np.where(reseeded, seeds, fresh), everywhere
        report = self._empty_report()
        waiting = self._native.start(everywhere if starts is None else starts, reseeded,
                                     np.zeros(self.count, np.uint64) if seeds is None else seeds, *report)
        self._is_seeded = True
        return self._let_policies_move(waiting, report)

    def step(self, actions: Any, illegal: Flags | None = None, restarts: Flags | None = None) -> Report:
        """An illegal action is marked in `illegal` and plays the first legal move, or else it raises.

        A table that `restarts` marks leaves its game, and starts the next.
        """
        return self._play(self.edition.read_actions(actions, (self.count,)), illegal, restarts)

    def step_one(self, action: Any, illegal: Flags | None = None) -> Report:
        """The same for a single table, whose action is no array."""
        return self._play(self.edition.read_actions(action, (), "the action"), illegal, None)

    def position(self, index: int) -> Position:
        position = Position.__new__(Position)
        self._native.show(whole(index, "the game's index", 0, self.count - 1), position)
        return position

    def _play(self, actions: Integers, illegal: Flags | None, restarts: Flags | None) -> Report:
        report = self._empty_report()
        return self._let_policies_move(self._native.step(actions, illegal, restarts, *report), report)

    def _empty_report(self) -> Report:
        return Report(*self.edition.empty_rows(self.count), np.empty(self.count, np.int64),
                      np.empty(self.count, np.int64), np.empty(self._reward_shape))

    def _let_policies_move(self, waiting: int, report: Report) -> Report:
        while waiting:
            for place, policy in enumerate(self._policies):
                observations, masks = self.edition.empty_rows(waiting)
                asked = self._native.ask(place, waiting, observations, masks)
                if asked:
                    actions = policy(observations[:asked], masks[:asked])
                    actions = self.edition.read_actions(actions, (asked,), "the actions of a rival's policy")
                    waiting = self._native.answer(place, asked, actions, *report)
        return report
