"""A run goes on playing the code that it started with, whoever edits or builds the bot meanwhile."""

import json
import os

import pytest
from harness import by_name, need, wait_for
from machine import need_sandbox
from submitted import C_BOT, PYTHON_BOT

PATIENT = ["--move-ms", 120000, "--startup-ms", 120000, "-j1", "--seed", "a seed that is long enough to keep"]

# It tells each game's limit, and exits in game 3 once the test has replaced its gate.
TELLING = PYTHON_BOT.replace(
    """    elif "legal" in ask:
""",
    """    elif "legal" in ask:
        print("game", ask["game"], "limit", LIMIT, file=sys.stderr)
        while ask["game"] == 3 and not os.path.exists(GATE):
            time.sleep(0.01)
        assert ask["game"] != 3
""",
)


def edit_during_a_run(flip7, bot, edit, *options):
    (flip7.folder / "gate").mkdir()
    # A sanitized bundled bot would not start under the sandbox's limit on memory.
    bots = [f"mine={bot}", flip7.bot("rival.py"), "--seats", 2]
    run = flip7.start("run", *bots, "--games", 10, *PATIENT, "--logs", "logs", "--json", *options)
    log = flip7.folder / "logs/mine.log"
    wait_for(lambda: run.poll() is not None or log.exists() and "game 3" in log.read_text(), "game 3")
    edit()
    flip7.write("gate/open", "")
    output, errors = run.communicate()
    assert run.returncode == 0, errors
    limits = {line.split()[-1] for line in log.read_text().splitlines() if line.startswith("game ")}
    return by_name(json.loads(output))["mine"], limits, errors


def telling(flip7, setup):
    return f"import os, time\nGATE = {str(flip7.folder / 'gate/open')!r}\n{setup}\n{TELLING}"


@pytest.mark.parametrize(
    "bot, setup, edited, sandbox",
    [
        ("mine/bot.py", "LIMIT = 25", "bot.py", False),
        ("mine/bot.py", "LIMIT = 25", "bot.py", True),
        ("mine/bot.py", "from limit import *", "limit.py", False),
        ("mine", "from limit import *", "limit.py", False),
        ("mine", "from limit import *", "limit.py", True),
        ("mine", "exec(open('limit.txt').read())", "limit.txt", False),
    ],
    ids=str,
)
def test_a_bot_that_is_edited_and_then_crashes_comes_back_as_it_was(flip7, bot, setup, edited, sandbox):
    if sandbox:
        need_sandbox()
    flip7.write("mine/bot.py", telling(flip7, setup))
    flip7.write("mine/limit.py", "LIMIT = 25")
    flip7.write("mine/limit.txt", "LIMIT = 25")
    path = flip7.folder / "mine" / edited
    mine, limits, errors = edit_during_a_run(
        flip7,
        bot,
        lambda: path.write_text(path.read_text().replace("LIMIT = 25", "LIMIT = 99")),
        *["--sandbox", "--sandbox-read", "gate"] * sandbox,
    )
    assert limits == {"25"} and mine["games"] == 10 and sum(mine["faults"].values()) == 1
    assert errors.count(f"{edited} has changed during the run") == 1


def test_an_edited_bot_keeps_its_notes_and_leaves_no_copy_behind(flip7, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(flip7.folder / "cache"))
    notes = "open('starts', 'a').write('x'); open(f'{os.getpid()}.note', 'w').write('x')"
    flip7.write("mine/bot.py", telling(flip7, f"LIMIT = 25\n{notes}"))
    _, limits, _ = edit_during_a_run(flip7, "mine", (flip7.folder / "mine/bot.py").unlink)
    assert limits == {"25"} and (flip7.folder / "mine/starts").read_text() == "xx"
    assert len(list(flip7.folder.glob("mine/*.note"))) == 2 and not (flip7.folder / "mine/bot.py").exists()
    assert [name for _, _, names in os.walk(flip7.folder / "cache") for name in names] == []


def test_a_bot_too_large_to_copy_is_stopped_with_the_reason(flip7):
    flip7.write("mine/bot.py", telling(flip7, "from limit import *"))
    flip7.write("mine/limit.py", "LIMIT = 25")
    with open(flip7.folder / "mine/large.so", "w") as large:
        large.truncate(65 << 20)
    _, limits, errors = edit_during_a_run(flip7, "mine", lambda: flip7.write("mine/limit.py", "LIMIT = 99"))
    assert limits == {"25"} and "it is stopped, since" in errors and "limit.py has changed" in errors


def built_folder(flip7):
    """Its build fails beside another, and `cp` fails over a program that is running."""
    need("cc")
    flip7.write("mine/bot.c", C_BOT)
    flip7.write(
        "mine/bot.json",
        json.dumps(
            {
                "command": "./bot",
                "build": [
                    "sh",
                    "-ec",
                    "mkdir ../building; echo >> ../builds; "
                    "cc -o made bot.c; $COPY made bot; rmdir ../building",
                ],
            }
        ),
    )


def has_games(path, count):
    return path.exists() and path.read_text().count("\n") > count


def test_runs_that_start_at_once_build_a_folder_once_and_disturb_nobody(flip7):
    built_folder(flip7)
    runs = [
        flip7.start(
            "run",
            "mine",
            "random",
            "--games",
            10**9,
            "--strict",
            *PATIENT,
            "--out",
            f"{number}.jsonl",
            env={**os.environ, "COPY": "cp", "XDG_CACHE_HOME": str(flip7.folder / f"cache{number}")},
        )
        for number in range(3)
    ]
    for number, run in enumerate(runs):
        wait_for(lambda: run.poll() is not None or has_games(flip7.folder / f"{number}.jsonl", 1), "a game")
    assert [run.poll() for run in runs] == [None] * 3 and (flip7.folder / "builds").read_text() == "\n"


def test_a_run_that_builds_an_edit_does_not_disturb_one_that_is_playing(flip7, monkeypatch):
    built_folder(flip7)
    monkeypatch.setenv("COPY", "mv")
    errors = flip7.folder / "errors"
    with errors.open("w") as stderr:
        run = ["run", "mine", "random", "--games", 10**9, "--strict", *PATIENT, "--out", "first.jsonl"]
        first = flip7.start(*run, stderr=stderr)
    wait_for(lambda: has_games(flip7.folder / "first.jsonl", 1), "a game")
    flip7.write("mine/bot.c", "int main(void) { return 1; }")
    assert "exited with status 1" in flip7("run", "mine", "random", status=2).stderr
    wait_for(lambda: "goes on playing the code that it started with" in errors.read_text(), "the warning")
    played = (flip7.folder / "first.jsonl").read_text().count("\n")
    wait_for(
        lambda: first.poll() is not None or has_games(flip7.folder / "first.jsonl", played + 100),
        "more games",
    )
    assert first.poll() is None


def test_an_edit_during_the_build_is_built_too(flip7):
    flip7.write("mine/source.py", f"LIMIT = 25\n{PYTHON_BOT}")
    flip7.write("edit.py", f"LIMIT = 99\n{PYTHON_BOT}")
    flip7.write(
        "mine/bot.json",
        json.dumps(
            {
                "command": "made.py",
                "build": ["sh", "-ec", f"cp source.py made.py; cp '{flip7.folder}/edit.py' source.py"],
            }
        ),
    )
    flip7("run", "mine", "random", "--games", 4, *PATIENT)
    assert (flip7.folder / "mine/made.py").read_text().startswith("LIMIT = 99")
