"""Release 1 wrote the files of data/format1/runs, by the commands in commands.txt there. Every later release
must play the same games, read the files whole, and go on with them."""

import json
import shlex
import shutil

import pytest
from harness import DATA, by_name

pytestmark = pytest.mark.reads_input

RUNS = DATA / "format1" / "runs"
COMMANDS = {words[-1]: words[:-2]
            for words in map(shlex.split, (RUNS / "commands.txt").read_text().splitlines())}
POOLS = {name: [f"{name}.jsonl"] for name in ("compare", "compare-field", "gauntlet", "faults")}
POOLS["shards"] = ["shard-1.jsonl", "shard-2.jsonl"]


@pytest.fixture
def old(flip7):
    shutil.copytree(RUNS, flip7.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    flip7.folder.chmod(0o755)
    return flip7


def played(flip7, results):
    """Times differ from run to run, and luck from one model of it to the next."""
    return [{**game, "think_us": None, "luck": "luck" in game,
             "faults": [(fault["seat"], fault["fault"]) for fault in game["faults"]]}
            for game in flip7.games(results)]


# Each worker retires a bot by itself, so the run with a retirement is the same only for one worker.
@pytest.mark.parametrize("results, jobs", [(name, jobs) for name in COMMANDS for jobs in (1, 3)
                                           if (name, jobs) != ("faults.jsonl", 3)])
def test_a_seeded_run_gives_the_games_of_release_1_at_any_number_of_workers(old, results, jobs):
    command = COMMANDS[results]
    old(*command, "--jobs", jobs, "--out", "new.jsonl", status=3 if command[0] == "compare" else 0)
    assert played(old, "new.jsonl") == played(old, results)
    for key in "format", "command", "dealing", "run":
        assert old.lines("new.jsonl")[0][key] == old.lines(results)[0][key]


@pytest.mark.parametrize("pool", POOLS)
def test_its_files_give_the_same_counts_under_the_same_fields(old, pool):
    before = json.loads((RUNS / f"{pool}.standings.json").read_text())
    now = old.json("standings", *POOLS[pool])
    assert set(now) >= set(before)
    for key in "games", "decisions", "seed", "runs", "think_ms":
        assert now[key] == before[key]
    # Release 1 let one bot's forfeits move the others' ratings.
    rated = ["elo", "rank"] if pool != "faults" else []
    for name, bot in by_name(before).items():
        assert list(by_name(now)[name])[:len(bot)] == list(bot)
        for key in ["version", "games", "wins", "mean_score", "bust_rate", "faults", "retired", *rated]:
            assert by_name(now)[name][key] == bot[key], (name, key)


@pytest.mark.parametrize("results", ["shard-2.jsonl", "gauntlet.jsonl"])
def test_its_unfinished_runs_resume(old, results):
    lines = (RUNS / results).read_text().splitlines(keepends=True)
    (old.folder / "cut.jsonl").write_text("".join(lines[:6]) + lines[6][:40])
    old(*COMMANDS[results], "--resume", "cut.jsonl")
    assert played(old, "cut.jsonl") == played(old, results)
