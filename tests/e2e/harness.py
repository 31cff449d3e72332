"""Runs the real program, with real bot processes, in a scratch folder."""

import json
import os
import shutil
import signal
import subprocess
import textwrap
import time
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FLIP7_BUILD", SOURCE / "build")).resolve()
PROGRAM = BUILD / "bin" / "flip7"
# Where `make check` has installed a copy.
PREFIX = Path(os.environ.get("FLIP7_PREFIX", BUILD / "tests/stage/usr/local"))
DATA = SOURCE / "tests" / "data"
SANITIZED = b"__asan_init" in PROGRAM.read_bytes()
ON_LINUX = b"flip7-processor-" in PROGRAM.read_bytes()
PATIENCE = 200
CRASHES = (signal.SIGSEGV, signal.SIGBUS, signal.SIGABRT, signal.SIGFPE, signal.SIGILL)

linux_only = pytest.mark.skipif(not ON_LINUX, reason="built without what only Linux has")

BOT = """\
import json, os, signal, sys, time
{setup}
def answer(ask, move=None):
    if move is None:
        hit = ask["type"] == "turn" and ask["players"][ask["you"]]["points"] < 25
        move = "hit" if hit else ask["legal"][0]
    print(json.dumps({{"id": ask["id"], "move": move}}), flush=True)

for line in sys.stdin:
    ask = json.loads(line)
{on_line}
    if ask["type"] == "hello":
        print(json.dumps({ready!r}), flush=True)
    elif ask["type"] in ("turn", "target"):
{on_question}
"""


def need(*programs):
    """A missing tool is a visible skip for users, and a failure in CI."""
    for program in programs:
        if not shutil.which(program):
            missing = pytest.fail if os.environ.get("FLIP7_REQUIRE_TOOLS") else pytest.skip
            missing(f"{program} is not installed")


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return value


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def as_stored(run):
    """A run's JSON, less the times that only the run itself heard."""
    return {key: value for key, value in run.items() if key not in ("think_longest_ms", "think_p99_ms")}


def by_name(standings):
    return {bot["name"]: bot for bot in standings["bots"]}


class Flip7:
    def __init__(self, folder, program=PROGRAM):
        self.folder = folder
        self.program = program
        self.started = []

    def command(self, *arguments):
        return [str(self.program), *map(str, arguments)]

    def __call__(self, *arguments, status=0, **options):
        """Runs it to its end, and checks its exit code unless `status` is None."""
        return self.execute(self.command(*arguments), status, **options)

    def shell(self, line, status=0, **options):
        """Runs a line as a user would paste it, with flip7 on PATH."""
        env = {**os.environ, "PATH": f"{self.program.parent}{os.pathsep}{os.environ['PATH']}"}
        return self.execute(["bash", "-o", "pipefail", "-ec", line], status, **{"env": env, **options})

    def execute(self, command, status=0, **options):
        options = {"cwd": self.folder, "input": "", "timeout": PATIENCE, **options}
        done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert status in (None, done.returncode), f"exit {done.returncode}\n{done.stdout}\n{done.stderr}"
        assert -done.returncode not in CRASHES, f"killed by signal {-done.returncode}\n{done.stderr}"
        assert "Sanitizer" not in done.stderr and "runtime error:" not in done.stderr, done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def start(self, *arguments, **options):
        """Starts it in the background; the fixture ends it if the test does not."""
        options = {"cwd": self.folder, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        self.started.append(subprocess.Popen(self.command(*arguments), encoding="utf-8", **options))
        return self.started[-1]

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return name

    def bot(self, name, on_question="answer(ask)", setup="", on_line="pass", **ready):
        """Writes a Python bot; by default it plays as `stay-at 25` does."""
        return self.write(name, BOT.format(
            setup=textwrap.dedent(setup),
            on_line=textwrap.indent(textwrap.dedent(on_line), " " * 4),
            on_question=textwrap.indent(textwrap.dedent(on_question), " " * 8),
            ready={"type": "ready", **ready}))

    def lines(self, results):
        return json_lines((self.folder / results).read_text(encoding="utf-8"))

    def games(self, results):
        games = (line for line in self.lines(results) if line["type"] == "game")
        return sorted(games, key=lambda game: game["game"])

    def close(self):
        for process in self.started:
            process.kill()
            process.communicate()
