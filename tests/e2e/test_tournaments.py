"""The installed tournament files and the script for CI."""

import os
import re

import pytest
from harness import SANITIZED, SOURCE, by_name
from machine import need_sandbox
from pages import TOURNAMENTS, play_shown, user_env


def hand_in(flip7):
    flip7.bot("submissions/ann.py")
    flip7.bot("submissions/bob/bot.py")
    flip7.write("submissions/bob/bot.json", '{"command": "python3 bot.py"}')
    flip7.write("submissions/cy.py", "def broken(:")


def assert_class_is_ranked(standings):
    bots = by_name(standings)
    assert set(bots) == {"ann", "bob", "counter", "champion"} and bots["counter"]["elo"] == 1500
    assert all(bot["wins"] > 0 and not any(bot["faults"].values()) for bot in bots.values())
    assert [bot["name"] for bot in standings["skipped"]] == ["cy"]


def gate(installed, *arguments, status):
    return installed.execute([TOURNAMENTS / "ci.sh", *arguments], status, env=user_env(installed))


def test_every_file_is_installed():
    names = {path.name for path in (SOURCE / "tournaments").iterdir()
             if path.suffix in (".json", ".sh", ".yml")}
    assert {path.name for path in TOURNAMENTS.iterdir()} == names


def test_the_ladder_the_duel_and_the_large_table_play_as_the_manual_shows(installed):
    installed.bot("mine.py")
    play_shown(installed, "tournaments.md", "Ready tournaments")
    paths = installed.folder.glob("flip7-results/*")
    files = {installed.lines(path)[0]["settings"]["seats"]: path for path in paths}
    assert set(files) == {4, 2, 12}
    duel = installed.lines(files[2])[0]["settings"]
    assert (duel["target"], duel["deck"]) == (400, {"freeze": 1, "flip_three": 1, "second_chance": 1})
    bundled = {bot["name"] for bot in installed.json("bots")["bots"]}
    assert {bot["command"][0] for bot in installed.lines(files[4])[0]["bots"]} == bundled | {"mine.py"}
    for path in files.values():
        games = installed.games(path)
        assert any("mine" in game["bots"] for game in games) and not any(game["faults"] for game in games)


@pytest.mark.skipif(SANITIZED, reason="a sanitized bot cannot start under a memory limit")
def test_a_class_plays_in_the_sandbox_as_the_manual_shows(installed):
    need_sandbox()
    hand_in(installed)
    play_shown(installed, "tournaments.md", "A class")
    assert_class_is_ranked(installed.json("standings", "week1.jsonl"))
    assert "SyntaxError" in (installed.folder / "logs/cy.log").read_text()
    assert installed.lines("week1.jsonl")[0]["settings"]["sandbox"] is True


def test_ci_passes_an_unchanged_bot_as_the_manual_shows(installed):
    installed.bot("mine.py")
    assert "Pass: mine is no worse" in play_shown(installed, "tournaments.md", "Failing a change").stdout


@pytest.mark.parametrize("leniency", [[], ["--allow-undecided"]])
def test_ci_fails_a_weaker_or_a_faulty_bot(installed, leniency):
    assert "is weaker" in gate(installed, *leniency, "stay-at 12", "counter", "--seed", "s", status=1).stdout
    gate(installed, *leniency, installed.bot("crash.py", "sys.exit(1)"), "counter", status=4)


def test_ci_fails_an_undecided_test_unless_that_is_allowed(installed):
    close = ["stay-at 24", "stay-at 25", "--max-games", "20"]
    assert "undecided, so this fails" in gate(installed, *close, status=3).stderr
    assert "warning: undecided" in gate(installed, "--allow-undecided", *close, status=0).stderr


def test_ci_stops_when_its_time_is_up(installed):
    slow = installed.bot("slow.py", "time.sleep(0.01); answer(ask)")
    gate(installed, slow, "counter", "--max-seconds", "1", "-j1", status=3)


def test_ci_needs_two_bots(installed):
    assert "Usage:" in gate(installed, "counter", status=2).stderr


@pytest.mark.parametrize("move, status", [("answer(ask)", 0), ("answer(ask, ask['legal'][0])", 1)])
def test_the_workflows_last_command_passes_an_unchanged_bot_and_fails_a_weaker_one(installed, move, status):
    workflow = (TOURNAMENTS / "github-workflow.yml").read_text()
    variables = dict(re.findall(r"^  ([A-Z]+): (\S+)", workflow, re.M))
    installed.bot(variables["BASELINE"])
    installed.bot(variables["BOT"], move)
    (installed.folder / ".flip7").mkdir()
    (installed.folder / ".flip7/flip7").symlink_to(installed.program)
    (installed.folder / ".flip7/tournaments").symlink_to(TOURNAMENTS)
    installed.shell(re.findall(r"run: (.*)", workflow)[-1], status, env={**os.environ, **variables})
    assert list((installed.folder / re.findall(r"path: (.*)", workflow)[-1]).glob("*.jsonl"))
