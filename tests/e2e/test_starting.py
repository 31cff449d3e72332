"""Bots that cannot start, builds, and --skip-broken."""

import json

import pytest
from harness import by_name
from mishaps import SHORT_MS, assert_none_left, duel, faults


def refusal(flip7, bot, *options):
    done = duel(flip7, bot, *options, status=2)
    assert done.stdout == "" and not (flip7.folder / "r.jsonl").exists()
    assert_none_left(flip7)
    return done.stderr


def folder(flip7, name="mine", **description):
    flip7.bot(f"{name}/bot.py")
    flip7.write(f"{name}/bot.json", json.dumps({"command": "bot.py", **description}))
    return name


@pytest.mark.parametrize("bot, cure", [
    ("countr", "did you mean counter?"), ("mine.pyy", "did you mean mine.py?"), ("a/b.py", "check the path"),
    ("empty", "a folder without a bot.json")])
def test_a_misspelt_bot_is_refused_with_a_cure(flip7, bot, cure):
    flip7.bot("mine.py")
    (flip7.folder / "empty").mkdir()
    message = refusal(flip7, f"x={bot}")
    assert "the bot x cannot start" in message and cure in message


@pytest.mark.parametrize("text, mode, cure", [
    ("#!/bin/sh\n", 0o644, "chmod +x"),
    ("#!/no/such/python\n", 0o755, "/no/such/python, which is missing"),
    ("#!/usr/bin/env no-such-python\n", 0o755, "no-such-python"),
    ("#!/bin/sh\r\n", 0o755, "Unix line endings"),
    ("#!python3\n", 0o755, "full path"),
    ("\ufeff#!/bin/sh\n", 0o755, "byte-order mark"),
    ("print('hello')\n", 0o755, "#! line"),
])
def test_a_file_that_cannot_be_run_is_refused_with_a_cure(flip7, text, mode, cure):
    (flip7.folder / "mine").write_bytes(text.encode())
    (flip7.folder / "mine").chmod(mode)
    message = refusal(flip7, "mine")
    assert "the bot mine cannot start" in message and cure in message


def test_a_script_whose_interpreter_is_not_installed_says_which(flip7):
    folder(flip7, env={"PATH": "/no/such/folder"})
    assert "a .py file needs python3" in refusal(flip7, "mine")


@pytest.mark.parametrize("start, mode",
                         [("", 0o755), ("#!/usr/bin/env python3\r\n", 0o755), ("\ufeff", 0o644)])
def test_a_script_that_cannot_be_executed_runs_through_its_interpreter(flip7, start, mode):
    path = flip7.folder / flip7.bot("my bot.py")
    path.write_bytes(start.encode() + path.read_bytes())
    path.chmod(mode)
    duel(flip7, "my bot.py")
    assert faults(flip7) == []


def test_a_bot_that_dies_at_once_is_refused_with_its_status_and_last_words(flip7):
    message = refusal(flip7, flip7.bot("mine.py", setup="import no_such_module"))
    assert "exited with status 1" in message and "No module named 'no_such_module'" in message


def test_a_bot_that_never_flushes_is_told_to(flip7):
    bot = flip7.write("mine.py", """
        import sys
        out = open(1, "w", buffering=4096)
        for line in sys.stdin:
            out.write('{"type":"ready"}\\n')""")
    message = refusal(flip7, bot, "--startup-ms", 2 * SHORT_MS)
    assert "no answer to the greeting came" in message and "flush" in message


def test_python_needs_no_flush_and_hashes_the_same_every_time(flip7):
    bot = flip7.write("mine.py", """
        import json, sys
        assert sys.flags.hash_randomization == 0
        for line in sys.stdin:
            ask = json.loads(line)
            reply = {"id": ask["id"], "move": ask["legal"][0]} if "id" in ask else {"type": "ready"}
            print(json.dumps(reply))
        """)
    duel(flip7, bot)
    assert faults(flip7) == []


def test_a_wrong_greeting_is_quoted(flip7):
    bot = flip7.write("mine.py", "print('{\"ready\": true}'); input(); input()")
    assert 'it sent {"ready": true}, which does not answer the greeting' in refusal(flip7, bot)


def test_a_failed_build_is_refused_with_all_its_output(flip7):
    folder(flip7, build=["sh", "-c", "echo on output; echo '{ braced'; echo on error >&2; exit 7"])
    output = refusal(flip7, "mine").split("exited with status 7")[1]
    assert "on output" in output and "{ braced" in output and "on error" in output


def test_a_build_that_never_ends_is_stopped(flip7):
    folder(flip7, build=["sh", "-c", "echo compiling; sleep 1000 & sleep 1000"])
    ending = refusal(flip7, "mine", "--build-ms", SHORT_MS).split("did not end within")[1]
    assert "--build-ms" in ending and "compiling" in ending


def test_every_broken_bot_is_named_however_many_there_are(flip7):
    bot = flip7.write("noisy.sh", "for i in 1 2 3 4 5 6 7 8; do printf '%0200d\\n' 0 >&2; done; exit 1")
    message = flip7("run", *[f"b{number}={bot}" for number in range(12)], status=2).stderr
    assert all(f"the bot b{number} cannot start" in message for number in range(12))
    assert "--skip-broken" in message


def test_skip_broken_plays_the_rest_and_lists_each_cause(flip7):
    dies = flip7.bot("dies.py", setup="sys.exit('no model')")
    field = ["counter", "missing.py", dies, "racer", folder(flip7, build="false"), "random"]
    played = flip7.json("run", *field, "--skip-broken", "--games", 6, "--out", "r.jsonl")
    causes = {bot["name"]: bot["cause"] for bot in played["skipped"]}
    assert set(by_name(played)) == {"counter", "racer", "random"} and played["games"] == 6
    assert "no model" in causes["dies"] and "build" in causes["mine"] and "missing.py" in causes["missing"]
    table = flip7("standings", "r.jsonl").stdout
    assert "exited with status 1" in table and "no model" in table
    assert flip7.json("run", *field, "--skip-broken", "--resume", "r.jsonl", "--games", 9)["games"] == 9


def test_skip_broken_still_needs_two_bots(flip7):
    assert "fewer than two bots" in refusal(flip7, "missing.py", "--skip-broken")


def test_a_bot_that_an_option_names_and_that_cannot_start_is_refused_with_why(flip7):
    dies = flip7.bot("kate.py", setup="sys.exit('no model')")
    for option in ["--gauntlet", "kate"], ["--anchor", "kate=1500"]:
        message = flip7("run", "counter", "racer", dies, "--skip-broken", *option, status=2).stderr
        last = message.split("flip7: ")[-1]
        assert "kate cannot start" in last and "no model" in last


def test_a_person_is_sent_to_play(flip7):
    assert "use `flip7 play" in refusal(flip7, "human")
