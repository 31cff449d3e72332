"""Lesson 5: play to win the game, which is not the same as scoring the most in a round."""

from plumbing import play
from simulator import Move, Player, Position
from solver import aim, worth_hitting

USUAL_HAND = 20
SAFE_LEAD = 10


def outlook(player: Player) -> int:
    """Where a player is likely to stand after this round."""
    return player.total + (max(player.points, USUAL_HAND) if player.status == "active" else player.points)


def best_rival(position: Position) -> int:
    return max(outlook(player) for player in position.players if player is not position.me)


def choose(position: Position) -> Move:
    rival = best_rival(position)
    if position.need == "target":
        # The leader is a full threat, and one who is 20 points behind the leader half of one.
        return aim(position, [20 / (20 + max(0, rival - outlook(player))) for player in position.players])
    mine = position.me.total + position.me.points
    if rival >= position.target and rival >= mine:
        return "hit"
    if mine >= position.target and mine >= rival + SAFE_LEAD:
        return "stay"
    return "hit" if worth_hitting(position.me.hand, position.deck) else "stay"


if __name__ == "__main__":
    play(choose)
