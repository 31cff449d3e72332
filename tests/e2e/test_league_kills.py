"""A league is killed again and again, at seeded points. `make league-kills` does it hundreds of times."""

import json
import os
import random
import signal
import time

import pytest
from harness import wait_for
from leagues import League, source

pytestmark = pytest.mark.classes

KILLS = int(os.environ.get("FLIP7_LEAGUE_KILLS", "10"))
NAMES = ["ada", "bob"]

# What shows that the league has come to a stage.
STAGES = {"copying": "kept/*/0*", "building": "kept/*/0*/bot", "judging": "kept/*/0*/verdict.json",
          "playing": "results/*", "publishing": "site/table.js"}


def glimpse(league, pattern):
    try:
        return {(path, path.stat().st_ino, path.stat().st_size) for path in league.folder.glob(pattern)}
    except FileNotFoundError:
        return set()


def whole_games(league):
    lines = (line for path in league.folder.glob("results/*") for line in path.read_text().split("\n")[:-1])
    return {line for line in lines if json.loads(line)["type"] == "game"}


def check_site(league):
    for path in league.folder.glob("site/[!.]*"):
        text = path.read_text()
        if path.suffix == ".json":
            assert json.loads(text)["bots"]
        else:
            assert text.rstrip().endswith("</html>" if path.suffix == ".html" else ");"), path


def test_no_submission_or_game_is_lost_or_counted_twice_and_no_page_is_half_written(flip7):
    league = League(flip7, margin=1)
    seeded = random.Random(7)
    handed_in = {name: [] for name in NAMES}
    games, kept, tokens = set(), set(), {}
    for kill in range(KILLS):
        name = NAMES[kill % len(NAMES)]
        handed_in[name].append(source(seeded.randrange(18, 32)) + f"# {kill}\n")
        league.hand_in(name, handed_in[name][-1])
        pattern = list(STAGES.values())[kill % len(STAGES)]
        before = glimpse(league, pattern)
        process = league.start(start_new_session=True)
        wait_for(lambda: glimpse(league, pattern) - before or process.poll() is not None, pattern)
        time.sleep(seeded.choice([0, 0.003, 0.03, 0.2]) * seeded.random())
        assert process.poll() is None, league.log()
        (os.killpg if seeded.random() < 0.5 else os.kill)(process.pid, signal.SIGKILL)
        process.wait()

        check_site(league)
        assert games <= whole_games(league) and kept <= set(league.folder.glob("kept/*/0*"))
        assert tokens.items() <= league.table("links.csv").items()
        games, kept = whole_games(league), set(league.folder.glob("kept/*/0*"))
        tokens = league.table("links.csv")
        if kill % 3 == 0 and games:
            with open(max(league.folder.glob("results/*")), "a") as last:
                last.write('{"type":"game","game":')

    league.set_rules(margin=300)
    done = league.run("--json")
    sheet = json.loads(done.stdout)
    assert games and games <= whole_games(league)
    assert sheet["games"] == len(league.games()) == flip7.json("standings", league.folder)["games"]
    assert {row["status"] for row in sheet["bots"]} == {"rated"} and "torn" not in done.stderr
    for row in (row for row in sheet["bots"] if not row["house"]):
        copies = [(folder / "entry/bot.py").read_text() for folder in league.kept(row["name"])]
        assert copies == [text for text in handed_in[row["name"]] if text in copies]
        assert copies[-1] == handed_in[row["name"]][-1]
        verdict = json.loads((league.kept(row["name"])[-1] / "verdict.json").read_text())
        assert verdict["version"] == row["version"]
    assert not list(league.folder.glob("work/drafts/*"))
