"""`make bench`: each figure beside its baseline, in one run. Name sections to run only those."""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import reactions
from timing import BUILD, FLIP7, ONE_CORE, SOURCE, TWO_CORES, in_turn, medians, play, show, timed

ROUNDS = 11
# The two programs differ by less than a median of 11 rounds does from one run to the next.
RELEASE_ROUNDS = 41
LAST_RELEASE = "445bde7"
MIXED = ["random", "stay-at 25", "counter", "racer"]


def instant(at_once):
    return [f"{name}='{BUILD}/tests/bench/instant' {at_once}" for name in "abcd"]


def ping_pong():
    return float(timed([BUILD / "tests/bench/ping_pong"], ONE_CORE)[1])


def referee():
    print("The referee, with bots that answer at once")
    rounds = in_turn(
        ROUNDS,
        unpinned=lambda: play(instant(1), 2000, cores=None)[0],
        single=lambda: play(instant(1), 2000)[0],
        pipe=ping_pong,
        batched=lambda: play(instant(256), 30000)[0],
        two=lambda: play(instant(256), 60000, jobs=2, cores=TWO_CORES)[0],
        batched_unpinned=lambda: play(instant(256), 30000, cores=None)[0],
    )
    rates = {name: median(each[name] for each in rounds) for name in rounds[0]}
    show("bare pipe ping-pong, one core", f"{rates['pipe']:,.0f}/s")
    for name, label, baseline, least in [
        ("single", "decisions, one game at a time, against the pipe", "pipe", 0.75),
        ("batched", "decisions, 256 games at once, against the pipe", "pipe", 7),
        ("two", "-j 2 on two cores, against -j 1 on one, batched", "batched", 1.7),
        ("unpinned", "-j 1 against the same under taskset, one at a time", "single", 0.8),
        ("batched_unpinned", "-j 1 against the same under taskset, batched", "batched", 0.8),
    ]:
        # A shared machine's speed drifts, so each rate is set against the baseline of its own round.
        ratios = [each[name] / each[baseline] for each in rounds]
        figure = f"{rates[name]:,.0f}/s, {median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"
        show(label, figure, f"{least}x", median(ratios) >= least)


def build_release(commit):
    """From this checkout's history, with the default flags."""
    script = 'git -C "$0" archive "$1" | tar -x && autoreconf -i && ./configure && make -j2'
    os.mkdir("release")
    subprocess.run(["sh", "-c", script, SOURCE, commit], cwd="release", check=True, capture_output=True)
    return Path("release/bin/flip7").resolve()


def release():
    print("Decisions a second, against the last release")
    earlier = os.environ.get("RELEASE_PROGRAM") or build_release(LAST_RELEASE)
    for label, at_once, games, jobs, cores in [
        ("one game at a time", 1, 1000, 1, ONE_CORE),
        ("256 games at once", 256, 15000, 1, ONE_CORE),
        ("256 games at once, on two cores", 256, 30000, 2, TWO_CORES),
    ]:
        rounds = in_turn(RELEASE_ROUNDS, **{
            name: partial(play, instant(at_once), games, jobs, cores, program=program)
            for name, program in [("earlier", earlier), ("now", FLIP7)]})
        ratios = [each["now"][0] / each["earlier"][0] for each in rounds]
        figure = f"{median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"
        show(label, figure, "0.97x", median(ratios) >= 0.97)


def sequel():
    print("Decisions a second in the sequel, against the first game")
    for label, at_once, games in [("one game at a time", 1, 1000), ("256 games at once", 256, 15000)]:
        rounds = in_turn(ROUNDS, **{
            rules: partial(play, instant(at_once), games, options=["--rules", rules])
            for rules in ("classic", "vengeance")})
        ratios = [each["vengeance"][0] / each["classic"][0] for each in rounds]
        figure = f"{median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"
        show(label, figure, "0.85x", median(ratios) >= 0.85)


def peak_memory(*command):
    """Of the largest process, in MiB."""
    timed(["time", "-f", "%M", "-o", "peak", FLIP7, *command])
    return int(Path("peak").read_text()) / 1024


def scale():
    print("Scale")
    small, large = (
        peak_memory("run", *MIXED, "--games", games, "--out", f"{games}.jsonl") for games in (100000, 1000000)
    )
    show(
        "peak memory at 100,000 and 1,000,000 games",
        f"{small:.1f}, {large:.1f} MiB",
        "within 3 MiB",
        large - small < 3,
    )
    show("results file, for each game", f"{os.path.getsize('1000000.jsonl') / 1e6:.0f} bytes")
    seconds = medians(
        3,
        ours=lambda: timed([FLIP7, "standings", "1000000.jsonl"])[0],
        jq=lambda: timed(["jq", "empty", "1000000.jsonl"])[0],
    )
    show(
        "standings on a million games, and jq empty",
        f"{seconds['ours']:.2f}, {seconds['jq']:.2f} s",
        "no slower",
        seconds["ours"] <= seconds["jq"],
    )
    crowd = [f"b{number}=stay-at {15 + number % 20}" for number in range(1000)]
    show(
        "1000 bots, 100,000 games on two cores",
        f"{play(crowd, 100000, 2, TWO_CORES, keep='crowd')[1]:,.0f} games/s",
    )
    show("standings on those", f"{timed([FLIP7, 'standings', 'crowd'])[0]:.1f} s")


def bots():
    print("Four of a bot, on one core")
    engine = medians(3, rate=lambda: float(timed([BUILD / "tests/bench/engine_speed"], ONE_CORE)[1]))
    show("the engine alone", f"{engine['rate']:,.0f} games/s")
    fields = [(bot, bot, 20000, []) for bot in MIXED]
    fields += [
        ("stay-at 25, one game at a time", "stay-at 25", 2000, ["--at-once", 1]),
        ("champion", "champion", 2000, []),
        ("plain Python", f"'{sys.executable}' '{SOURCE}/bots/ten_lines.py'", 1000, []),
    ]
    if shutil.which("node"):
        fields.append(("plain Node", f"node '{SOURCE}/tests/bench/plain.js'", 1000, []))
    for label, bot, games, options in fields:
        decisions, rate = sorted(play([bot] * 4, games, options=options) for _ in range(3))[1]
        show(f"{label} ({decisions:,.0f} decisions/s)", f"{rate:,.0f} games/s")


SECTIONS = {
    "referee": referee,
    "release": release,
    "sequel": sequel,
    "scale": scale,
    "bots": bots,
    "reactions": reactions.measure,
}

if __name__ == "__main__":
    for section in sys.argv[1:] or SECTIONS:
        with tempfile.TemporaryDirectory(dir=BUILD, prefix="bench-") as scratch:
            os.chdir(scratch)
            SECTIONS[section]()
            os.chdir(BUILD)
