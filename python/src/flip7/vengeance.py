"""The sequel's observation, as native/vengeance.c fills it in."""

from ._native import MAX_SEATS

POINTS = (-30, 91)  # Every minus card; and 8 to 13 with the Lucky 13.
GAIN = (-70, 90)  # A bust of the best six numbers, and a seventh number that frees the Zero.

_SEAT = ("present", "dealer", "active", "busted", "forfeited", "picked", "total", "points", "to_target",
         "lead", "number_count", "bust_chance", "gain")


def observation_names(cards: tuple[str, ...]) -> tuple[str, ...]:
    held, aimed = cards[:cards.index("just_one_more")], cards[cards.index("-2"):]
    return (
        *(f"asked.{topic}" for topic in ("turn", *aimed, "bonus")),
        "pick_card", *(f"picked.{card}" for card in held),
        "mover", "turn", "dealing", "round", "seats", "brutal", "target", "deck_size",
        *(f"{pile}.{card}" for pile in ("deck", "discard", "spent") for card in cards),
        *(f"pending{level}.{name}" for level in range(4)
          for name in ("seat", "just_one_more", "draws", "card0", "card1", "card2", "card3")),
        *(f"seat{place}.{name}" for place in range(MAX_SEATS)
          for name in (*_SEAT, *(f"hand.{card}" for card in held))))
