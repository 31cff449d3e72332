"""The package's speed on one core, beside Gymnasium's Blackjack and the starter's simulator.

    python3 python/bench.py

Every loop picks random legal moves, and that is timed too. The loops take turns, a little at a time, and each
is given its median, so a busy machine slows them all alike. It exits with 1 if a target is missed.
"""

from __future__ import annotations

import importlib
import random
import resource
import statistics
import sys
import time
from functools import partial
from pathlib import Path
from typing import Any, Callable

import flip7
import gymnasium
import numpy as np

SEATS, GAMES, TURNS = 4, 1024, 15
Loop = Callable[[], int]  # Runs for some hundredths of a second, and says how much it did.


def random_actions(masks: Any, rng: np.random.Generator) -> Any:
    legal = masks[:, :2 + SEATS if masks.shape[1] == 20 else 20 + 22 * SEATS]
    return (legal * rng.random(legal.shape, np.float32)).argmax(axis=1)


def blackjack() -> Loop:
    env, rng = gymnasium.make("Blackjack-v1"), random.Random(0)
    env.reset(seed=0)

    def loop() -> int:
        for _ in range(1000):
            if env.step(rng.getrandbits(1))[2]:
                env.reset()
        return 1000
    return loop


def one_game() -> Loop:
    env, rng = gymnasium.make("flip7/Flip7-v0", seats=SEATS), random.Random(0)

    def loop() -> int:
        ended = True
        for _ in range(1000):
            if ended:
                info = env.reset()[1]
            _, _, ended, _, info = env.step(rng.choice(info["action_mask"].nonzero()[0].tolist()))
        return 1000
    return loop


def self_play(steps: int, **options: Any) -> Loop:
    games, rng = flip7.SelfPlay(GAMES, SEATS, **options), np.random.default_rng(0)
    games.reset(0)

    def loop() -> int:
        masks = games.action_masks()
        for _ in range(steps):
            masks = games.step(random_actions(masks, rng)).masks
        return steps * GAMES
    return loop


def against(rivals: str, steps: int, **options: Any) -> Loop:
    games: Any = gymnasium.make_vec("flip7/Flip7-v0", GAMES, seats=SEATS, rivals=rivals, **options)
    games.reset(seed=0)
    rng = np.random.default_rng(0)

    def loop() -> int:
        masks = games.action_masks()
        for _ in range(steps):
            masks = games.step(random_actions(masks, rng))[4]["action_mask"]
        return steps * GAMES
    return loop


def random_rollout(game: Any, rng: random.Random) -> None:
    while game.need != "nothing":
        game.step(game.random_card(rng) if game.need == "card" else rng.choice(game.legal_moves()))


def threshold_rollout(game: Any, rng: random.Random) -> None:
    while (need := game.need) != "nothing":
        if need == "card":
            game.step(game.random_card(rng))
        elif need == "turn":
            game.step("hit" if game.me.points < 25 else "stay")
        else:
            game.step(game.legal_moves()[0])


def rollouts(kind: Any, play: Callable[[Any, random.Random], Any], count: int) -> Loop:
    start, rng = kind.new_game(SEATS), random.Random(0)
    return lambda: len([play(start.copy(), rng) for _ in range(count)])


def median_rates(loops: dict[str, Loop]) -> dict[str, float]:
    rates: dict[str, list[float]] = {name: [] for name in loops}
    for _ in range(TURNS):
        for name, loop in loops.items():
            start = time.process_time()
            rates[name].append(loop() / (time.process_time() - start))
    return {name: statistics.median(each) for name, each in rates.items()}


def compare(unit: str, rows: list[tuple[str, Loop, int]]) -> bool:
    """Each row has a name, a loop, and how many times faster than the first it should be, or 0."""
    rates = median_rates({name: loop for name, loop, _ in rows})
    print(f"{'':36}{unit + ' a second':>20}{'Times':>8}{'Target':>8}")
    missed = False
    for name, _, target in rows:
        times = rates[name] / rates[rows[0][0]]
        print(f"{name:36}{rates[name]:20,.0f}{times:8.1f}{target or '':>8}{'  MISSED' * (times < target)}")
        missed |= times < target
    print()
    return not missed


def memory_is_flat() -> bool:
    loops, peaks, steps = [self_play(100), against("counter", 30)], [], 0
    for turns in 1, 40:
        steps = sum(loop() for loop in loops for _ in range(turns))
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    print(f"Over {steps:,} more steps the peak memory grew by {peaks[1] / peaks[0] - 1:.1%}.\n")
    return peaks[1] < 1.02 * peaks[0]


def main() -> int:
    sys.path.append(str(Path(__file__).resolve().parents[1] / "bots" / "starters" / "python"))
    simulator = importlib.import_module("simulator")
    met = [memory_is_flat(),
           compare("Steps", [("Blackjack-v1", blackjack(), 0),
                             ("SelfPlay", self_play(100), 100),
                             ("make_vec, against three counters", against("counter", 40), 30),
                             ("make_vec, against three racers", against("racer", 30), 0),
                             ("SelfPlay, with shaped rewards", self_play(10, reward="shaped"), 0),
                             ("make, against three counters", one_game(), 0),
                             ("The sequel: SelfPlay", self_play(30, rules="vengeance"), 0),
                             ("The sequel: make_vec", against("counter", 10, rules="vengeance"), 0)])]
    for bot, play in ("random", random_rollout), ("stay-at 25", threshold_rollout):
        in_c = partial(flip7.Position.rollout, bot=bot)
        rows = [(f"{bot}: the simulator", rollouts(simulator.Position, play, 20), 0),
                ("flip7.Position, in the same loop", rollouts(flip7.Position, play, 300), 0),
                ("flip7.Position.rollout", rollouts(flip7.Position, in_c, 2000), 20)]
        met.append(compare("Rollouts", rows))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
