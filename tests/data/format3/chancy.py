"""Stays at 25, and takes every other choice from `rand`. With "slips" it answers a pick with a seat."""
import json
import sys

for line in sys.stdin:
    ask = json.loads(line)
    if ask["type"] == "hello":
        print(json.dumps({"type": "ready"}), flush=True)
    elif ask["type"] == "turn":
        move = "hit" if ask["players"][ask["you"]]["points"] < 25 else "stay"
        print(json.dumps({"id": ask["id"], "move": move}), flush=True)
    elif ask["type"] == "target":
        slips = "slips" in sys.argv and ask["pick"] == "card" and ask["game"] in (2, 3)
        move = 0 if slips else ask["legal"][ask["rand"] % len(ask["legal"])]
        print(json.dumps({"id": ask["id"], "move": move}), flush=True)
