"""`flip7 compare`."""

import math
import re

import pytest

VERDICT = ["verdict", "games", "elo", "elo_low", "elo_high", "llr"]
ENDLESS = ["--bounds", "0,0.001"]


def test_a_stronger_bot_passes_with_the_same_figures_at_any_jobs(flip7):
    runs = [flip7.json("compare", "counter", "stay-at 25", "--seed", "s", "-j", jobs) for jobs in (1, 3)]
    assert [runs[0][key] for key in VERDICT] == [runs[1][key] for key in VERDICT]
    assert runs[0]["verdict"] == "pass" and runs[0]["llr"] >= math.log(19)
    assert 0 < runs[0]["elo_low"] < runs[0]["elo"] < runs[0]["elo_high"]


def test_a_weaker_bot_fails_even_no_worse(flip7):
    shown = flip7("compare", "stay-at 15", "stay-at 25", "--no-worse", "--seed", "s", status=1).stdout
    assert shown.startswith("Fail: stay-at-15 is weaker than stay-at-25.")


@pytest.mark.parametrize("options, status", [([], 1), (["--no-worse"], 0)])
def test_a_bot_against_itself_ends_promptly_and_no_decision_differs(flip7, options, status):
    shown = flip7("compare", "counter", "counter", *options, status=status).stdout
    assert "No decision differed in 169 pairs" in shown


def test_against_itself_in_a_field_it_ends_when_the_documented_test_does(flip7):
    options = ["--field", "racer", "--seed", "s", "--out", "r.jsonl"]
    shown = flip7("compare", "new=counter", "old=counter", *options, status=1).stdout
    games = sorted(flip7.games("r.jsonl"), key=lambda game: game["game"])
    wins, odds = 0, 10 ** (10 / 400)
    for pairs, game in enumerate((game for game in games if "old" in game["bots"]), start=1):
        wins += game["bots"][game["winner"]] == "old"
        share = (wins + 0.5) / (pairs + 1)
        upper_mean = (share * odds / (share * odds + 1 - share) - share) / 2
        if (pairs * upper_mean) ** 2 / 2 >= math.log(19):
            break
    assert f"No decision differed in {pairs} pairs" in shown


def test_the_verdict_can_be_worked_out_from_the_results_file(flip7):
    verdict = flip7.json(
        "compare",
        "stay-at 27",
        "stay-at 25",
        "--seats",
        5,
        "--max-games",
        300,
        "--seed",
        "s",
        *ENDLESS,
        status=3,
    )
    games = flip7.games(verdict["results"])
    merits = [(game["bots"][game["winner"]] == "stay-at-27") - game["luck"] for game in games]
    mean = sum(merits) / len(merits) - 0.5
    odds = 10 ** (verdict["elo"] / 400)
    assert (verdict["verdict"], verdict["games"], len(games)) == ("undecided", 300, 300)
    assert (2 * odds / (2 * odds + 3) + 3 * odds / (3 * odds + 2)) / 2 - 0.5 == pytest.approx(mean, abs=1e-4)
    for first, second in zip(games[::2], games[1::2]):
        assert all(one != other for one, other in zip(first["bots"], second["bots"]))
        assert first["record"][0] == second["record"][0]
    assert len({tuple(game["bots"]) for game in games}) == 20
    assert flip7.json("standings", verdict["results"])["games"] == 300


def test_with_a_field_each_takes_the_same_seat_at_the_same_table(flip7):
    verdict = flip7.json(
        "compare", "a=racer", "b=stay-at 20", "--field", "counter", "--field", "random", "--seed", "s"
    )
    games = flip7.games(verdict["results"])[: verdict["games"]]
    assert verdict["verdict"] == "pass"
    for first, second in zip(games[::2], games[1::2]):
        assert first["bots"].count("a") == 1
        assert ["b" if name == "a" else name for name in first["bots"]] == second["bots"]
    assert {game["bots"].index("a") for game in games[::2]} == {0, 1, 2, 3}


def test_each_position_shown_is_where_the_two_first_chose_differently(flip7):
    verdict = flip7.json("compare", "stay-at 27", "stay-at 25", "--max-games", 20, "--seed", "s", status=3)
    assert len(verdict["differences"]) == 3
    for difference in verdict["differences"]:
        new, old = (flip7.shell(difference[side]["replay"]).stdout for side in ("new", "old"))
        assert (difference["new"]["move"], difference["old"]["move"]) == ("hit", "stay")
        in_round = old.split(f"Round {difference['round']},")[1].split("Round")[0]
        assert re.search(rf"stay-at-25 \({difference['seat']}\) +stays on 2[56]", in_round) and new != old


def test_a_fault_by_new_ends_it_with_exit_4_and_the_report(flip7):
    bot = flip7.bot("new.py", 'answer(ask, "jump" if ask["game"] == 6 else None)')
    done = flip7("compare", bot, "counter", "--json", status=4)
    assert '"verdict":"fault"' in done.stdout and "new forfeits game 6 (invalid)" in done.stderr


def test_a_fault_by_old_only_leaves_its_pair_out(flip7):
    bot = flip7.bot("old.py", 'answer(ask, "jump" if ask["game"] == 6 else ask["legal"][0])', games=16)
    done = flip7("compare", "counter", bot, "--seed", "s", "--json")
    assert '"pairs_left_out":1,' in done.stdout and "1 pair of games left out" in done.stderr


def test_a_retired_old_bot_ends_it_with_exit_4(flip7):
    bot = flip7.bot("old.py", 'answer(ask, "jump")')
    assert "old was retired" in flip7("compare", "counter", bot, status=4).stdout


@pytest.mark.parametrize(
    "options, message",
    [
        (["--bounds", "10,0"], "LOW below HIGH"),
        (["--bounds", "5"], "LOW,HIGH"),
        (["--bounds", "-5,5", "--no-worse"], "give one of the two"),
        (["--max-seconds", "soon"], "a number above 0"),
        (["random"], "too many arguments"),
    ],
)
def test_bad_usage_is_refused(flip7, options, message):
    assert message in flip7("compare", "racer", "counter", *options, status=2).stderr
