"""`compare` where its methods could mislead."""

import pytest
from mishaps import LONG_MS

OPTIONS = ["--seed", "s", "--move-ms", LONG_MS]

REMEMBER = """\
if ask["type"] == "event" and ask["event"] == "round_start":
    place, drawn = (ask["game"] // 2, ask["round"]), [0] * 18
if ask["type"] == "event" and ask["event"] == "draw":
    seen[place, ask["seat"], drawn[ask["seat"]]] = ask["card"]
    drawn[ask["seat"]] += 1
"""
PEEK = """\
card = seen.get((place, ask["you"], drawn[ask["you"]]))
busts = str(card) in map(str, ask["players"][ask["you"]]["numbers"])
answer(ask, None if card is None or ask["type"] != "turn" else "stay" if busts else "hit")
"""


@pytest.mark.parametrize("is_new, options", [(True, []), (False, ["--games", 400])])
@pytest.mark.slow
def test_a_bot_that_remembers_deals_gets_no_verdict(flip7, is_new, options):
    bots = [flip7.bot("peek.py", PEEK, setup="seen = {}", on_line=REMEMBER, events=True), "stay-at 25"]
    done = flip7("compare", *bots[::1 if is_new else -1], "-j1", "--json", *OPTIONS, *options, status=3)
    assert "favoured peek far more than chance allows" in done.stderr and "--resume" not in done.stderr
    assert '"verdict":"undecided"' in done.stdout and '"luck_is_suspect":true' in done.stdout


@pytest.mark.parametrize("field", [[], ["--field", "stay-at 16"]])
def test_rounds_measure_a_huge_gain_as_mirror_pairs_do(flip7, field):
    pair = ["compare", "counter", "stay-at 14", "--games", 400, *field, *OPTIONS]
    pairs, rounds = flip7.json(*pair), flip7.json(*pair, "--by-round")
    assert pairs["elo_low"] > 150 and rounds["elo_low"] < pairs["elo"] < rounds["elo_high"]
