import json, os, signal, sys, time

def answer(ask, move=None):
    if move is None:
        hit = ask["type"] == "turn" and ask["players"][ask["you"]]["points"] < 22
        move = "hit" if hit else ask["legal"][0]
    print(json.dumps({"id": ask["id"], "move": move}), flush=True)

for line in sys.stdin:
    ask = json.loads(line)
    pass
    if ask["type"] == "hello":
        print(json.dumps({'type': 'ready', 'games': 64}), flush=True)
    elif ask["type"] in ("turn", "target"):
        answer(ask)
