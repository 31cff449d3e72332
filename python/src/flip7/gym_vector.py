"""flip7/Flip7-v0 for make_vec. It plays the very games that a SyncVectorEnv of single environments would."""

from __future__ import annotations

import sys
from typing import Any, Sequence

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import spaces
from .arguments import whole
from .editions import Deck, Masks, Observations
from .gym_env import learner_tables
from .position import Position
from .rivals import Rivals
from .tables import Flags, Report, spread_seed


class Flip7VectorEnv(VectorEnv):
    """The step after a game's last one ignores its action and starts the next game.

    That is the one autoreset mode that all of Gymnasium's vector wrappers take.
    """

    metadata = {**spaces.METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, seats: int = 4, rivals: Rivals = "counter", rules: str = "classic",
                 target: int = 200, deck: Deck = None, reward: str = "win",
                 render_mode: str | None = None, max_episode_steps: int | None = None) -> None:
        self._tables = learner_tables(num_envs, seats, rivals, rules, target, deck, reward)
        self._report: Report | None = None
        self._seeded_by: np.random.Generator | None = None  # A caller may set np_random to another.
        self.num_envs = self._tables.count
        self.max_episode_steps = None if max_episode_steps in (None, -1) else whole(
            max_episode_steps, "max_episode_steps", 1, sys.maxsize)
        self._steps = np.zeros(self.num_envs, np.int64)  # In each game so far, if there is a limit.
        self.render_mode = spaces.read_render_mode(render_mode)
        self.single_observation_space = spaces.observation_space(self._tables)
        self.single_action_space = spaces.action_space(self._tables)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(self, *, seed: int | Sequence[int | None] | None = None,
              options: dict[str, Any] | None = None) -> tuple[Observations, dict[str, Any]]:
        """Game i gets the seed `seed + i`, or its own from a list. options["reset_mask"] picks the games."""
        starts = self._read_reset_mask((options or {}).get("reset_mask"))
        if seed is None and self.np_random is not self._seeded_by:
            seeds = spread_seed(self.np_random.integers(1 << 63), self.num_envs)
            report = self._tables.start(seeds, None, starts)
        elif seed is None:
            report = self._tables.start(None, None, starts)
        else:
            listed = self._list_seeds(seed)
            seeds = np.concatenate([spread_seed(one, 1) for one in listed])
            report = self._tables.start(seeds, [one is not None for one in listed], starts)
            super().reset(seed=None if listed[0] is None else int(listed[0]))
        self._seeded_by = self.np_random
        self._steps[slice(None) if starts is None else starts] = 0
        return report.observations, self._take(report, np.zeros(self.num_envs, bool))

    def step(self, actions: Any) -> tuple[Observations, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        last, (illegal, truncated) = self._latest(), np.zeros((2, self.num_envs), bool)
        if self.max_episode_steps is None:
            report = self._tables.step(actions, illegal)
        else:
            restarts = (last.winners >= 0) | (self._steps >= self.max_episode_steps)
            report = self._tables.step(actions, illegal, restarts)
            self._steps = np.where(restarts, 0, self._steps + 1)
            truncated = self._steps >= self.max_episode_steps
        info = self._take(report, illegal)
        return report.observations, report.rewards, report.winners >= 0, truncated, info

    def action_masks(self) -> Masks:
        """A row for each game, with 1 for each legal action."""
        return self._latest().masks.copy()

    def position(self, index: int = 0) -> Position:
        """A copy of one of the games."""
        return self._tables.position(index)

    def render(self) -> Any:
        return tuple(spaces.render(self.render_mode, self.position(index), int(seat))
                     for index, seat in enumerate(self._latest().seats))

    def _list_seeds(self, seed: Any) -> list[Any]:
        if isinstance(seed, (int, np.integer)):
            return [int(seed) + index for index in range(self.num_envs)]
        if np.shape(seed) != (self.num_envs,):
            raise ValueError(f"seed must be a whole number, or a list of {self.num_envs}")
        return list(seed)

    def _read_reset_mask(self, mask: Any) -> Flags | None:
        if mask is not None and (np.shape(mask) != (self.num_envs,) or np.asarray(mask).dtype != bool):
            raise ValueError(f"reset_mask must be an array of {self.num_envs} booleans")
        return None if mask is None else np.array(mask)

    def _latest(self) -> Report:
        if self._report is None:
            raise gymnasium.error.ResetNeeded("no games are under way; call reset first")
        return self._report

    def _take(self, report: Report, illegal: Flags) -> dict[str, Any]:
        self._report = report
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": report.masks.copy(), "illegal": illegal, "seat": report.seats.copy()}
        # By Gymnasium's convention, "_key" says which games have the key.
        return {**info, **{f"_{key}": np.ones(self.num_envs, bool) for key in info}}
