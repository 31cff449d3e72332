"""The first game's observation, as native/original.c fills it in."""

from ._native import MAX_SEATS

POINTS = (0, 171)  # The best hand is 6 to 12 with every modifier.
GAIN = (-150, 60)  # A bust of the best six numbers, and x2 on top of them.

_SEAT = ("present", "dealer", "active", "frozen", "busted", "forfeited", "total", "points", "to_target",
         "lead", "numbers", "plus", "x2", "second_chance", "number_count", "bust_chance", "gain")


def observation_names(cards: tuple[str, ...]) -> tuple[str, ...]:
    return (
        "asked.turn", "asked.freeze", "asked.flip_three", "asked.second_chance",
        "mover", "turn", "dealing", "round", "seats", "revised", "target", "deck_size",
        *(f"hand.{card}" for card in cards[:cards.index("x2")]),
        *(f"{pile}.{card}" for pile in ("deck", "discard", "spent") for card in cards),
        *(f"pending{level}.{name}" for level in range(3)
          for name in ("seat", "draws", "card0", "card1", "card2")),
        *(f"seat{place}.{name}" for place in range(MAX_SEATS) for name in _SEAT))
