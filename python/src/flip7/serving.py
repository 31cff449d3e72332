"""A policy as a bot: the protocol on standard input and output."""

from __future__ import annotations

import json
import sys
from contextlib import redirect_stdout
from typing import Any, Iterable, TextIO

from .editions import EDITIONS, Policy, observe_all
from .position import Position

GAMES_AT_ONCE = 256


class _Server:
    def __init__(self, policy: Policy, referee: TextIO) -> None:
        self.policy, self.referee = policy, referee
        self.ids: list[Any] = []
        self.positions: list[Position] = []
        self.has_warned = False

    def take_line(self, line: bytes) -> None:
        position = Position.__new__(Position)
        # The engine reads a question quickly if it is laid out just as the referee writes it.
        scanned = position._scan(line)
        if scanned:
            self.take_question(position, *scanned)
        elif line.strip():
            self.take_message(json.loads(line))

    def take_message(self, message: Any) -> None:
        kind = message.get("type") if isinstance(message, dict) else None
        if kind == "hello":
            self.send(json.dumps({"type": "ready", "games": GAMES_AT_ONCE}) + "\n")
        elif kind in ("turn", "target"):
            self.take_question(Position.from_question(message), json.dumps(message.get("id")),
                               message.get("more", 0))

    def take_question(self, position: Position, question_id: Any, more: int) -> None:
        self.ids.append(question_id)
        self.positions.append(position)
        if not more:
            self.answer_batch()

    def answer_batch(self) -> None:
        if not self.positions:
            return
        actions = EDITIONS[self.positions[0].rules].read_actions(
            self.policy(*observe_all(self.positions)), (len(self.positions),), "the policy's actions")
        moves = map(self.move_text, self.positions, actions.tolist())
        self.send("".join(f'{{"id":{asked},"move":{move}}}\n' for asked, move in zip(self.ids, moves)))
        self.ids, self.positions = [], []

    def move_text(self, position: Position, action: int) -> str:
        move = position._move_of(action)
        if move is not None:
            return f'"{move}"' if isinstance(move, str) else str(move)
        last = len(EDITIONS[position.rules].action_names) - 1
        if not 0 <= action <= last:
            raise ValueError(f"the policy gave the action {action}, but actions run from 0 to {last}")
        if not self.has_warned:
            print(f"flip7.serve: the policy gave the action {action}, which its mask does not allow. As in "
                  "training, the first legal move is played instead. This is said once.", file=sys.stderr)
            self.has_warned = True
        return json.dumps(position.legal_moves()[0])

    def send(self, text: str) -> None:
        self.referee.write(text)
        self.referee.flush()


def serve(policy: Policy) -> None:
    """Plays as a bot until standard input ends.

    `policy(observations, masks)` gets a row for each question that is waiting, and returns their actions.
    An action that its mask forbids plays the first legal move, as it does in the Gymnasium environments.
    What the policy prints goes to the bot's log.
    """
    if not callable(policy):
        raise TypeError(f"serve takes a function from (observations, masks) to actions, not {policy!r}")
    if sys.stdin.isatty():
        print(f"This is a bot, and waits for the referee. Press Ctrl-D, and run: flip7 run {sys.argv[0]}",
              file=sys.stderr)
    server = _Server(policy, sys.stdout)
    lines: Iterable[bytes] = getattr(sys.stdin, "buffer", None) or (line.encode() for line in sys.stdin)
    with redirect_stdout(sys.stderr):
        for line in lines:
            server.take_line(line)
        server.answer_batch()
