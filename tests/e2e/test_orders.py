"""Every kind of order, carried out by real workers and bots. The scheduler is tests/orders/every_order.c."""

import pytest
from harness import BUILD, json_lines

STAY_AT = BUILD / "libexec" / "flip7" / "stay-at"
HOUSE, GUESTS = f"house='{STAY_AT}' 25", [f"g{points}='{STAY_AT}' {points}" for points in (15, 30)]
DUELS = 6


def play(flip7, results, jobs, guests=GUESTS, status=0):
    return flip7.execute([BUILD / "tests/orders/every_order", results, str(jobs), HOUSE, *guests], status)


def played(flip7, results):
    return [{**game, "think_us": None} for game in flip7.games(results)]


def test_bots_join_and_the_games_are_the_same_at_any_number_of_workers(flip7):
    play(flip7, "one.jsonl", 1)
    play(flip7, "three.jsonl", 3)
    lines = flip7.lines("one.jsonl")
    assert (lines[0]["format"], [bot["name"] for bot in lines[0]["bots"]]) == (2, ["house"])
    assert [line["bot"]["name"] for line in lines if line["type"] == "join"] == ["g15", "g30"]
    games = played(flip7, "one.jsonl")
    assert [game["bots"][0] for game in games] == [
        name for name in ("g15", "g30", "g15") for _ in range(2 * DUELS)]
    assert games == played(flip7, "three.jsonl")
    assert all(abs(sum(game["seat_luck"])) < 1e-4 and game["seat_luck"][0] != 0 for game in games)


def test_a_round_played_again_from_a_prefix_gets_the_same_cards_and_stops_at_its_end(flip7):
    play(flip7, "r.jsonl", 2)
    games = flip7.games("r.jsonl")
    for duel, again in zip(games, games[DUELS:2 * DUELS]):
        assert (again["deal"], again["round_only"], again["winner"]) == (duel["deal"], True, None)
        assert 0 < again["from"] < len(again["record"]) < len(duel["record"])
        assert duel["record"].startswith(again["record"])
        events = json_lines(flip7("replay", "r.jsonl", "--game", duel["game"], "--json").stdout)
        assert [event["totals"] for event in events if event["event"] == "round_end"][1] == again["totals"]


def test_a_bot_that_leaves_is_given_its_end_of_input_and_starts_afresh_when_it_comes_back(flip7):
    note = "import atexit; note = lambda word: print(sys.argv[1], word, file=open('life', 'a'), flush=True)"
    wait = "while sys.argv[1] == 'b' and 'a ends' not in open('life').read(): time.sleep(0.01)"
    flip7.bot("guest.py", setup=f"{note}\n{wait}\nnote('starts'); atexit.register(note, 'ends')")
    play(flip7, "r.jsonl", 1, ["a=guest.py a", "b=guest.py b"])
    life = (flip7.folder / "life").read_text().splitlines()
    assert life[:3] == ["a starts", "a ends", "b starts"]
    assert sorted(life[3:]) == ["a ends", "a starts", "b ends"]


def test_a_bot_that_wants_events_is_told_a_replayed_round_s_game_from_its_start(flip7):
    flip7.bot("guest.py", on_line="ask['type'] == 'event' and print(line, end='', file=open('told', 'a'))",
              events=True)
    play(flip7, "r.jsonl", 1, ["guest.py"])
    told = {}
    for event in flip7.lines("told"):
        told.setdefault(event.pop("game"), []).append(event)
    assert told[DUELS][0]["event"] == "game_start"
    assert told[DUELS] == told[0][:len(told[DUELS])]
    assert sum(event["event"] == "round_end" for event in told[DUELS]) == 2


def test_a_bot_that_joins_and_cannot_start_loses_only_its_own_games(flip7):
    flip7.write("broken.py", "raise SystemExit(1)")
    play(flip7, "r.jsonl", 2, [GUESTS[0], "broken.py"])
    games = flip7.games("r.jsonl")
    assert len(games) == 6 * DUELS
    assert all(bool(game["faults"]) == (game["bots"][0] == "broken") for game in games)


@pytest.mark.parametrize("kept", [1, 2, 5, 8, 11, 15, 24, 39])
def test_a_run_that_chooses_as_it_goes_resumes_from_any_line(flip7, kept):
    play(flip7, "whole.jsonl", 3)
    lines = (flip7.folder / "whole.jsonl").read_text().splitlines(keepends=True)
    flip7.write("cut.jsonl", "".join(lines[:kept]))
    play(flip7, "cut.jsonl", 2)
    assert played(flip7, "cut.jsonl") == played(flip7, "whole.jsonl")
    assert len(flip7.lines("cut.jsonl")) == len(lines)


def test_a_file_whose_games_the_scheduler_would_not_have_ordered_is_not_resumed(flip7):
    play(flip7, "r.jsonl", 1)
    flip7.write("r.jsonl", (flip7.folder / "r.jsonl").read_text().replace('"deal":1002', '"deal":7', 1))
    assert "game 2 is not one that this run would have played" in play(flip7, "r.jsonl", 1, status=2).stderr


def test_a_kind_of_run_that_is_not_known_is_refused_by_name(flip7):
    play(flip7, "r.jsonl", 1)
    flip7.write("r.jsonl", (flip7.folder / "r.jsonl").read_text().replace('"tune"', '"swiss"', 1))
    for command in "standings", "replay":
        said = flip7(command, "r.jsonl", status=2).stderr
        assert 'the kind "swiss", which this release does not know' in said
