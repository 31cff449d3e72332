"""Results and pages for the tests of `flip7 report`."""

import json
import random
import re

FOUR = ["random", "stay-at 25", "counter", "racer"]
HOSTILE = [
    "</script><script>document.title='hit'</script>",
    "<!--<script> <img src=x onerror=\"document.title='hit'\">",
    "\"'\\ &amp; {{script}} {{data}} $& %s",
    "__proto__",
    "W" * 64,
    "שלום Жук 牌 🃏 e" + "\u0301" * 40,
]


def run(flip7, *arguments, games=120, out="r.jsonl"):
    flip7("run", *arguments, "--games", games, "--seed", "report", "-j1", "--out", out)


def run_hostile(flip7):
    """The first bot gives invalid answers, and one more, of a hostile name, cannot start."""
    commands = [[flip7.bot("rude.py", "answer(ask, '<img src=x>')")], *[["counter"]] * (len(HOSTILE) - 1)]
    bots = [{"name": name, "command": command} for name, command in zip(HOSTILE, commands)]
    bots.append({"name": "<b>absent</b>", "command": ["./absent"]})
    (flip7.folder / "hostile.json").write_text(json.dumps({"bots": bots}))
    run(flip7, "hostile.json", "--skip-broken", games=24)


def multiply(flip7, games, bots):
    """Writes many.jsonl: the games of r.jsonl over and over, among that many bots."""
    header, *played = flip7.lines("r.jsonl")
    seats = header["settings"]["seats"]
    names = [f"student-{number}" for number in range(bots)]
    header["settings"]["games"] = games
    header["bots"] = [{**header["bots"][0], "name": name} for name in names]
    lots = random.Random(1)
    with open(flip7.folder / "many.jsonl", "w") as out:
        print(json.dumps(header), file=out)
        for game in range(games):
            changes = {"game": game, "block": game // seats, "bots": lots.sample(names, seats)}
            print(json.dumps({**played[game % len(played)], **changes}, separators=",:"), file=out)


def report(flip7, *arguments, **options):
    """Writes page.html, and returns the data in it."""
    flip7("report", *arguments, "--out", "page.html", **options)
    page = (flip7.folder / "page.html").read_text(encoding="utf-8")
    return json.loads(re.search(r'id="data">(.*?)</script>', page, re.DOTALL)[1])
