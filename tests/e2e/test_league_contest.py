"""From entries in a folder to the grade sheet and the public pages."""

import csv
import io
import json
import os
import re
import shutil
import signal
import tempfile
import time
from pathlib import Path

import pytest
from archives import zipped
from harness import PROGRAM, Flip7, by_name, wait_for
from leagues import League, source
from machine import need_sandbox

pytestmark = pytest.mark.classes


@pytest.fixture
def league(flip7):
    return League(flip7)


def test_a_class_gets_a_grade_sheet_and_a_site_that_gives_nothing_away(flip7, league):
    league.write("entrants.csv", "name,alias\nAdaline,Ace\nZebedee,Zip\nlouella,\n")
    league.write("submissions/adaline.py", source(24))
    league.write("submissions/Ida Example_104432_assignsubmission_file_new.zip",
                 zipped({"a/bot.py": source(27)}))
    league.write("submissions/louella.py", "for line in secret_word\n")
    league.write("submissions/ned.zip", zipped({"bot.py": source(), "../adaline.py": source(1)}))
    league.write("submissions/Counter.py", source())
    league.write("submissions/.DS_Store", "\0")
    league.write("submissions/README.md", "Push your bot here.")
    done = league.run("--json")
    sheet = json.loads(done.stdout)
    rows = by_name(sheet)
    assert {name: row["status"] for name, row in rows.items()} == {
        "counter": "rated", "house": "rated", "Adaline": "rated", "Ida Example": "rated",
        "louella": "rejected", "ned": "rejected", "Zebedee": "missing"}
    assert rows["counter"]["elo"] == 1500 and rows["Adaline"]["margin"] <= 300
    assert "SyntaxError" in rows["louella"]["cause"] and "outside" in rows["ned"]["cause"]
    assert [rows["Zebedee"][key] for key in ("rank", "elo", "version", "cause", "games")] == [None] * 4 + [0]
    assert "reserved" in done.stderr
    unlisted = re.findall("entered as (.*), who is not in entrants.csv", done.stderr)
    assert set(unlisted) == {"Ida Example", "ned"}
    assert sheet["games"] == len(league.games()) and sheet["luck_subtracted"]

    pooled = flip7.json("standings", league.folder, "--latest")["bots"]
    pooled = {row["entrant"].lower(): row for row in pooled}
    assert all(pooled[name.lower()]["elo"] == row["elo"] for name, row in rows.items() if row["games"])

    printed = league.run("--csv").stdout
    assert printed == (league.folder / "grades.csv").read_text()
    assert len(printed.splitlines()) == 1 + len(rows)
    assert "SyntaxError" in by_name({"bots": csv.DictReader(io.StringIO(printed))})["louella"]["cause"]
    assert sheet["games"] == len(league.games()), "a league at rest played more"
    assert "missing   Zebedee" in league.run().stdout

    links = league.table("links.csv")
    assert set(links) == set(rows) - {"counter", "house"}
    assert (league.folder / "links.csv").stat().st_mode & 0o777 == 0o600
    public = "".join(path.read_text() for path in (league.folder / "site").iterdir()).lower()
    secrets = ["adaline", "zebedee", "secret_word", str(flip7.folder), "assignsubmission",
               *(run["seed"] for run in sheet["runs"]), *(row["path"][2:-1] for row in links.values())]
    assert [secret for secret in secrets if secret.lower() in public] == []
    shown = by_name(json.loads((league.folder / "site/standings.json").read_text()))
    assert set(shown) == {"counter", "house", "Ace", "Entrant 4"}
    assert shown["Ace"]["elo"] == rows["Adaline"]["elo"]


def test_the_last_good_version_plays_on_and_an_entry_that_goes_is_withdrawn(flip7, league):
    league.write("entrants.csv", "name,alias\nbobbington,Bee\n")
    league.hand_in("ada")
    league.hand_in("bobbington", source(22))
    first = league.grades()
    league.hand_in("ada", "import nothing_of_the_kind\n")
    ada = league.grades()["ada"]
    assert (ada["status"], ada["version"]) == ("rated", first["ada"]["version"])
    assert "nothing_of_the_kind" in ada["cause"]

    league.hand_in("ada", source(28))
    ada = league.grades()["ada"]
    assert ada["cause"] is None and ada["version"] != first["ada"]["version"] and ada["games"] >= 100

    league.hand_in("ada")
    before = league.grades()
    assert before["ada"]["version"] == first["ada"]["version"]
    latest = {row["entrant"]: row for row in flip7.json("standings", league.folder, "--latest")["bots"]}
    assert latest["ada"]["version"] == first["ada"]["version"]

    shutil.rmtree(league.folder / "submissions/bobbington.upload")
    assert league.grades()["bobbington"]["status"] == "missing"
    (league.folder / "entrants.csv").unlink()
    after = league.grades()
    assert "bobbington" not in after
    assert [after["ada"][key] for key in ("elo", "games")] == [before["ada"][key] for key in ("elo", "games")]
    assert not any("bobbington" in path.read_text() for path in (league.folder / "site").iterdir())


def test_a_late_submission_is_kept_but_not_played(league):
    league.hand_in("ada")
    in_time = league.grades("--deadline", "2999-01-01")["ada"]
    deadline = int(time.time()) + 1
    league.set_rules(deadline=time.strftime("%Y-%m-%dT%H:%M:%S-05:30", time.gmtime(deadline - 19800)))
    wait_for(lambda: time.time() > deadline + 1.1, "the deadline")
    league.hand_in("ada")
    assert league.grades()["ada"]["cause"] is None, "the same file again is no new submission"
    league.hand_in("ada", source(30))
    league.hand_in("bob")
    rows = league.grades()
    assert (rows["ada"]["status"], rows["ada"]["version"]) == ("rated", in_time["version"])
    assert rows["bob"]["status"] == "rejected" and rows["bob"]["games"] == 0
    assert "deadline" in rows["ada"]["cause"] and "deadline" in rows["bob"]["cause"]
    assert (league.kept("ada")[-1] / "entry/bot.py").read_text() == source(30)
    assert league.grades("--deadline", "2999-01-01")["bob"]["status"] == "rated"


def test_once_waits_for_an_entry_that_is_still_being_copied(league):
    text = source(26)
    entry = league.write("submissions/ada.py", text[:200])
    process = league.start("--once", "--json")
    wait_for((league.folder / "grades.csv").exists, "the first publication")
    entry.write_text(text)
    assert by_name(json.loads(process.stdout.read()))["ada"]["status"] == "rated"
    assert (league.kept("ada")[-1] / "entry/ada.py").read_text() == text


def test_a_build_that_hangs_holds_up_nobody_and_not_even_its_author(league):
    stuck = zipped({"bot.py": source(), "bot.json": '{"command": "bot.py", "build": "sleep 1000"}'})
    for name in ("ann", "art", "ava"):
        league.hand_in(name, stuck, "bot.zip")
    league.start()
    wait_for(lambda: len(list(league.folder.glob("kept/*/0001/bot"))) == 3, "the builds to start")
    league.hand_in("bob")
    league.wait_until_rated("bob")
    league.hand_in("ann", source(23))
    league.wait_until_rated("ann")
    assert league.table("grades.csv")["art"]["status"] == "playing"
    league.process.send_signal(signal.SIGTERM)
    assert league.process.wait() == 128 + signal.SIGTERM


@pytest.mark.slow
def test_a_slow_bot_and_one_that_keeps_crashing_starve_nobody(league):
    league.set_rules(move_ms=5000, margin=60)
    slow = "time.sleep(0.1 * os.path.exists({!r})); answer(ask)".format(str(league.folder / "slow"))
    league.hand_in("slow", source(on_question=slow))
    # After a clean record, its crashes would be put down to the machine.
    crashes = f"ask['id'] == 300 or os.path.exists({str(league.folder / 'slow')!r})"
    league.hand_in("crashy", source(on_question=f"({crashes}) and 1 / 0; answer(ask)"))
    league.grades("--margin", "300")
    league.write("slow", "")
    league.start("--margin", "20")
    league.hand_in("ada")
    assert float(league.wait_until_rated("ada")["margin"]) <= 20
    assert league.wait_until_rated("crashy")["retired"] == "true"


def test_a_running_league_follows_its_files_and_admits_no_second_one(league):
    league.start()
    league.wait_until_rated("house")
    refusal = league.run(status=2).stderr
    assert "in use by another league" in refusal and "grades.csv" in refusal
    league.write("entrants.csv", "name\nada\n")
    wait_for(lambda: "ada" in league.table("links.csv"), "a link for a new name")
    league.write("entrants.csv", "name\nada\nADA\n")
    wait_for(lambda: "line 3" in league.log(), "a warning")
    league.set_rules(title="Autumn cup")
    wait_for(lambda: "Autumn cup" in (league.folder / "site/index.html").read_text(), "the new title")
    assert league.table("grades.csv")["ada"]["status"] == "missing"


def test_a_running_league_makes_its_site_again_if_that_is_removed(league):
    league.start()
    wait_for(lambda: "resting" in league.log(), "the last publication")
    shutil.rmtree(league.folder / "site")
    league.set_rules(title="Autumn cup")
    wait_for(lambda: (league.folder / "site/standings.json").exists() or league.process.poll(), "the site")
    assert "Autumn cup" in (league.folder / "site/index.html").read_text()


def test_an_entry_with_a_folder_that_cannot_be_read_is_refused_for_that():
    """Root can read anything, so it runs the league as nobody."""
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o755)
        league = League(Flip7(Path(name), Path(shutil.copy(PROGRAM, name))), bots=[])
        league.folder.chmod(0o777)
        league.write("submissions/ada/bot.py", source())
        (league.folder / "submissions/ada/data").mkdir(0)
        user = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
        [row] = json.loads(league.run("--json", **user).stdout)["bots"]
        assert row["status"] == "rejected" and "its folder cannot be opened" in row["cause"]


def test_max_seconds_stops_a_league_that_would_play_for_ever(league):
    rows = league.grades("--margin", "0.01", "--max-seconds", "0.5")
    assert {row["status"] for row in rows.values()} == {"playing"}
    assert len(league.games()) == rows["house"]["games"]


def test_a_bot_and_its_build_can_read_nothing_of_the_league_in_the_sandbox(flip7):
    need_sandbox()
    league = League(flip7, sandbox=True)
    league.write("entrants.csv", "name,alias\nada,Ace\n")
    league.hand_in("ada")
    league.grades()
    paths = [str(path) for path in league.folder.rglob("*") if path.is_file()]
    assert any(path.endswith("links.csv") for path in paths) and any("results" in path for path in paths)
    look = (f"import os\nseen = [path for path in {paths!r} if os.path.exists(path)]\n"
            "assert not seen, [*map(os.path.basename, sorted(seen, key=len))]\n")
    recipe = '{"command": "bot.py", "build": "python3 look.py"}'
    league.hand_in("eve", zipped({"bot.py": look + source(), "look.py": look, "bot.json": recipe}),
                   "bot.zip")
    assert league.grades()["eve"]["status"] == "rated"
    league.hand_in("eve", look + source())
    assert "links.csv" in league.grades("--no-sandbox")["eve"]["cause"], "so the look would have found them"
    for shown in (flip7.folder, league.folder / "kept/ada"):
        assert "keep the league" in league.run("--sandbox-read", shown, status=2).stderr


@pytest.mark.parametrize("text", [
    "name,alias\r\nZoë Doe,=Z\r\n\"Roe, Al\",\r\n".encode("utf-8-sig"),
    "Class list\n\nE-mail; Name ;ALIAS;\nz@x;Zoë\u00a0Doe ;=Z;\n;;;\na@x;Roe, Al;;\n".encode("cp1252"),
    "alias\tname\n'=Z\tZoë Doe\n\tRoe, Al\n".encode("utf-16"),
    "sep=;\rname;alias\rZoë Doe;=Z\rRoe, Al\rZoë Doe;=Z".encode(),
])
def test_the_class_list_is_read_as_spreadsheets_save_it(league, text):
    league.set_rules(bots=[])
    league.write("entrants.csv", text)
    aliases = {name: row["alias"] for name, row in league.grades().items()}
    assert aliases == {"Zoë Doe": "=Z", "Roe, Al": None}
    assert set(league.table("links.csv")) == {"Zoë Doe", "Roe, Al"}


@pytest.mark.parametrize("name, text, complaint", [
    ("entrants.csv", "ada,Ace\n", "no column is headed name"),
    ("entrants.csv", "name\nada,Ace\n", "line 2: it has more cells"),
    ("entrants.csv", "name,aliases\nada,Ace\n", "head it alias"),
    ("entrants.csv", "name,alias\nada,Ace\nbob,ada\n", "line 3: ada is a name or an alias"),
    ("entrants.csv", "name,alias\nada,Counter\n", "reserved"),
    ("entrants.csv", "name,alias\n\"ada,Ace\nbob,Bee\n", "never closed"),
    ("entrants.csv", "PK\3\4\0\0\1name\0", "save it from the spreadsheet as CSV"),
    ("league.json", '{"margn": 20}', "margin"),
    ("league.json", '{"margin": 0}', "above 0"),
    ("league.json", '{"deadline": "2031-02-30"}', "ISO 8601"),
    ("league.json", '{"anchor": "ada=1500"}', "not a house bot"),
    ("kept/ada/entrant.json", '{"format": 3, "name": "ada"}', "upgrade flip7"),
])
def test_a_mistake_in_a_file_is_named(league, name, text, complaint):
    league.write(name, text)
    assert complaint in league.run(status=2).stderr


def test_other_rules_than_the_games_so_far_and_a_folder_that_is_not_there_are_refused(flip7, league):
    league.grades()
    assert "seats 4, not 3" in league.run("--seats", "3", status=2).stderr
    assert "there is no folder" in flip7("league", "cs102", "--once", status=2).stderr
    assert "add --once" in flip7("league", "cs101", "--csv", status=2).stderr
