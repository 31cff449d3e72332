"""flip7/Flip7-v0: one learner at one table."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np

from . import spaces
from .editions import Deck, Masks, Observations
from .position import Position
from .rivals import Rivals
from .tables import Report, Tables, spread_seed


def learner_tables(count: int, seats: int, rivals: Rivals, rules: str, target: int, deck: Deck,
                   reward: str) -> Tables:
    if rivals is None:
        raise ValueError("rivals is None; name at least one, or use SelfPlay to play every seat")
    return Tables(count, seats, rules, target, deck, reward, rivals)


class Flip7Env(gymnasium.Env[Observations, Any]):
    """A step is one of the learner's moves, and all that follows until it is asked again."""

    metadata = spaces.METADATA

    def __init__(self, seats: int = 4, rivals: Rivals = "counter", rules: str = "classic", target: int = 200,
                 deck: Deck = None, reward: str = "win", render_mode: str | None = None) -> None:
        self._tables = learner_tables(1, seats, rivals, rules, target, deck, reward)
        self._report: Report | None = None
        self._seeded_by: np.random.Generator | None = None  # A caller may set np_random to another.
        self.render_mode = spaces.read_render_mode(render_mode)
        self.observation_space = spaces.observation_space(self._tables)
        self.action_space = spaces.action_space(self._tables)

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Observations, dict[str, Any]]:
        if seed is not None:
            seeds = spread_seed(seed, 1)
            super().reset(seed=int(seed))
        elif self.np_random is not self._seeded_by:
            seeds = spread_seed(self.np_random.integers(1 << 63), 1)
        else:
            seeds = None
        report, self._seeded_by = self._tables.start(seeds), self.np_random
        return report.observations[0], self._take(report, False)

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        if (last := self._latest()).winners[0] >= 0:
            gymnasium.logger.warn("the game is over, so this step does nothing; call reset to start the next")
            return last.observations[0].copy(), 0.0, True, False, self._take(last, False)
        illegal = np.zeros(1, bool)
        report = self._tables.step_one(action, illegal)
        info = self._take(report, bool(illegal[0]))
        return report.observations[0], float(report.rewards[0]), bool(report.winners[0] >= 0), False, info

    def action_masks(self) -> Masks:
        """1 for each legal action."""
        mask: Masks = self._latest().masks[0].copy()
        return mask

    def position(self) -> Position:
        """A copy of the game."""
        return self._tables.position(0)

    def render(self) -> Any:
        return spaces.render(self.render_mode, self.position(), int(self._latest().seats[0]))

    def _latest(self) -> Report:
        if self._report is None:
            raise gymnasium.error.ResetNeeded("no game is under way; call reset first")
        return self._report

    def _take(self, report: Report, is_illegal: bool) -> dict[str, Any]:
        self._report = report
        if self.render_mode == "human":
            self.render()
        return {"action_mask": report.masks[0].copy(), "illegal": is_illegal, "seat": int(report.seats[0])}
