"""--resume, and results files that were cut short or damaged."""

import json
import os
import random
import re
import shutil
import signal

import pytest
from harness import DATA, SANITIZED, as_stored, by_name, wait_for
from mishaps import LONG_MS, children, duel, faults, outcome, wait_until_gone

pytestmark = pytest.mark.reads_input

RUN = ["run", "counter", "stay-at 22", "random", "--seed", "s", "--move-ms", LONG_MS]


def essence(flip7, results):
    return [{key: value for key, value in game.items() if key != "think_us"} for game in flip7.games(results)]


def test_a_run_killed_at_many_points_ends_as_an_unbroken_one(flip7):
    chance = random.Random(7)
    path = flip7.folder / "r.jsonl"
    flip7(*RUN, "--games", 3, "--out", "r.jsonl")
    for _ in range(8 if SANITIZED else 20):
        size = path.stat().st_size + chance.randrange(100, 60000)
        run = flip7.start("run", "--resume", "r.jsonl", "--games", 10 ** 6, "--at-once", 1, "-j",
                          chance.randint(1, 3))
        wait_for(lambda: path.stat().st_size > size, "more games")
        keeper = chance.choice(children(flip7, run.pid))
        victim, number = chance.choice([(run.pid, signal.SIGKILL), (run.pid, signal.SIGINT),
                                        (keeper, signal.SIGKILL),
                                        (children(flip7, keeper)[0], signal.SIGKILL)])
        os.kill(victim, number)
        assert run.wait() in (5, 130, -signal.SIGKILL)
        wait_until_gone(flip7)
    # The run was made endless so that no kill could come too late; now it is given an end.
    games = 3 * (max(map(int, re.findall(r'"block":(\d+)', path.read_text()))) + 5)
    path.write_text(path.read_text().replace('"amend","games":1000002', f'"amend","games":{games}'))
    resumed = flip7.json("run", "--resume", "r.jsonl")
    assert outcome(resumed) == outcome(flip7.json(*RUN, "--games", games, "--out", "whole.jsonl"))
    assert essence(flip7, "r.jsonl") == essence(flip7, "whole.jsonl") and resumed["games"] == games


@pytest.mark.parametrize("half", range(2))
@pytest.mark.slow
def test_a_file_cut_at_any_byte_of_its_last_lines_resumes_to_the_same_standings(flip7, half):
    flip7("run", "a=random", "b=stay-at 9", "--seats", 2, "--target", 9, "--games", 2, "-j1", "--out",
          "whole.jsonl")
    whole = flip7.json("run", "--resume", "whole.jsonl", "--games", 4, "-j1")
    lines = (flip7.folder / "whole.jsonl").read_bytes().splitlines(keepends=True)
    assert [json.loads(line)["type"] for line in lines[-3:]] == ["amend", "game", "game"]
    data = b"".join(lines)
    step = 14 if SANITIZED else 2  # A sanitized run is several times slower to start.
    for size in range(len(b"".join(lines[:-3])) - 2 + half, len(data) + 1, step):
        (flip7.folder / "r.jsonl").write_bytes(data[:size])
        done = flip7("run", "--resume", "r.jsonl", "--games", 4, "-j1", "--json")
        assert outcome(json.loads(done.stdout)) == outcome(whole), size
        assert essence(flip7, "r.jsonl") == essence(flip7, "whole.jsonl"), size
        assert ("is torn" in done.stderr) == (b"\n" not in data[size - 1:size + 1]), size


def test_the_zeros_that_a_power_cut_leaves_at_the_end_are_dropped(flip7):
    whole = flip7.json(*RUN, "--games", 30, "--out", "r.jsonl")
    path = flip7.folder / "r.jsonl"
    path.write_bytes(path.read_bytes()[:-2000] + bytes(4096))
    done = flip7("run", "--resume", "r.jsonl", "--json")
    assert "is torn" in done.stderr and outcome(json.loads(done.stdout)) == outcome(whole)
    assert len(flip7.games("r.jsonl")) == 30


def changed(line, **fields):
    return json.dumps({**json.loads(line), **fields}).encode()


DAMAGE = {
    "cut": lambda line: line[:100],
    "zeros": lambda line: line[:50] + bytes(40) + line[90:],
    "joined": lambda line: line + line,
    "winner": lambda line: changed(line, winner=(json.loads(line)["winner"] + 1) % 3),
    "totals": lambda line: changed(line, totals=[1, 2, 3]),
    "bots": lambda line: changed(line, bots=["counter", "random", "stranger"]),
    "number": lambda line: changed(line, game=3000, block=1000),
    "record": lambda line: changed(line, record=json.loads(line)["record"][:-1]),
    "faults": lambda line: changed(line, faults=[{"seat": 0, "fault": "crash", "detail": ""}]),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_line_is_an_error_with_its_number_and_the_file_is_left_alone(flip7, damage):
    flip7(*RUN, "--games", 9, "--out", "r.jsonl")
    path = flip7.folder / "r.jsonl"
    lines = path.read_bytes().split(b"\n")
    lines[4] = DAMAGE[damage](lines[4])
    path.write_bytes(b"\n".join(lines))
    for command in ["standings"], ["run", "--resume"]:
        done = flip7(*command, "r.jsonl", status=2)
        assert "r.jsonl: line 5: " in done.stderr and done.stdout == ""
    assert path.read_bytes() == b"\n".join(lines)


def test_a_larger_games_extends_the_run_from_any_folder(flip7):
    bot = flip7.bot("bots/mine.py")
    flip7(*RUN, bot, "--games", 8, "--logs", "logs", "--out", "r.jsonl")
    longer = flip7.json("run", "--resume", "../r.jsonl", "--games", 21, cwd=flip7.folder / "bots")
    assert outcome(longer) == outcome(flip7.json(*RUN, bot, "--games", 24))
    assert {"type": "amend",
            "games": 24} in flip7.lines("r.jsonl") and not (flip7.folder / "bots/logs").exists()


def test_resuming_a_finished_run_with_its_own_command_changes_nothing(flip7):
    played = flip7.json(*RUN, "--games", 8, "--out", "r.jsonl")
    before = (flip7.folder / "r.jsonl").read_bytes()
    again = flip7.json(*RUN, "--games", 8, "--out", "r.jsonl", "--resume", "r.jsonl")
    assert as_stored(again) == as_stored(played)
    assert (flip7.folder / "r.jsonl").read_bytes() == before


@pytest.mark.parametrize("change, message", [
    (["--rules", "revised"], 'rules "classic", not "revised"'), (["--target", 100], "target 200, not 100"),
    (["--deck", "x2=0"], "deck"), (["--seats", 4], "seats 3, not 4"), (["--seed", "t"], 'seed "s", not "t"'),
    (["--gauntlet", "counter"], "gauntlet"), (["--games", 3], "can only extend"),
    (["racer"], "cannot add a bot"),
    (["--out", "other.jsonl"], "leave out --out"), (["--rules", "revised", "--force"], "rules")], ids=str)
def test_a_resume_with_other_settings_is_refused_by_name(flip7, change, message):
    flip7(*RUN, "--games", 6, "--out", "r.jsonl")
    before = (flip7.folder / "r.jsonl").read_bytes()
    assert message in flip7("run", "--resume", "r.jsonl", *change, status=2).stderr
    assert (flip7.folder / "r.jsonl").read_bytes() == before


def test_a_changed_bot_is_refused_unless_forced_and_then_stays_one_row(flip7):
    before = by_name(json.loads(duel(flip7, flip7.bot("mine.py"), "--json").stdout))["mine"]
    flip7.bot("mine.py", setup="# Mended.")
    refusal = flip7("run", "--resume", "r.jsonl", "--games", 8, status=2).stderr
    assert "the bot mine has changed" in refusal and "--force" in refusal
    flip7("run", "--resume", "r.jsonl", "--games", 8, "--force")
    bots = by_name(flip7.json("run", "--resume", "r.jsonl", "--games", 12))
    amendment = next(line for line in flip7.lines("r.jsonl") if line["type"] == "amend")
    assert set(bots) == {"mine", "rival"} and bots["mine"]["games"] == 12
    assert bots["mine"]["version"] == amendment["bots"][0]["version"] != before["version"]


def test_a_bot_that_has_gone_stops_a_resume_and_can_be_named_in_its_new_place(flip7):
    duel(flip7, flip7.bot("old/mine.py"))
    (flip7.folder / "old").rename(flip7.folder / "new")
    assert "the bot mine cannot start" in flip7("run", "--resume", "r.jsonl", "--games", 8, status=2).stderr
    assert flip7.json("run", "new/mine.py", "--resume", "r.jsonl", "--games", 8)["games"] == 8


def test_a_resume_keeps_the_clocks_and_records_new_ones(flip7):
    duel(flip7, flip7.bot("mine.py",
                          on_line="'move_ms' in ask and print(ask['move_ms'], file=open('ms.log', 'a'))"))
    for options in ["--games", 6], ["--games", 8, "--move-ms", 99999], ["--games", 10]:
        flip7("run", "--resume", "r.jsonl", "-j1", *options)
    assert (flip7.folder / "ms.log").read_text().split() == [str(LONG_MS)] * 2 + ["99999"] * 2


@pytest.mark.parametrize("text, message", [
    ("", "is empty"), ('{"type":"head', "not a results file"), ('{"games": 5}\n', "not a results file"),
    ('{"type":"header","format":2}\n', "upgrade flip7"),
    ('{"type":"header","format":3,"settings":{"rules":"later"}}\n', 'the rules "later"')])
def test_what_is_no_results_file_is_refused_and_left_alone(flip7, text, message):
    flip7.write("r.jsonl", text)
    assert message in flip7("run", "--resume", "r.jsonl", status=2).stderr
    assert (flip7.folder / "r.jsonl").read_text() == text


@pytest.fixture
def format1(flip7):
    """The files of the first release. No later one may change them, or what these tests expect of them."""
    shutil.copytree(DATA / "format1", flip7.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for folder in flip7.folder, flip7.folder / "boxed":
        folder.chmod(0o755)
    return flip7


def test_a_results_file_of_format_1_gives_the_standings_that_it_always_did(format1):
    standings = format1.json("standings", "results.jsonl")
    assert (standings["games"], standings["decisions"], standings["seed"]) == (36, 2230, "format one")
    assert [(bot["name"], bot["games"], bot["wins"], bot["faults"]["invalid"], bot["elo"])
            for bot in standings["bots"]] == [
        ("Бот", 27, 14, 0, 1617.8), ("steady-20", 27, 12, 0, 1584.8), ("boxed", 27, 8, 0, 1509),
        ("unlucky", 27, 2, 2, 1288.5)]
    assert format1("replay", "results.jsonl", "--json").stdout.count('"game_end"') == 36


def test_a_tournament_file_of_format_1_deals_the_same_games_to_the_same_versions(format1):
    format1("run", "tournament.json", "--games", 36, "--out", "r.jsonl")
    old, new = format1.lines("results.jsonl")[0], format1.lines("r.jsonl")[0]
    assert new["run"] == old["run"] == "ae03474dd2684288"
    assert {bot["name"]: bot["version"] for bot in new["bots"]} == {
        "steady-20": "8cc311aca271676a", "unlucky": "a53f651e3d3fe785", "Бот": "0b4baca8d2878c2f",
        "boxed": "8079b988c97efc8d"}
    for key in "bots", "record", "totals", "winner":
        assert [game[key] for game in format1.games("r.jsonl")] == [
            game[key] for game in format1.games("results.jsonl")]


def test_a_results_file_of_format_1_can_be_resumed(format1):
    resumed = format1.json("run", "tournament.json", "--resume", "results.jsonl", "--games", 48)
    assert outcome(resumed) == outcome(format1.json("run", "tournament.json", "--games", 48))
    assert {fault["bot"] for fault in faults(format1, "results.jsonl")} == {"unlucky"}
