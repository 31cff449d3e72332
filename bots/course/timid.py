"""Where the course starts: a bot that always takes the first legal move, so it never hits."""

from plumbing import play
from simulator import Move, Position


def choose(position: Position) -> Move:
    return position.legal_moves()[0]


if __name__ == "__main__":
    play(choose)
