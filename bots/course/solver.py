"""Lesson 4: look several draws ahead, as if playing the round alone. Usage: solver.py [--no-aim]"""

import sys
from functools import lru_cache

from expected import busts, gain
from plumbing import play
from simulator import NUMBERS, Hand, Move, Pile, Position, hand_points, is_flip7

DRAWS = 2


def solve(hand: Hand, pile: Pile, draws: int) -> float:
    """The mean points from hitting now and playing best after that, with at most `draws` cards in all.

    Freeze and Flip Three count as blanks. With enough draws the answer is exact.
    """
    cards = list(pile)

    @lru_cache(maxsize=None)
    def hit(hand: Hand, counts: tuple[int, ...], draws: int) -> float:
        if draws == 1:
            return hand_points(hand) + gain(hand, dict(zip(cards, counts)))
        total = 0.0
        for index, (card, copies) in enumerate(zip(cards, counts)):
            if copies and not busts(hand, card):
                rest = (*counts[:index], copies - 1, *counts[index + 1:])
                total += copies * best(with_card(hand, card), rest, draws - 1)
        return total / sum(counts)

    def best(hand: Hand, counts: tuple[int, ...], draws: int) -> float:
        if is_flip7(hand) or not any(counts):
            return hand_points(hand)
        return max(hand_points(hand), hit(hand, counts, draws))

    return hit(hand, tuple(pile.values()), draws)


def with_card(hand: Hand, card: str) -> Hand:
    if card in hand and card in NUMBERS:
        return hand - {"second_chance"}
    return hand if card in ("freeze", "flip_three") else hand | {card}


def worth_hitting(hand: Hand, pile: Pile, margin: float = 0) -> bool:
    """Whether hitting adds more than `margin` points. Looking further only adds, so a quick yes stands."""
    return gain(hand, pile) > margin or solve(hand, pile, DRAWS) - hand_points(hand) > margin


def effect(position: Position, seat: int) -> float:
    """About how many points the action card in question would bring that seat."""
    hand = position.players[seat].hand
    if position.card == "freeze":
        return -max(0, solve(hand, position.deck, DRAWS) - hand_points(hand))
    if position.card == "flip_three":
        # Forced draws cost something even where the first is welcome.
        return gain(hand, position.deck) - 3
    return 1


def aim(position: Position, threats: list[float]) -> Move:
    """The best target, if a point for each rival is as bad as `threats` says, and our own is worth 1."""
    def worth(move: Move) -> float:
        seat = int(move)
        return effect(position, seat) * (1 if seat == position.actor else -threats[seat])
    return max(position.legal_moves(), key=worth)


def choose(position: Position) -> Move:
    if position.need == "turn":
        return "hit" if worth_hitting(position.me.hand, position.deck) else "stay"
    if "--no-aim" in sys.argv:
        return position.legal_moves()[0]
    seats = len(position.players)
    return aim(position, [1 / (seats - 1)] * seats)


if __name__ == "__main__":
    play(choose)
