"""Lesson 6: finds learned.py's weights by self-play, starting from none, and prints them as JSON."""

import argparse
import json
import math
import random
import sys
from collections import defaultdict

from learned import Features, Weights, describe, score
from scoreboard import outlook
from simulator import Position

GAMES_A_STEP = 20
FIRST_STEP_SIZE = 0.2


def softmax(scores: list[float]) -> list[float]:
    top = max(scores)
    powers = [math.exp(value - top) for value in scores]
    total = sum(powers)
    return [power / total for power in powers]


def chances(position: Position) -> list[float]:
    """A rough chance to win for each seat, which judges a round without waiting for the game's end."""
    if position.need == "nothing":
        return [float(seat == position.winner()) for seat in range(len(position.players))]
    outlooks = [outlook(player) for player in position.players]
    spread = math.sqrt(120 + 14 * max(0, position.target - max(outlooks)))
    return softmax([value / spread for value in outlooks])


def try_move(position: Position, weights: Weights, rng: random.Random) -> Features:
    """Plays at random, favouring high scores. Returns the shift in weights that makes that move likelier."""
    moves = position.legal_moves()
    options = [describe(position, move) for move in moves]
    odds = softmax([score(features, weights) for features in options])
    picked = rng.choices(range(len(moves)), odds)[0]
    position.step(moves[picked])
    direction: Features = defaultdict(float)
    for index, features in enumerate(options):
        for name, value in features.items():
            direction[name] += ((index == picked) - odds[index]) * value
    return direction


def play_round(position: Position, weights: Weights, rng: random.Random, slope: Weights) -> None:
    """Credits each move, in `slope`, with what its seat's chance to win did from then to the round's end."""
    tried = []
    this_round = position.round
    while position.round == this_round and position.need != "nothing":
        if position.need == "card":
            position.step(position.random_card(rng))
        else:
            seat = position.actor
            tried.append((seat, chances(position)[seat], try_move(position, weights, rng)))
    after = chances(position)
    for seat, before, direction in tried:
        for name, value in direction.items():
            slope[name] += (after[seat] - before) * value


def train(games: int, seats: int, rng: random.Random) -> Weights:
    weights: Weights = defaultdict(float)
    mean_square: Weights = {}
    for played in range(0, games, GAMES_A_STEP):
        slope: Weights = defaultdict(float)
        for _ in range(min(GAMES_A_STEP, games - played)):
            position = Position.new_game(seats)
            while position.need != "nothing":
                play_round(position, weights, rng, slope)
        step_size = FIRST_STEP_SIZE * (1 - played / games)
        for name, value in slope.items():
            # Dividing by a slope's usual size lets a rare feature learn as fast as a common one.
            mean_square[name] = 0.95 * mean_square.get(name, value * value) + 0.05 * value * value
            weights[name] += step_size * value / (math.sqrt(mean_square[name]) + 1e-9)
        if played % 1000 == 0:
            print(f"{played} of {games} games played", file=sys.stderr)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--games", type=int, default=10000)
    parser.add_argument("--seats", type=int, default=4, choices=range(2, 19), metavar="SEATS")
    parser.add_argument("--seed", default="course")
    options = parser.parse_args()
    weights = train(options.games, options.seats, random.Random(options.seed))
    print(json.dumps({name: round(weights[name], 3) for name in sorted(weights)}, indent=2))


if __name__ == "__main__":
    main()
