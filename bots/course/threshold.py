"""Lesson 1: hit until the hand is worth enough. Usage: threshold.py [POINTS]"""

import sys

from plumbing import play
from simulator import Move, Position


def choose(position: Position, enough: int) -> Move:
    if position.need == "target":
        return position.legal_moves()[0]
    return "hit" if position.me.points < enough else "stay"


if __name__ == "__main__":
    points = int(sys.argv[1]) if len(sys.argv) > 1 else 25
    play(lambda position: choose(position, points))
