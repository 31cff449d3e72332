import json
import sys

for line in sys.stdin:
    ask = json.loads(line)
    if ask["type"] == "hello":
        print(json.dumps({"type": "ready"}), flush=True)
    elif ask["type"] in ("turn", "target"):
        hit = ask["type"] == "turn" and ask["players"][ask["you"]]["points"] < 25
        print(json.dumps({"id": ask["id"], "move": "hit" if hit else ask["legal"][0]}), flush=True)
