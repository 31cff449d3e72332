"""class_bench.py FLIP7 [ENTRANTS [RULES]]: times `flip7 grade`, as a teacher runs it, on two cores.

Each entrant is the Python starter with a number of its own. Every third takes one question at a time, as the
simplest bots do, which is slower.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def write_class(program: str, folder: Path, entrants: int) -> list[str]:
    subprocess.run([program, "new", "python", folder / "starter"], check=True, capture_output=True)
    starter = (folder / "starter/bot.py").read_text()
    assert "default=0.25" in starter and '"games": 256' in starter
    for number in range(entrants):
        source = starter.replace("default=0.25", f"default={0.15 + 0.2 * number / entrants}")
        (folder / f"s{number}").mkdir()
        (folder / f"s{number}/bot.py").write_text(
            source.replace('"games": 256', f'"games": {256 if number % 3 else 1}')
        )
    return [f"s{number}" for number in range(entrants)]


def main(program: str, count: str = "120", rules: str = "classic") -> None:
    entrants = int(count)
    program = str(Path(program).resolve())
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with tempfile.TemporaryDirectory() as scratch:
        bots = write_class(program, Path(scratch), entrants)
        started = time.monotonic()
        command = [program, "grade", *bots, "--rules", rules, "--json"]
        printed = subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.PIPE).stdout
        elapsed = time.monotonic() - started
    graded = [bot for bot in json.loads(printed)["bots"] if not bot["house"]]
    assert [(bot["games"], bot["cause"]) for bot in graded] == [(4000, None)] * entrants
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    margins = sorted(bot["margin"] for bot in graded)
    print(f"{entrants} entrants, {rules}: {elapsed / 60:.1f} minutes;", end=" ")
    print(f"{usage.ru_utime + usage.ru_stime:.0f} s of processor time;", end=" ")
    print(f"margins of {margins[0]} to {margins[-1]} Elo")


if __name__ == "__main__":
    main(*sys.argv[1:])
