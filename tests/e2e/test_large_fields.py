"""A hundred bots played, and a thousand rated."""

import json
import random
from collections import Counter
from itertools import combinations
from statistics import correlation

import pytest


@pytest.mark.slow
def test_100_bots_play_a_fair_schedule_on_1024_open_files(flip7):
    bots = [f"b{index}=stay-at {10 + index % 25}" for index in range(100)]
    flip7.write("field.json", json.dumps({"bots": bots, "games": 10000, "target": 50, "seed": "s"}))
    done = flip7.shell("ulimit -n 1024; flip7 run field.json -j2 --out r --json")
    assert "with 2 workers: random partitions" in done.stderr
    standings = json.loads(done.stdout)
    assert [bot["games"] for bot in standings["bots"]] == [400] * 100 and standings["warnings"] == []
    assert not any(any(bot["faults"].values()) for bot in standings["bots"])
    blocks = Counter({f"b{index}": 0 for index in range(100)})
    pairs = Counter()
    for game in flip7.games("r")[::4]:
        blocks.update(game["bots"])
        pairs.update(combinations(sorted(game["bots"]), 2))
        assert max(blocks.values()) - min(blocks.values()) <= 1
    # Each pair expects 3 meetings, so chance alone leaves one pair in twenty with none.
    assert len(pairs) > 0.93 * 4950 and max(pairs.values()) <= 14


def test_a_longer_run_of_a_large_field_starts_with_the_games_of_a_shorter_one(flip7):
    field = [f"stay-at {points}" for points in range(10, 33)]
    for games in (100, 300):
        flip7("run", *field, "--games", games, "--seed", "s", "--gauntlet", "stay-at-20", "--seats", 5,
              "--out", games)
    short, long = ([(game["bots"], game["record"]) for game in flip7.games(name)] for name in ("100", "300"))
    assert short == long[:100]


def test_1000_bots_are_rated_in_the_order_of_their_strength(flip7):
    """One real game is given other players again and again, its winner drawn by their true strengths."""
    flip7("run", "counter", "racer", "--games", 1, "--target", 1, "--seed", "s", "--out", "real")
    header, game = flip7.lines("real")[0], flip7.games("real")[0]
    truth = {f"b{index}": 0.6 * index for index in range(1000)}
    header["bots"] = [{"name": name, "version": "1"} for name in truth]
    header["settings"]["games"] = 60000
    lines, names, chance = [header], list(truth), random.Random(1)
    for number in range(60000):
        table = chance.sample(names, 4)
        [winner] = chance.choices(range(4), [10 ** (truth[name] / 400) for name in table])
        table.insert(game["winner"], table.pop(winner))
        lines.append({**game, "game": number, "block": number // 4, "bots": table})
    flip7.write("r", "".join(json.dumps(line, separators=",:") + "\n" for line in lines))
    bots = flip7.json("standings", "r")["bots"]
    assert len(bots) == 1000
    assert correlation([bot["elo"] for bot in bots], [truth[bot["name"]] for bot in bots]) > 0.97
    covered = sum(bot["elo_low"] <= truth[bot["name"]] + 1200 <= bot["elo_high"] for bot in bots)
    assert 925 <= covered <= 975
