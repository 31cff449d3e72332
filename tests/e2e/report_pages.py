"""Results and pages for the tests of `flip7 report`."""

import base64
import gzip
import itertools
import json
import random
import re
from collections import Counter

import pytest
from harness import Flip7

FOUR = ["random", "stay-at 25", "counter", "racer"]
HOSTILE = [
    "</script><script>document.title='hit'</script>",
    "<!--<script> <img src=x onerror=\"document.title='hit'\">",
    "\"'\\ &amp; {{script}} {{data}} $& %s",
    "__proto__",
    "W" * 64,
    "שלום Жук 牌 🃏 e" + "\u0301" * 40,
]
VOWELS_FOR_SIGNS = str.maketrans("!#$%()*,;?^~", "aeiouyAEIOUY")


def shared(make):
    """A fixture that is made once, in a folder of its own."""
    return pytest.fixture(scope="module", name=make.__name__)(
        lambda tmp_path_factory: make(Flip7(tmp_path_factory.mktemp(make.__name__))))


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
    header["bots"] = [{**header["bots"][0], "name": name, "version": f"{number:016x}"}
                      for number, name in enumerate(names)]
    lots = random.Random(1)
    with open(flip7.folder / "many.jsonl", "w") as out:
        print(json.dumps(header), file=out)
        for game in range(games):
            changes = {"game": game, "block": game // seats, "bots": lots.sample(names, seats)}
            print(json.dumps({**played[game % len(played)], **changes}, separators=",:"), file=out)


def data_of(path):
    return json.loads(re.search(r'id="data">(.*?)</script>', path.read_text(encoding="utf-8"), re.DOTALL)[1])


def report(flip7, *arguments, out="page.html", **options):
    """Writes a page, and returns its data, with the table's and the detail's fields side by side."""
    flip7("report", *arguments, "--out", out, **options)
    data = data_of(flip7.folder / out)
    return {**data.pop("table"), **data.pop("detail"), **data}


def unpack(packed):
    return json.loads(gzip.decompress(base64.b64decode(packed.translate(VOWELS_FOR_SIGNS), validate=True)))


def meetings_of(data):
    """For every two bots that met, their games and those that the first won."""
    names = [bot["name"] for bot in data["bots"]]
    met = {}
    for row, numbers in enumerate(unpack(data["pairs"])):
        rival = row
        for gap, games, won, lost, _ in zip(*[iter(numbers)] * 5):
            rival += gap
            met[names[row], names[rival]], met[names[rival], names[row]] = (games, won), (games, lost)
    return met


def count_meetings(games):
    """The same, from the lines of a results file."""
    shared, won = Counter(), Counter()
    for game in games:
        for own, rival in itertools.permutations(set(game["bots"]), 2):
            shared[own, rival] += 1
            won[own, rival] += game["winner"] is not None and game["bots"][game["winner"]] == own
    return {pair: (count, won[pair]) for pair, count in shared.items()}


def profiles(data):
    return {bot["name"]: profile for bot, profile in zip(data["bots"], data["profiles"])}
