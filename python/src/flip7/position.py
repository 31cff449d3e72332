"""A game to copy and play on. It stands in for the Python starter's simulator.Position.

The game itself is a C struct, and what a search calls in its inner loop is in native/position_type.c. An edit
is rare, so it goes the slow, safe way: every field is read, one is changed, and the engine checks them all.
"""

from __future__ import annotations

import json
from typing import Any, Mapping, MutableMapping, Sequence

from . import _native
from .arguments import read_seats, whole
from .editions import EDITIONS, Deck, Masks, Observations, observe_all, read_rules
from .fields import FIELD_NAMES, Fields, Question, engine_numbers, read_question, write_question
from .parts import Pending, Pile, Player, values_of
from .rivals import KINDS, read_bot


class Position(_native.Position):
    """A Position always says what it needs next, and `step` supplies it. This plays one out at random:

        game = Position.from_question(question)       # or Position.new_game(seats=4), or position.copy()
        while game.need != "nothing":
            game.step(game.random_card(rng) if game.need == "card" else rng.choice(game.legal_moves()))
        print(game.winner())
    """

    __slots__ = ()
    _player_class = Player

    def __init__(self, players: Sequence[Any], deck: Mapping[str, int], discard: Mapping[str, int],
                 rules: str = "classic", target: int = 200, round: int = 0, dealer: int = 0,
                 phase: str = "deal", turn: int = 0, need: str = "card", actor: int = 0, card: str = "",
                 pending: Sequence[Any] = (), spent: Sequence[str] = (), rand: int = 0, pick: str = "",
                 picked: str = "") -> None:
        values = (players, deck, discard, rules, target, round, dealer, phase, turn, need, actor, card,
                  pending, spent, pick, picked)
        self._set_fields(dict(zip(FIELD_NAMES, values)), rand)

    @classmethod
    def new_game(cls, seats: int, rules: str = "classic", target: int = 200, deck: Deck = None) -> Position:
        """`deck` gives the copies of each card of which there are fewer than usual."""
        position = cls.__new__(cls)
        position._start(read_rules(rules, target, deck), read_seats(seats, 1))
        return position

    @classmethod
    def from_question(cls, question: Mapping[str, Any] | str | bytes) -> Position:
        """Takes a question of the protocol, parsed or as its JSON text."""
        position = cls.__new__(cls)
        try:
            parsed = json.loads(question) if isinstance(question, (str, bytes)) else question
            if not isinstance(parsed, Mapping):
                raise ValueError(f"it must be a JSON object or a dict, not a {type(parsed).__name__}")
            position._set_fields(read_question(parsed), parsed.get("rand", 0), is_question=True)
        except KeyError as error:
            raise ValueError(f"cannot read the question: it lacks the field {error}") from None
        except (TypeError, ValueError, IndexError, OverflowError, RecursionError) as error:
            raise ValueError(f"cannot read the question: {error}") from None
        return position

    def to_question(self) -> Question:
        """What the referee would ask here, less `id`, `game`, `time_ms`, `more` and `rand`."""
        self._check_asked()
        return write_question(self._fields(), self.legal_moves())

    def odds(self) -> dict[str, float]:
        """The chance of each card that can be drawn next."""
        size = sum(self._deck)
        return {card: copies / size for card, copies in self.deck.items() if copies}

    def champion_move(self, depth: int = 1) -> str | int:
        """What the bundled champion plays here. It looks 1, 2 or 3 moves ahead."""
        return self._bot_move((KINDS.index("champion"), whole(depth, "depth", 1, 3)))

    def rollout(self, rng: _native._Random, bot: str = "random") -> int | None:
        """Plays a copy to its end with a bundled bot in every seat, and returns the winner."""
        return self._rollout(rng, read_bot(bot))

    @property
    def deck(self) -> MutableMapping[str, int]:
        return Pile(self, "deck")

    @property
    def discard(self) -> MutableMapping[str, int]:
        return Pile(self, "discard")

    @property
    def pending(self) -> list[Pending]:
        """The unfinished cards that make a seat draw, innermost first."""
        names = EDITIONS[self.rules].cards
        return [Pending(seat, draws, tuple(names[one] for one in cards), names[card])
                for seat, draws, cards, card in self._pending]

    @property
    def spent(self) -> list[str]:
        """The cards that are on the table but in no hand."""
        return [card for card, copies in zip(self.deck, self._spent) for _ in range(copies)]

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "rand":
            self._set_fields(self._fields(), value)
        elif name in FIELD_NAMES:
            self._set_fields({**self._fields(), name: value}, self.rand)
        else:
            super().__setattr__(name, value)

    def __eq__(self, other: object) -> bool:
        return values_of(self, FIELD_NAMES) == values_of(other, FIELD_NAMES)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._fields().items())
        return f"Position({fields}, rand={self.rand})"

    def __reduce__(self) -> tuple[Any, ...]:
        players = [Player._fields(player) for player in self._fields()["players"]]
        return type(self), (players, *values_of(self, FIELD_NAMES[1:-2]), self.rand, self.pick, self.picked)

    def _fields(self) -> Fields:
        return {name: getattr(self, name) for name in FIELD_NAMES}

    def _set_fields(self, fields: Fields, rand: int, is_question: bool = False) -> None:
        try:
            numbers = engine_numbers(fields)
        except (AttributeError, TypeError) as error:
            raise ValueError(f"a field has the wrong type: {error}") from None
        self._load(numbers, whole(rand, "rand", 0, 1 << 53), is_question)

    def _check_asked(self) -> None:
        if self.need not in ("turn", "target"):
            raise ValueError(f"nobody is asked in a position whose need is {self.need!r}")


Position._adopt_methods()


def observe(question: Mapping[str, Any] | str | bytes | Position) -> tuple[Observations, Masks]:
    """The observation and the mask that the environments give in this position.

    It takes a question of the protocol, parsed or as its JSON text, or a Position in which a seat is asked.
    """
    position = question if isinstance(question, Position) else Position.from_question(question)
    position._check_asked()
    observations, masks = observe_all([position])
    return observations[0], masks[0]
