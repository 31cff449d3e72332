"""Lesson 10: in the sequel, give each bad card to the rival whom it hurts most."""

from plumbing import play
from scoreboard import best_rival, outlook
from simulator import CARD_ACTIONS, FORCED_DRAWS, SEQUEL_NUMBERS, Move, Position, hand_points

ENOUGH = 25
USUAL_CARD = 8


def bust_chance(position: Position, seat: int) -> float:
    """A plain number repeats itself, and a 7 the Unlucky 7 too."""
    hand = position.players[seat].hand
    repeats = {"7" if card == "unlucky_7" else card for card in hand if card in SEQUEL_NUMBERS}
    return sum(position.deck[card] for card in repeats) / sum(position.deck.values())


def harm(position: Position, seat: int) -> float:
    """About how many points the card in question would cost that seat."""
    player = position.players[seat]
    is_drawing = player.status == "active" and player.points < ENOUGH
    if position.card not in FORCED_DRAWS:
        if is_drawing:  # Its hand will grow, but it may bust and lose nothing by this card.
            return 0.6 * (ENOUGH / 2 if position.card == "half" else -int(position.card))
        hand = player.hand | {position.card}
        return player.points - hand_points(hand, position.rules, player.status == "busted")
    safe, risk = 1.0, bust_chance(position, seat)
    for _ in range(FORCED_DRAWS[position.card]):
        safe *= max(0, 1 - risk)
        risk += 0.07  # Each new number is one more to repeat.
    # One who goes on drawing usually ends with about 17 points, or more from a good start.
    before = 17 + 0.3 * player.points if is_drawing else player.points
    return before - safe * (player.points + USUAL_CARD * FORCED_DRAWS[position.card])


def weight(position: Position, seat: int) -> float:
    """What a point for that seat is worth to us. As in lesson 5, the leader matters most."""
    if seat == position.actor:
        return 1
    return -20 / (20 + max(0, best_rival(position) - outlook(position.players[seat])))


def choose(position: Position) -> Move:
    if position.need == "turn":
        return "hit" if position.me.points < ENOUGH else "stay"
    if position.card in (*CARD_ACTIONS, "bonus"):
        return position.legal_moves()[0]
    return min(position.legal_moves(), key=lambda to: harm(position, int(to)) * weight(position, int(to)))


if __name__ == "__main__":
    play(choose)
