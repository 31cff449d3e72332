"""flip7 tune."""

import gzip
import json
import os
import pty
import signal
import subprocess

import pytest
from harness import DATA, wait_for

STAY_AT = ["stay-at {n}", "--param", "n=10:60:int"]
# It takes words that it ignores, and is quick to start.
WRAPPER = """\
    #!/bin/sh
    cd "{folder}"
    echo "$*" >> started.log
    {before}
    exec "{stay_at}" "$1"
    """


def tune(flip7, *arguments, games=400, seed="test", **options):
    return flip7.json("tune", *arguments, "--games", games, "--seed", seed, "--move-ms", 20000, **options)


def answer(found):
    return {key: value for key, value in found.items() if key != "results"}


def wrapper(flip7, before="", name="bot.sh"):
    stay_at = flip7.program.parents[1] / "libexec" / "flip7" / "stay-at"
    flip7.write(name, WRAPPER.format(before=before, stay_at=stay_at, folder=flip7.folder))
    (flip7.folder / name).chmod(0o755)
    return "./" + name


def starts(flip7):
    return (flip7.folder / "started.log").read_text().splitlines()


def search_games(flip7, results):
    return [(game["deal"], game["record"]) for game in flip7.games(results) if game["deal"] < 2 ** 30]


@pytest.mark.slow
def test_it_finds_the_threshold_measures_the_gain_and_says_what_hardly_matters(flip7):
    bot = wrapper(flip7) + " {n} {idle}"
    found = tune(flip7, bot, "--param", "n=5:60:int", "--param", "idle=0.01:100:log", "--start", "n=15",
                 "--jobs", 1, "--out", "t.jsonl", games=2400)
    assert 27 <= found["best"]["n"] <= 32
    assert found["command"] == f"./bot.sh {found['best']['n']} {found['best']['idle']}"
    assert (found["games"], found["results"], found["start"]) == (2400, "t.jsonl", {"n": 15, "idle": 1})
    assert 100 < found["gain"]["elo_low"] < found["gain"]["elo"] < found["gain"]["elo_high"]
    assert found["parameters"]["n"]["effect"] == "peak"
    assert found["parameters"]["idle"]["effect"] in ("hardly_matters", "unclear")
    assert len(starts(flip7)) < 2400 / 40

    deals = [game["deal"] for game in flip7.games("t.jsonl")]
    assert len(deals) == 2400 + found["gain"]["games"]
    assert not set(deals[:2400]) & set(deals[2400:])

    printed = flip7("tune", "--resume", "t.jsonl").stdout
    assert "█" in printed and f"{found['gain']['elo']:+.1f} Elo" in printed
    flip7.shell(f"flip7 run {printed.splitlines()[-1]} random --games 4 --strict --move-ms 20000")


@pytest.mark.parametrize("start", [["--start", "p=25"], []])
def test_a_range_that_is_far_too_wide_is_narrowed_to_its_peak(flip7, start):
    found = tune(flip7, "stay-at {p}", "--param", "p=0:1000:int", *start, games=1600, seed="a")
    assert 27 <= found["best"]["p"] <= 32 and found["gain"]["elo"] > 0
    profile = found["parameters"]["p"]
    assert profile["effect"] == "peak" and profile["curve"][-1]["elo"] < -200


def test_a_choice_that_loses_its_check_is_not_the_answer(flip7):
    """The bot spoils every setting but the start once the check begins."""
    spoil = '[ "$1" = 20 ] || [ ! -e spoiled.log ] || set -- 5'
    options = [wrapper(flip7, spoil) + " {n}", "--param", "n=10:60:int", "--start", "n=20"]
    tune(flip7, *options, "--out", "t.jsonl")
    text = (flip7.folder / "t.jsonl").read_text()
    flip7.write("t.jsonl", text[:text.index('{"check_after"')])
    flip7.write("spoiled.log", "")
    found = flip7.json("tune", "--resume", "t.jsonl", "--force")
    assert (found["best"], found["command"], found["gain"]["elo"]) == ({"n": 20}, "./bot.sh 20", 0)
    assert found["rejected"]["values"]["n"] > 20 and found["rejected"]["gain"]["elo_high"] < 0
    printed = flip7("tune", "--resume", "t.jsonl").stdout
    assert "The start stays" in printed and printed.endswith("'./bot.sh 20'\n")


def test_an_optimum_beyond_the_range_is_reported_at_its_bound(flip7):
    done = flip7("tune", "stay-at {n}", "--param", "n=5:16:int", "--games", 1200, "--seed", "test")
    assert "upper bound" in done.stdout and done.stdout.endswith("'stay-at 16'\n")
    assert "best so far" in done.stderr


@pytest.mark.slow
def test_a_resume_with_more_games_plays_what_one_longer_run_does_at_any_jobs(flip7):
    whole = tune(flip7, *STAY_AT, "--jobs", 1, "--out", "whole.jsonl", games=700)
    tune(flip7, *STAY_AT, "--jobs", 3, "--out", "parts.jsonl", games=130)
    before = (flip7.folder / "parts.jsonl").read_bytes()
    resumed = flip7.json("tune", "--resume", "parts.jsonl", "--games", 700, "--jobs", 2)
    assert answer(resumed) == answer(whole)
    assert search_games(flip7, "parts.jsonl") == search_games(flip7, "whole.jsonl")
    after = (flip7.folder / "parts.jsonl").read_bytes()
    assert after.startswith(before)
    assert flip7.json("tune", "--resume", "parts.jsonl") == resumed
    assert flip7.games("parts.jsonl") == sorted(
        (line for line in map(json.loads, after.splitlines()) if line["type"] == "game"),
        key=lambda game: game["game"])


def test_a_file_cut_anywhere_resumes_to_the_same_answer(flip7):
    whole = tune(flip7, *STAY_AT, "--start", "n=15", "--out", "whole.jsonl", games=120)
    text = (flip7.folder / "whole.jsonl").read_bytes()
    note = text.index(b'{"check_after"')
    for cut in [text.index(b"\n") + 1, note // 2, note, note + 5, (note + len(text)) // 2]:
        (flip7.folder / "cut.jsonl").write_bytes(text[:cut])
        assert answer(flip7.json("tune", "--resume", "cut.jsonl")) == answer(whole)


@pytest.mark.slow
def test_a_killed_run_resumes_from_another_folder(flip7):
    hold = "while [ -e hold.log ] && [ $(wc -l < started.log) -gt 12 ]; do sleep 0.05; done"
    bot = wrapper(flip7, hold) + " {n}"
    options = [bot, "--param", "n=10:60:int", "--startup-ms", 200000, "--jobs", 1]
    flip7.write("hold.log", "")
    run = flip7.start("tune", *options, "--games", 600, "--seed", "test", "--out", "killed.jsonl")
    wait_for(lambda: (flip7.folder / "started.log").exists() and len(starts(flip7)) > 12, "more settings")
    run.send_signal(signal.SIGKILL)
    (flip7.folder / "hold.log").unlink()
    run.communicate()
    (flip7.folder / "elsewhere").mkdir()
    resumed = flip7.json("tune", "--resume", "../killed.jsonl", cwd=flip7.folder / "elsewhere")
    assert answer(resumed) == answer(tune(flip7, *options, games=600))


@pytest.mark.parametrize("name", ["search1", "search2"])
def test_a_stored_tuning_gives_its_answer_again_and_goes_on(flip7, name):
    """It fails if the search changes, which would strand every such file."""
    flip7.write("t.jsonl", gzip.decompress((DATA / f"tuning/{name}.jsonl.gz").read_bytes()).decode())
    stored = json.loads((DATA / f"tuning/{name}.json").read_text())
    bot = wrapper(flip7) + " {n} {idle}"
    again = flip7.json("tune", bot, "--resume", "t.jsonl", "--force")
    assert {key: again[key] for key in stored} == stored
    assert flip7.json("tune", bot, "--resume", "t.jsonl", "--games", 920)["games"] == 920


def test_settings_that_crash_are_avoided_and_reported(flip7):
    bot = wrapper(flip7, '[ "$1" -le 22 ] || { echo too bold >&2; exit 3; }') + " {n}"
    found = tune(flip7, bot, "--param", "n=5:35:int", "--out", "t.jsonl", games=900)
    assert 21 <= found["best"]["n"] <= 22
    assert found["faults"] and all(setting["n"] > 22 for setting in found["faults"])
    assert sum(bool(game.get("faults")) for game in flip7.games("t.jsonl")) < 40
    done = flip7("tune", "--resume", "t.jsonl")
    assert "The bot faulted with" in done.stdout and "xxx" in done.stdout
    assert "too bold" in done.stderr


def test_a_start_that_cannot_play_is_refused_before_any_game(flip7):
    done = flip7("tune", "stay-at {n}", "--param", "n=10:35", status=2)
    assert "n=22.5" in done.stderr and ":int" in done.stderr
    assert not (flip7.folder / "flip7-results").exists()


def test_a_field_is_played_in_every_game(flip7):
    found = tune(flip7, *STAY_AT, "--start", "n=10", "--field", "counter", "--field", "racer", "--seats", 3,
                 "--out", "t.jsonl")
    assert found["gain"]["elo_low"] > 0
    assert all({"counter", "racer"} < set(game["bots"]) for game in flip7.games("t.jsonl"))


def test_a_folder_is_built_once(flip7):
    wrapper(flip7, name="mine/bot.sh")
    flip7.write("mine/bot.json", json.dumps({
        "command": ["./bot.sh"], "build": ["sh", "-c", f"echo built >> '{flip7.folder}/builds'"]}))
    assert tune(flip7, "mine {n}", "--param", "n=10:60:int", games=160)["settings_tried"] > 4
    assert (flip7.folder / "builds").read_text() == "built\n"


def test_only_a_named_blank_is_filled_and_values_have_no_exponent(flip7):
    bot = wrapper(flip7) + """ 25 --x={x} '{"a":{x}}' {{x}} '${x}' {}"""
    tune(flip7, bot, "--param", "x=1e-9:1e-7:log", games=2)
    assert starts(flip7)[0] == '25 --x=0.00000001 {"a":0.00000001} {x} ${x} {}'


def test_its_settings_never_enter_standings(flip7):
    tune(flip7, *STAY_AT, "--out", "t.jsonl", games=20)
    flip7("run", "counter", "racer", "--games", 8, "--out", "r.jsonl")
    assert "tune" in flip7("standings", "t.jsonl", status=2).stderr
    assert "n=" not in flip7("standings", "t.jsonl", "r.jsonl", status=None).stdout


def test_a_time_limit_still_gives_a_measured_answer_and_can_be_resumed(flip7):
    done = flip7("tune", *STAY_AT, "--start", "n=10", "--games", 10 ** 8, "--max-seconds", 0.3, "--json",
                 "--out", "t.jsonl")
    found = json.loads(done.stdout)
    assert 0 < found["games"] < 10 ** 8 and found["gain"]["elo"] is not None
    assert "--resume t.jsonl" in done.stderr
    assert flip7.json("tune", "--resume", "t.jsonl", "--max-seconds", 0.3)["games"] >= found["games"]


def test_a_terminal_shows_progress_on_one_line(flip7):
    ours, theirs = pty.openpty()
    run = flip7.start("tune", *STAY_AT, "--games", 10 ** 8, stderr=theirs, stdout=subprocess.DEVNULL,
                      env={**os.environ, "TERM": "xterm"})
    shown = b""
    while b"best so far: n=" not in shown:
        shown += os.read(ours, 4096)
    run.send_signal(signal.SIGINT)
    while b"--resume" not in shown:
        shown += os.read(ours, 4096)
    assert run.wait() == 130 and b"\r" in shown.split(b"searching")[0][-8:]
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize("arguments, cause", [
    (["stay-at 25"], "nothing to tune"),
    (["--param", "n=1:9"], "flip7 tune"),
    (["stay-at {n}", "--param", "n"], "NAME=LOW:HIGH"),
    (["stay-at {n}", "--param", "n=5"], "LOW:HIGH"),
    (["stay-at {n}", "--param", "n=9:1"], "below HIGH"),
    (["stay-at {n}", "--param", "n=4:4"], "fixed number"),
    (["stay-at {n}", "--param", "n=a:9"], "LOW must be a number"),
    (["stay-at {n}", "--param", "n=0:inf"], "HIGH must be"),
    (["stay-at {n}", "--param", "n=nan:9"], "LOW must be"),
    (["stay-at {n}", "--param", "n=0:1e99"], "1e15"),
    (["stay-at {n}", "--param", "n=1:9:2"], "no step size"),
    (["stay-at {n}", "--param", "n=0:9:log"], "above 0"),
    (["stay-at {n}", "--param", "n=0.5:9:int"], "whole numbers"),
    (["stay-at {n}", "--param", "a b=1:9"], "a name is"),
    ([*STAY_AT, "--param", "n=1:9"], "has a range already"),
    ([*STAY_AT, "--param", "m=1:9"], "has no {m}"),
    (["stay-at {point}", "--param", "points=1:9"], "did you mean {points}"),
    ([*STAY_AT, "--start", "n=5"], "outside the range"),
    ([*STAY_AT, "--start", "n=20.5"], "whole number"),
    ([*STAY_AT, "--start", "m=20"], "no --param is named m"),
    ([*STAY_AT, "--start", "n=20", "--start", "n=21"], "has a start already"),
    ([*STAY_AT, "--games", "0"], "--games"),
    ([*STAY_AT, "--field", "nobody"], "nobody"),
    (["missing.py {n}", "--param", "n=1:9"], "missing.py"),
    (["stay-at {n}", *(f"--param=p{number}=0:1" for number in range(31))], "at most 30"),
])
def test_a_bad_option_is_refused_before_any_game(flip7, arguments, cause):
    assert cause in flip7("tune", *arguments, status=2).stderr
    assert not (flip7.folder / "flip7-results").exists()


def test_a_resume_refuses_what_would_change_the_search(flip7):
    bot = wrapper(flip7) + " {n}"
    tune(flip7, bot, "--param", "n=10:60:int", "--out", "t.jsonl", games=20)
    before = (flip7.folder / "t.jsonl").read_bytes()
    for change in [["--param", "n=10:61:int"], ["--start", "n=11"], ["stay-at {n}"], ["--field", "racer"],
                   ["--seed", "other"], ["--seats", 2], ["--games", 10]]:
        assert "t.jsonl" in flip7("tune", "--resume", "t.jsonl", *change, status=2).stderr
    wrapper(flip7, "# edited")
    assert "has changed" in flip7("tune", "--resume", "t.jsonl", status=2).stderr
    assert (flip7.folder / "t.jsonl").read_bytes() == before


def test_the_python_starter_can_be_tuned(flip7):
    flip7("new", "python", "mine")
    found = tune(flip7, "mine --risk {risk} --chase {chase}", "--param", "risk=0:0.5", "--param", "chase=0:1",
                 "--target", 30, "--jobs", 1, games=4)
    assert sorted(found["best"]) == ["chase", "risk"] and found["faults"] == []
