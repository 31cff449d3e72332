"""`flip7 report --bot`, and the report of a knockout: what their pages hold."""

import json
import re

import pytest
from harness import DATA
from report_pages import report, run, unpack

pytestmark = pytest.mark.reads_input

KNOCKOUT = DATA / "format2/knockout.jsonl"


def talker(flip7, name, fault):
    return flip7.bot(f"{name}-folder/{name}.py", f"""
        print("{name}-says", os.getcwd(), file=sys.stderr)
        if ask["round"] == 3 and ask["game"] == 1:
            {fault}
        answer(ask)""")


def test_a_private_page_holds_its_own_bots_words_and_nothing_of_a_rivals(flip7):
    run(flip7, talker(flip7, "mine", "1 / 0"), talker(flip7, "rival", "answer(ask, 'rival-answer')"),
        "absent=./rival-program", "--skip-broken", "--seats", 2, "--logs", "logs", games=4)
    own = report(flip7, "r.jsonl", "--bot", "mine")["own"]
    assert "mine-says" in own["log"]["text"] and "\nflip7: forfeits game 1 (crash): " in own["log"]["text"]
    [fault] = own["faults"]
    assert fault["kind"] == "crash" and "ZeroDivisionError" in fault["detail"]
    assert json.loads(fault["question"])["round"] == 3
    [replay] = {replay["frames"] for replay in own["replays"] if replay["id"] == fault["replay"]}
    assert unpack(replay)[fault["step"]]["fault"] == "crash"
    page = (flip7.folder / "page.html").read_text(encoding="utf-8")
    for secret in ("rival-says", "rival-answer", "rival-folder", "rival-program", "rival.py", '"seed"'):
        assert secret not in page
    assert "rival-says" in report(flip7, "r.jsonl", "--bot", "rival")["own"]["log"]["text"]
    assert "rival-program" in report(flip7, "r.jsonl", "--bot", "absent")["own"]["cause"]


def test_a_private_page_shows_the_end_of_a_long_log_with_its_controls_spelt_out(flip7):
    run(flip7, "counter", "racer", "--logs", "logs", games=4)
    (flip7.folder / "logs/counter.log").write_bytes(b"a whole line\n" * 50000 + b"\x1b[2J\xff\0</script>\n")
    log = report(flip7, "r.jsonl", "--bot", "counter")["own"]["log"]
    *lines, last = log["text"].split("\n")
    assert log["isCut"] and set(lines) == {"a whole line"} and 1000 < len(lines) < 6000
    assert last == r"\x1b[2J\xff\x00</script>"


def test_the_review_is_that_of_the_command_for_the_version_that_is_named(flip7):
    run(flip7, "mine=stay-at 15", "counter", out="old.jsonl", games=12)
    run(flip7, "mine=stay-at 40", "counter", out="new.jsonl", games=12)
    version = flip7.lines("old.jsonl")[0]["bots"][0]["version"]
    for name, results, number in [(f"mine@{version[:4]}", "old.jsonl", 1), ("mine", "new.jsonl", 2)]:
        own = report(flip7, "old.jsonl", "new.jsonl", "--bot", name)["own"]
        review = flip7.json("review", results, "--bot", "mine")
        assert (own["number"], own["review"]["decisions"]) == (number, review["decisions"])
        assert [float(habit["cost"]) for habit in own["review"]["habits"]] == pytest.approx(
            [habit["wins_lost_in_100"] for habit in review["habits"]], abs=0.051)
        told = flip7("review", results, "--bot", "mine").stdout
        habit, move = own["review"]["habits"][0], own["review"]["costliest"][0]
        assert re.search(rf"{habit['words']} +{habit['cost']} +{habit['share']} of", told)
        assert f"worth {own['review']['cost']} wins" in told and f"to win {move['better']['win']}" in told
    assert "mine" in flip7("report", "old.jsonl", "--bot", "mien", "--out", "x.html", status=2).stderr


def test_an_unfinished_knockout_has_no_winner_and_replays_only_decided_matches(flip7):
    lines = KNOCKOUT.read_text().splitlines(keepends=True)
    for kept in (1, len(lines) - 1):
        data = report(flip7, flip7.write("part.jsonl", "".join(lines[:kept])))
        matches = data["bracket"]["matches"]
        assert data["bracket"]["winner"] is None and matches[-1]["winner"] is None
        assert [replay["game"] for replay in data["replays"]] == [
            match["decider"] for match in matches if match["winner"] is not None]
    assert len(data["replays"]) == len(matches) - 1


def test_a_knockouts_page_is_as_safe_to_publish_and_refuses_what_does_not_apply(flip7):
    bot = flip7.bot("private-folder/crasher.py", "sys.exit('private-output')")
    flip7("knockout", "counter", bot, "--best-of", 3, "--target", 100, "--seed", "private-seed", "-j1",
          "--out", "k.jsonl")
    assert report(flip7, "k.jsonl")["bracket"]["winner"] == "counter"
    assert "private-" not in (flip7.folder / "page.html").read_text(encoding="utf-8")
    header, first, *_ = (flip7.folder / "k.jsonl").read_text().splitlines(keepends=True)
    flip7.write("damaged.jsonl", header + first.replace('"game":0', '"game":2'))
    for arguments, cause in [(["k.jsonl", "--bot", "counter"], "--bot does not apply"),
                             (["k.jsonl", KNOCKOUT], "2 knockouts"), (["damaged.jsonl"], "does not fit")]:
        assert cause in flip7("report", *arguments, "--out", "page.html", status=2).stderr
