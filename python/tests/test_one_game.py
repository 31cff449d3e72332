"""The package plays the referee's game, and shows a learner what a served bot will see."""

import json
from collections import defaultdict

import flip7
import numpy as np
import pytest
from harness import DATA, json_lines
from helpers import action_of, all_same_bits, questions_in, random_actions, run_games, same_bits

# Bots that stay late meet the rare rules: nested Flip Threes, Flip 7 and an empty pile.
BOTS = ["random", "stay-at 45", "racer"]
NOT_THE_POSITION = ("game", "rand", "bot", "move", "winner", "fault")


def check_against_questions(referee, results):
    """The records, played through the package, give `observe` of each question that a bot answered."""
    questions = [question for question in questions_in(referee, results) if "fault" not in question]
    observations, masks, actions, won = flip7.read_results(results)
    assert len(observations) == len(questions) > 0
    for row, question in enumerate(questions):
        assert all_same_bits(flip7.observe(question), (observations[row], masks[row])), question
        seat, seats = question["you"], len(question["players"])
        legal = sorted(action_of(move, seat, seats) for move in question["legal"])
        assert masks[row].nonzero()[0].tolist() == legal
        assert (actions[row], won[row]) == (action_of(question["move"], seat,
                                                      seats), question["winner"] == seat)
    return questions


@pytest.mark.parametrize("rules", ["classic", "revised"])
@pytest.mark.parametrize("seats, games, target", [(2, 60, 40), (4, 4, 200), (7, 7, 60), (18, 18, 1)])
def test_every_observation_of_a_recorded_game_is_that_of_its_question(referee, rules, seats, games, target):
    check_against_questions(referee,
                            run_games(referee, *BOTS, rules=rules, seats=seats, games=games, target=target))


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["classic", "revised"])
@pytest.mark.parametrize("seats", range(2, 19))
def test_so_is_every_observation_of_two_thousand_games_at_every_size_of_table(referee, rules, seats):
    deck = "freeze=1,x2=0,second_chance=1" if seats % 3 == 0 else "freeze=3"
    check_against_questions(referee, run_games(referee, *BOTS, rules=rules, seats=seats, deck=deck,
                                               games=360 // seats, target=50))


def test_games_with_forfeits_match_too(referee):
    flaky = referee.bot("flaky.py", "answer(ask, 'dance' if ask['rand'] % 25 == 0 else None)")
    questions = check_against_questions(referee,
                                        run_games(referee, flaky, "random", seats=3, games=9, target=100))
    assert any(player["forfeited"] for question in questions for player in question["players"])


def test_so_do_the_results_of_the_first_release(referee):
    check_against_questions(referee, DATA / "format1" / "results.jsonl")


@pytest.mark.parametrize("rules", ["classic", "revised"])
def test_a_position_follows_the_referees_events_to_its_questions(referee, rules):
    flaky = referee.bot("flaky.py", "answer(ask, 'dance' if ask['rand'] % 40 == 0 else None)")
    results = run_games(referee, flaky, *BOTS, rules=rules, seats=5, games=10, target=80)
    asked, games = iter(questions_in(referee,
                                     results)), defaultdict(lambda: flip7.Position.new_game(5, rules, 80))
    for event in json_lines(referee("replay", results, "--json").stdout):
        position, kind = games[event["game"]], event["event"]
        if kind in ("choice", "forfeit") and not position.me.forfeited:
            question = next(asked)
            assert position.to_question() == {k: v for k, v in question.items() if k not in NOT_THE_POSITION}
            assert flip7.Position.from_question(json.dumps(question)) == position
        if kind == "forfeit":
            position.me.forfeited = True
        elif kind in ("draw", "choice"):
            position.step(event["card" if kind == "draw" else "move"])
        elif kind == "game_end":
            assert (position.need, position.winner()) == ("nothing", event["winner"])
    assert next(asked, None) is None and len(games) >= 10


@pytest.mark.parametrize("rules", ["classic", "revised"])
@pytest.mark.parametrize("seats", [2, 5, 18])
def test_self_play_shows_what_a_question_would(rules, seats):
    games, rng = flip7.SelfPlay(3, seats, rules=rules, target=60, deck={"+4": 0}), np.random.default_rng(0)
    turns = games.reset(1)
    for _ in range(60):
        for row in range(3):
            question = games.position(row).to_question()
            assert question["you"] == turns.seats[row]
            assert all_same_bits(flip7.observe(question), (turns.observations[row], turns.masks[row]))
        assert same_bits(games.action_masks(), turns.masks)
        turns = games.step(random_actions(turns.masks, rng))


def test_the_champions_move_and_chances_are_the_referees(referee):
    results = run_games(referee, "champion", "deep=champion --depth 2", seats=3, games=3, target=60)
    for question in questions_in(referee, results):
        position = flip7.Position.from_question(question)
        assert position.champion_move(2 if question["bot"] == "deep" else 1) == question["move"]
        assert sum(position.chances()) == pytest.approx(1)
