"""A long run among good bots and bots that fail at random. Linux only.

Usage: soak.py FLIP7 CHAOS GAMES
"""

import contextlib
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

GOOD = ["random", "stay-at 25", "counter", "racer"]
CHAOTIC = {"chaos-single": "1", "chaos-batch": "64", "chaos-events": "16 events"}
MISDEED_KINDS = 16
MOST_GROWTH_KIB = 1024


class Sample(NamedTuple):
    memory_kib: int
    descriptors: int


def processes_in(folder: Path) -> list[Path]:
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if (entry / "cwd").samefile(folder):
                found.append(entry)
    return found


def measure(folder: Path, program: Path) -> Sample:
    """The referee, its keepers and its workers together."""
    memory = descriptors = 0
    for entry in processes_in(folder):
        with contextlib.suppress(OSError, IndexError):
            if (entry / "exe").samefile(program):
                memory += int((entry / "status").read_text().split("RssAnon:")[1].split()[0])
                descriptors += len(os.listdir(entry / "fd"))
    return Sample(memory, descriptors)


def median(samples: list[Sample]) -> Sample:
    """A sample may catch a bot between its fork and its exec, or between two lives."""
    return Sample(*(sorted(column)[len(column) // 2] for column in zip(*samples)))


def play(folder: Path, program: Path, chaos: Path, games: int) -> list[Sample]:
    bots = [f"{name}={shlex.quote(str(chaos))} {arguments}" for name, arguments in CHAOTIC.items()]
    command = [str(program), "run", *GOOD, *bots, "--games", str(games), "--move-ms", "100", "--json",
               "--logs", "logs", "--out", "r.jsonl"]
    samples = []
    with open(folder / "standings", "w") as output, open(folder / "errors", "w") as errors:
        with subprocess.Popen(command, cwd=folder, stdout=output, stderr=errors) as run:
            while run.poll() is None:
                if (folder / "r.jsonl").exists():
                    (folder / "playing").touch()
                    samples.append(measure(folder, Path(f"/proc/{run.pid}/exe")))
                time.sleep(0.25)
    if run.returncode != 0:
        sys.exit(f"the run ended with {run.returncode}:\n{(folder / 'errors').read_text()}")
    return samples


def judge(folder: Path, games: int, samples: list[Sample]) -> dict[str, bool]:
    left = processes_in(folder)
    for entry in left:
        os.kill(int(entry.name), signal.SIGKILL)
    with open(folder / "r.jsonl") as file:
        played = [line for line in map(json.loads, file) if line["type"] == "game"]
    faults = [(game["bots"][fault["seat"]], fault["fault"]) for game in played for fault in game["faults"]]
    charged = Counter(kind for _, kind in faults)
    misdeeds = Counter((folder / "misdeeds").read_text().splitlines())
    due = Counter(misdeed.split(":")[1] for misdeed in misdeeds.elements())
    harmless = due.pop("none", 0)
    quarter = len(samples) // 4
    early, late = median(samples[quarter:2 * quarter]), median(samples[3 * quarter:])
    counted = json.loads((folder / "standings").read_text())["games"]
    numbers = sorted(game["game"] for game in played)
    return {
        f"{len(played)} games, each once": numbers == list(range(counted)) and counted >= games,
        "no good bot is charged": all(bot in CHAOTIC for bot, _ in faults),
        f"misdeeds of {len(misdeeds)} kinds, {harmless} of them harmless": len(misdeeds) == MISDEED_KINDS,
        f"faults charged {sorted(charged.items())}, due {sorted(due.items())}": charged == due,
        f"memory {early.memory_kib} KiB in the second quarter, {late.memory_kib} in the last":
            0 < late.memory_kib < early.memory_kib + MOST_GROWTH_KIB,
        f"descriptors {early.descriptors}, then {late.descriptors}":
            0 < late.descriptors <= early.descriptors,
        f"{len(left)} processes left": not left,
    }


def main() -> int:
    program, chaos, games = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), int(sys.argv[3])
    folder = Path(tempfile.mkdtemp(prefix="flip7-soak-"))
    start = time.monotonic()
    samples = play(folder, program, chaos, games)
    print(f"played for {time.monotonic() - start:.0f} s")
    verdicts = judge(folder, games, samples)
    for claim, holds in verdicts.items():
        print("ok    " if holds else "FAILED", claim)
    if not all(verdicts.values()):
        print(f"the run is kept in {folder}")
        return 1
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
