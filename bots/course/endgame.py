"""Lesson 7: the learned bot, overruled where the game's end is plain. Usage: endgame.py [WEIGHTS]"""

import learned
from plumbing import play
from simulator import Move, Position


def choose(position: Position, weights: learned.Weights) -> Move:
    if position.need == "turn":
        mine = position.me.total + position.me.points
        rivals = [player for player in position.players if player is not position.me]
        finals = [rival.total + rival.points for rival in rivals if rival.status != "active"]
        if any(final >= position.target and final > mine for final in finals):
            return "hit"
        if len(finals) == len(rivals) and mine >= position.target and mine > max(finals):
            return "stay"
    return learned.choose(position, weights)


if __name__ == "__main__":
    trained = learned.load_weights()
    play(lambda position: choose(position, trained))
