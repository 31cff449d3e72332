"""--logs and --transcript."""

import json
import re

from mishaps import bot_that_once, duel, faults


def test_a_log_holds_standard_error_and_debug_lines_across_restarts(flip7):
    bot = bot_that_once(flip7,
                        "print('debug'); print('{\"type\":\"info\"}'); sys.stderr.write('torn'); print('{')",
                        "print('started', file=sys.stderr)")
    duel(flip7, bot, "--logs", "logs")
    lines = (flip7.folder / "logs/bad.log").read_text().splitlines()
    assert sorted(lines) == ["debug", "started", "started", "torn", '{"type":"info"}']
    assert (flip7.folder / "logs/rival.log").read_text() == ""


def test_a_flood_of_standard_error_is_no_fault_and_the_log_keeps_its_end(flip7):
    bot = flip7.bot("loud.py", "sys.stderr.write(('x' * 1023 + '\\n') * 256); answer(ask)",
                    "import atexit; atexit.register(print, 'the end', file=sys.stderr)")
    assert json.loads(duel(flip7, bot, "--logs", "logs", "--json").stdout)["decisions"] > 200
    log = (flip7.folder / "logs/loud.log").read_bytes()
    assert faults(flip7) == []
    assert 4 << 20 < len(log) <= 16 << 20 and log.endswith(b"x\nthe end\n")


def test_standard_error_without_a_log_never_stalls_a_bot(flip7):
    duel(flip7, flip7.bot("loud.py", "sys.stderr.write('x' * (256 << 10)); answer(ask)"))
    assert faults(flip7) == []


def test_a_transcript_has_every_line_both_ways_with_its_time(flip7):
    bot = flip7.bot("mine.py", on_line="open('read', 'a').write(line)", setup="print('hi', file=sys.stderr)",
                    events=True, games=4)
    duel(flip7, bot, "--transcript")
    lines = [re.fullmatch(r"\d\d:\d\d:\d\d\.\d{6} \d+ ([<>!]) (.*)", line).groups()
             for line in (flip7.folder / "flip7-logs/mine.log").read_text().splitlines()]
    sent, heard, logged = ([text for mark, text in lines if mark == wanted] for wanted in "><!")
    assert sent == (flip7.folder / "read").read_text().splitlines() and logged == ["hi"]
    assert [json.loads(line).get("id") for line in heard] == [None, *range(1, len(heard))]
    assert len(heard) == 1 + sum('"legal"' in line for line in sent)


def test_a_log_that_cannot_be_made_is_refused_before_any_game(flip7):
    flip7.write("logs", "a file")
    assert "cannot make the folder" in duel(flip7, "counter", "--logs", "logs", status=2).stderr
    assert not (flip7.folder / "r.jsonl").exists()
