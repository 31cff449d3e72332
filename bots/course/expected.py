"""Lesson 2: hit while one more card adds points on average, reckoning with a fresh deck."""

from plumbing import play
from simulator import FULL_DECK, NUMBERS, Hand, Move, Pile, Position, hand_points


def busts(hand: Hand, card: str) -> bool:
    return card in hand and card in NUMBERS and "second_chance" not in hand


def gain(hand: Hand, pile: Pile) -> float:
    """The mean change in the hand's points from drawing one card."""
    after = sum(copies * hand_points(hand | {card})
                for card, copies in pile.items() if copies and not busts(hand, card))
    return after / sum(pile.values()) - hand_points(hand)


def choose(position: Position) -> Move:
    if position.need == "target":
        return position.legal_moves()[0]
    hand = position.me.hand
    unseen = {card: copies - (card in hand) for card, copies in FULL_DECK.items()}
    return "hit" if gain(hand, unseen) > 0 else "stay"


if __name__ == "__main__":
    play(choose)
