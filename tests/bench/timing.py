"""Timing whole commands, start-up included, in a scratch folder."""

import json
import os
import statistics
import subprocess
import time
from pathlib import Path

BUILD = Path.cwd()
SOURCE = Path(__file__).resolve().parents[2]
FLIP7 = BUILD / "bin/flip7"
CORES = sorted(os.sched_getaffinity(0))
ONE_CORE = CORES[-1:]
TWO_CORES = CORES[-2:]


def timed(command, cores=None):
    """Seconds taken, and what it printed."""
    pinned = ["taskset", "-c", ",".join(map(str, cores))] if cores else []
    started = time.perf_counter()
    done = subprocess.run([*pinned, *map(str, command)], capture_output=True, text=True)
    seconds = time.perf_counter() - started
    if done.returncode not in (0, 3):
        raise SystemExit(f"{command} failed:\n{done.stderr}")
    return seconds, done.stdout


def play(bots, games, jobs=1, cores=ONE_CORE, options=(), keep=None, program=FLIP7):
    """Decisions and games a second."""
    results = Path(keep or "timed.jsonl")
    command = [program, "run", *bots, "--seats", 4, "--games", games, "-j", jobs, "--out", results]
    seconds, printed = timed([*command, "--json", *options], cores)
    standings = json.loads(printed)
    assert not any(count for bot in standings["bots"] for count in bot["faults"].values()), printed
    if not keep:
        results.unlink()
    return standings["decisions"] / seconds, standings["games"] / seconds


def in_turn(rounds, **measures):
    """Takes the measures in turn, so that a slow spell of the machine touches them all."""
    return [{name: measure() for name, measure in measures.items()} for _ in range(rounds)]


def medians(rounds, **measures):
    taken = in_turn(rounds, **measures)
    return {name: statistics.median(each[name] for each in taken) for name in measures}


def show(label, figure, target=None, is_met=None):
    verdict = "" if target is None else f"  target {target}: {'met' if is_met else 'MISSED'}"
    print(f"  {label:<58}{figure:>34}{verdict}", flush=True)
