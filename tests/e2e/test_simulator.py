"""The Python starter's simulator, against what the referee recorded."""

import json
import random
import sys
from collections import Counter, defaultdict
from itertools import takewhile

import pytest
from harness import DATA, SANITIZED, SOURCE, json_lines

sys.path.insert(0, str(SOURCE / "bots" / "starters" / "python"))
from simulator import FULL_DECK, Position, hand_points  # noqa: E402

pytestmark = pytest.mark.skipif(SANITIZED, reason="the sanitizers do not look into Python")

NOT_THE_POSITION = ("game", "rand", "bot", "move", "winner", "fault")
# Bots that stay late meet the rare rules: nested Flip Threes, Flip 7 and an empty pile.
BOTS = ["random", "stay-at 45", "racer"]
TABLES = {
    "duel": dict(games=80, seats=2, target=60),
    "three seats": dict(games=45, seats=3, target=60),
    "the usual game": dict(games=12, seats=4, target=200),
    "ties at the target": dict(games=40, seats=5, target=5),
    "house deck": dict(games=30, seats=4, target=80),
    "largest table": dict(games=18, seats=18, target=60),
}


def record(flip7, bots, rules, games, seats, target, deck=None):
    house = ["--deck", ",".join(f"{card}={copies}" for card, copies in deck.items())] if deck else []
    flip7("run", *bots, "--rules", rules, "--games", games, "--seats", seats, "--target", target, *house,
          "--seed", "simulator", "--jobs", 1, "--out", "games.jsonl")
    events, questions = defaultdict(list), defaultdict(list)
    for event in json_lines(flip7("replay", "games.jsonl", "--json").stdout):
        events[event["game"]].append(event)
    for question in json_lines(flip7("replay", "games.jsonl", "--questions").stdout):
        questions[question["game"]].append({k: v for k, v in question.items() if k not in NOT_THE_POSITION})
    assert len(events) >= games
    return [(events[game], questions[game]) for game in events]


def follow(position, events, questions):
    """Plays a recorded game, matching every question both ways."""
    asked = iter(questions)
    for event in events:
        kind = event["event"]
        if kind in ("draw", "choice", "forfeit"):
            assert position.actor == event["seat"]
        if kind in ("choice", "forfeit") and not position.me.forfeited and event.get("fault") != "retired":
            question = next(asked)
            assert position.to_question() == question
            assert Position.from_question(question) == position
        if kind == "forfeit":
            position.me.forfeited = True
        elif kind in ("draw", "choice"):
            position.step(event["card" if kind == "draw" else "move"])
    assert next(asked, None) is None
    assert position.need == "nothing"
    assert position.winner() == events[-1]["winner"]
    assert [player.total for player in position.players] == events[-1]["totals"]


def follow_all(flip7, bots, rules, games, **table):
    recorded = record(flip7, bots, rules, games, **table)
    for events, questions in recorded:
        follow(Position.new_game(rules=rules, **table), events, questions)
    return recorded


@pytest.mark.parametrize("rules", ["classic", "revised", "vengeance", "brutal"])
@pytest.mark.parametrize("table", TABLES)
def test_every_recorded_question_matches(flip7, rules, table):
    first_game = rules in ("classic", "revised")
    deck = {"freeze": 0, "second_chance": 1, "x2": 0} if first_game else {"swap": 1, "half": 0, "-2": 0}
    follow_all(flip7, BOTS, rules, **TABLES[table], deck=deck if table == "house deck" else None)


def ran_out_of_cards(events, seats):
    """Whether the first round ended with somebody still in it, and no Flip 7."""
    first = list(takewhile(lambda event: event["event"] != "round_end", events))
    left = sum(event["event"] == "bust" or event.get("move") == "stay"
               or (event.get("card") == "freeze" and event.get("target") is not None) for event in first)
    return left < seats and first[-1]["event"] != "flip7"


@pytest.mark.parametrize("rules", ["classic", "revised"])
def test_a_round_that_runs_out_of_cards_matches(flip7, rules):
    recorded = follow_all(flip7, ["stay-at 60", "stay-at 70"], rules, games=36, seats=18, target=1,
                          deck={"second_chance": 0, "x2": 0, "+2": 0, "+4": 0, "+6": 0})
    assert any(ran_out_of_cards(events, 18) for events, _ in recorded)


@pytest.mark.parametrize("rules", ["classic", "brutal"])
def test_games_with_forfeits_match(flip7, rules):
    flaky = flip7.bot("flaky.py", "answer(ask, 'dance' if ask['rand'] % 25 == 0 else None)")
    recorded = follow_all(flip7, [flaky, "random"], rules, games=24, seats=3, target=100)
    assert any(player["forfeited"] for _, asked in recorded for ask in asked for player in ask["players"])


def test_every_stacked_scenario_scores_as_it_should():
    scenarios = json_lines((DATA / "scenarios.jsonl").read_text())
    assert scenarios
    for scenario in scenarios:
        position = Position.new_game(scenario["seats"], scenario["rules"])
        stack, moves = list(map(str, scenario["stack"])), scenario["moves"]
        while position.round == 1 and position.need != "nothing":
            seat, step = (position.actor, stack.pop(0)) if position.need == "card" else moves.pop(0)
            assert position.actor == seat, scenario["name"]
            if position.need != "card":
                position = Position.from_question(position.to_question())
            position.step(step)
        totals = [player.total for player in position.players]
        assert (totals, stack, moves) == (scenario["points"], [], []), scenario["name"]


@pytest.mark.parametrize("hand, points, brutal_points", [
    ("3 11 5 7 10 8 4 half -4", 35, 35), ("4 5 half -6", 0, -2), ("0 1 2 3 4 5 6", 36, 36), ("0 12 -4", 0, 0),
    ("0 1 2 3 4 5 6 -2 -4 -6 -8 -10", 15, 6), ("lucky_13 13 1 2 3 4 5", 56, 56)])
def test_a_hand_of_the_sequel_scores_as_it_should(hand, points, brutal_points):
    scores = [hand_points(frozenset(hand.split()), rules) for rules in ("vengeance", "brutal")]
    assert scores == [points, brutal_points]


def test_a_brutal_game_ends_after_its_last_round_whatever_the_totals():
    position = Position.new_game(2, "brutal")
    position.round = 200
    for step in "3", "3", "stay", "stay":
        position.step(step)
    assert (position.need, position.winner()) == ("nothing", 0)


def random_step(position, rng):
    moves = position.legal_moves()
    position.step(rng.choice(moves) if moves else position.random_card(rng))


@pytest.mark.parametrize("rules", ["classic", "brutal"])
def test_playing_a_copy_leaves_the_original_alone(rules):
    rng = random.Random(1)
    position = Position.new_game(4, rules, 100)
    while position.need != "nothing":
        before, future = repr(position), position.copy()
        assert future == position
        while future.round == position.round and future.need != "nothing":
            random_step(future, rng)
        assert repr(position) == before
        random_step(position, rng)


def test_cards_are_picked_by_their_odds():
    position, rng = Position.new_game(3, deck={"freeze": 0}), random.Random(1)
    position.step("12")
    left = {**FULL_DECK, "12": 11}
    assert position.odds() == {card: copies / 90 for card, copies in left.items() if card != "freeze"}
    picks = Counter(position.random_card(rng) for _ in range(20000))
    assert {card: count / 20000 for card, count in picks.items()} == pytest.approx(position.odds(), abs=0.01)


def test_the_referee_takes_a_question_that_the_simulator_wrote(flip7):
    position = Position.new_game(2)
    for card in ("12", "flip_three"):
        position.step(card)
    flip7("check", "racer", "--ask", flip7.write("ask.json", json.dumps(position.to_question()) + "\n"))


@pytest.mark.parametrize("mistake, cause", [
    (lambda: Position.new_game(2).step("hit"), "'hit' is not possible"),
    (lambda: Position.new_game(2, deck={"x2": 0}).step("x2"), "'x2' is not possible"),
    (lambda: Position.new_game(2).to_question(), "nobody is asked"),
    (lambda: Position.new_game(19), "1 to 18 seats"),
    (lambda: Position.new_game(2, "modern"), "not 'modern'"),
    (lambda: Position.new_game(2, deck={"flip3": 1}), "cannot have 1 of 'flip3'"),
])
def test_a_mistake_is_refused_with_its_cause(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        mistake()
