"""Your Flip 7 bot. Change `choose`. It plays both games, and needs no other file.

`python3 play.py` tries it out. To look ahead, use `Position.from_question(question)` from simulator.py, and
hand in that file too. Its numbers are arguments, so `flip7 tune` can find the best ones.
"""

import argparse
import json
import sys
from typing import Any, Union

Question = dict[str, Any]  # The whole table, as protocol.md describes it. Print one to see.
Move = Union[str, int]

parser = argparse.ArgumentParser()
parser.add_argument("--risk", type=float, default=0.25, help="hit while the chance of a bust is below this")
parser.add_argument("--chase", type=float, default=0, help="more risk for each 100 points behind the leader")
# A program that imports this file gets the defaults.
options = parser.parse_args(None if __name__ == "__main__" else [])


def choose(question: Question) -> Move:
    """Returns one of question["legal"]: "hit" or "stay", a seat or, in the sequel, a card such as "2:11"."""
    legal: list[Move] = question["legal"]
    if question.get("pick") == "card":
        return max(legal, key=lambda move: appeal(question, str(move)))
    if question["type"] == "target":
        return legal[0]
    me = question["players"][question["you"]]
    behind = max(player["total"] for player in question["players"]) - me["total"]
    return "hit" if bust_chance(question) < options.risk + options.chase * behind / 100 else "stay"


def bust_chance(question: Question) -> float:
    me, deck = question["players"][question["you"]], question["deck"]
    repeats = sum(deck["counts"][number] for number in me["numbers"])
    if me.get("lucky_13"):  # It may lie beside a plain 13.
        repeats -= deck["counts"][13]
    return 0 if me.get("second_chance") else float(repeats / deck["size"])


def appeal(question: Question, move: str) -> int:
    """For a Swap, Steal or Discard: go for a rival's best card, or be rid of your own worst."""
    seat, card = move.split(":")
    worth = {"0": -20, "half": -10, "unlucky_7": -10, "lucky_13": 13}.get(card) or int(card)
    if int(seat) == question["you"]:
        return 100 - worth if "picked" in question else -worth
    would_bust = question["card"] != "discard" and worth in question["players"][question["you"]]["numbers"]
    return -100 if would_bust else worth


def choose_batch(questions: list[Question]) -> list[Move]:
    """Gets every question that is waiting, from up to 256 games. A neural network would run once on all."""
    return [choose(question) for question in questions]


def main() -> None:
    """Talks to the referee: a JSON object a line. You need not change this."""
    # From here on print() goes to the bot's log, where it cannot be taken for an answer.
    referee, sys.stdout = sys.stdout, sys.stderr
    batch: list[Question] = []
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "hello":
            print(json.dumps({"type": "ready", "games": 256}), file=referee, flush=True)
        elif message["type"] in ("turn", "target"):
            batch.append(message)
            if not message.get("more"):
                moves = choose_batch(batch)
                for index, question in enumerate(batch):
                    print(json.dumps({"id": question["id"], "move": moves[index]}), file=referee)
                referee.flush()
                batch = []


if __name__ == "__main__":
    main()
