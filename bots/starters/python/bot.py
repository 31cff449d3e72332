"""Your Flip 7 bot. Change `choose`. simulator.py says what a Position holds, and can play one on."""

from plumbing import play_batches
from simulator import NUMBERS, Move, Position


def choose(position: Position) -> Move:
    """Returns "hit" or "stay" on a turn, and a seat when an action card needs a target."""
    if position.need == "target":
        return position.legal_moves()[0]
    hand = position.me.hand
    repeats = sum(position.deck[card] for card in hand if card in NUMBERS)
    bust_chance = 0 if "second_chance" in hand else repeats / sum(position.deck.values())
    return "hit" if bust_chance < 0.25 else "stay"


def choose_batch(positions: list[Position]) -> list[Move]:
    """Gets every question that is waiting, up to 256 from different games, and returns their moves in order.

    A neural network would make a row of inputs from each position here, and run once on all the rows.
    """
    return [choose(position) for position in positions]


if __name__ == "__main__":
    play_batches(choose_batch)
