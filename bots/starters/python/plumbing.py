"""Talks to the referee: a JSON object a line, on standard input and output. You need not change this."""

import json
import sys
from typing import Callable

from simulator import Move, Position, Question

GAMES_AT_ONCE = 256


def play(choose: Callable[[Position], Move]) -> None:
    """Answers each question with choose(position). Many games take turns, so keep nothing between calls."""
    play_batches(lambda positions: [choose(position) for position in positions])


def play_batches(choose_batch: Callable[[list[Position]], list[Move]]) -> None:
    """Gathers the questions that are waiting, from many games, and answers them all with one call."""
    # From here on print() goes to the bot's log, where it cannot be taken for an answer.
    referee, sys.stdout = sys.stdout, sys.stderr
    batch: list[Question] = []
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "hello":
            print(json.dumps({"type": "ready", "games": GAMES_AT_ONCE}), file=referee, flush=True)
        elif message["type"] in ("turn", "target"):
            batch.append(message)
            if message["more"] == 0:
                moves = choose_batch([Position.from_question(question) for question in batch])
                referee.write(answer_lines(batch, moves))
                referee.flush()
                batch.clear()


def answer_lines(batch: list[Question], moves: list[Move]) -> str:
    if len(moves) != len(batch):
        raise ValueError(f"{len(moves)} moves were chosen for {len(batch)} positions")
    return "".join(json.dumps({"id": ask["id"], "move": move}) + "\n" for ask, move in zip(batch, moves))
