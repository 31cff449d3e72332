"""The parts of a Position, which behave as the simulator's do and compare equal to them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Iterator, MutableMapping, NamedTuple

from . import _native
from .editions import EDITIONS

if TYPE_CHECKING:
    from .position import Position


def values_of(thing: Any, names: tuple[str, ...]) -> tuple[Any, ...]:
    return tuple(getattr(thing, name, None) for name in names)


class PlayerFields(NamedTuple):
    total: int
    hand: frozenset[str]
    status: str
    forfeited: bool


class Player(_native.Player):
    """One seat of a position. It follows the position, and setting a field changes the position."""

    __slots__ = ()

    def _fields(self) -> PlayerFields:
        return PlayerFields(self.total, self.hand, self.status, self.forfeited)

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in PlayerFields._fields:
            raise AttributeError(f"a Player has no field {name!r} to set")
        players = [player._fields() for player in self._position.players]
        players[self._seat] = players[self._seat]._replace(**{name: value})
        self._position.players = players

    def __eq__(self, other: object) -> bool:
        return self._fields() == values_of(other, PlayerFields._fields)

    def __repr__(self) -> str:
        hand = ", ".join(repr(card) for card in self._position.deck if card in self.hand)
        return (f"Player(total={self.total}, hand=frozenset({'{' + hand + '}' if hand else ''}), "
                f"status={self.status!r}, forfeited={self.forfeited})")


class Pending(NamedTuple):
    """A card that makes a seat draw, and is not finished."""

    seat: int
    draws: int  # Still to make.
    cards: tuple[str, ...]  # Set aside, still to play.
    card: str

    def __eq__(self, other: object) -> bool:
        return self[:] == values_of(other, self._fields)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self[:])


class Pile(MutableMapping[str, int]):
    """How many of each card a pile holds. It follows the position, and setting a count edits that."""

    __slots__ = ("_position", "_name", "_counts")

    def __init__(self, position: Position, name: str) -> None:
        self._position, self._name, self._counts = position, name, "_" + name

    def copy(self) -> dict[str, int]:
        return dict(zip(self, getattr(self._position, self._counts)))

    def __getitem__(self, card: str) -> int:
        copies: int = getattr(self._position, self._counts)[EDITIONS[self._position.rules].index[card]]
        return copies

    def __setitem__(self, card: str, copies: int) -> None:
        setattr(self._position, self._name, {**self.copy(), card: copies})

    def __delitem__(self, card: str) -> None:
        raise TypeError("a pile lists every card; set its count to 0 instead")

    def __iter__(self) -> Iterator[str]:
        return iter(EDITIONS[self._position.rules].cards)

    def __len__(self) -> int:
        return len(EDITIONS[self._position.rules].cards)

    def __or__(self, other: dict[str, int]) -> dict[str, int]:
        return self.copy() | other

    def __reduce__(self) -> tuple[Any, ...]:
        """So the copy module gives a dict, which no longer follows the position."""
        return dict, (self.copy(),)

    def __repr__(self) -> str:
        return repr(self.copy())

    # The inherited ones would read the position once for each card.
    def items(self) -> Any:
        return self.copy().items()

    def values(self) -> Any:
        return self.copy().values()
