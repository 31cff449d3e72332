"""Pooling: runs over weeks, shards, and files that overlap or do not fit together."""

import csv
import json
import re
import shutil

import pytest
from harness import by_name

pytestmark = pytest.mark.reads_input

THREE = ["counter", "racer", "stay-at 25"]
FIVE = [*THREE, "random", "stay-at 30"]


def submit(flip7, name, command):
    flip7.write(f"submissions/{name}/bot.json", json.dumps({"command": command}))


def rewrite(flip7, results, lines):
    flip7.write(results, "".join(json.dumps(line) + "\n" for line in lines))


def on_another_seed(header, seed):
    return {**header, "run": str(seed), "settings": {**header["settings"], "seed": str(seed)}}


def shard(flip7, share, *more, games=240):
    out = f"parts/{share.replace('/', '-of-')}.jsonl"
    flip7("run", *FIVE, "--games", games, "--seed", "s", "--shard", share, "--out", out, "-j1", *more)
    return out


def play_week(flip7, week, games, more=""):
    flip7.shell(f"flip7 run submissions/*/ counter --seats 4 --skip-broken --games {games} {more} -j1 "
                f"--out league/week{week}.jsonl")


@pytest.mark.slow
def test_a_month_of_runs_and_gauntlets_pools_into_one_table(flip7):
    for name, command in dict(ann="racer", bob="stay-at 10", cy="stay-at 22", di="stay-at 28").items():
        submit(flip7, name, command)
    submit(flip7, "fay", "./missing")
    play_week(flip7, 1, 2000)
    first = flip7.json("standings", "league")
    assert [bot["name"] for bot in first["skipped"]] == ["fay"] and first["bots"][-1]["name"] == "bob"
    week1 = (flip7.folder / "league/week1.jsonl").read_bytes()

    submit(flip7, "erin", "stay-at 25")
    play_week(flip7, 2, 1200, "--gauntlet erin")
    assert flip7("standings", "league").stdout.count("fay was left out") == 1
    second = flip7.json("standings", "league")
    assert all("erin" in game["bots"] for game in flip7.games("league/week2.jsonl"))
    assert (second["games"], second["seed"], second["results"], len(second["runs"])) == (3200, None, None, 2)

    submit(flip7, "bob", "racer")
    submit(flip7, "fay", "stay-at 24")
    play_week(flip7, 3, 1200, "--gauntlet bob")
    every = flip7.json("standings", "league")
    new, old = [bot for bot in every["bots"] if re.fullmatch("bob@[0-9a-f]{4,}", bot["name"])]
    assert (old["games"], old["wins"]) == (by_name(second)["bob"]["games"], by_name(second)["bob"]["wins"])
    assert new["games"] == 1200 and new["elo_low"] > old["elo_high"] and every["skipped"] == []
    latest = flip7.json("standings", "league", "--latest")
    assert [(bot["name"], bot["elo"], bot["elo_low"]) for bot in latest["bots"]] == [
        (bot["name"], bot["elo"], bot["elo_low"]) for bot in every["bots"] if bot is not old]
    backwards = [f"league/week{week}.jsonl" for week in (3, 2, 1)]
    assert flip7.json("standings", *backwards, "--latest")["bots"] == latest["bots"]

    play_week(flip7, 4, 2000)
    flip7("run", "--resume", "league/week4.jsonl", "--games", 4000)
    final_options = ["league", "--anchor", "counter=1500", "--latest"]
    sheet = flip7("standings", *final_options, "--csv")
    flip7("report", *final_options, "--out", "final.html")
    assert "warning: run" not in sheet.stderr
    rows = csv.DictReader(sheet.stdout.splitlines())
    final = {row["name"]: row for row in rows}
    assert set(final) == {"ann", new["name"], "cy", "di", "erin", "fay", "counter"}
    assert final["counter"]["elo"] == "1500.0" and flip7.json("standings", "league")["games"] == 8400
    assert new["name"] in (flip7.folder / "final.html").read_text()
    assert (flip7.folder / "league/week1.jsonl").read_bytes() == week1


def test_a_late_shard_of_an_old_run_does_not_make_its_version_the_latest(flip7):
    old = ["run", "mine=stay-at 20", "counter", "--games", 40, "--seed", "s", "--shard"]
    flip7(*old, "1/2", "--out", "a")
    new = by_name(flip7.json("run", "mine=stay-at 30", "counter", "--games", 40, "--out", "b"))["mine"]
    flip7(*old, "2/2", "--out", "c")
    for files in ("abc", "cba"):
        latest = flip7.json("standings", *files, "--latest", "--anchor", "mine=1000")
        assert [bot["elo"] for bot in latest["bots"] if bot["version"] == new["version"]] == [1000]


def test_a_bot_changed_by_force_in_one_shard_is_one_row_under_its_new_version(flip7):
    for index in (1, 2):
        flip7("run", "mine=stay-at 20", "counter", "--games", 40, "--seed", "s", "--shard", f"{index}/2",
              "--out", index)
    flip7("run", "--resume", 1, "--games", 80)
    flip7("run", "--resume", 1, "--games", 120)
    new = by_name(flip7.json("run", "--resume", 2, "mine=stay-at 30", "--force", "--games", 120))["mine"]
    for files in ("12", "21"):
        pooled = by_name(flip7.json("standings", *files))
        assert (pooled["mine"]["version"], pooled["mine"]["games"]) == (new["version"], 120)


@pytest.mark.parametrize("shards, more", [(3, []), (7, ["--gauntlet", "racer", "--anchor", "counter=0"])])
def test_shards_give_exactly_the_standings_of_the_whole(flip7, shards, more):
    whole = flip7.json("run", *FIVE, "--games", 240, "--seed", "s", "--out", "whole", *more)
    parts = [shard(flip7, f"{index}/{shards}", *more) for index in range(shards, 0, -1)]
    pooled = flip7.json("standings", *parts)
    assert all(pooled[key] == whole[key] for key in ("bots", "games", "decisions", "seed", "warnings"))
    games = {game["game"]: game["record"] for part in parts for game in flip7.games(part)}
    assert games == {game["game"]: game["record"] for game in flip7.games("whole")}
    assert {game["block"] % shards for game in flip7.games(parts[0])} == {shards - 1}


def test_missing_and_unfinished_shards_are_named(flip7):
    shard(flip7, "1/5")
    cut = shard(flip7, "4/5")
    rewrite(flip7, cut, flip7.lines(cut)[:-1])
    done = flip7("standings", "parts", "--json")
    assert json.loads(done.stdout)["missing_shards"] == ["2/5", "3/5", "5/5"]
    assert re.search(r"missing shards of run \w+: 2/5, 3/5, 5/5\n", done.stderr)
    assert re.search(r"unfinished shard of run \w+: 4/5\n", done.stderr)
    assert "has 95 of its 240 games" in done.stderr


def test_a_shard_is_not_missing_if_other_files_hold_its_games_or_it_has_none(flip7):
    files = [shard(flip7, "1/2"), shard(flip7, "2/4")]
    assert flip7.json("standings", *files)["missing_shards"] == ["4/4"]
    assert flip7.json("standings", shard(flip7, "1/9", games=8))["missing_shards"] == ["2/9"]
    assert flip7.json("standings", shard(flip7, "9/9", games=8))["games"] == 0


def test_a_repeated_game_counts_once(flip7):
    whole = flip7.json("run", *FIVE, "--games", 240, "--seed", "s", "--out", "whole")
    flip7("run", *FIVE, "--games", 100, "--seed", "s", "--out", "short")
    shutil.copy(flip7.folder / "whole", flip7.folder / "copy")
    done = flip7("standings", shard(flip7, "2/3"), "short", "whole", "copy", "whole", "--json")
    assert json.loads(done.stdout)["bots"] == whole["bots"] and done.stderr == ""


def test_copies_of_a_game_that_disagree_get_a_warning_and_the_first_counts(flip7):
    moody = flip7.bot("moody.py", 'answer(ask, ask["legal"][0] if "SHY" in os.environ else None)')
    first = flip7.json("run", moody, "counter", "--games", 8, "--seed", "s", "-j1", "--out", "a")
    flip7.shell("SHY=1 flip7 run moody.py counter --games 8 --seed s -j1 --out b")
    done = flip7("standings", "a", "b", "--json")
    pooled = json.loads(done.stdout)
    assert pooled["bots"] == first["bots"] and "8 games whose copies disagree" in pooled["warnings"][0]
    assert re.search(r"b: line 2: game \d disagrees", done.stderr)


@pytest.mark.parametrize("option, value, cause", [
    ("--rules", "revised", 'rules "revised", not "classic"'),
    ("--target", 100, "target 100, not 200"),
    ("--deck", "freeze=1", 'deck {"freeze":1}'),
    ("--seats", 2, "seats 2, not 3"),
])
def test_other_rules_or_seats_are_refused_with_the_cause(flip7, option, value, cause):
    flip7("run", *THREE, "--games", 6, "--out", "a.jsonl")
    flip7("run", *THREE, "--games", 6, "--out", "b.jsonl", option, value)
    done = flip7("standings", "a.jsonl", "b.jsonl", status=2)
    assert f"b.jsonl has {cause}" in done.stderr and "a.jsonl" in done.stderr and done.stdout == ""


def test_groups_that_never_met_are_named_until_some_do(flip7):
    flip7("run", "a=counter", "b=racer", "--games", 40, "--out", "1")
    flip7("run", "c=counter", "d=racer", "--games", 40, "--out", "2", "--move-ms", 5000)
    assert re.search(r"2 groups of bots never met.*\(a, b\) \(c, d\)", flip7("standings", 1, 2).stderr)
    flip7("run", "b=racer", "c=counter", "--games", 40, "--out", "3")
    assert flip7("standings", 1, 2, 3).stderr == ""


def test_a_bot_with_no_games_comes_last_and_unbounded(flip7):
    *_, above, last = flip7.json("run", *FIVE, "--games", 4, "--seed", "s")["bots"]
    assert (last["games"], last["elo_low"], last["elo_high"]) == (0, None, None)
    assert above["games"] == 4 and above["chance_above_next"] is None


def test_a_league_may_have_more_files_than_the_limit_on_open_files(flip7):
    flip7("run", *THREE, "--games", 3, "--out", "r")
    header, *games = flip7.lines("r")
    for run in range(100):
        rewrite(flip7, f"league/{run}.jsonl", [on_another_seed(header, run), *games])
    assert json.loads(flip7.shell("ulimit -n 32; flip7 standings league --json").stdout)["games"] == 300


def test_a_folder_without_results_is_refused(flip7):
    flip7.write("league/notes.txt", "")
    assert "holds no .jsonl file" in flip7("standings", "league", status=2).stderr
