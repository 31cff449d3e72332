"""Talks to the referee: a JSON object a line, on standard input and output. You need not change this."""

import json
import sys
from typing import Callable

from simulator import Move, Position


def play(choose: Callable[[Position], Move]) -> None:
    """Answers each question with choose(position). Many games take turns, so keep nothing between calls."""
    # From here on print() goes to the bot's log, where it cannot be taken for an answer.
    referee, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "hello":
            print(json.dumps({"type": "ready", "games": 256}), file=referee, flush=True)
        elif message["type"] in ("turn", "target"):
            answer = {"id": message["id"], "move": choose(Position.from_question(message))}
            print(json.dumps(answer), file=referee, flush=not message.get("more"))
