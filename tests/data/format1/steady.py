"""Part of a fixture: its bytes are hashed into the results file beside it, so it must never change."""

import json
import os
import sys

ENOUGH = int(sys.argv[1]) + int(os.environ.get("EXTRA", "0"))

for line in sys.stdin:
    ask = json.loads(line)
    if ask["type"] == "hello":
        print(json.dumps({"type": "ready"}), flush=True)
    elif ask["type"] in ("turn", "target"):
        move = ask["legal"][ask["rand"] % len(ask["legal"])]
        if ask["type"] == "turn":
            move = "hit" if ask["players"][ask["you"]]["points"] < ENOUGH else "stay"
        if ENOUGH == 13 and ask["game"] % 10 == 0:
            move = "fold"
        print(json.dumps({"id": ask["id"], "move": move}), flush=True)
