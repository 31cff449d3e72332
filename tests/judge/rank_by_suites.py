"""Rates the bundled and course bots, scores them on the suites, and compares the two orders.

    rank_by_suites.py FLIP7 [GAMES]
"""

import itertools
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
BUNDLED = ["random", "stay-at", "counter", "racer", "champion"]
FIELDS = {
    "original": ("classic", ["timid", "threshold", "expected", "counting", "solver", "scoreboard", "learned",
                             "endgame"]),
    "vengeance": ("vengeance", ["timid", "threshold", "aiming", "picking"]),
}


def ask(program, *arguments, given=None):
    """`check` exits with 1 after any wrong answer, so only the JSON counts."""
    done = subprocess.run([program, *arguments, "--no-clock", "--json"], cwd=TOP / "bots" / "course",
                          input=given, stdout=subprocess.PIPE, text=True, check=False)
    return json.loads(done.stdout)


def compare_orders(program, edition, games):
    rules, lessons = FIELDS[edition]
    commands = {**{name: name for name in BUNDLED}, **{name: f"{name}.py" for name in lessons}}
    with tempfile.TemporaryDirectory() as scratch:
        bots = ask(program, "run", *(f"{name}={command}" for name, command in commands.items()),
                   "--rules", rules, "--seats=4", "--games", games, "--seed=suites", "--subtract-luck",
                   "--jobs=1", "--out", Path(scratch, "games.jsonl"))["bots"]
    positions = "".join(path.read_text("utf-8") for path in sorted(TOP.glob(f"suites/{edition}-*.jsonl")))
    print(f"{edition:12}   Elo     ±  Wrong  Mean cost")
    for bot in bots:
        score = ask(program, "check", commands[bot["name"]], "--ask", "-", given=positions)["score"]
        bot["cost"] = score["mean_cost"]
        bot["half"] = math.inf if bot["elo_low"] is None else (bot["elo_high"] - bot["elo_low"]) / 2
        print(f"{bot['name']:12} {bot['elo']:5.0f} {bot['half']:5.0f} {score['wrong']:6} {bot['cost']:10.4f}")
    pairs = [(one, other) for one, other in itertools.permutations(bots, 2)
             if one["elo"] - other["elo"] > math.hypot(one["half"], other["half"])]
    swapped = [f"{one['name']} and {other['name']}" for one, other in pairs if one["cost"] >= other["cost"]]
    print(f"Of the {len(pairs)} pairs that the ratings tell apart, the score swaps {len(swapped)}.",
          *(f"  {pair}" for pair in swapped), sep="\n", flush=True)
    return len(swapped) <= len(pairs) / 10


def main(program, games="2400"):
    return not all([compare_orders(Path(program).resolve(), edition, games) for edition in FIELDS])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
