"""Lesson 3: the same sum, over the cards that are really left."""

from expected import gain
from plumbing import play
from simulator import Move, Position


def choose(position: Position) -> Move:
    if position.need == "target":
        return position.legal_moves()[0]
    return "hit" if gain(position.me.hand, position.deck) > 0 else "stay"


if __name__ == "__main__":
    play(choose)
