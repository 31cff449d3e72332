"""`flip7 run` with well-behaved bots."""

import csv
import io
import json
import os
import pty
import re
from collections import Counter

import pytest
from harness import SOURCE, as_stored, by_name

FOUR = ["random", "stay-at 25", "counter", "racer"]


@pytest.mark.slow
def test_each_bundled_bot_is_clearly_stronger_than_the_one_before(flip7):
    listed = [bot["name"] for bot in flip7.json("bots")["bots"]]
    assert len(listed) == 5
    for weaker, stronger in zip(listed, listed[1:]):
        # Bounds this close hold off an early stop, which would flatter the interval.
        options = ["--seed", "ladder", "--bounds", "0,0.001", "--max-games", 1200]
        verdict = flip7.json("compare", stronger, weaker, *options, status=3)
        assert verdict["elo_low"] > 10 and verdict["pairs_left_out"] == 0, (stronger, verdict)


def test_the_ten_line_bot_is_the_readmes_and_plays_the_bundled_bots_alone(flip7):
    source = (SOURCE / "bots/ten_lines.py").read_text()
    assert source in (SOURCE / "README.md").read_text()
    assert len(source.splitlines()) == 10
    bots = by_name(flip7.json("run", flip7.write("mine.py", source), "--games", 240, "--seed", "s"))
    assert set(bots) == {"mine", "random", "stay-at-25", "counter", "racer", "champion"}
    assert bots["mine"]["games"] == 160 and bots["mine"]["wins"] > bots["random"]["wins"]
    assert not any(bots["mine"]["faults"].values())


def test_a_seed_gives_the_same_games_at_any_jobs_and_batch_size(flip7):
    variants = [["-j1"], ["-j", 3], ["--jobs=2", "--at-once", 1], ["--no-pin"]]
    runs = [flip7.json("run", *FOUR, "--games", 400, "--seed", "s", *variant) for variant in variants]
    records = [[game["record"] for game in flip7.games(run["results"])] for run in runs]
    assert all(run["bots"] == runs[0]["bots"] for run in runs)
    assert all(each == records[0] for each in records)
    assert len(set(records[0])) == 400
    assert flip7.json("run", *FOUR, "--games", 400, "--seed", "t")["bots"] != runs[0]["bots"]


def test_standings_on_the_file_repeat_the_runs(flip7):
    played = flip7.json("run", *FOUR, "--games", 200, "--anchor", "counter=1000", "--out", "r.jsonl")
    assert flip7.json("standings", "r.jsonl") == as_stored(played)
    assert [by_name(played)["counter"][key] for key in ("elo", "elo_low", "elo_high")] == [1000] * 3
    assert re.fullmatch("[0-9a-f]{32}", played["seed"])


def test_the_results_file_has_a_header_and_a_short_line_for_each_game(flip7):
    standings = flip7.json("run", *FOUR, "--games", 101, "--seed", "demo", "--deck", "freeze=1,x2=0")
    header = flip7.lines(standings["results"])[0]
    games = flip7.games(standings["results"])
    assert standings["results"].startswith("flip7-results/")
    assert (header["type"], header["format"], header["dealing"]) == ("header", 1, 1)
    assert header["settings"]["deck"] == {"x2": 0, "freeze": 1} and header["settings"]["move_ms"] == 1000
    assert [game["game"] for game in games] == list(range(104))
    assert all(game["totals"][game["winner"]] == max(game["totals"]) >= 200 for game in games)
    assert Counter(game["bots"][game["winner"]] for game in games) == Counter(
        {bot["name"]: bot["wins"] for bot in standings["bots"]}
    )
    assert max(len(json.dumps(game, separators=",:")) for game in games) < 800


@pytest.mark.parametrize("bots, seats, games", [(2, 4, 2000), (3, 3, 2001), (6, 4, 3000)])
def test_the_default_seats_and_games_follow_the_field(flip7, bots, seats, games):
    standings = flip7.json("run", *["random"] * bots, "--target", 20)
    assert standings["games"] == games and len(standings["bots"]) == bots
    assert flip7.lines(standings["results"])[0]["settings"]["seats"] == seats


@pytest.mark.parametrize("seats", [2, 5, 18])
@pytest.mark.parametrize("rules", ["classic", "revised"])
def test_every_bot_sits_in_every_seat_equally_often(flip7, seats, rules):
    flip7(
        "run",
        "counter",
        "racer",
        "random",
        "--seats",
        seats,
        "--rules",
        rules,
        "--games",
        6 * seats,
        "--out",
        "r",
    )
    games = flip7.games("r")
    counts = Counter((seat, name) for game in games for seat, name in enumerate(game["bots"]))
    assert len(counts) == 3 * seats and set(counts.values()) == {2 * seats}
    assert not any(game["faults"] for game in games)


def test_a_gauntlet_plays_only_tables_that_hold_its_bots(flip7):
    field = [f"stay-at {points}" for points in range(20, 28)]
    flip7("run", *field, "--gauntlet", "stay-at-22", "--gauntlet", "stay-at-26", "--games", 220, "--out", "r")
    tables = {frozenset(game["bots"]) for game in flip7.games("r")}
    assert len(tables) == 55 and all(table & {"stay-at-22", "stay-at-26"} for table in tables)


def test_the_table_says_whether_the_leader_is_really_ahead(flip7):
    clear = flip7("run", "racer", "stay-at 12", "--games", 400, "--seed", "s", "--out", "a.jsonl").stdout
    close = flip7("run", "counter", "counter", "--games", 40, "--seed", "s").stdout
    assert clear.split("\n")[0].split() == "# Bot Elo 95% Ahead Games Wins Score Busts Think Faults".split()
    assert "racer is really ahead" in clear and clear.endswith("Seed:    s\nResults: a.jsonl\n")
    assert "More games are needed" in close and "\033" not in clear + close


def test_a_bot_that_never_wins_has_only_an_upper_bound_and_widens_no_other(flip7):
    standings = flip7.json(
        "run", "counter", "racer", "stay-at 0", "--games", 900, "--seed", "s", "--out", "r"
    )
    first, second, last = standings["bots"]
    assert last["wins"] == 0 and last["elo_low"] is None and last["elo_high"] < second["elo_low"]
    assert first["elo"] + second["elo"] == pytest.approx(3000, abs=0.11)
    assert first["elo_high"] - first["elo"] < 13
    assert f"< {last['elo_high']:.0f}" in flip7("standings", "r").stdout


def test_csv_holds_the_same_figures_as_json(flip7):
    rows = list(
        csv.DictReader(io.StringIO(flip7("run", *FOUR[1:], "--games", 90, "--csv", "--out", "r").stdout))
    )
    bots = flip7.json("standings", "r")["bots"]
    for key in ("elo", "elo_low", "elo_high", "games", "wins", "mean_score", "bust_rate"):
        assert [float(row[key]) for row in rows] == [bot[key] for bot in bots]


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_live_progress_and_colour_unless_refused(flip7, no_color):
    slow = flip7.bot("slow.py", "time.sleep(0.001); answer(ask)")
    ours, theirs = pty.openpty()
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    process = flip7.start("run", slow, "counter", "--games", 16, "-j1", stdout=theirs, stderr=theirs, env=env)
    os.close(theirs)
    shown = b""
    with pytest.raises((OSError, EOFError)):
        while chunk := os.read(ours, 4096):
            shown += chunk
        raise EOFError
    os.close(ours)
    assert process.wait() == 0
    assert re.search(rb"\r\d+/16 games, [\d.]+/s, [\d.]+ \w+ left \| \w+ [\d.]+%", shown)
    assert bool(re.search(rb"\033\[\d+m", shown)) == (not no_color)


def test_the_installed_program_uses_its_own_bundled_bots(installed):
    spy = installed.bot(
        "spy.py",
        on_line="""
        if ask.get("id") == 30:
            os.system(f"ps -ww -o args= --ppid {os.getppid()} > seen")""",
    )
    installed("run", spy, "counter", "--games", 4, "-j1", "--seed", "s")
    assert (
        f"{installed.program.resolve().parents[1]}/libexec/flip7/counter"
        in (installed.folder / "seen").read_text()
    )


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["run", "counter", "racer", "--game", "5"], "did you mean --games?"),
        (["run", "counter", "racer", "--games"], "--games needs a value"),
        (
            ["run", "counter", "racer", "--games", "ten"],
            "--games: must be a whole number from 1 to 1000000000",
        ),
        (["run", "counter", "racer", "--seats", "19"], "from 2 to 18"),
        (["run", "counter", "racer", "--rules", "modern"], "classic, revised, vengeance or brutal"),
        (["run", "counter", "racer", "--deck", "freeze=4"], "freeze: must be a whole number from 0 to 3"),
        (["run", "counter", "racer", "--deck", "12=1"], "number cards cannot be changed"),
        (["run", "counter", "racer", "--deck", "frieze=1"], 'did you mean "freeze"?'),
        (["run", "counter", "racer", "--json", "--csv"], "exclude each other"),
        (["run", "counter", "racer", "--strict=yes"], "takes no value"),
        (["run", "counter", "racer", "--gauntlet", "racr"], "did you mean racer?"),
        (["run", "counter", "racer", "--anchor", "nobody=1500"], "no bot is named nobody"),
        (["run", "counter", "racer", "--shard", "1/2"], "--shard needs --seed"),
        (["run", "counter", "racer", "--shard", "3/2", "--seed", "s"], "I from 1 to N"),
        (["run", "a=counter", "a=racer"], "two bots are named a"),
        (["run", "counter", "'stay-at 25"], "quote is never closed"),
        (["run", "counter", "stay-at many"], "stay-at takes one whole number"),
        (["run", "missing.json"], "cannot read missing.json"),
        (["run"], "there are no bots"),
        (["standings"], "too few arguments"),
        (["standings", "missing.jsonl"], "cannot read missing.jsonl"),
        (["standing"], "did you mean standings?"),
    ],
)
def test_bad_usage_gets_exit_2_and_the_cause_before_any_game(flip7, arguments, message):
    done = flip7(*arguments, status=2)
    assert message in done.stderr and done.stdout == ""
    assert not list(flip7.folder.iterdir())


def test_an_existing_results_file_is_never_overwritten(flip7):
    flip7.write("r.jsonl", "precious")
    assert "never overwritten" in flip7("run", "counter", "racer", "--out", "r.jsonl", status=2).stderr
    assert (flip7.folder / "r.jsonl").read_text() == "precious"


def test_every_command_has_help_with_an_example(flip7):
    commands = re.findall(r"^  (\w+)  ", flip7("--help").stdout, re.M)
    assert {"run", "standings", "replay", "bots"} <= set(commands)
    for command in commands:
        assert f"flip7 {command}" in flip7(command, "--help").stdout.split("Examples:")[1]
    assert re.fullmatch(r"flip7 \d+\.\d+\.\d+\n", flip7("--version").stdout)


def test_a_round_in_which_bots_that_never_stay_are_saved_for_ever_still_ends(flip7):
    crowded = ["--seats", 18, "--target", 1, "--deck", "freeze=0,x2=0,+2=0,+4=0,+6=0", "--rules", "revised"]
    flip7("run", "stay-at 999", "stay-at 998", *crowded, "--games", 360, "--seed", "s", "--out", "r")
    games = flip7.games("r")
    stalled = [game for game in games if "S" in game["record"]]
    assert len(games) == 360 and not any(game["faults"] for game in games)
    assert stalled and all(sum(map(str.isupper, game["record"])) > 1000 for game in stalled)
