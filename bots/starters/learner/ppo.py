"""Learns Flip 7 from nothing, by self-play and PPO. It needs only NumPy and the flip7 package.

    python3 ppo.py                  # trains for a minute, and writes weights.npz for bot.py
    python3 ppo.py --minutes 20
    python3 ppo.py --rules vengeance    # the sequel has a network of its own, in sequel.npz

One small network looks at each seat in turn, so it plays at a table of any size. Training repeats three
steps: `play` a little in many games, `judge` which moves turned out better than expected, and make those
likelier by `ppo_gradients`.
"""

from __future__ import annotations

import argparse
import os
import shlex
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

# Matrices this small gain nothing from threads. NumPy reads this as it is imported.
os.environ.setdefault("OMP_NUM_THREADS", "1")

try:
    import flip7
    import numpy as np
    from numpy.typing import NDArray
except ModuleNotFoundError as error:
    sys.exit(f"{sys.executable} has no module {error.name}. Run `pip install .` in flip7's source folder, or "
             "activate the virtual environment in which you did. docs/python.md has the details.")

try:  # Gymnasium only measures the progress, so training can do without it.
    import gymnasium
    CAN_MEASURE = "flip7/Flip7-v0" in gymnasium.registry
except (ImportError, AttributeError):
    CAN_MEASURE = False

Array = NDArray[Any]
FOLDER = Path(__file__).parent

GAMES, STEPS = 256, 64  # Each round of training plays this many moves in this many games,
EPOCHS, BATCH = 2, 1024  # and then goes through those moves this often, this many at a time.
HIDDEN = 64  # The width of the network's two hidden layers.
LEARNING_RATE = 0.003  # At the start. It falls to 0.
TRACE = 0.8  # GAE's lambda: 0 judges a move by the next position alone, and 1 by the end of the game.
CLIP = 0.2  # One round of training may change a move's chance by this share.
CURIOSITY = 0.01  # The reward for entropy, which keeps it trying other moves.
VALUE_WEIGHT = 10  # How much guessing the winner counts, beside choosing moves.


# What the network sees

class Edition:
    """One of the two games: which entries of its observations we use, and where its weights are kept."""

    def __init__(self, rules: str, weights: str, seat_flags: list[str], table_entries: list[str]) -> None:
        names = flip7.observation_names(rules)
        self.rules, self.weights, self.seat_flags = rules, FOLDER / weights, seat_flags
        self.size, self.first_seat = len(names), names.index("seat0.present")
        self.seat_names = [name.removeprefix("seat0.") for name in names if name.startswith("seat0.")]
        self.table = [names.index(name) for name in table_entries]
        self.hand = [name for name in self.seat_names if name.startswith("hand.")]  # The cards to pick from.


FIRST_GAME = Edition("classic", "weights.npz", ["active", "second_chance"],
                     ["asked.freeze", "asked.flip_three", "asked.second_chance", "deck_size"])
SEQUEL = Edition("vengeance", "sequel.npz", ["active", "busted", "hand.0", "picked"],
                 [name for name in flip7.observation_names("vengeance") if name.startswith(("ask", "pick"))])


def edition_of(observations: Array) -> Edition:
    return FIRST_GAME if observations.shape[1] == FIRST_GAME.size else SEQUEL


def network_inputs(observations: Array) -> tuple[Array, Array]:
    """A row of inputs for each seat of each game, with the mover's first, and which of those seats exist."""
    edition = edition_of(observations)
    entries = observations[:, edition.first_seat:].reshape(len(observations), -1, len(edition.seat_names))
    seats = int(entries[:, :, 0].sum(axis=1).max())
    seat = dict(zip(edition.seat_names, entries[:, :seats].transpose(2, 0, 1).copy()))
    # Scores come in hundreds. The tanh magnifies what is close, where a point or two decides the game.
    own = np.stack([*(seat[name] for name in edition.seat_flags), 3 * seat["points"], 3 * seat["bust_chance"],
                    2 * seat["number_count"], np.tanh(2 * seat["gain"]),
                    np.tanh(seat["to_target"]), np.tanh(6 * seat["to_target"]),
                    np.tanh(2 * seat["lead"]), np.tanh(12 * seat["lead"])], axis=2)
    # A seat's strongest rival is the leader, or the runner-up if it leads itself.
    ranking = np.argsort(np.where(seat["present"], seat["to_target"], np.inf), axis=1)
    leader, runner_up = ranking[:, :1], ranking[:, :2][:, -1:]
    strongest = np.where(leader == np.arange(seats), runner_up, leader)
    rival = own[np.arange(len(own))[:, None], strongest]
    # Whoever picks a card needs to see each seat's hand beside their own.
    hands = entries[:, :seats, len(edition.seat_names) - len(edition.hand):]
    table = np.concatenate([own[:, 0], observations[:, edition.table], hands[:, 0]], axis=1)
    is_mover = np.zeros_like(own[:, :, :1])
    is_mover[:, 0] = 1
    inputs = np.concatenate([own, rival, hands, table[:, None].repeat(seats, axis=1), is_mover], axis=2)
    return inputs, seat["present"]


def softmax(logits: Array, allowed: Array) -> Array:
    logits = np.where(allowed, logits, -np.inf)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


class Network:
    """For each seat it says whether to hit, to aim at it or to pick each of its cards, and who may win."""

    HIT, AIM, WIN, PICKS = range(4)

    def __init__(self, weights: list[Array]) -> None:
        self.weights = weights  # A matrix and then its biases, for each layer.
        self.layers: list[Array] = []  # What each layer took in, kept for `backward`.

    @staticmethod
    def untrained(rng: np.random.Generator, edition: Edition = FIRST_GAME) -> Network:
        inputs = network_inputs(flip7.SelfPlay(1, rules=edition.rules).reset(0).observations)[0].shape[2]
        outputs, weights = Network.PICKS + len(edition.hand), []
        for rows, columns, scale in (inputs, HIDDEN, 1.0), (HIDDEN, HIDDEN, 1.4), (HIDDEN, outputs, 0.1):
            weights += [rng.normal(0, scale / rows ** 0.5, (rows, columns)), np.zeros(columns)]
        return Network([array.astype(np.float32) for array in weights])

    @staticmethod
    def load(path: Path) -> Network:
        with np.load(path) as arrays:
            return Network(list(arrays.values()))

    def actions_at(self, seats: int) -> Array:
        """The actions that a table of this size has: stay, hit, its seats, and then their cards."""
        cards = len(self.weights[-1]) - self.PICKS
        return np.concatenate([np.arange(2 + seats), 20 + np.arange(seats * cards)])

    def forward(self, inputs: Array, present: Array, masks: Array) -> tuple[Array, Array]:
        """The chance to take each of `actions_at`, and each seat's chance to win."""
        games, seats, _ = inputs.shape
        self.layers = [inputs.reshape(games * seats, -1)]
        for matrix, biases in zip(self.weights[0:-2:2], self.weights[1:-2:2]):
            self.layers.append(np.maximum(self.layers[-1] @ matrix + biases, 0))
        out = (self.layers[-1] @ self.weights[-2] + self.weights[-1]).reshape(games, seats, -1)
        hit, picks = out[:, :1, self.HIT], out[:, :, self.PICKS:].reshape(games, -1)
        logits = np.concatenate([np.zeros_like(hit), hit, out[:, :, self.AIM], picks], axis=1)
        return softmax(logits, masks[:, self.actions_at(seats)]), softmax(out[:, :, self.WIN], present)

    def backward(self, action_slopes: Array, win_slopes: Array) -> list[Array]:
        """From the loss's slope along each logit of the last `forward`, its slope along each weight."""
        games, seats = win_slopes.shape
        slopes = np.zeros((games, seats, len(self.weights[-1])), np.float32)
        slopes[:, 0, self.HIT] = action_slopes[:, 1]
        slopes[:, :, self.AIM] = action_slopes[:, 2:2 + seats]
        slopes[:, :, self.PICKS:] = action_slopes[:, 2 + seats:].reshape(games, seats, -1)
        slopes[:, :, self.WIN] = win_slopes
        flowing, gradients = slopes.reshape(games * seats, -1), list[Array]()
        for depth, layer in reversed(list(enumerate(self.layers))):
            gradients[:0] = [layer.T @ flowing, flowing.sum(axis=0)]
            if depth > 0:
                flowing = (flowing @ self.weights[2 * depth].T) * (layer > 0)
        return gradients

    def best_actions(self, observations: Array, masks: Array) -> Array:
        """The policy that bot.py serves."""
        inputs, present = network_inputs(observations)
        chances = self.forward(inputs, present, masks)[0]
        return np.asarray(self.actions_at(present.shape[1])[chances.argmax(axis=1)])


class Adam:
    """Steps each weight against its mean slope, in units of that slope's usual size."""

    def __init__(self, weights: list[Array]) -> None:
        self.weights, self.steps = weights, 0
        self.means = [np.zeros_like(array) for array in weights]
        self.squares = [np.zeros_like(array) for array in weights]

    def step(self, gradients: list[Array], rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.999 ** self.steps) ** 0.5 / (1 - 0.9 ** self.steps)
        for weights, gradient, mean, square in zip(self.weights, gradients, self.means, self.squares):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient ** 2 - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-6)


# Training

class Step(NamedTuple):
    """One move in every game, with a row for each."""

    inputs: Array
    masks: Array
    actions: Array  # As places in `actions_at`.
    chances: Array  # That the network would take that action.
    wins: Array  # Its guess at each seat's chance to win, the mover's first.
    seats: Array  # Those seats' numbers at the table.
    rewards: Array  # By seat number: 1 for winning, less the luck of the cards that were drawn.
    goes_on: Array  # False if the move ended the game.


def play(network: Network, games: flip7.SelfPlay, turns: Any,
         rng: np.random.Generator) -> tuple[list[Step], Any]:
    """Plays on in every game, with the network in every seat. Returns the steps, and where they end."""
    steps = []
    for _ in range(STEPS + 1):  # The last is there only to judge those before it.
        inputs, present = network_inputs(turns.observations)
        chances, wins = network.forward(inputs, present, turns.masks)
        actions = (chances / rng.exponential(size=chances.shape)).argmax(axis=1)  # Picks each by its chance.
        seats = (turns.seats[:, None] + np.arange(games.seats)) % games.seats
        masks, turns = turns.masks, games.step(network.actions_at(games.seats)[actions])
        steps.append(Step(inputs, masks, actions, chances[np.arange(GAMES), actions], wins, seats,
                          games.rewards, turns.winners[:, None] < 0))
    return steps, turns


def judge(steps: list[Step]) -> list[Array]:
    """Works backwards to what each move turned out to be worth. Returns what `ppo_gradients` takes."""
    every_game, lessons = np.arange(GAMES)[:, None], []
    worth = np.empty(steps[-1].wins.shape)  # Of the position after a move, by seat number.
    worth[every_game, steps[-1].seats] = steps[-1].wins
    for step in reversed(steps[:-1]):
        outcomes = (step.rewards + step.goes_on * worth)[every_game, step.seats]
        advantages = outcomes[:, 0] - step.wins[:, 0]  # How much better the mover did than was expected.
        lessons.append((step.inputs, step.masks, step.actions, step.chances, advantages, outcomes))
        worth[every_game, step.seats] = TRACE * outcomes + (1 - TRACE) * step.wins
    return [np.concatenate(column) for column in zip(*lessons)]


def ppo_gradients(network: Network, inputs: Array, masks: Array, actions: Array, old_chances: Array,
                  advantages: Array, outcomes: Array) -> list[Array]:
    """The slopes of three losses together: PPO's, the lack of entropy, and wrong guesses at the winner."""
    chances, wins = network.forward(inputs, np.ones(outcomes.shape), masks)
    taken = np.eye(chances.shape[1])[actions]
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    # The heart of PPO: a move stops pulling once its chance has changed by CLIP in the way that it pulls.
    ratios = (chances * taken).sum(axis=1) / old_chances
    pulls = advantages * ratios * (np.sign(advantages) * (ratios - 1) < CLIP)
    action_slopes = pulls[:, None] * (chances - taken)
    logs = np.log(chances + 1e-9)
    action_slopes += CURIOSITY * chances * (logs - (chances * logs).sum(axis=1, keepdims=True))
    return network.backward(action_slopes, VALUE_WEIGHT * (wins - outcomes))


def win_share(network: Network, rival: str, table: dict[str, Any]) -> float:
    """Its share of GAMES games at a table of one bundled bot, less its luck. It learns nothing from them."""
    games = gymnasium.make_vec("flip7/Flip7-v0", GAMES, rivals=rival, reward="shaped", **table)
    observations, info = games.reset(seed=0)
    total, playing = 0.0, np.ones(GAMES, bool)
    while playing.any():
        actions = network.best_actions(observations, info["action_mask"])
        observations, rewards, ended, _, info = games.step(actions)
        total += rewards[playing].sum()
        playing &= ~ended
    return total / GAMES


def show_progress(network: Network, seconds: float, moves: int, table: dict[str, Any]) -> None:
    line = f"{seconds:6.0f} s {moves:12,} moves"
    if CAN_MEASURE:
        for rival in "counter", "racer":
            line += f" {win_share(network, rival, table):8.1%} against {rival}s"
    print(line, flush=True)


def train(minutes: float, table: dict[str, Any], seed: int) -> Network:
    rng = np.random.default_rng(seed)
    games = flip7.SelfPlay(GAMES, reward="shaped", **table)
    turns = games.reset(seed)
    network = Network.untrained(rng, edition_of(turns.observations))
    adam = Adam(network.weights)
    start, moves, next_shown = time.process_time(), 0, 0.0
    while (seconds := time.process_time() - start) < 60 * minutes:
        if seconds >= next_shown:
            show_progress(network, seconds, moves, table)
            next_shown = 2 * seconds + 4
        steps, turns = play(network, games, turns, rng)
        lessons = judge(steps)
        moves += GAMES * STEPS
        for _ in range(EPOCHS):
            for batch in rng.permutation(GAMES * STEPS).reshape(-1, BATCH):
                gradients = ppo_gradients(network, *(column[batch] for column in lessons))
                adam.step(gradients, LEARNING_RATE * (1 - seconds / (60 * minutes)))
    show_progress(network, seconds, moves, table)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains a Flip 7 bot from nothing, by self-play.")
    parser.add_argument("--minutes", type=float, default=1, help="of processor time (default 1)")
    parser.add_argument("--seats", type=int, default=4, choices=range(2, 19), metavar="N", help="default 4")
    parser.add_argument("--rules", default="classic", choices=["classic", "revised", "vengeance", "brutal"])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="default: weights.npz or sequel.npz, beside this file")
    options = parser.parse_args()
    usual = (FIRST_GAME if options.rules in ("classic", "revised") else SEQUEL).weights
    options.out = options.out or usual
    if not 0 < options.minutes < np.inf or options.seed < 0:
        parser.error("--minutes must be above 0, and --seed cannot be negative")
    if options.out.is_dir() or not os.access(options.out.parent, os.W_OK):
        parser.error(f"{options.out} cannot be written; choose another file with --out")
    print(f"At {options.seats} seats a fair share of the wins is {1 / options.seats:.1%}." if CAN_MEASURE
          else "To see how often it wins as it learns, run: pip install --upgrade gymnasium")
    network = train(options.minutes, {"seats": options.seats, "rules": options.rules}, options.seed)
    with options.out.open("wb") as file:
        np.savez(file, *network.weights)
    print(f"Wrote {options.out}. To test it, run:")
    words = [os.path.relpath(FOLDER) + "/"] + [str(options.out.resolve())] * (options.out != usual)
    print(shlex.join(["flip7", "compare", shlex.join(words), "counter", "--seats", str(options.seats),
                      "--rules", options.rules]))


if __name__ == "__main__":
    main()
