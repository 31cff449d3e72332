"""A game as text, and as an image."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from .position import Position

Image = NDArray[np.uint8]
Colour = tuple[int, int, int]

# Each character is five rows of three dots, and each row is an octal digit.
_FONT = {"0": "75557", "1": "26227", "2": "71747", "3": "71717", "4": "55711", "5": "74717", "6": "74757",
         "7": "71111", "8": "75757", "9": "75717", "+": "02720", "x": "05250", "S": "34216", "C": "34443",
         ">": "42124", "-": "00700", "U": "55557", "L": "44447", "H": "55755"}
_FELT, _PAPER, _GOLD, _TRACK = (22, 58, 44), (240, 240, 232), (250, 200, 70), (44, 88, 70)
_STATUS_COLOURS = {"active": _PAPER, "stayed": (150, 205, 150), "frozen": (150, 200, 245),
                   "busted": (235, 120, 110)}
# In dots. The width holds the largest hand there can be, which is 13 cards.
_WIDTH, _SEAT_HEIGHT, _CARD_WIDTH, _HAND_LEFT, _PIXELS_PER_DOT = 216, 16, 14, 32, 3


def as_text(position: Position, learner: int | None) -> str:
    lines = [f"Round {position.round}, to {position.target}; {sum(position.deck.values())} cards in the pile"]
    for seat, player in enumerate(position.players):
        hand = " ".join(card for card in position.deck if card in player.hand)
        lines.append(f"  seat {seat:<2} {'you' if seat == learner else '':3} {player.total:4} + "
                     f"{player.points:<3} {player.status}  {hand}".rstrip())
    if position.need == "nothing":
        lines.append(f"Seat {position.winner()} wins")
    elif position.need == "turn":
        lines.append(f"Seat {position.actor}: hit or stay?")
    elif position.pick == "card":
        first = f", after {position.picked}" * bool(position.picked)
        lines.append(f"Seat {position.actor}: which card for the {position.card}{first}?")
    else:
        lines.append(f"Seat {position.actor}: who gets the {position.card}?")
    return "\n".join(lines) + "\n"


def _label(card: str) -> str:
    """Its name if that fits on the card, and otherwise its initials and its number."""
    words = card.split("_")
    return card if len(card) <= 3 else "".join(word if word.isdigit() else word[0].upper() for word in words)


def _write(image: Image, top: int, left: int, text: str, colour: Colour) -> None:
    for place, character in enumerate(text):
        dots = np.array([[int(row) & bit for bit in (4, 2, 1)] for row in _FONT[character]], bool)
        image[top:top + 5, left + 4 * place:left + 4 * place + 3][dots] = colour


def as_image(position: Position, learner: int | None) -> Image:
    """A row for each seat: its total, its cards in the colour of its status, and its way to the target."""
    image = np.full((_SEAT_HEIGHT * len(position.players) + 2, _WIDTH, 3), _FELT, np.uint8)
    marked = position.winner() if position.need == "nothing" else position.actor
    for seat, player in enumerate(position.players):
        row, ink = image[2 + _SEAT_HEIGHT * seat:], _GOLD if seat == learner else _PAPER
        _write(row, 2, 2, ">" * (seat == marked), ink)
        _write(row, 2, 8, str(player.total), ink)
        for place, card in enumerate(card for card in position.deck if card in player.hand):
            left, label = _HAND_LEFT + _CARD_WIDTH * place, _label(card)
            row[:9, left:left + _CARD_WIDTH - 1] = _STATUS_COLOURS[player.status]
            _write(row, 2, left + 7 - 2 * len(label), label, _FELT)
        bar = row[11:13, 2:-2]
        bar[:] = _TRACK
        for score, colour in (player.total + player.points, _STATUS_COLOURS["stayed"]), (player.total, ink):
            bar[:, :bar.shape[1] * max(score, 0) // position.target] = colour
    return image.repeat(_PIXELS_PER_DOT, axis=0).repeat(_PIXELS_PER_DOT, axis=1)
