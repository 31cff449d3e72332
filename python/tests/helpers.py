"""What the package's tests share."""

import importlib
import os

import numpy as np
import pytest
from harness import json_lines
from simulator import SEQUEL_DECK

ENV_ID = "flip7/Flip7-v0"
RULE_SETS = ["classic", "revised", "vengeance", "brutal"]


def need_module(name):
    """A visible skip, unless FLIP7_REQUIRE_MODULES lists the module."""
    if name in os.environ.get("FLIP7_REQUIRE_MODULES", "").split():
        return importlib.import_module(name)
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        pytest.skip(f"the Python module {name} is not installed", allow_module_level=True)


def need_gymnasium():
    gymnasium = need_module("gymnasium")
    if tuple(map(int, gymnasium.__version__.split(".")[:2])) < (1, 1):
        pytest.skip(f"Gymnasium {gymnasium.__version__} is older than 1.1", allow_module_level=True)
    return gymnasium


def random_actions(masks, rng):
    return (masks * (1 + rng.random(masks.shape))).argmax(axis=-1)


def action_of(move, seat, seats):
    """As the manual numbers them."""
    if move in ("stay", "hit"):
        return ("stay", "hit").index(move)
    owner, _, card = str(move).partition(":")
    places = (int(owner) - seat) % seats
    return 20 + 22 * places + list(SEQUEL_DECK).index(card) if card else 2 + places


def same_bits(one, other):
    return (one.dtype, one.shape, one.tobytes()) == (other.dtype, other.shape, other.tobytes())


def all_same_bits(ones, others):
    return len(ones) == len(others) and all(map(same_bits, map(np.asarray, ones), map(np.asarray, others)))


def run_games(referee, *bots, out="games.jsonl", **options):
    flags = [word for name, value in options.items() for word in (f"--{name}", value)]
    referee("run", *bots, *flags, "--seed", "python", "--jobs", 1, "--move-ms", 60000, "--out", out)
    return referee.folder / out


def questions_in(referee, results):
    return json_lines(referee("replay", results, "--questions").stdout)


def positions_in_play(rng, kind, games, **table):
    """Every position of some games. The bots stay late, to meet the rare rules."""
    for _ in range(games):
        position = kind.new_game(**table)
        yield position
        while position.need != "nothing":
            moves = position.legal_moves() + ["hit"] * 3 * (position.need == "turn")
            position.step(rng.choice(moves) if moves else position.random_card(rng))
            yield position
