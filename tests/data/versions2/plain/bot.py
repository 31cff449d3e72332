import json
LIMIT = json.load(open("data/limit.json"))
import json, sys
for line in sys.stdin:
    ask = json.loads(line)
    if ask["type"] == "hello":
        print(json.dumps({"type": "ready"}), flush=True)
    elif "legal" in ask:
        stays = ask["type"] == "turn" and ask["players"][ask["you"]]["points"] >= LIMIT
        move = ask["legal"][0] if stays or ask["type"] == "target" else "hit"
        print(json.dumps({"id": ask["id"], "move": move}), flush=True)
