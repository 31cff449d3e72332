"""What the Gymnasium and PettingZoo environments share."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import logger, spaces

from .layout import ACTIONS, observation_bounds
from .pictures import Image, as_image, as_text
from .position import Position
from .settings import choice

RENDER_MODES = ["ansi", "human", "rgb_array"]
METADATA: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 2}


def observation_space() -> spaces.Box:
    return spaces.Box(*observation_bounds(), dtype=np.float32)


def action_space() -> spaces.Discrete[np.int64]:
    return spaces.Discrete(ACTIONS)


def read_render_mode(render_mode: str | None) -> str | None:
    return None if render_mode is None else RENDER_MODES[choice(render_mode, "render_mode", RENDER_MODES)]


def render(render_mode: str | None, position: Position, learner: int | None = None) -> str | Image | None:
    if render_mode == "rgb_array":
        return as_image(position, learner)
    if render_mode == "ansi":
        return as_text(position, learner)
    if render_mode == "human":
        print(as_text(position, learner))
    else:
        logger.warn("to see the game, make the environment with a render_mode, such as 'human'")
    return None
