"""Your Flip 7 bot. Change `choose`. simulator.py says what a Position holds, and can play one on.

Its numbers are arguments, so flip7 can find the best ones. From the folder above, if this one is `mine`:

    flip7 tune 'mine --risk {risk} --chase {chase}' --param risk=0:1 --param chase=-1:1
"""

import argparse

from plumbing import play_batches
from simulator import NUMBERS, Move, Position

parser = argparse.ArgumentParser()
parser.add_argument("--risk", type=float, default=0.25, help="hit while the chance of a bust is below this")
parser.add_argument("--chase", type=float, default=0, help="more risk for each 100 points behind the leader")
# A program that imports this file gets the defaults.
options = parser.parse_args(None if __name__ == "__main__" else [])


def choose(position: Position) -> Move:
    """Returns "hit" or "stay" on a turn, and a seat when an action card needs a target."""
    if position.need == "target":
        return position.legal_moves()[0]
    hand = position.me.hand
    repeats = sum(position.deck[card] for card in hand if card in NUMBERS)
    bust_chance = 0 if "second_chance" in hand else repeats / sum(position.deck.values())
    behind = max(player.total for player in position.players) - position.me.total
    return "hit" if bust_chance < options.risk + options.chase * behind / 100 else "stay"


def choose_batch(positions: list[Position]) -> list[Move]:
    """Gets every question that is waiting, up to 256 from different games, and returns their moves in order.

    A neural network would make a row of inputs from each position here, and run once on all the rows.
    """
    return [choose(position) for position in positions]


if __name__ == "__main__":
    play_batches(choose_batch)
