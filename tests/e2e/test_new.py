"""`flip7 new`, and the starters that it writes, from the installed program."""

import json
import os
import resource
import shlex
import shutil
import signal

import pytest
from harness import ON_LINUX, SANITIZED, SOURCE, by_name, need
from machine import need_sandbox

# The tools that each needs, and the file with its strategy.
LANGUAGES = {
    "python": (["python3"], "bot.py"),
    "javascript": (["node"], "bot.js"),
    "c": (["make", "cc"], "bot.c"),
    "java": (["make", "javac", "java"], "Bot.java"),
    "go": (["make", "go"], "bot.go"),
    "rust": (["make", "rustc"], "bot.rs"),
}
PATIENT = ["--move-ms", 20000, "--startup-ms", 60000]
DUEL = ["random", "--games", 40, "--seats", 2]
SANDBOX = ["--sandbox"] * ON_LINUX
SEQUEL = ["random", "--games", 24, "--seats", 4, "--rules", "brutal"]

once_is_enough = pytest.mark.skipif(SANITIZED, reason="the sanitizers do not look into the starters")


@pytest.fixture(autouse=True)
def outside_our_make(monkeypatch):
    """A user's make does not inherit the flags of the one that runs these tests."""
    for name in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "CC", "CFLAGS", "LDFLAGS"):
        monkeypatch.delenv(name, raising=False)


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*")
            if path.is_file() and "__pycache__" not in path.parts}


def play(flip7, out, *arguments):
    standings = flip7.json("run", *arguments, *PATIENT, "--seed", "starters, and long enough not to guess",
                           "--strict", "--jobs", 1, "--out", out)
    return by_name(standings)


def records(flip7, results):
    return [game["record"] for game in flip7.games(results)]


def version(flip7, results):
    return flip7.lines(results)[0]["bots"][0]["version"]


def precede_its_input_with_a_message_that_reuses_field_names(folder):
    later = {"type": "later", "id": "x", "rules": [-1.5e3, {}], "players": None, "legal": "a \"]} \\"}
    (folder / "later.jsonl").write_text(json.dumps(later) + "\n")
    settings = json.loads((folder / "bot.json").read_text())
    settings["command"] = ["sh", "-c", f"cat later.jsonl - | {shlex.join(settings['command'])}"]
    (folder / "bot.json").write_text(json.dumps(settings))


def check_plays_as_the_python_starter(flip7, results, table):
    """Whose bot.py is here without the other files of its folder."""
    shutil.copy(SOURCE / "bots" / "starters" / "python" / "bot.py", flip7.folder / "model.py")
    play(flip7, f"model-{results}", "model.py", *table)
    assert records(flip7, results) == records(flip7, f"model-{results}")


def check_an_edit_takes_effect(flip7, source, results):
    source.write_text(source.read_text().replace("0.25", "0.05").replace("ROLLOUTS = 100", "ROLLOUTS = 1"))
    play(flip7, "edited.jsonl", source.parent, *DUEL)
    assert records(flip7, "edited.jsonl") != records(flip7, results)
    assert version(flip7, "edited.jsonl") != version(flip7, results)


# One test, since building is most of its time.
@pytest.mark.slow
@once_is_enough
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_starter_builds_beats_random_in_both_games_passes_check_and_takes_an_edit(installed, language):
    tools, strategy = LANGUAGES[language]
    need(*tools)
    if ON_LINUX:
        need_sandbox()
    folder = installed.folder / "my bot"
    assert f"my bot/{strategy}" in installed("new", language, "my bot").stdout
    bots = play(installed, "first.jsonl", "my bot", *DUEL, *SANDBOX)
    assert bots["my bot"]["elo_low"] > bots["random"]["elo_high"]
    bots = play(installed, "sequel.jsonl", "my bot", *SEQUEL, *SANDBOX)
    assert bots["my bot"]["elo_low"] > bots["random"]["elo_high"]
    assert "same question the same way" in installed("check", "my bot", *PATIENT, *SANDBOX).stdout
    if language != "c":
        check_plays_as_the_python_starter(installed, "first.jsonl", DUEL)
        check_plays_as_the_python_starter(installed, "sequel.jsonl", SEQUEL)
    precede_its_input_with_a_message_that_reuses_field_names(folder)
    check_an_edit_takes_effect(installed, folder / strategy, "first.jsonl")


@once_is_enough
def test_the_python_starter_answers_a_batch_with_one_call_and_may_print(installed):
    installed("new", "python", "mine")
    source = installed.folder / "mine" / "bot.py"
    source.write_text(source.read_text().replace("return [", "print({1: len(questions)}); return ["))
    play(installed, "games.jsonl", "mine", "random", "--games", 200, "--logs", "logs")
    log = "".join(path.read_text() for path in (installed.folder / "logs").glob("mine*"))
    assert max(int(line[4:-1]) for line in log.splitlines() if line.startswith("{1: ")) > 1


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_starter_is_its_folder_in_the_source_and_c_gets_the_engine_too(installed, language):
    installed("new", language.title(), "deep/down")
    written = contents(installed.folder / "deep" / "down")
    own = contents(SOURCE / "bots" / "starters" / language)
    shared = {name: (SOURCE / name).read_bytes() for name in written.keys() - own.keys()}
    assert written == {**own, **shared}
    assert ("engine/original/rules.c" in shared) == (language == "c")


@pytest.mark.parametrize("name", [
    "mine", "my bot", "it's \"$HOME\"", "a=b", "-j", "racer", "bot.json", "~", "slash/", "v=1/é", ".", None])
def test_the_last_line_is_a_command_that_plays_the_bot(installed, name):
    name = name or installed.folder / "an absolute=path"
    command = installed("new", "python", "--", name).stdout.splitlines()[-1]
    installed.shell(f"{command} --games 1 --target 10 --strict --move-ms 20000 --jobs 1 --out games.jsonl")
    mine, *rivals = installed.lines("games.jsonl")[0]["bots"]
    assert os.path.samefile(mine["dir"], installed.folder / name)
    assert [bot["command"][0] for bot in rivals] == [bot["name"] for bot in installed.json("bots")["bots"]]


@pytest.mark.parametrize("language, name", [("python", "simulator.py"), ("c", "engine/game/scan.h")])
def test_nothing_is_written_if_a_file_is_in_the_way(installed, language, name):
    installed.write(f"mine/{name}", "my work")
    assert f"mine/{name} exists already" in installed("new", language, "mine", status=2).stderr
    assert contents(installed.folder / "mine") == {name: b"my work"}


def test_a_dangling_link_is_in_the_way_too(installed):
    (installed.folder / "bot.py").symlink_to("elsewhere")
    installed("new", "python", ".", status=2)
    assert os.listdir(installed.folder) == ["bot.py"]


def test_other_files_in_the_folder_are_left_alone(installed):
    installed.write("mine/notes.txt", "my work")
    installed("new", "go", "mine")
    assert contents(installed.folder / "mine")["notes.txt"] == b"my work"


def test_a_failed_write_leaves_no_half_of_a_bot(installed):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    failure = installed("new", "python", "mine", status=5, preexec_fn=limit_file_size)
    assert "cannot write mine/play.py" in failure.stderr
    assert contents(installed.folder) == {}


@pytest.mark.parametrize("arguments, cause", [
    (["cobol", "mine"], "no starter for cobol; the languages are python, javascript, c, java, go, rust"),
    (["python"], "LANGUAGE DIR"),
    (["python", ""], "cannot be empty"),
    (["python", "two\nlines"], "without control characters"),
    (["python", "file"], "cannot make the folder file"),
])
def test_a_bad_request_is_refused_with_its_cause(installed, arguments, cause):
    installed.write("file", "")
    failure = installed("new", *arguments, status=2)
    assert cause in failure.stderr and failure.stdout == ""
    assert os.listdir(installed.folder) == ["file"]


def test_the_learner_comes_with_the_command_that_trains_it(installed):
    said = installed("new", "learner", "my bot").stdout
    assert "\npython3 'my bot/ppo.py'\n" in said and (installed.folder / "my bot/ppo.py").exists()
