"""Flip 7 for learning and search, played by the referee's own engine.

    gymnasium.make("flip7/Flip7-v0")    one learner among rivals; make_vec steps many games at once
    SelfPlay(num_envs)                  many games, in which every seat is yours
    aec_env()                           one game, for PettingZoo
    serve(policy)                       plays a policy as a bot
    observe(question)                   what a policy sees of one of the protocol's questions
    Position                            a game to copy and play on, for search
    read_results(path)                  a results file as arrays, for imitation
    observation_names(rules)            what each entry of an observation is; action_names is alike

Each plays the sequel too, given rules="vengeance" or "brutal".
The manual is docs/python.md. These names are the whole interface: the modules inside may change.
"""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, Mapping

from . import _native
from .editions import action_names, observation_names
from .position import Position, observe
from .results import read_results
from .self_play import SelfPlay
from .serving import serve

if TYPE_CHECKING:
    from .aec import Flip7AECEnv

__all__ = ["OBSERVATION_NAMES", "Position", "SelfPlay", "action_names", "aec_env", "observation_names",
           "observe", "read_results", "serve"]
__version__: str = _native.VERSION

OBSERVATION_NAMES = observation_names()


def aec_env(seats: int = 4, *, rules: str = "classic", target: int = 200,
            deck: Mapping[str, int] | str | None = None, reward: str = "win",
            render_mode: str | None = None) -> Flip7AECEnv:
    """A PettingZoo environment, whose agents are "player_0", "player_1" and so on, by seat."""
    try:
        from .aec import Flip7AECEnv
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"aec_env needs PettingZoo ({error}); run: pip install pettingzoo",
                                  name=error.name) from error
    return Flip7AECEnv(seats, rules, target, deck, reward, render_mode)


def _register_with_gymnasium() -> None:
    try:
        import gymnasium
    except ImportError:
        return
    if not hasattr(getattr(gymnasium, "vector", None), "AutoresetMode"):
        warnings.warn("flip7/Flip7-v0 needs Gymnasium 1.1 or later; run: pip install --upgrade gymnasium",
                      stacklevel=2)
    elif "flip7/Flip7-v0" not in gymnasium.registry:
        gymnasium.register("flip7/Flip7-v0", entry_point="flip7.gym_env:Flip7Env",
                           vector_entry_point="flip7.gym_vector:Flip7VectorEnv")


_register_with_gymnasium()
