"""`compare --games`, `--by-round` and `--resume`."""

import json
import os
import pty
import signal

import pytest
from harness import DATA, wait_for
from mishaps import LONG_MS, wait_for_games, wait_until_gone

PAIR = ["compare", "stay-at 27", "stay-at 25", "--seed", "s", "--move-ms", LONG_MS]
METHODS = pytest.mark.parametrize("method", [[], ["--by-round"]], ids=["mirror", "rounds"])


def answer(verdict):
    """All but the file's name."""
    games = [(each["new"]["game"], each["old"]["game"]) for each in verdict["differences"]]
    return {**verdict, "results": None, "differences": games}


@METHODS
def test_games_plays_that_many_and_only_measures_with_one_answer_at_any_jobs(flip7, method):
    runs = [flip7.json(*PAIR, *method, "--games", 120, "-j", jobs) for jobs in (1, 3)]
    assert answer(runs[0]) == answer(runs[1])
    assert (runs[0]["verdict"], runs[0]["games"], runs[0]["llr"]) == ("measured", 120, None)
    assert runs[0]["method"] == ("by-round" if method else "mirror-pairs")
    assert runs[0]["elo_low"] < 13.5 < runs[0]["elo_high"]
    whole = [game for game in flip7.games(runs[0]["results"]) if not game.get("round_only")]
    assert len(whole) == flip7.json("standings", runs[0]["results"])["games"] == (60 if method else 120)


def test_a_measurement_goes_on_where_a_test_would_fail_and_rounds_up_to_a_pair(flip7):
    done = flip7("compare", "stay-at 10", "stay-at 25", "--games", 201, "--seed", "s")
    assert done.stdout.startswith("Measured: stay-at-10 is about") and "Elo weaker" in done.stdout
    assert "after 202 games." in done.stdout and "so it plays 202" in done.stderr


@METHODS
def test_a_measurement_that_is_cut_short_reports_what_it_measured(flip7, method):
    path = flip7.folder / "r.jsonl"
    run = flip7.start(*PAIR, *method, "--games", 10 ** 8, "--out", path.name, "-j", 1 if method else 2)
    wait_for_games(flip7, 400, path.name)
    run.send_signal(signal.SIGINT)
    shown = run.communicate()[0]
    assert run.returncode == 130 and shown.startswith("Measured: ") and "of 100,000,000 planned" in shown
    done = flip7("compare", "--resume", path.name, "--max-seconds", 0.01, "--json")
    verdict = json.loads(done.stdout)
    assert verdict["verdict"] == "measured" and 0 < verdict["games"] < 10 ** 8
    assert verdict["elo_low"] < verdict["elo"] < verdict["elo_high"] and "--resume r.jsonl" in done.stderr


def test_by_round_passes_the_better_bot_with_one_answer_at_any_jobs_and_names_its_method(flip7):
    pair = ["compare", "stay-at 25", "stay-at 22", "--by-round", "--seed", "s"]
    runs = [flip7.json(*pair, "-j", jobs) for jobs in (1, 3)]
    assert answer(runs[0]) == answer(runs[1]) and runs[0]["verdict"] == "pass"
    assert "Method:  by round" in flip7("compare", "--resume", runs[0]["results"]).stdout
    for side in runs[0]["differences"][0]["new"], runs[0]["differences"][0]["old"]:
        assert f"Round {runs[0]['differences'][0]['round']}," in flip7.shell(side["replay"]).stdout


@pytest.mark.parametrize("field", [[], ["--field", "counter"]])
def test_a_round_is_replayed_from_its_games_position_with_the_bots_swapped(flip7, field):
    games = flip7.games(flip7.json(*PAIR, *field, "--by-round", "--games", 40)["results"])
    whole = {game["block"]: game for game in games if not game.get("round_only")}
    swap = {"stay-at-27": "stay-at-25", "stay-at-25": "stay-at-27", "counter": "counter"}
    replays = [game for game in games if game.get("round_only") and game["deal"] in whole]
    assert len(replays) > 80
    for replay in replays:
        game, start = whole[replay["block"]], replay.get("from", 0)
        assert replay["record"][:start + 1] == game["record"][:start + 1]
        assert replay["bots"] == [swap[name] for name in game["bots"]]


def test_a_bot_that_follows_events_is_told_a_replayed_game_from_its_start(flip7):
    follow = """\
        if ask["type"] == "event" and ask["event"] == "game_start":
            totals[ask["game"]] = [0] * ask["seats"]
        if ask["type"] == "event" and ask["event"] == "round_end":
            totals[ask["game"]] = [sum(pair) for pair in zip(totals[ask["game"]], ask["points"])]
    """
    check = 'assert totals[ask["game"]] == [player["total"] for player in ask["players"]]\nanswer(ask)'
    bot = flip7.bot("follower.py", check, setup="totals = {}", on_line=follow, events=True, games=8)
    verdict = flip7.json("compare", bot, "stay-at 25", "--by-round", "--games", 12, "--move-ms", LONG_MS)
    assert (verdict["verdict"], verdict["pairs_differing"], verdict["elo"]) == ("measured", 0, 0)


def test_by_round_a_fault_by_new_ends_it_and_one_by_old_leaves_its_game_out(flip7):
    bot = flip7.bot("bad.py", 'answer(ask, "jump" if ask["game"] in (2, 21) else None)', games=8)
    options = ["--by-round", "--games", 20, "--seed", "s", "--move-ms", LONG_MS]
    assert flip7.json("compare", bot, "counter", *options, status=4)["verdict"] == "fault"
    verdict = flip7.json("compare", "counter", bot, *options)
    assert (verdict["verdict"], verdict["games"], verdict["pairs_left_out"]) == ("measured", 16, 2)


@METHODS
def test_a_file_cut_anywhere_or_extended_ends_as_an_unbroken_one(flip7, method):
    whole = flip7.json(*PAIR, *method, "--games", 80, "-j", 3, "--out", "whole.jsonl")
    data = (flip7.folder / "whole.jsonl").read_bytes()
    for size in data.index(b"\n") + 1, len(data) // 3, len(data) - 9, len(data):
        (flip7.folder / "r.jsonl").write_bytes(data[:size])
        assert answer(flip7.json("compare", "--resume", "r.jsonl")) == answer(whole), size
        assert len(flip7.games("r.jsonl")) == len(flip7.games("whole.jsonl"))
    flip7(*PAIR, *method, "--games", 30, "--out", "short.jsonl")
    assert answer(flip7.json("compare", "--resume", "short.jsonl", "--games", 80)) == answer(whole)


@METHODS
def test_the_command_that_an_interrupted_test_prints_goes_on_with_it_even_after_a_kill(flip7, method):
    path = flip7.folder / "-a b.jsonl"
    run = flip7.start(*PAIR, *method, "--bounds", "0,0.001", "--max-games", 10 ** 8, f"--out={path.name}")
    wait_for_games(flip7, 50, path.name)
    run.send_signal(signal.SIGINT)
    advice = run.communicate()[1].splitlines()[-1]
    assert run.returncode == 130 and "compare --resume" in advice
    size = path.stat().st_size
    run = flip7.start("compare", "--resume", path)
    wait_for(lambda: path.stat().st_size > size + 20000, "more games")
    run.kill()
    run.wait()
    wait_until_gone(flip7)
    done = flip7.shell(f"{advice} --max-seconds 0.01", status=3)
    assert "tell +0 Elo from +0.001" in done.stdout and "as --max-seconds asks" in done.stderr


def test_an_undecided_test_prints_the_command_that_gives_it_more_games(flip7):
    advice = flip7(*PAIR, "--no-worse", "--max-games", 20, status=3).stderr.splitlines()[-1]
    shown = flip7.shell(advice, status=3).stdout
    assert "tell -10 Elo from +0." in shown and "after 40 games" in shown


@pytest.mark.parametrize("name, games, more", [
    ("format1/runs/compare.jsonl", 24, "--max-games"),
    ("format1/runs/compare-field.jsonl", 20, "--max-games"),
    ("compare/by-round.jsonl", 8, "--games"),
])
def test_a_stored_comparison_resumes(flip7, name, games, more):
    text = (DATA / name).read_text(encoding="utf-8")
    flip7.write("r.jsonl", text.replace("/srv/league", str(flip7.folder)))
    status = 0 if more == "--games" else 3
    stored = flip7.games("r.jsonl")
    assert flip7.json("compare", "--resume", "r.jsonl", status=status)["games"] == games
    assert flip7.games("r.jsonl") == stored
    assert flip7.json("compare", "--resume", "r.jsonl", more, 60, status=status)["games"] == 60


def test_a_resume_refuses_what_would_change_the_question_and_leaves_the_file_alone(flip7):
    flip7(*PAIR, "--max-games", 10, "--out", "test.jsonl", status=3)
    flip7(*PAIR, "--games", 10, "--out", "measure.jsonl")
    flip7("run", "counter", "racer", "--games", 4, "--out", "run.jsonl")
    before = {path: path.read_bytes() for path in flip7.folder.glob("*.jsonl")}
    for options, message in [
        (["test.jsonl", "--no-worse"], "tests --bounds 0,10"),
        (["test.jsonl", "--by-round"], "played by mirror pairs"),
        (["test.jsonl", "--games", 20], "--max-games extends it"),
        (["test.jsonl", "--max-games", 4], "can only extend it"),
        (["test.jsonl", "--seats", 2], "leave that setting out"),
        (["test.jsonl", "--field", "racer"], "its bots cannot change"),
        (["test.jsonl", "stay-at 25", "stay-at 27"], "stay-at-27 as NEW"),
        (["test.jsonl", "--out", "other.jsonl"], "leave out --out"),
        (["measure.jsonl", "--max-games", 20], "--games extends it"),
        (["run.jsonl"], "flip7 run --resume"),
    ]:
        assert message in flip7("compare", "--resume", *options, status=2).stderr
    assert before == {path: path.read_bytes() for path in flip7.folder.glob("*.jsonl")}


def test_a_resume_refuses_a_bot_that_has_changed(flip7):
    flip7("compare", flip7.bot("new.py"), "counter", "--games", 2, "--out", "r.jsonl", "--move-ms", LONG_MS)
    flip7.bot("new.py", 'answer(ask, ask["legal"][0])')
    assert "changed" in flip7("compare", "--resume", "r.jsonl", "--games", 4, status=2).stderr


@pytest.mark.parametrize("options", [["--bounds", "0,5"], ["--no-worse"], ["--max-games", 10]])
def test_games_refuses_a_tests_options_before_any_game(flip7, options):
    assert "give one of the two" in flip7(*PAIR, "--games", 10, *options, status=2).stderr
    assert not list(flip7.folder.rglob("*.jsonl"))


@METHODS
def test_a_terminal_shows_how_far_a_measurement_has_come(flip7, method):
    master, slave = pty.openpty()
    flip7.start(*PAIR, *method, "--games", 10 ** 8, stderr=slave, env={**os.environ, "TERM": "xterm"})
    os.close(slave)
    shown = b""
    while b"Elo" not in shown:
        shown += os.read(master, 4096)
    os.close(master)
    assert b" of 100,000,000 games" in shown
