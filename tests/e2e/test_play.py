import os
import re
import subprocess

import pytest
from harness import DATA, SOURCE, json_lines

SCENARIOS = json_lines((DATA / "scenarios.jsonl").read_text())
QUIET_DECK = ["--deck", "freeze=0,flip_three=0,second_chance=0"]


def events_of(done, kind):
    return [event for event in json_lines(done.stdout) if event["event"] == kind]


def moves_of(done):
    return [event["move"] for event in events_of(done, "choice")]


def test_a_watched_game_is_the_one_that_run_plays_from_the_same_seed(flip7):
    flip7("run", "counter", "racer", "stay-at 25", "--games", 3, "--seed", "demo", "--out", "r.jsonl")
    seating = [name.replace("stay-at-", "stay-at ") for name in flip7.games("r.jsonl")[0]["bots"]]
    events = flip7("play", *seating, "--seed", "demo", "--json").stdout
    assert events == flip7("replay", "r.jsonl", "--game", 0, "--json").stdout
    seed_line, story = flip7("play", *seating, "--seed", "demo").stdout.split("\n", 1)
    assert seed_line.endswith("--seed demo")
    assert story + "\n" == flip7("replay", "r.jsonl", "--game", 0).stdout


def test_the_printed_seed_deals_the_game_again(flip7):
    first = flip7("play", "counter", "random")
    seed = re.search(r"--seed (\w{32})\n", first.stdout)[1]
    assert flip7("play", "counter", "random", "--seed", seed).stdout == first.stdout
    assert flip7("play", "counter", "random").stdout != first.stdout


@pytest.mark.parametrize("seats", [1, 18])
def test_a_table_has_one_to_eighteen_seats_in_the_order_given(flip7, seats):
    names = [f"bot{seats - seat}" for seat in range(seats)]
    done = flip7("play", *(f"{name}=counter" for name in names), "--json", "--target", 60)
    assert events_of(done, "game_start")[0]["names"] == names
    assert max(events_of(done, "game_end")[0]["totals"]) >= 60


def test_people_can_play_every_scenario_of_the_rules_from_a_pipe(flip7):
    for scenario in SCENARIOS:
        moves = [move for _, move in scenario["moves"]]
        done = flip7("play", *["human"] * scenario["seats"], "--rules", scenario["rules"], "--json",
                     "--stack", ",".join(scenario["stack"]), input="".join(f"{move}\n" for move in moves))
        assert moves_of(done) == moves, scenario["name"]
        assert events_of(done, "round_end")[0]["points"] == scenario["points"], scenario["name"]
        assert "not one of the choices" not in done.stderr


@pytest.mark.parametrize("keys", ["hhs", "H\r\nh\r\nS\r\n", "h, h, s", "hit hit stay", "x7h\0é?h\x1b[Hs"])
def test_piped_keys_play_a_whole_game(flip7, keys):
    done = flip7("play", "me=human", "--stack", "3,4,+10", "--target", 17, input=keys)
    assert "me wins with 17." in done.stdout and done.stderr == ""


def test_a_slip_or_a_seat_that_cannot_be_picked_asks_again(flip7):
    done = flip7("play", "human", "human", "human", "--stack", "1,2,3,freeze", "--json", input="s2hh07z2")
    assert moves_of(done) == ["stay", "hit", 2]
    assert done.stderr.count("not one of the choices") == 5
    assert "human#2, who gets the Freeze? (seat 1 or 2;" in done.stderr


@pytest.mark.parametrize("keys, target", [("11\n", 11), ("1\n", 1), ("11", 11), ("19\x7f0\n", 10),
                                          ("12\n18\n19\n1001\n3\n", 3)])
def test_above_ten_seats_a_number_ends_with_enter(flip7, keys, target):
    stack = "freeze," + ",".join(["12"] * 11)
    done = flip7("play", *["human"] * 12, "--stack", stack, "--json", input=keys)
    assert moves_of(done) == [target]


def test_the_hint_is_the_advice_for_that_position(flip7):
    done = flip7("play", "human", "human", "--stack", "12,11", input="?")
    advice = flip7("advise", "--hand", 12, "--totals", "0,0", "--rival", "1=11").stdout.split("\n\n")[1]
    assert advice in done.stdout
    assert "busts you 12.0% of the time: 11 of the 92" in advice


def test_the_table_shows_every_hand_and_the_cards_still_to_play(flip7):
    done = flip7("play", "a=human", "b=human", "c=human", "--stack", "7,9,8,9,x2", input="shh")
    assert [row.split() for row in done.stdout.splitlines()[-7:-3]] == [
        ["Seat", "Banked", "Hand", "Sum", "Status", "Cards"],
        ["0", "a", "0", "7", "7", "stayed", "[7]"],
        ["1", "b", "0", "0", "0", "busted", "[9]"],
        [">", "2", "c", "0", "16", "16", "active", "[8]", "[x2]"]]
    done = flip7("play", "a=human", "b=human", "--stack", "flip_three,freeze,freeze,4", input="1")
    assert re.search(r"> +1 b +0 +4 +4 +active +\[4\]\n", done.stdout)
    assert "Seat 1 has still to play a Freeze." in done.stdout


@pytest.mark.parametrize("keys, reason", [("", "the input has ended"), ("q", "you quit")])
def test_leaving_ends_the_game_with_a_message(flip7, keys, reason):
    done = flip7("play", "human", "counter", "--stack", "1,2", input=keys)
    assert done.stderr == f"flip7: {reason}, so the game is left unfinished\n"
    assert " wins with " not in done.stdout


def test_endless_input_with_no_legal_move_is_given_up(flip7):
    done = flip7.shell("flip7 play human counter --stack freeze < <(yes s)", status=2)
    assert "no legal move in 1000 tries" in done.stderr


def test_a_folder_named_human_does_not_take_the_seat(flip7):
    flip7.write("human/bot.json", '{"command": ["counter"]}')
    assert "hit or stay" in flip7("play", "human", "--stack", 5).stdout
    assert " wins with " in flip7("play", "./human", "--stack", 5).stdout


def test_debug_output_is_shown_and_kept_out_of_the_json(flip7):
    bot = flip7.bot("noisy.py", """
        print("thinking \\x1b[2J")
        print("aside", file=sys.stderr)
        answer(ask)""")
    done = flip7("play", bot, "counter", "--json", "--seed", "demo", "--no-clock")
    assert all(line["type"] == "event" for line in json_lines(done.stdout))
    assert "[noisy] thinking \\x1b[2J\n" in done.stderr and "[noisy] aside\n" in done.stderr
    assert "--seed demo" in done.stderr


def test_a_fault_forfeits_and_the_game_goes_on(flip7):
    bot = flip7.bot("quitter.py", "sys.exit(3)")
    done = flip7("play", bot, "counter", "--stack", "1,2", "--json", "--no-clock")
    assert [(event["seat"], event["fault"]) for event in events_of(done, "forfeit")] == [(0, "crash")]
    assert events_of(done, "game_end")[0]["winner"] == 1


def test_a_bot_that_cannot_start_stops_the_game_before_it_begins(flip7):
    flip7.write("broken.py", "import nowhere\n")
    done = flip7("play", "human", "broken.py", status=2)
    assert done.stdout == "" and "the bot broken cannot start" in done.stderr and "nowhere" in done.stderr


def test_a_stack_is_checked_again_after_a_shuffle(flip7):
    # One card a round; the shuffle comes as round 86 starts, and its pile has a single 0.
    deck = [str(number) for number in range(13) for _ in range(max(number, 1))]
    deck += ["+2", "+4", "+6", "+8", "+10", "x2"]
    game = ["play", "human", "--target", 10000, *QUIET_DECK, "--json", "--stack"]
    done = flip7(*game, ",".join(deck + ["0", "1"]), input="s" * 86)
    assert [event["card"] for event in events_of(done, "draw")] == deck + ["0", "1"]
    done = flip7(*game, ",".join(deck + ["0", "0"]), input="s" * 86, status=2)
    assert [event["card"] for event in events_of(done, "draw")] == deck + ["0"]
    assert "its card number 87 is 0, but the pile has none" in done.stderr


@pytest.mark.parametrize("arguments, cause", [
    ([], "too few arguments"),
    (["counter"] * 19, "at most 18 seats, not 19"),
    (["me=human", "me=human"], "two bots are named me"),
    (["nobody-at-all"], "nobody-at-all"),
    (["counter", "--stack", "7,13"], "--stack: there is no card 13"),
    (["counter", "--stack", "2,2,5,2"], "3 of the card 2, but the deck has only 2"),
    (["counter", "--stack", "freeze", "--deck", "freeze=0"], "the deck has no freeze"),
])
def test_a_bad_request_is_refused_with_its_cause(flip7, arguments, cause):
    done = flip7("play", *arguments, status=2)
    assert cause in done.stderr and done.stdout == ""


def test_a_reader_that_has_gone_ends_the_game_quietly(flip7):
    read_end, write_end = os.pipe()
    os.close(read_end)
    game = flip7.start("play", "counter", "racer", stdout=write_end, stdin=subprocess.DEVNULL)
    os.close(write_end)
    assert game.stderr.read() == "" and game.wait() == 141


def test_a_person_has_no_clock_while_a_bot_has(flip7):
    bot = flip7.bot("stuck.py", "time.sleep(1000)")
    game = flip7.start("play", "human", bot, "--stack", "9,1", "--target", 9, "--move-ms", 1, "--json",
                       stdin=subprocess.PIPE)
    assert any("The pile has" in line for line in game.stderr)
    flip7("play", "counter", "--target", 1)  # Takes far longer than the move time.
    events = json_lines(game.communicate("s")[0])
    assert [event["seat"] for event in events if event["event"] == "forfeit"] == [1]
    assert events[-1]["winner"] == 0


def test_the_manuals_commands_work(flip7):
    page = (SOURCE / "docs/playing.md").read_text(encoding="utf-8")
    assert "wins with 17" in flip7.shell("".join(re.findall(r"```sh\n(.*?)```", page, re.S))).stdout
