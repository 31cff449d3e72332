"""A run goes on playing the code that it started with, and what a bot writes is kept."""

import json

import pytest
from harness import by_name, wait_for
from machine import need_sandbox
from submitted import PYTHON_BOT, QUICK, version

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
        ("mine/bot.py", "exec(open('mine/limit.txt').read())", "limit.txt", False),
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


def test_an_edit_wins_over_what_the_bot_wrote_and_neither_is_lost(flip7):
    notes = "open('starts', 'a').write('x'); open('net.json', 'w').write('learned')"
    flip7.write("mine/bot.py", telling(flip7, f"LIMIT = 25\n{notes}"))
    flip7.write("mine/net.json", "first")

    def edit():
        (flip7.folder / "mine/bot.py").unlink()
        flip7.write("mine/net.json", "retrained")

    _, limits, errors = edit_during_a_run(flip7, "mine", edit)
    assert limits == {"25"} and "net.json.flip7-written-1" in errors
    assert {path.name: path.read_text() for path in (flip7.folder / "mine").iterdir()} == {
        "starts": "xx",
        "net.json": "retrained",
        "net.json.flip7-written-1": "learned",
    }


LEARNS = f"LIMIT = 25\nopen('memory.json', 'a').write('1')\nopen('debug.log', 'a').write('1')\n{PYTHON_BOT}"


@pytest.mark.parametrize(
    "bot, script",
    [(".", "bot.py"), ("bot.py", "bot.py"), ("bot.py memory.json", "bot.py"), ("bot.py.txt", "bot.py.txt")],
)
def test_what_a_bot_writes_among_its_files_reaches_them_and_makes_a_new_version(flip7, bot, script):
    flip7.write(script, LEARNS)
    for name in "memory.json", "debug.log":
        flip7.write(name, "0")
    told = flip7("run", f"mine={bot}", "random", *QUICK, "--out", "r.jsonl").stderr
    assert "memory.json has changed during the run, so mine will be a new version" in told
    assert "has changed since" in flip7("run", "--resume", "r.jsonl", "--games", 8, status=2).stderr
    flip7("run", "--resume", "r.jsonl", "--games", 8, "-j1", "--force")
    assert [(flip7.folder / name).read_text() for name in ("memory.json", "debug.log")] == ["011", "011"]


def killed_run(flip7, *options):
    results = flip7.folder / "r.jsonl"
    run = flip7.start("run", "mine", "random", "--games", 10**9, *PATIENT, "--out", results, *options)
    wait_for(lambda: results.exists() and results.read_text().count("\n") > 1, "a game")
    run.kill()
    run.communicate()


@pytest.mark.parametrize("retrained", [False, True])
def test_what_a_killed_runs_bot_wrote_is_kept_and_retraining_is_a_new_version(flip7, retrained):
    flip7.write("mine/bot.py", LEARNS)
    flip7.write("mine/memory.json", "0")
    killed_run(flip7)
    if retrained:
        flip7.write("mine/memory.json", "7")
    assert "the bot mine has changed" in flip7("run", "--resume", "r.jsonl", status=2).stderr
    kept = sorted(path.read_text() for path in flip7.folder.glob("mine/memory.json*"))
    assert kept == ["01"] + ["7"] * retrained


NOTES = f"""import os, sys
LIMIT = 25
print("found", len(os.listdir(os.environ["FLIP7_STATE"])), file=sys.stderr)
open(os.path.join(os.environ["FLIP7_STATE"], os.urandom(8).hex()), "w").close()
{PYTHON_BOT}"""


def found(flip7, *arguments):
    """How many notes each process of the bot found."""
    log = flip7.folder / "logs/mine.log"
    log.unlink(missing_ok=True)
    told = flip7(*arguments, "--logs", "logs").stderr
    assert "new version" not in told
    return [int(line.split()[1]) for line in log.read_text().splitlines() if line.startswith("found")]


def test_flip7_state_is_empty_at_first_shared_by_the_workers_and_there_again_on_a_resume(flip7):
    flip7.write("mine/bot.py", NOTES)
    first = version(flip7, "mine")
    run = ["run", "mine", "other=mine", *QUICK, "--out", "out/r.jsonl"]
    assert found(flip7, *run) == [0]
    assert len(found(flip7, "run", "--resume", "out/r.jsonl", "--games", 400, "-j2")) == 2
    assert found(flip7, "run", "--resume", "out/r.jsonl", "--games", 404, "-j1") == [3]
    assert len(list(flip7.folder.glob("out/.r.jsonl.flip7-state/*/*"))) == 8
    (flip7.folder / "out/r.jsonl").unlink()
    assert found(flip7, *run) == [0] and version(flip7, "mine") == first
    flip7("check", "mine")


def test_in_the_sandbox_flip7_state_does_not_last(flip7):
    need_sandbox()
    flip7.write("mine/bot.py", NOTES)
    assert found(flip7, "run", "mine", "other=mine", *QUICK, "--sandbox", "--out", "r.jsonl") == [0]
    assert found(flip7, "run", "--resume", "r.jsonl", "--games", 8, "-j1") == [0]
    assert not list(flip7.folder.glob(".*"))


def test_a_traceback_names_the_real_file(flip7):
    flip7.write("mine/bot.py", "raise ValueError")
    assert f'File "{flip7.folder}/mine/bot.py"' in flip7("run", "mine", "random", status=2).stderr


@pytest.mark.parametrize("script, name", [("bot.py.txt", "net-1.bin"), ("bot.py", "net-1.tmp")])
def test_a_file_that_the_bot_could_not_see_is_not_overwritten(flip7, script, name):
    flip7.write(script, f"LIMIT = 25\nopen('net-%d.{name[-3:]}' % 1, 'a').write('blank')\n{PYTHON_BOT}")
    flip7.write(name, "trained")
    told = flip7("run", "." if script == "bot.py" else script, "random", *QUICK).stderr
    assert sorted(path.read_text() for path in flip7.folder.glob("net-1*")) == ["blank", "trained"]
    assert (flip7.folder / name).read_text() == "trained" and f"{name}.flip7-written-1" in told
