"""Many games, in which every seat is the caller's."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .editions import Deck, Integers, Masks, Observations
from .position import Position
from .tables import Report, Tables, spread_seed


class Turns(NamedTuple):
    """A row for each game."""

    observations: Observations  # As the seat to move sees it.
    masks: Masks
    seats: Integers  # The seat to move.
    winners: Integers  # The seat that has just won, or -1. The rest of the row is then of the next game.


class SelfPlay:
    """Games side by side. One that ends gives way to the next at once, so a seat is always to move.

    After each step, `rewards[game, seat]` holds what that step earned every seat.
    """

    def __init__(self, num_envs: int, seats: int = 4, *, rules: str = "classic", target: int = 200,
                 deck: Deck = None, reward: str = "win") -> None:
        self._tables = Tables(num_envs, seats, rules, target, deck, reward, None, restarts_at_once=True)
        self.num_envs = self._tables.count
        self.seats = self._tables.seats
        self.rewards: NDArray[np.float64] = np.zeros((self.num_envs, self.seats))
        self._masks: Masks | None = None

    def reset(self, seed: int | None = None) -> Turns:
        """Starts new games. One seed gives the same ones on every machine."""
        return self._turns(self._tables.start(None if seed is None else spread_seed(seed, self.num_envs)))

    def step(self, actions: Any) -> Turns:
        """Plays one action in each game. If any is illegal it raises ValueError, and no game changes."""
        return self._turns(self._tables.step(actions))

    def action_masks(self) -> Masks:
        if self._masks is None:
            raise RuntimeError("no games are under way; call reset first")
        return self._masks.copy()

    def position(self, index: int = 0) -> Position:
        """A copy of one of the games."""
        return self._tables.position(index)

    def _turns(self, report: Report) -> Turns:
        self.rewards, self._masks = report.rewards, report.masks.copy()
        return Turns(*report[:4])
