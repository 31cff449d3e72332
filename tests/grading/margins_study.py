"""margins_study.py FLIP7 [GRADINGS [GAMES]]: how often the margins of `flip7 grade` hold the truth.

The truth is the figure of one grading with as many games as all the others together, on another seed.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path


def grade(program: str, seed: str, games: int) -> dict[str, tuple[float, float]]:
    command = [str(Path(program).resolve()), "grade", "stay-at 25", "stay-at 12", "random",
               "--games", str(games), "--seed", seed, "--no-sandbox", "--no-copies", "--no-clock", "--json"]
    with tempfile.TemporaryDirectory() as scratch:
        printed = subprocess.run(command, cwd=scratch, check=True, capture_output=True).stdout
    return {bot["name"]: (bot["elo"], bot["margin"]) for bot in json.loads(printed)["bots"]}


def main(program: str, gradings: int = 100, games: int = 200) -> None:
    truth = grade(program, "truth", gradings * games)
    trials = [grade(program, str(seed), games) for seed in range(gradings)]
    print("| Bot | Elo | Median margin | Margins that hold it |\n|---|---|---|---|")
    for name, (elo, _) in truth.items():
        held = sum(abs(trial[name][0] - elo) <= trial[name][1] for trial in trials) / gradings
        margin = statistics.median(trial[name][1] for trial in trials)
        if name != "counter":
            print(f"| `{name}` | {elo:.0f} | {margin:.0f} | {held:.1%} |")


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
