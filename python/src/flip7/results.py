"""A results file as arrays, for learning by imitation.

Every record is played twice: first to check it and to count its questions, and then into arrays of that size.
"""

from __future__ import annotations

import os
import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from .arguments import whole
from .editions import EDITIONS, Edition, Integers, Masks, Observations
from .json_stream import read_objects
from .position import Position

NEWEST_FORMAT = 3
_NO_ROWS = [np.empty(0)] * 4


class _Arrays(NamedTuple):
    observations: Observations
    masks: Masks
    actions: Integers
    won: NDArray[np.bool_]  # Whether the seat that was asked went on to win.


class Decisions(_Arrays):
    """A row for each question. Unpack it, or take an array by its name, as an attribute or a key."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        return self._asdict()[key] if isinstance(key, str) else super().__getitem__(key)


class _Game(NamedTuple):
    start: Position
    record: str
    played_from: int  # What comes before was copied from another game.
    seats: int  # Those whose questions are wanted, a bit for each.
    rows: int
    winner: int | None
    is_over: bool


class _Reader:
    def __init__(self, bot: str | None) -> None:
        self.bot = bot
        self.start: Position | None = None
        self.run: Any = None
        self.names: set[str] = set()
        self.games: dict[tuple[Any, ...], _Game] = {}

    def take(self, line: Any) -> None:
        kind = line.get("type") if isinstance(line, dict) else None
        if kind == "header":
            self.take_header(line)
        elif self.start is None:
            raise ValueError("this is not a results file: it does not start with a header")
        elif kind == "game":
            self.take_game(line, self.start)
        elif not isinstance(kind, str):
            raise ValueError('it is damaged: it is not a JSON object with a "type"')

    def take_header(self, header: dict[str, Any]) -> None:
        if header["format"] not in range(1, NEWEST_FORMAT + 1):
            raise ValueError(f"its format is {header['format']!r}, which needs a newer flip7 package")
        settings = header["settings"]
        start = Position.new_game(settings["seats"], settings["rules"], settings["target"], settings["deck"])
        if self.start and EDITIONS[self.start.rules] is not EDITIONS[start.rules]:
            raise ValueError(f"a run of {start.rules} follows one of {self.start.rules}, whose observations "
                             "differ; keep each game in a file of its own")
        self.start, self.run = start, header["run"]

    def take_game(self, line: dict[str, Any], start: Position) -> None:
        record, bots, winner = line["record"], line["bots"], line["winner"]
        if not isinstance(record, str) or not isinstance(bots, list) or len(bots) != len(start.players):
            raise ValueError("its record or its list of bots is damaged")
        self.names.update(bots)
        seats = sum(1 << seat for seat, name in enumerate(bots) if self.bot in (None, name))
        played_from = whole(line.get("from", 0), '"from"', 0, len(record))
        end = start.copy()
        rows = _native.observe_record(end, record, played_from, seats, 0, *_NO_ROWS)
        if [player.total for player in end.players] != line["totals"]:
            raise ValueError("its totals are not those that its record gives")
        is_over = end.need == "nothing"
        if not is_over and line.get("round_only") is not True:
            raise ValueError("its record stops before the game ends")
        if winner != (end.winner() if is_over else None):
            raise ValueError("its winner is not the one that its record gives")
        # Files that are joined may share games, and those count once.
        key = (self.run, line["game"], record, *bots)
        self.games[key] = _Game(start, record, played_from, seats, rows, winner, is_over)


def _read_games(path: str | os.PathLike[str], bot: str | None) -> tuple[Edition, list[_Game]]:
    reader = _Reader(bot)
    for number, line in read_objects(path):
        try:
            reader.take(line)
        except KeyError as error:
            raise ValueError(f"{path}: line {number}: it lacks the field {error}") from None
        except (TypeError, ValueError) as error:
            raise ValueError(f"{path}: line {number}: {error}") from None
    if reader.start is None:
        raise ValueError(f"{path} is empty, so it is not a results file")
    if bot is not None and bot not in reader.names:
        names = ", ".join(sorted(map(repr, reader.names))) or "none"
        raise ValueError(f"{path}: no bot named {bot!r} played in it; those that did are {names}")
    return EDITIONS[reader.start.rules], list(reader.games.values())


def read_results(path: str | os.PathLike[str], bot: str | None = None) -> Decisions:
    """A row for each question that a bot answered, or that the bot of this name did, in the file's order."""
    edition, games = _read_games(path, bot)
    if not all(game.is_over for game in games):
        warnings.warn(f"{path} holds single rounds, which have no winner, so `won` is False in their rows",
                      stacklevel=2)
    count = sum(game.rows for game in games)
    (observations, masks), (actions, movers) = edition.empty_rows(count), np.empty((2, count), np.int64)
    won, first = np.zeros(count, bool), 0
    for game in games:
        rows = slice(first, first + game.rows)
        _native.observe_record(game.start.copy(), game.record, game.played_from, game.seats, game.rows,
                               observations[rows], masks[rows], actions[rows], movers[rows])
        won[rows] = movers[rows] == (-1 if game.winner is None else game.winner)
        first = rows.stop
    return Decisions(observations, masks, actions, won)
