"""Lesson 11: for a Swap, Steal or Discard, try every pick on a copy of the game."""

import aiming
from plumbing import play
from simulator import Move, Position


def judge(position: Position, weights: list[float]) -> float:
    """Every seat's score, weighed by what it is worth to us. A Swap half made is worth its best ending."""
    if position.picked:
        return max(judge(after(position, move), weights) for move in position.legal_moves())
    return sum(weight * (player.total + player.points) for weight, player in zip(weights, position.players))


def after(position: Position, move: Move) -> Position:
    future = position.copy()
    future.step(move)
    return future


def choose(position: Position) -> Move:
    if position.pick != "card":
        return aiming.choose(position)
    weights = [aiming.weight(position, seat) for seat in range(len(position.players))]
    return max(position.legal_moves(), key=lambda move: judge(after(position, move), weights))


if __name__ == "__main__":
    play(choose)
