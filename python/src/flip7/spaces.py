"""What the Gymnasium and PettingZoo environments share."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import logger, spaces

from .arguments import choice
from .pictures import Image, as_image, as_text
from .position import Position
from .tables import Tables

RENDER_MODES = ["ansi", "human", "rgb_array"]
METADATA: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 2}


def observation_space(tables: Tables) -> spaces.Box:
    return spaces.Box(*tables.edition.observation_bounds(tables.rules, tables.target), dtype=np.float32)


def action_space(tables: Tables) -> spaces.Discrete[np.int64]:
    return spaces.Discrete(len(tables.edition.action_names))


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
