"""Tunes the Java starter, and says how often it was started and what that cost."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GAMES = 2_000


def timed(folder, *command):
    """The command's output, its seconds, and the processor seconds of all its processes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    started = time.monotonic()
    printed = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return printed, time.monotonic() - started, sum(after[:2]) - sum(before[:2])


def main(flip7, folder):
    timed(folder, flip7, "new", "java", "mine")
    source = folder / "mine" / "Bot.java"
    source.write_text(source.read_text().replace("0.25", "risk").replace(
        "private Bot() { }", "private static double risk;").replace(
        "Plumbing.play(", 'risk = Double.valueOf(arguments[0]); System.err.println("up"); Plumbing.play('))
    printed, seconds, processor = timed(folder, flip7, "tune", "mine {risk}", "--param", "risk=0:1", "--json",
                                        "--games", str(GAMES), "--seed", "java", "--logs", "logs", "-j", "1")
    found = json.loads(printed)
    games = found["games"] + found["gain"]["games"]
    starts = sum(log.read_text().split().count("up") for log in (folder / "logs").iterdir())
    print(f"risk {found['best']['risk']}, {found['gain']['elo']:+} Elo: {games:,} games, "
          f"{found['settings_tried']} settings, {starts} starts, "
          f"{seconds:.0f} s, {processor:.0f} s of processor")
    _, seconds, processor = timed(
        folder, flip7, "compare", found["command"], "mine 0.25", "--games", str(games), "-j", "1")
    print(f"as many games between two settings: {seconds:.0f} s, {processor:.0f} s of processor")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(str(Path(sys.argv[1]).resolve()), Path(scratch))
