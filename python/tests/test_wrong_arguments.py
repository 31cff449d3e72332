"""No argument crashes or hangs the interpreter. CI runs these under ASan and UBSan too."""

import contextlib
import copy
import json
import random

import flip7
import numpy as np
import pytest
from flip7 import Position, _native
from flip7.editions import read_rules
from flip7.fields import engine_numbers
from helpers import positions_in_play, questions_in, run_games

# Older NumPy warns when one of the wrong arrays is compared with a number or a word.
pytestmark = pytest.mark.filterwarnings("ignore:The truth value of an empty", "ignore:elementwise comparison")

WRONG = [
    None, True, -1, 0, 1, 3, 19, 256, 2 ** 31, 2 ** 64, -2 ** 63, 1.5,
    float("nan"), "", "7", "hit", "\ud800", "freeze\0", b"\0" * 22, [], [[]], [None] * 4, (), (1, 2), {},
    {"freeze": 9}, {1: 1},
    object(), len,
    np.zeros(4),
    np.zeros((4, 1), int),
    np.full(4, 2 ** 62),
    np.zeros(9, int)[::2],
    np.zeros(0, int),
    np.array(["a"] * 4),
    np.zeros(33, np.uint8)[1:],
    bytearray(4)]
REFUSED = contextlib.suppress(ValueError, TypeError, OverflowError, IndexError, BufferError, AttributeError,
                              RuntimeError)


def each_wrong(call, *arguments):
    """Makes the call as it is, and then with each argument replaced by each wrong value."""
    call(*arguments)
    for place in range(len(arguments)):
        for wrong in WRONG:
            with REFUSED:
                call(*arguments[:place], copy.deepcopy(wrong), *arguments[place + 1:])


def play_on(position, rng):
    for _ in range(30):
        assert len(position.chances()) == len(position.players)
        if position.legal_moves():
            assert position.champion_move() in position.legal_moves()
            flip7.observe(position)
        if position.need != "nothing":
            position.step(rng.choice(position.legal_moves() or [position.random_card(rng)]))


BOTH_GAMES = pytest.mark.parametrize("rules", ["classic", "brutal"])


def a_question(rules="classic"):
    return next(position.to_question()
                for position in positions_in_play(random.Random(0), Position, 99, seats=3, rules=rules)
                if position.need == "target" and position.pending and position.pick != "seat")


@BOTH_GAMES
def test_the_public_calls(rules):
    def self_play(count, seats, rules, target, deck, reward, seed):
        games = flip7.SelfPlay(count, seats, rules=rules, target=target, deck=deck, reward=reward)
        games.step(games.reset(seed).masks.argmax(axis=1))
    each_wrong(self_play, 4, 4, rules, 200, None, "win", 0)
    games, position = flip7.SelfPlay(4, rules=rules), Position.from_question(a_question(rules))
    each_wrong(games.step, games.reset(0).masks.argmax(axis=1))
    each_wrong(games.position, 0)
    each_wrong(Position.new_game, 2, rules, 200, None)
    each_wrong(lambda *fields: play_on(Position(*fields), random), *position.__reduce__()[1])
    each_wrong(lambda step: position.copy().step(step), position.legal_moves()[0])
    each_wrong(position.random_card, random)
    each_wrong(position.rollout, random, "racer")
    assert position == Position.from_question(a_question(rules))


@pytest.mark.parametrize("wrong", [1, -0.1, float("nan"), 2 ** 2000, "0"],
                         ids=lambda wrong: type(wrong).__name__)
def test_a_generator_that_gives_no_fraction(wrong):
    rng = type("Broken", (), {"random": lambda _: wrong})()
    for call in Position.new_game(2).random_card, Position.new_game(2).rollout:
        with pytest.raises((ValueError, TypeError, OverflowError)):
            call(rng)


def test_games_that_were_never_reset():
    games = flip7.SelfPlay(2)
    for call in lambda: games.step([0, 0]), games.position, games.action_masks:
        with pytest.raises(RuntimeError, match="call reset first"):
            call()


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [place for key in keys for place in [(value, key), *places_in(value[key])]]


@BOTH_GAMES
def test_a_question_with_any_field_wrong_or_missing_is_refused_or_plays_on(rules):
    question, refusals = a_question(rules), 0
    for holder, key in places_in(question):
        right = holder[key]
        for holder[key] in WRONG:
            try:
                position = Position.from_question(question)
            except ValueError as error:
                refusals += str(error).startswith("cannot read the question: ")
            else:
                position.rollout(random)
        holder[key] = right
    assert refusals > 2000
    with pytest.raises(ValueError, match="lacks the field 'deck'"):
        flip7.observe({key: value for key, value in question.items() if key != "deck"})
    for wrong in [*WRONG, "[" * 100000]:
        with pytest.raises(ValueError):
            flip7.observe(wrong)


@BOTH_GAMES
def test_a_damaged_line_from_the_referee_is_refused_or_plays_on(referee, rules):
    asked = questions_in(referee, run_games(referee, "random", "racer", games=2, rules=rules))[:40]
    rng, taken = random.Random(0), 0
    for question in asked:
        live = {
            "type": 0, "id": 1,
            **{key: question[key] for key in ("game", "you", "card", "pick", "picked", "legal")
               if key in question},
            "time_ms": 9, "more": 0,
            **{key: question[key] for key in question if key not in ("bot", "move", "winner")}}
        line, position = json.dumps(live, separators=(",", ":")).encode(), Position.new_game(1)
        assert position._scan(line) == (1, 0) and position == Position.from_question(question)
        digits = [at for at, byte in enumerate(line) if byte in b"0123456789"]
        for at in rng.choices(digits, k=100):
            if position._scan(line[:at] + rng.choice([b"0", b"1", b"9", b"12", b"", b"\0"]) + line[at + 1:]):
                taken += position.rollout(rng) in range(18)
            assert position._scan(line[:at]) is None
    assert taken > 100


@BOTH_GAMES
def test_an_edited_position_is_refused_or_plays_on(rules):
    rng, taken = random.Random(0), 0
    for position in positions_in_play(rng, Position, 4, seats=3, target=60, rules=rules):
        numbers = engine_numbers(position._fields())
        for _ in range(40 if position.pending else 2):
            changed, edited = list(numbers), Position.new_game(1)
            for _ in range(3):
                changed[rng.choice([rng.randrange(14), -rng.randrange(20), rng.randrange(len(changed))])] = \
                    rng.choice([-1, 0, 0, 1, 2, 3, 20, 22, 24, 60, 10 ** 8])
            try:
                edited._load(changed, 0, False)
            except ValueError:
                continue
            play_on(edited, rng)
            taken += 1
    assert taken > 30


def test_a_game_that_cannot_end_does_not_hang_a_rollout():
    position = Position.new_game(1)
    position.deck = {"0": 3}
    with pytest.raises(ValueError, match="does not come to an end"):
        position.rollout(random)


def test_the_extensions_own_calls():
    rules, position = read_rules("classic", 200, None), Position.from_question(a_question())
    rows = np.empty((4, 417), np.float32), np.empty((4, 20), np.int8)
    report, flags, actions = (*rows, np.empty(4, int), np.empty(4, int),
                              np.empty(4)), np.ones(4, bool), np.zeros(4, int)

    def play(count, rules, seats, rival, starts, seeds, actions, illegal, *report):
        tables = _native.Tables(count, rules, seats, (rival,), False, False)
        tables.start(starts, flags, seeds, *report)
        tables.step(actions, illegal, illegal, *report)
    each_wrong(play, 4, rules, 3, (3, 0), flags, actions, actions, flags.copy(), *report)
    waiting = _native.Tables(4, rules, 18, ((0, 0),), False, False)
    assert waiting.start(flags, flags, actions, *report) == 4
    each_wrong(waiting.ask, 0, 4, *rows)
    each_wrong(waiting.answer, 0, 4, actions, *report)
    each_wrong(_native.observe_positions, (position,) * 4, -1, *rows)
    each_wrong(lambda start, *rest: _native.observe_record(copy.copy(start), *rest),
               Position.new_game(2), "bcTdSS", 0, 3, 4, *rows, actions.copy(), actions.copy())
    each_wrong(position.copy()._load, engine_numbers(position._fields()), 0, False)
    each_wrong(position.copy()._start, rules, 2)
    each_wrong(position._move_of, 2)
    each_wrong(position._bot_move, (5, 1))
    with pytest.raises(TypeError):
        type(position.me)()
    assert Position.__new__(Position).need == "card"
