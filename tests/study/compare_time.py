"""`make compare-time`: how much less processor time `compare` needs than `run`, for one width of interval.

An interval's square falls in proportion to the games, so time multiplied by that square is a method's cost.
"""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

FLIP7 = Path(sys.argv[1]).resolve()
TEN_LINES = Path(__file__).resolve().parents[2] / "bots/ten_lines.py"


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def play(folder: str, command: list[str], bots: list[str], games: int) -> tuple[float, float]:
    """The processor's seconds, bots and start-up included, and the width of the gain's interval."""
    options = ["--games", str(games), "--seed", "time", "--json", "-j1", "--no-clock"]
    before = children_seconds()
    done = subprocess.run(
        [FLIP7, *command, f"new={bots[0]}", f"old={bots[1]}", *options],
        cwd=folder, capture_output=True, check=True,
    )
    printed = json.loads(done.stdout)
    gain = next((bot for bot in printed.get("bots", []) if bot["name"] == "new"), printed)
    return children_seconds() - before, gain["elo_high"] - gain["elo_low"]


def measure(folder: str, label: str, bots: list[str], games: int) -> None:
    plain_seconds, plain_width = play(folder, ["run", "--anchor", "old=0"], bots, games)
    print(f"{label}, {games:,} games: run takes {plain_seconds:.2f} s")
    for command in ["compare"], ["compare", "--by-round"]:
        seconds, width = play(folder, command, bots, games)
        fewer = (plain_width / width) ** 2
        print(f"  {' '.join(command):<20}{seconds:6.2f} s, {fewer:4.1f} times fewer games, "
              f"{fewer * plain_seconds / seconds:4.1f} times less time", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for points in "27", "25":
            source = TEN_LINES.read_text(encoding="utf-8").replace("25", points)
            Path(folder, f"{points}.py").write_text(source, encoding="utf-8")
        measure(folder, "C bots", ["stay-at 27", "stay-at 25"], 4000)
        measure(folder, "Python bots", ["27.py", "25.py"], 2000)


if __name__ == "__main__":
    main()
