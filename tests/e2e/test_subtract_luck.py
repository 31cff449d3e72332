"""--subtract-luck: the same ratings from fewer games."""

import json
import math

import pytest
from harness import by_name

MIXED = ["racer", "counter", "stay-at 25", "stay-at 30", "random"]
RATED = ("rank", "elo", "elo_low", "elo_high", "margin", "chance_above_next")


def run(flip7, out, *more, games=40, seed="s"):
    return flip7.json("run", *MIXED, "--games", games, "--seed", seed, "--out", out, "-j1", *more)


def assert_rated_alike(left, right):
    assert left["luck_subtracted"] and right["luck_subtracted"]
    for one, other in zip(left["bots"], right["bots"]):
        assert [one[key] for key in RATED] == pytest.approx([other[key] for key in RATED], abs=0.11)


def test_it_narrows_the_margins_and_leaves_what_was_counted(flip7):
    plain = run(flip7, "r", games=1500)
    lucky = flip7.json("standings", "r", "--subtract-luck")
    assert not plain["luck_subtracted"] and "seat_luck" not in flip7.games("r")[0]
    for name, bot in by_name(lucky).items():
        before = by_name(plain)[name]
        assert all(bot[key] == before[key] for key in bot if key not in RATED)
        if name != "random":
            assert bot["margin"] < before["margin"] / math.sqrt(2.5)
        assert abs(bot["elo"] - before["elo"]) < min(before["margin"] or 30, 30)


def test_luck_that_was_stored_and_luck_from_the_records_give_one_table(flip7):
    stored = run(flip7, "stored", "--subtract-luck")
    run(flip7, "plain")
    assert all(len(game["seat_luck"]) == 4 for game in flip7.games("stored"))
    assert flip7.json("standings", "stored")["bots"] == stored["bots"]
    assert_rated_alike(stored, flip7.json("standings", "plain", "--subtract-luck"))
    run(flip7, "begun", games=20)
    assert_rated_alike(stored, flip7.json("run", "--resume", "begun", "--games", 40, "--subtract-luck"))


def test_the_output_says_whether_luck_is_subtracted(flip7):
    run(flip7, "with", "--subtract-luck", games=20)
    run(flip7, "without", games=20, seed="other")
    assert "as the games were played with that" in flip7("standings", "with").stdout
    assert "Luck is subtracted" in flip7("standings", "with", "--csv").stderr
    assert "Luck is not subtracted, since only some" in flip7("standings", "with", "without").stdout
    assert not flip7.json("standings", "with", "without")["luck_subtracted"]
    asked = flip7("standings", "with", "without", "--subtract-luck").stdout
    assert "Luck is subtracted from the ratings;" in asked and "would spare" not in asked
    plain = flip7("standings", "without").stdout
    assert "More games are needed" in plain and "--subtract-luck would spare most" in plain


def test_a_bot_whose_luck_is_beyond_chance_gets_a_warning(flip7):
    """Keeping only the games that a bot won makes it look as if it knew the cards."""
    flip7("run", "seer=stay-at 25", "blind=stay-at 25", "--games", 200, "--subtract-luck", "--out", "r")
    assert flip7.json("standings", "r")["warnings"] == []
    won = [game for game in flip7.games("r") if game["bots"][game["winner"]] == "seer"]
    flip7.write("r", "".join(json.dumps(line) + "\n" for line in (flip7.lines("r")[0], *won)))
    assert "seer's luck is" in flip7("standings", "r").stderr
