"""Standings, `compare`, `tune` and `knockout` in both modes of the sequel."""

from statistics import mean

import pytest
from harness import by_name
from mishaps import LONG_MS

MODES = pytest.mark.parametrize("rules", ["vengeance", "brutal"])
PICKS_LAST = """\
last_of_seat = [move for move in ask["legal"] if str(move)[0] == str(ask["legal"][0])[0]][-1]
answer(ask, last_of_seat if ask.get("pick") == "card" else None)
"""


@MODES
def test_subtracting_luck_narrows_the_margins(flip7, rules):
    plain = flip7.json("run", "racer", "counter", "stay-at 25",
                       "--rules", rules, "--games", 300, "--seed", "s")
    lucky = by_name(flip7.json("standings", plain["results"], "--subtract-luck"))
    for name, bot in by_name(plain).items():
        assert lucky[name]["margin"] < bot["margin"] / 1.4
        assert abs(lucky[name]["elo"] - bot["elo"]) < bot["margin"]


@MODES
@pytest.mark.parametrize("method", [[], ["--by-round"]])
def test_compare_passes_the_better_bot_and_resumes(flip7, rules, method):
    verdict = flip7.json("compare", "counter", "stay-at 15", "--rules", rules, "--seed", "s", *method)
    assert verdict["verdict"] == "pass" and not verdict["luck_is_suspect"]
    assert flip7.json("compare", "--resume", verdict["results"]) == verdict


@pytest.mark.parametrize("method", [[], ["--by-round"]])
def test_compare_shows_two_picks_from_one_hand_as_the_difference(flip7, method):
    bots = [flip7.bot("last.py", PICKS_LAST, games=8), flip7.bot("first.py", games=8)]
    options = ["--rules", "vengeance", "--games", 12, "--seed", "s", "--move-ms", LONG_MS, *method]
    differences = flip7.json("compare", *bots, *options)["differences"]
    assert len(differences) == 3
    for difference in differences:
        new, old = (difference[side]["move"].split(":") for side in ("new", "old"))
        assert new[0] == old[0] and new[1] != old[1]


def test_totals_below_zero_are_rated_and_compared(flip7):
    pair = ["stay-at 500", "stay-at 60", "--rules", "brutal", "--seats", 6, "--seed", "s"]
    standings = flip7.json("run", *pair, "--games", 12, "--subtract-luck", "--out", "r")
    totals = [total for game in flip7.games("r") for total in game["totals"]]
    assert min(totals) < 0
    assert sum(bot["mean_score"] for bot in standings["bots"]) / 2 == pytest.approx(mean(totals), abs=0.01)
    pairs, rounds = (flip7.json("compare", *pair, "--games", 40, *method) for method in ([], ["--by-round"]))
    assert rounds["elo_low"] < pairs["elo"] < rounds["elo_high"]


@MODES
def test_tune_improves_a_timid_bot(flip7, rules):
    found = flip7.json("tune", "stay-at {p}", "--param", "p=0:200:int", "--start", "p=12", "--rules", rules,
                       "--seats", 2, "--games", 600, "--seed", "s")
    assert 22 <= found["best"]["p"] <= 45 and found["gain"]["elo_low"] > 50


@MODES
def test_a_knockout_is_played_by_its_rules_and_resumes(flip7, rules):
    final = flip7.json("knockout", "random", "racer", "stay-at 5",
                       "--rules", rules, "--best-of", 15, "--seed", "s")
    assert final["winner"] == "racer" and flip7.lines(final["results"])[0]["settings"]["rules"] == rules
    assert flip7.json("knockout", "--resume", final["results"]) == final
