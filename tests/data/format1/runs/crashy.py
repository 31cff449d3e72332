"""Plays as `stay-at 25` does, but exits at its first question from the game named on."""
import json
import sys

for line in sys.stdin:
    ask = json.loads(line)
    if ask["type"] == "hello":
        print(json.dumps({"type": "ready"}), flush=True)
    elif ask["type"] in ("turn", "target"):
        if ask["game"] >= int(sys.argv[1]):
            sys.exit(3)
        hit = ask["type"] == "turn" and ask["players"][ask["you"]]["points"] < 25
        print(json.dumps({"id": ask["id"], "move": "hit" if hit else ask["legal"][0]}), flush=True)
