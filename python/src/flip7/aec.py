"""One game, as a PettingZoo environment whose agents take turns."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from pettingzoo import AECEnv

from . import spaces
from .arguments import choice
from .editions import Deck, observe_all
from .position import Position
from .tables import Report, Tables, spread_seed


class Flip7AECEnv(AECEnv):
    """As in PettingZoo's own card games, an observation is a dict of "observation" and "action_mask"."""

    metadata = {**spaces.METADATA, "name": "flip7_v0", "is_parallelizable": False}

    def __init__(self, seats: int, rules: str, target: int, deck: Deck, reward: str,
                 render_mode: str | None) -> None:
        super().__init__()
        self._tables = Tables(1, seats, rules, target, deck, reward, None)
        self.render_mode = spaces.read_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(self._tables.seats)]
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.action_space(self._tables) for agent in self.possible_agents}
        actions = len(self._tables.edition.action_names)
        self.observation_spaces = {
            agent: gymnasium.spaces.Dict(observation=spaces.observation_space(self._tables),
                                         action_mask=gymnasium.spaces.Box(0, 1, (actions,), np.int8))
            for agent in self.possible_agents}

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        report = self._tables.start(None if seed is None else spread_seed(seed, 1))
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None
        self._take(report)

    def step(self, action: Any) -> None:
        """An illegal action raises ValueError, and changes nothing."""
        if not self.agents:
            raise RuntimeError("no game is under way; call reset first")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        report = self._tables.step_one(action)
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._take(report)

    def observe(self, agent: str) -> dict[str, Any]:
        seat = choice(agent, "the agent", self.possible_agents)
        observations, masks = observe_all([self.position()], seat)
        return {"observation": observations[0], "action_mask": masks[0]}

    def action_masks(self) -> Any:
        """The mask of the agent that is to move."""
        return self.observe(self.agent_selection)["action_mask"]

    def position(self) -> Position:
        """A copy of the game."""
        return self._tables.position(0)

    def render(self) -> Any:
        return spaces.render(self.render_mode, self.position())

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this wherever there is a `render`."""

    def _take(self, report: Report) -> None:
        self.agent_selection = self.possible_agents[int(report.seats[0])]
        self.rewards = dict(zip(self.agents, report.rewards[0].tolist()))
        self.terminations = dict.fromkeys(self.agents, bool(report.winners[0] >= 0))
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"action_mask": self.observe(agent)["action_mask"]} for agent in self.agents}
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
