"""Lesson 6: score each move with weights that train.py found by self-play. Usage: learned.py [WEIGHTS]"""

import json
import math
import sys
from pathlib import Path

from expected import gain
from plumbing import play
from scoreboard import best_rival, outlook
from simulator import NUMBERS, Move, Position

Features = dict[str, float]
Weights = dict[str, float]


def bust_chance(position: Position, seat: int) -> float:
    hand = position.players[seat].hand
    repeats = sum(position.deck[card] for card in hand if card in NUMBERS)
    return 0 if "second_chance" in hand else repeats / sum(position.deck.values())


def hit_features(position: Position) -> Features:
    me = position.me
    mine, rival = me.total + me.points, best_rival(position)
    points_to_go = max(0, position.target - max(mine, rival))
    # A gap matters more the less time is left to close it.
    gap = math.tanh((rival - mine) / (points_to_go + 30))
    return {
        "hit": 1,
        "hit: gain": gain(me.hand, position.deck) / 2,
        "hit: no risk": bust_chance(position, position.actor) == 0,
        "hit: behind": 2 * max(gap, 0),
        "hit: ahead": 2 * max(-gap, 0),
        "hit: staying loses": 2 * (rival >= position.target and rival >= mine),
        "hit: staying wins": 2 * (mine >= position.target and mine > rival),
        "hit: nearly there": position.target - 10 <= mine < position.target and mine > rival,
    }


def target_features(position: Position, seat: int) -> Features:
    player = position.players[seat]
    hope = gain(player.hand, position.deck) / 4
    if seat == position.actor:
        features = {"self": 1, "self, gain": hope, "self, points": player.points / 20}
    else:
        threat = 20 / (20 + best_rival(position) - outlook(player))
        features = {"threat": 2 * threat, "threat, gain": threat * hope,
                    "threat, points": threat * player.points / 20,
                    "threat, second chance": threat * ("second_chance" in player.hand)}
    return {f"{position.card}: {name}": value for name, value in features.items()}


def describe(position: Position, move: Move) -> Features:
    """Staying has no features, so it scores 0 and a hit must beat that."""
    if isinstance(move, int):
        return target_features(position, move)
    return hit_features(position) if move == "hit" else {}


def score(features: Features, weights: Weights) -> float:
    return sum(weights.get(name, 0) * value for name, value in features.items())


def choose(position: Position, weights: Weights) -> Move:
    return max(position.legal_moves(), key=lambda move: score(describe(position, move), weights))


def load_weights() -> Weights:
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).with_name("weights.json")
    weights: Weights = json.loads(path.read_text(encoding="utf-8"))
    return weights


if __name__ == "__main__":
    trained = load_weights()
    play(lambda position: choose(position, trained))
