"""The package plays the referee's game, and shows a learner what a served bot will see."""

import flip7
import numpy as np
import pytest
from flip7.rivals import read_bot
from harness import DATA
from helpers import RULE_SETS, action_of, all_same_bits, questions_in, random_actions, run_games, same_bits

# Bots that stay late meet the rare rules: nested Flip Threes, Flip 7 and an empty pile.
BOTS = ["random", "stay-at 45", "racer"]


def check_against_questions(referee, results):
    """The records, played through the package, give `observe` of each question that a bot answered."""
    questions = [question for question in questions_in(referee, results) if "fault" not in question]
    observations, masks, actions, won = flip7.read_results(results)
    assert len(observations) == len(questions) > 0
    for row, question in enumerate(questions):
        assert all_same_bits(flip7.observe(question), (observations[row], masks[row])), question
        assert flip7.Position.from_question(question).to_question().items() <= question.items()
        seat, seats = question["you"], len(question["players"])
        legal = sorted(action_of(move, seat, seats) for move in question["legal"])
        assert masks[row].nonzero()[0].tolist() == legal
        assert (actions[row], won[row]) == (action_of(question["move"], seat,
                                                      seats), question["winner"] == seat)
    return questions


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seats, games, target", [(2, 30, 40), (4, 4, 200), (18, 3, 1)])
def test_every_observation_of_a_recorded_game_is_that_of_its_question(referee, rules, seats, games, target):
    check_against_questions(referee,
                            run_games(referee, *BOTS, rules=rules, seats=seats, games=games, target=target))


@pytest.mark.slow
@pytest.mark.parametrize("seats", range(2, 19))
def test_so_is_every_observation_at_every_size_of_table_and_with_a_house_deck(referee, seats):
    rules = RULE_SETS[seats % 4]
    deck = ["freeze=1,x2=0,second_chance=1", "swap=1,half=0,flip_four=0"][seats % 4 // 2]
    house = {"deck": deck} if seats % 3 == 0 else {}
    check_against_questions(referee, run_games(referee, *BOTS, rules=rules, seats=seats, games=360 // seats,
                                               target=50, **house))


def test_games_with_forfeits_match_too(referee):
    flaky = referee.bot("flaky.py", "answer(ask, 'dance' if ask['rand'] % 25 == 0 else None)")
    questions = check_against_questions(referee,
                                        run_games(referee, flaky, "random", seats=3, games=9, target=100))
    assert any(player["forfeited"] for question in questions for player in question["players"])


def test_so_do_the_results_of_the_first_release(referee):
    check_against_questions(referee, DATA / "format1" / "results.jsonl")


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seats", [2, 5, 18])
def test_self_play_shows_what_a_question_would(rules, seats):
    games, rng = flip7.SelfPlay(3, seats, rules=rules, target=60), np.random.default_rng(0)
    turns = games.reset(1)
    for _ in range(60):
        for row in range(3):
            question = games.position(row).to_question()
            assert question["you"] == turns.seats[row]
            assert all_same_bits(flip7.observe(question), (turns.observations[row], turns.masks[row]))
        assert same_bits(games.action_masks(), turns.masks)
        turns = games.step(random_actions(turns.masks, rng))


@pytest.mark.parametrize("rules", ["classic", "brutal"])
def test_each_bundled_bot_moves_as_the_referees_does(referee, rules):
    bots = ["a=counter", "b=racer", "c=stay-at", "d=stay-at 12", "e=champion", "f=champion --depth 2"]
    questions = questions_in(referee, run_games(referee, *bots, rules=rules, seats=6, games=2, target=100))
    assert {question["bot"] for question in questions} == set("abcdef")
    for question in questions:
        position, place = flip7.Position.from_question(question), "abcdef".index(question["bot"])
        move = position._bot_move(read_bot(bots[place])) if place < 4 else position.champion_move(place - 3)
        assert move == question["move"] and sum(position.chances()) == pytest.approx(1)
