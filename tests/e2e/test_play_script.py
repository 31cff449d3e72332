"""The Python starter's play.py, with no referee. `make check-windows` runs these under Wine too."""

import json
import os
import re
import shutil
import sys
import zipfile

import pytest
from harness import SANITIZED, SOURCE

pytestmark = pytest.mark.skipif(SANITIZED, reason="the sanitizers do not look into Python")

WINDOWS_PYTHON = os.environ.get("FLIP7_WINDOWS_PYTHON")
PYTHON = ["wine", WINDOWS_PYTHON] if WINDOWS_PYTHON else [sys.executable]
SHORT = ["--target", 40, "--seed", 1, "--move-ms", 20000]
FOLDER = "Zoë's bot"


@pytest.fixture
def play(flip7):
    shutil.copytree(SOURCE / "bots" / "starters" / "python", flip7.folder / FOLDER)

    def run(*arguments, status=0):
        done = flip7.execute([*PYTHON, f"{FOLDER}/play.py", *map(str, arguments)], status, errors="replace")
        assert f'{os.sep}play.py", line' not in done.stderr.replace("\\", os.sep), done.stderr
        return done.stdout + done.stderr
    return run


def result(printed):
    share, margin, games = re.search(r"won ([\d.]+)% \+/- ([\d.]+)% of (\d+) games", printed).groups()
    return float(share), float(margin), int(games)


@pytest.mark.parametrize("rules", ["classic", "brutal"])
def test_a_seed_repeats_the_share_of_the_folders_bot_and_a_command_plays_instead(play, rules):
    table = ["--rules", rules, "--games", 30, "--seats", 2, *SHORT]
    share, margin, games = result(play(*table))
    assert (share, margin, games) == result(play(f'python3 "{FOLDER}/bot.py" --risk 0.25', *table))
    assert games == 30 and 15 < margin < 17 and share > 30
    assert result(play(f'"{FOLDER}/bot.py" --risk 0', *table))[0] < share - 15


def test_it_sends_the_referees_greeting_and_the_fields_of_its_questions(play, flip7):
    spy = flip7.bot("spy.py", on_line="print(line, end='', file=open('heard.jsonl', 'a'))")
    heard = []
    for run in (lambda: play(spy, "--games", 1, *SHORT),
                lambda: flip7("run", spy, "random", "--games", 1, "--seats", 4, "--jobs", 1, *SHORT)):
        run()
        hello, *asked = flip7.lines("heard.jsonl")
        heard.append((hello, next(ask.keys() for ask in asked if ask["type"] == "turn")))
        (flip7.folder / "heard.jsonl").unlink()
    assert heard[0] == heard[1]


def test_it_shows_one_game(play):
    shown = play("--show", "--rules", "vengeance", "--seed", 1, "--move-ms", 20000)
    assert re.search(r"^seat 0 \(you\) draws \w+$", shown, re.M) and " aims " in shown
    totals = list(map(int, re.findall(r"has (\d+)", shown.split("After round")[-1])))
    assert f"The winner is seat {totals.index(max(totals))}" in shown and max(totals) >= 200


@pytest.mark.parametrize("mistake, cause", [
    ("1 / 0", "ZeroDivisionError"),
    ("os._exit(3)", "it ended without answering"),
    ("answer(ask, 'dancé')", 'the legal moves are ['),
    ("print('{oops', flush=True)", "which is not JSON"),
])
def test_a_fault_loses_one_game_and_says_why(play, flip7, mistake, cause):
    bot = flip7.bot("flaky.py", f"if ask['game'] == 1: {mistake}\nelse: answer(ask)")
    printed = play(bot, "--games", 4, *SHORT)
    assert cause in printed and "loses game 1" in printed and "lost 1 of them" in printed
    assert result(printed)[2] == 4


def test_a_bot_that_hangs_is_ended_and_play_goes_on(play, flip7):
    # While it lives it holds the test's pipe open, so this ends only if the bot does.
    bot = flip7.bot("slow.py", "if ask['game'] == 1: time.sleep(1000)\nanswer(ask)")
    printed = play(bot, "--games", 3, "--target", 40, "--seed", 1, "--move-ms", 700)
    assert "loses game 1: it gave no answer in 700 ms" in printed and result(printed)[2] == 3


def test_what_the_referee_forgives_is_forgiven(play, flip7):
    chatty = flip7.bot("chatty.py", """
        sys.stdout.buffer.write(b'thinking \\xe9\\r\\n\\r\\n{"type":"note"}\\n\\xef\\xbb\\xbf ')
        answer({**ask, "id": float(ask["id"])}, str(ask["legal"][-1]).upper())""")
    printed = play(chatty, "--games", 2, *SHORT)
    assert "thinking" in printed and "loses" not in printed


def test_a_bot_that_cannot_play_is_not_tried_for_long(play, flip7):
    assert play(flip7.write("typo.py", "def ("), *SHORT).count("SyntaxError") == 1
    assert result(play(flip7.bot("wrong.py", "answer(ask, 99)"), *SHORT))[::2] == (0, 10)
    assert "check no-such-program" in play("no-such-program", status=1)
    assert "Use flip7 run" in play(flip7.bot("listener.py", events=True), status=1)


def test_the_zip_holds_the_bots_files_and_the_referee_plays_it(play, flip7):
    for name in "data/données.txt", "__pycache__/bot.pyc", "env/pyvenv.cfg", ".git/HEAD":
        os.utime(flip7.folder / flip7.write(f"{FOLDER}/{name}", "x"), (0, 0))
    (flip7.folder / FOLDER / "bot.json").write_text(json.dumps({"command": "python3 bot.py"}), "utf-8-sig")
    assert result(play("--games", 1, *SHORT))[2] == 1
    for _ in range(2):
        assert "hand-in.zip" in play("--zip")
    with zipfile.ZipFile(flip7.folder / FOLDER / "hand-in.zip") as packed:
        assert packed.namelist() == ["bot.json", "bot.py", "simulator.py", "data/données.txt"]
    flip7("run", flip7.folder / FOLDER / "hand-in.zip", "random", "--games", 2, "--strict", *SHORT)
