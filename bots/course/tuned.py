"""Lesson 8: rules like lesson 5's, with their numbers as arguments for `flip7 tune` to set."""

import argparse

from expected import gain
from plumbing import play
from scoreboard import choose as choose_by_scoreboard
from simulator import Move, Position


def choose(position: Position, numbers: argparse.Namespace) -> Move:
    if position.need == "target":
        return choose_by_scoreboard(position)
    mine = position.me.total + position.me.points
    rival = max(player.total + max(player.points, numbers.usual_hand if player.status == "active" else 0)
                for player in position.players if player is not position.me)
    if rival >= position.target and rival >= mine:
        return "hit"
    if mine >= position.target:
        return "stay"
    # A deficit weighs more when there is little of the game left to make it up in.
    behind = (rival - mine) / (max(0, position.target - max(rival, mine)) + 30)
    margin = numbers.margin - numbers.urgency * behind
    return "hit" if gain(position.me.hand, position.deck) > margin else "stay"


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--margin", type=float, default=0, help="the points that a card must promise")
    parser.add_argument("--urgency", type=float, default=0, help="how much being behind lowers that")
    parser.add_argument("--usual-hand", type=int, default=20, help="what to expect of a rival who is drawing")
    given = parser.parse_args()
    play(lambda position: choose(position, given))
