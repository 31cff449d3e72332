import shutil
import signal

import pytest
from harness import DATA, by_name, wait_for

FIELD = ["racer", "counter", "stay-at 25", "stay-at 10", "random"]


def test_five_bots_play_four_matches_that_end_once_they_are_decided_at_any_jobs(flip7):
    final = flip7.json("knockout", *FIELD, "--seed", "final", "--best-of", 21, "-j1")
    matches = final["matches"]
    assert flip7.json("knockout", *FIELD, "--seed", "final", "--best-of", 21, "-j3")["matches"] == matches
    assert [(match["round"], match["bots"]) for match in matches[:3]] == [
        (1, ["stay-at-10", "random"]), (2, ["racer", matches[0]["winner"]]), (2, ["counter", "stay-at-25"])]
    assert matches[3]["bots"] == [matches[1]["winner"], matches[2]["winner"]]
    assert final["winner"] == matches[3]["winner"]
    games = flip7.games(final["results"])
    assert len(games) == final["games"] == sum(sum(match["wins"]) for match in matches)
    for match in matches:
        own = [game for game in games if set(game["bots"]) == set(match["bots"])]
        winners = [game["bots"][game["winner"]] for game in own]
        assert [winners.count(bot) for bot in match["bots"]] == match["wins"]
        assert (max(match["wins"]), winners[-1]) == (11, match["winner"])
        assert own[-1]["game"] == match["deciding_game"]
        assert all(game["bots"] == later["bots"][::-1] for game, later in zip(own, own[1:]))


@pytest.mark.parametrize("options, chance", [(["--best-of", 1], "1 about 55%"), ([], "101 about 84%")])
def test_it_says_how_little_a_short_match_proves(flip7, options, chance):
    printed = flip7("knockout", "racer", "random", "counter", *options).stdout
    assert f"best of {chance} of the time" in printed
    assert "has a bye" in printed and " wins.\n" in printed


def test_an_interrupted_knockout_resumes_by_the_command_that_it_prints(flip7):
    flip7.bot("waits.py", on_question="""
        while ask["game"] >= 18 and not os.path.exists("go.log"):
            open("waiting.log", "w").close()
            time.sleep(0.01)
        answer(ask)""")
    options = ["counter", "racer", "waits.py", "--seed", "final", "--best-of", 15, "--no-clock"]
    running = flip7.start("knockout", *options, "--out", "cut.jsonl")
    wait_for((flip7.folder / "waiting.log").exists, "the bot to wait")
    running.send_signal(signal.SIGINT)
    printed, said = running.communicate()
    assert running.returncode == 130 and "unfinished" in printed
    flip7.write("go.log", "")
    assert " wins.\n" in flip7.shell(said.splitlines()[-1]).stdout
    resumed = flip7.json("knockout", "--resume", "cut.jsonl")
    assert resumed["matches"] == flip7.json("knockout", *options)["matches"]


def test_a_stored_knockout_of_format_2_resumes_to_the_same_end(flip7):
    shutil.copyfile(DATA / "format2" / "knockout.jsonl", flip7.folder / "whole.jsonl")
    lines = (flip7.folder / "whole.jsonl").read_text().splitlines(keepends=True)
    flip7.write("cut.jsonl", "".join(lines[:5]))
    flip7("knockout", "racer", "counter", "stay-at 25", "--resume", "cut.jsonl")
    assert [game["record"] for game in flip7.games("cut.jsonl")] == [
        game["record"] for game in flip7.games("whole.jsonl")]


def test_a_match_that_forfeits_decide_says_why(flip7):
    flip7.bot("folds.py", on_question="answer(ask, 'fold')")
    bots = ["counter", "a=folds.py", "b=folds.py"]
    printed = flip7("knockout", *bots, "--best-of", 3, "--out", "k.jsonl").stdout
    assert "a goes ahead of b as the better seed: both forfeited every game.\n" in printed
    assert "counter beats a 2 to 0; a forfeited 2.\n" in printed
    matches = flip7.json("knockout", "--resume", "k.jsonl")["matches"]
    assert [tuple(match[key] for key in ("winner", "wins", "forfeits", "decided_by"))
            for match in matches] == [
        ("a", [0, 0], [3, 3], "seed"), ("counter", [2, 0], [0, 2], "wins")]


def test_at_a_larger_table_the_two_bots_hold_alternate_seats(flip7):
    final = flip7.json("knockout", "counter", "racer", "--seats", 3, "--best-of", 5, "--out", "k.jsonl")
    games = flip7.games("k.jsonl")
    assert [game["bots"] for game in games[:2]] == [
        ["counter", "racer", "counter"], ["racer", "counter", "racer"]]
    assert [game["bots"][game["winner"]] for game in games].count(final["winner"]) == 3
    assert flip7.json("knockout", "--resume", "k.jsonl") == final
    flip7("report", "k.jsonl", "--out", "k.html")


@pytest.mark.parametrize("arguments, message", [
    (["racer", "counter", "--best-of", 100], "must be odd"),
    (["racer"], "two or more bots"),
    (["racer", "counter", "--top", 2], "--top is for a league's folder"),
    (["--resume", DATA / "format2" / "absent.jsonl"], "absent.jsonl"),
])
def test_bad_options_are_refused_before_any_game(flip7, arguments, message):
    assert message in flip7("knockout", *arguments, status=2).stderr
    assert not list(flip7.folder.iterdir())


def test_another_command_says_which_one_resumes_a_knockout(flip7):
    flip7("knockout", "racer", "counter", "--best-of", 1, "--out", "k.jsonl")
    assert "flip7 knockout --resume" in flip7("run", "--resume", "k.jsonl", status=2).stderr
    assert "best of 1" in flip7("knockout", "--resume", "k.jsonl", "--best-of", 3, status=2).stderr


def test_a_leagues_best_play_under_their_aliases_in_the_versions_that_were_rated(flip7):
    flip7.write("cs/league.json", '{"bots": ["counter"], "margin": 100, "seats": 2, "target": 100}')
    flip7.write("cs/entrants.csv", "name,alias\nada,Ace\nbob,\n")
    for name, points in ("ada", 25), ("bob", 20), ("cy", 1):
        hits = f"ask['type'] == 'turn' and ask['players'][ask['you']]['points'] < {points}"
        flip7.bot(f"cs/submissions/{name}.py", f"answer(ask, 'hit' if {hits} else ask['legal'][0])", games=64)
    rated = by_name(flip7.json("league", "cs", "--once", "--no-sandbox"))
    flip7.write("cs/submissions/ada.py", "raise SystemExit('handed in after the rating')")
    final = flip7.json("knockout", "cs", "--top", 2, "--best-of", 5, "--out", "final.jsonl")
    header = flip7.lines("final.jsonl")[0]
    assert {bot["name"]: bot["version"] for bot in header["bots"]} == {
        "Ace": rated["ada"]["version"], "bob": rated["bob"]["version"]}
    assert (header["settings"]["target"], max(final["matches"][0]["wins"])) == (100, 3)
    assert not any(game["faults"] for game in flip7.games("final.jsonl"))
    flip7.write("cut.jsonl", "".join((flip7.folder / "final.jsonl").read_text().splitlines(True)[:2]))
    assert flip7.json("knockout", "--resume", "cut.jsonl")["matches"] == final["matches"]
