"""What the tests of faults, clocks and interruptions share."""

import contextlib
import json
import os
import signal
import sys
import textwrap
from pathlib import Path

import pytest
from harness import ON_LINUX, json_lines, wait_for
from machine import need_sandbox

# For tests that expect a timeout. Without credit for a busy machine, good answers need more room.
SHORT_MS = 200 if ON_LINUX else 1500
# For tests that expect none.
LONG_MS = 120000

# For a bot's set-up: once() is true a single time in a run, whichever process asks.
ONCE = """
def once(name="once"):
    try:
        os.mkdir(name)
        return True
    except FileExistsError:
        return False
"""


def bot_that_once(flip7, misdeed, setup="", name="bad.py", **options):
    """A bot that does `misdeed` instead of giving its third answer, and is good before and after."""
    misdeed = textwrap.indent(textwrap.dedent(misdeed), "    ")
    return flip7.bot(name, f"if ask['id'] >= 3 and once():\n{misdeed}\nelse:\n    answer(ask)",
                     ONCE + textwrap.dedent(setup), **options)


def duel(flip7, bot, *options, rival="rival=stay-at 20", **how):
    """Four games at two seats with one worker, into r.jsonl. Later options win."""
    return flip7("run", bot, rival, "--seats", 2, "--games", 4, "-j1", "--seed", "a-seed-of-twenty-letters",
                 "--move-ms", LONG_MS, "--startup-ms", LONG_MS, "--out", "r.jsonl", *options, **how)


def with_sandbox(flip7, monkeypatch):
    """With only the system's programs on PATH, no time goes on finding other toolchains."""
    need_sandbox()
    monkeypatch.setenv("PATH", f"{os.path.dirname(sys.executable)}:/usr/bin:/bin")
    flip7.bot("rival.py")
    return flip7


def confined(flip7, bot, *options, rival="rival.py", **how):
    return duel(flip7, bot, "--sandbox", "--games", 2, *options, rival=rival, **how)


def folder(flip7, name, **description):
    flip7.write(f"{name}/bot.json", json.dumps(description))
    return name


def faults(flip7, results="r.jsonl"):
    """Every fault in the file, with its bot and its game added."""
    return [{**fault, "bot": game["bots"][fault["seat"]], "game": game["game"]}
            for game in flip7.games(results) for fault in game["faults"]]


def the_fault(flip7, kind, bot="bad"):
    """The detail of the run's only fault."""
    found = faults(flip7)
    assert [(fault["bot"], fault["fault"]) for fault in found] == [(bot, kind)], found
    return found[0]["detail"]


def noted(flip7, name):
    """The JSON lines that a bot has written to a file."""
    return json_lines((flip7.folder / name).read_text())


def wait_for_file(flip7, name):
    wait_for((flip7.folder / name).exists, name)


def wait_for_games(flip7, count, results="r.jsonl"):
    path = flip7.folder / results
    wait_for(lambda: path.exists() and path.read_bytes().count(b"\n") > count, f"{count} games")


def processes(flip7):
    """The live processes that work in the test's own folder, and so are the test's: {id: parent's id}."""
    if not Path("/proc/self/cwd").exists():
        pytest.skip("there is no /proc to find processes in")
    found = {}
    for entry in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if Path(os.readlink(entry / "cwd")).is_relative_to(flip7.folder.resolve()):
                found[int(entry.name)] = int((entry / "stat").read_bytes().rpartition(b")")[2].split()[1])
    return found


def children(flip7, parent):
    return [pid for pid, its_parent in processes(flip7).items() if its_parent == parent]


def signal_all(pids, number):
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, number)


def wait_until_gone(flip7):
    try:
        wait_for(lambda: not processes(flip7), "every process to end")
    finally:
        signal_all(processes(flip7), signal.SIGKILL)


def assert_none_left(flip7):
    if not ON_LINUX:  # It kills a bot's children, but cannot wait for them.
        wait_until_gone(flip7)
    left = processes(flip7)
    signal_all(left, signal.SIGKILL)
    assert not left


def outcome(standings):
    """Standings, less what differs between two plays of the same games."""
    bots = [{key: value for key, value in bot.items() if "think" not in key} for bot in standings["bots"]]
    return standings["games"], standings["decisions"], bots
