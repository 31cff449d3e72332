"""What is given twice, what is misspelt, and the options that commands share."""

import pytest
from harness import by_name

pytestmark = pytest.mark.reads_input


@pytest.mark.parametrize("command, apart, together", [
    (["advise", "--hand", "12,9"], ["--seen", "12,12", "--seen", "9,9"], ["--seen", "12,12,9,9"]),
    (["advise"], ["--hand", "12", "--hand", "9,+4"], ["--hand", "12,9,+4"]),
    (["advise", "--hand", "7"], ["--totals", "120", "--totals", "150,90"], ["--totals", "120,150,90"]),
    (["advise", "--hand", "7"], ["--deck", "x2=0,freeze=2", "--deck", "freeze=1"],
     ["--deck", "x2=0,freeze=1"]),
    (["play", "counter", "racer", "--seed", "s"], ["--stack", "7", "--stack", "freeze"],
     ["--stack", "7,freeze"]),
])
def test_a_list_that_is_given_twice_adds_up(flip7, command, apart, together):
    assert flip7(*command, *apart, "--json").stdout == flip7(*command, *together, "--json").stdout


def test_the_last_amount_wins_without_a_word_and_a_dropped_name_is_warned_of(flip7):
    done = flip7("run", "counter", "racer", "--games", 400, "--games", 8, "--seed", "a", "--seed", "b",
                 "--out", "r.jsonl")
    assert len(flip7.games("r.jsonl")) == 8 and "only the last" not in done.stderr
    for command, flag, earlier, later in [("replay", "--bot", "racer", "counter"), ("replay", "--game", 1, 2),
                                          ("standings", "--anchor", "racer=0", "counter=0")]:
        said = flip7(command, "r.jsonl", flag, earlier, flag, later).stderr
        assert f"{flag} takes one value, so only the last counts: {later}, and not {earlier}" in said


@pytest.mark.parametrize("command, typed, meant", [
    ("run", "--gmaes", "--games"), ("run", "--game", "--games"), ("run", "-games", "--games"),
    ("run", "--sand", "--sandbox"), ("run", "--move_ms", "--move-ms"), ("standings", "--games", None),
    ("standings", "--jobs", None), ("play", "--games", None), ("knockout", "--bot", None),
    ("advise", "--seats", None),
])
def test_only_an_option_that_is_close_is_suggested(flip7, command, typed, meant):
    said = flip7(command, typed, 1, status=2).stderr
    assert f"did you mean {meant}?" in said if meant else "did you mean" not in said


@pytest.mark.parametrize("command", [["advise", "--hand", "7"], ["play", "human", "counter"]])
def test_the_owner_of_a_box_is_told_which_rules_it_has(flip7, command):
    assert "--rules revised" in flip7(*command).stdout
    assert "--rules revised" not in flip7(*command, "--rules", "classic").stdout
    assert "--rules revised" in flip7(command[0], "--help").stdout


def test_a_run_that_is_out_of_time_ends_on_whole_blocks_and_can_go_on(flip7):
    done = flip7("run", "counter", "racer", "random", "--games", 900000000, "--max-seconds", 0.2, "-j", 3,
                 "--out", "r.jsonl")
    numbers = [game["game"] for game in flip7.games("r.jsonl")]
    assert numbers and numbers == list(range(len(numbers))) and len(numbers) % 3 == 0
    flip7.shell(done.stderr.splitlines()[-1] + " --max-seconds 0.1")
    assert len(flip7.games("r.jsonl")) > len(numbers)
    assert "a number above 0" in flip7("run", "counter", "--max-seconds", 0, status=2).stderr


@pytest.mark.parametrize("option", [["--gauntlet", "kate"], ["--anchor", "kate=1500"]])
def test_a_bot_that_an_option_names_and_that_cannot_start_is_reported_as_such(flip7, option):
    flip7.write("kate.py", "raise SystemExit('no numpy')")
    said = flip7("run", "kate.py", "counter", "racer", "--skip-broken", *option, status=2).stderr
    said = said.split(f"{option[0]}: ")[1]
    assert "kate cannot start" in said and "no numpy" in said


def test_a_gauntlet_and_an_anchor_take_a_name_with_its_version(flip7):
    version = flip7.json("run", "counter", "random", "--games", 4)["bots"][0]["version"]
    named = f"counter@{version[:6]}"
    standings = flip7.json("run", "counter", "racer", "random", "--seats", 2, "--games", 8,
                           "--gauntlet", named, "--anchor", f"{named}=1000")
    counter = by_name(standings)["counter"]
    assert (counter["games"], counter["elo"]) == (8, 1000)
    flip7("run", "counter", "racer", "random", "--games", 3, "--gauntlet", named, "--gauntlet", "racer",
          "--out", "two.jsonl")
    assert flip7.lines("two.jsonl")[0]["settings"]["gauntlet"] == ["counter", "racer"]


@pytest.mark.parametrize("flag", ["--logs", "--transcript"])
def test_a_league_keeps_its_own_logs_and_so_offers_no_option_for_them(flip7, flag):
    assert flag in flip7("run", "--help").stdout and flag not in flip7("league", "--help").stdout
    assert f"league has no option {flag}" in flip7("league", "cs101", flag, status=2).stderr
