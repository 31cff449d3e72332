"""What a league has decided is in its own records, and its machine's failure is never an entrant's."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys

import pytest
from archives import zipped
from harness import by_name, need, wait_for
from leagues import League, source
from report_pages import data_of

pytestmark = pytest.mark.classes

PAST, FUTURE = "2020-01-01", "2999-01-01"


@pytest.fixture
def league(flip7):
    return League(flip7)


def test_the_deadline_that_was_given_last_counts(league):
    league.hand_in("ada")

    def is_late(*flags):
        return league.grades(*flags)["ada"]["status"] == "rejected"

    assert is_late("--deadline", PAST) and is_late()
    league.set_rules(title="Another key")
    assert is_late()
    league.set_rules(deadline=FUTURE)
    assert not is_late() and is_late("--deadline", PAST) and is_late()
    assert not is_late("--deadline", "none") and not is_late()
    league.set_rules(deadline=PAST)
    assert is_late()
    league.write("entrants.csv", f"name,deadline\nada,{FUTURE}\n")
    assert not is_late()


def test_the_game_and_the_address_are_remembered_but_trust_is_not(flip7, league):
    league.hand_in("ada")
    league.set_rules(no_sandbox=False)
    league.grades("--no-sandbox", "--rules", "vengeance", "--seats", 3, "--url", "https://example.edu/cs101")
    league.hand_in("bob", source(22))
    assert league.grades("--no-sandbox")["bob"]["status"] == "rated"
    assert {len(game["bots"]) for game in league.games()} == {3}
    assert league.table("links.csv")["bob"]["link"] == "https://example.edu/cs101" + league.link("bob")
    flip7("knockout", "cs101", "--best-of", 1, "--seats", 4, "--out", "final.jsonl")
    assert flip7.lines("final.jsonl")[0]["settings"]["rules"] == "vengeance"
    without_bubblewrap = league.run(env={"PATH": "/nowhere"}, status=None)
    assert without_bubblewrap.returncode and "--no-sandbox" in without_bubblewrap.stderr


def test_copying_the_folder_changes_nothing_and_the_other_entry_counts_once_one_is_removed(flip7, league):
    os.utime(league.write("submissions/ada.zip", zipped({"bot.py": source(5)})), (1e9, 1e9))
    league.write("submissions/ada.py", source(25))
    done = league.run("--json")
    assert "clash over the name ada" in done.stderr
    before = by_name(json.loads(done.stdout))
    shutil.move(league.folder, flip7.folder / "old")
    shutil.copytree(flip7.folder / "old", league.folder, copy_function=shutil.copy)
    os.utime(league.folder / "submissions/ada.py", (1e9, 1e9))
    graded = by_name(flip7.json("grade", league.folder, "--no-sandbox", "--no-copies", "--games", 4))["ada"]
    assert (graded["version"], graded["cause"]) == (before["ada"]["version"], None)
    assert league.grades("--deadline", FUTURE) == before and len(league.kept("ada")) == 2
    (league.folder / "submissions/ada.py").unlink()
    assert league.grades()["ada"]["version"] != before["ada"]["version"]


def test_an_entry_whose_data_changes_is_a_new_version(league):
    def hand_in(limit):
        bot = source("LIMIT", setup="LIMIT = int(open(f'policy_{4}p.csv').read())")
        league.hand_in("ada", zipped({"bot.py": bot, "policy_4p.csv": limit}), "bot.zip")
        return league.grades()["ada"]["version"]

    assert hand_in("12") != hand_in("28")


@pytest.mark.parametrize(
    "loss", ["another interpreter", "a package removed", "a package removed, in play", "in play"]
)
def test_no_game_is_recorded_against_a_bot_that_the_machine_has_broken(flip7, league, loss):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", flip7.folder / "env"], check=True)
    package = next(flip7.folder.glob("env/lib/*/site-packages")) / "tactics.py"
    package.write_text("")
    inside = {**os.environ, "PATH": f"{flip7.folder}/env/bin:{os.environ['PATH']}"}
    league.hand_in(
        "ada",
        source(on_question="import tactics; answer(ask)")
        if "play" in loss
        else source(setup="import tactics"),
    )
    before = league.grades(env=inside)["ada"]
    if "removed" in loss:
        package.unlink()
    league.hand_in("bob", source(22))
    done = league.run("--json", env=inside if "removed" in loss else None)
    rows = by_name(json.loads(done.stdout))
    assert rows["bob"]["status"] == "rated" and rows["ada"]["games"] == before["games"]
    assert not any(game["faults"] for game in league.games())
    assert "tactics" in rows["ada"]["cause"] and "tactics" in done.stderr
    assert "removed" in loss or f"python3 was {flip7.folder}/env/bin/python3" in done.stderr
    package.write_text("")
    assert league.grades(env=inside)["ada"]["cause"] is None


def test_a_first_fault_after_a_clean_record_is_held_if_the_check_fails_and_else_excused_once(flip7, league):
    table = flip7.folder / "table"
    table.write_text("1")
    on_question = f"ask['id'] < 300 or int(open('{table}').read()); open('{table}'); answer(ask)"
    league.hand_in("ada", source(on_question=on_question))
    before = league.grades()["ada"]
    table.unlink()
    ada = league.grades("--margin", 25)["ada"]
    assert ada["games"] == before["games"] and "now fails on this machine" in ada["cause"]
    assert not any(game["faults"] for game in league.games())
    table.write_text("a fault in games that the check does not reach")
    assert "crash" in league.grades("--margin", 15)["ada"]["cause"]


def test_a_forgotten_clock_costs_no_game_either(league):
    league.set_rules(startup_ms=1000)
    league.hand_in("ada", source(setup="time.sleep(1.1)"))
    before = league.grades("--startup-ms", 20000)["ada"]
    ada = league.grades()["ada"]
    assert ada["games"] == before["games"] > 0 and "--startup-ms was 20000, and is now 1000" in ada["cause"]


def test_an_entry_is_examined_again_once_its_compiler_is_there(flip7, league):
    flip7.write("tools/ruby", f'#!/bin/sh\nexec {sys.executable} "$@"\n')
    (flip7.folder / "tools/ruby").chmod(0o755)
    league.hand_in("ada", file="bot.rb")
    assert "ruby" in league.grades(env={"PATH": "/nowhere"})["ada"]["cause"]
    assert league.grades(env={"PATH": str(flip7.folder / "tools")})["ada"]["status"] == "rated"


def test_the_whole_folder_is_asked_for_only_when_a_module_file_or_symbol_is_missing(league):
    need("cc")
    lacking = {
        "data.py": "open('weights.json')",
        "header.c": '#include "kit.h"',
        "symbol.c": "int play(void); int main(void) { return play(); }",
    }
    mistaken = {"assertion.py": "assert 0", "syntax.c": "int main(void) { x }"}
    for file, text in {**lacking, **mistaken}.items():
        league.hand_in(file, text, file)
    rows = league.grades()
    assert {file for file in [*lacking, *mistaken] if "whole folder" in rows[file]["cause"]} == set(lacking)


def limit_files(size):
    """A write past the limit fails, as on a full disk."""

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    return limit


def test_a_full_disk_rejects_nobody_and_the_sheet_says_that_it_is_not_final(league):
    league.hand_in("big", zipped({"bot.py": source(), "weights": bytes(9 << 20)}), "bot.zip")
    league.hand_in("bob")
    done = league.run("--json", status=5, preexec_fn=limit_files(8 << 20))
    rows = by_name(json.loads(done.stdout))
    assert "not final" in done.stderr and rows["bob"]["status"] == "rated"
    assert rows["big"]["status"] == "playing" and "this machine" in rows["big"]["cause"]
    assert {row["status"] for row in league.grades().values()} == {"rated"}


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can change another process's limits")
def test_a_running_league_outlasts_a_full_disk(league):
    league.start("--margin", 20)
    wait_for((league.folder / "links.csv").exists, "the first publication")
    resource.prlimit(league.process.pid, resource.RLIMIT_FSIZE, (20000, resource.RLIM_INFINITY))
    league.hand_in("ada")
    wait_for(lambda: "tried again" in league.log(), "a failure")
    resource.prlimit(league.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert league.wait_until_rated("ada")["cause"] == ""


def test_a_build_that_writes_without_end_costs_only_its_author(league):
    league.hand_in(
        "eve",
        zipped(
            {
                "bot.py": source(),
                "bot.json": '{"command": "bot.py", "build": "sh fill.sh"}',
                "fill.sh": "yes > build.log",
            }
        ),
        "bot.zip",
    )
    league.hand_in("bob")
    rows = league.grades()
    assert (rows["eve"]["status"], rows["bob"]["status"]) == ("rejected", "rated") and " MB" in rows["eve"][
        "cause"
    ]
    assert not list(league.folder.rglob("build.log"))


def test_a_version_that_faults_too_often_does_not_replace_one_that_does_not(flip7, league):
    flaky = source(
        on_question="HAS_PASSED and ask['game'] % 10 == 9 and 1 / 0; answer(ask)",
        setup=f"HAS_PASSED = os.path.exists('{league.folder}/kept/ada/0002/verdict.json')",
    )
    league.hand_in("ada", source(24))
    sound = league.grades()["ada"]["version"]
    league.hand_in("ada", flaky)
    league.hand_in("bob", flaky.replace("ada/0002", "bob/0001"))
    rows = league.grades()
    assert (rows["ada"]["status"], rows["ada"]["version"]) == ("rated", sound)
    assert "crash" in rows["ada"]["cause"] and "an earlier version plays on" in rows["ada"]["cause"]
    assert rows["bob"]["status"] == "rated" and "crash" in rows["bob"]["cause"]
    shutil.rmtree(league.folder / "work")
    assert league.grades() == rows
    flip7("report", league.folder, "--bot", "ada", "--out", "ada.html")
    own = data_of(flip7.folder / "ada.html")["own"]
    assert own["faults"][0]["kind"] == "crash" and "ZeroDivisionError" in own["log"]["text"]


def test_every_command_that_reads_a_league_sees_its_present_list(flip7, league):
    league.write("entrants.csv", "name,alias\nada,Ace\nbob,Bee\ncy,Cat\n")
    for name, limit in ("ada", 26), ("bob", 5), ("cy", 8):
        league.hand_in(name, source(limit))
    league.grades()
    league.write("entrants.csv", "name,alias\nbob,Wasp\ncy,Cat\n")
    shutil.rmtree(league.folder / "submissions/ada.upload")
    shutil.rmtree(league.folder / "work")
    files = {path: path.stat().st_mtime_ns for path in league.folder.rglob("*")}
    flip7("knockout", league.folder, "--best-of", 1, "--out", "final.jsonl")
    assert {bot["name"] for bot in flip7.lines("final.jsonl")[0]["bots"]} == {"Wasp", "Cat"}
    everybody = by_name(flip7.json("standings", league.folder / "results"))
    del everybody["ada"]
    for flags in [], ["--latest"]:
        rows = by_name(flip7.json("standings", league.folder, *flags))
        assert {name: row["elo"] for name, row in rows.items()} == {
            name: row["elo"] for name, row in everybody.items()
        }
        flip7("report", league.folder, *flags, "--out", "all.html")
        shown = {row["entrant"] for row in data_of(flip7.folder / "all.html")["table"]["bots"]}
        assert shown == {"Wasp", "Cat", "counter", "house"}
    assert files == {path: path.stat().st_mtime_ns for path in league.folder.rglob("*")}
