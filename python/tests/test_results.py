"""read_results takes a file in every form that the referee does."""

import gzip
import json
import lzma

import flip7
import numpy as np
import pytest
from harness import DATA, json_lines
from helpers import all_same_bits, questions_in, run_games

STORED = DATA / "format1" / "results.jsonl"
TEXT = STORED.read_text("utf-8")
LINES = json_lines(TEXT)


@pytest.fixture
def read(tmp_path):
    def read_as_file(content, **options):
        content = "".join(json.dumps(line) + "\n"
                          for line in content) if isinstance(content, list) else content
        (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        return flip7.read_results(tmp_path / "file", **options)
    return read_as_file


def test_the_arrays_have_names_and_a_row_for_each_decision(referee):
    arrays = flip7.read_results(str(STORED))
    rows = referee.json("standings", STORED)["decisions"]
    assert [(array.shape, array.dtype) for array in arrays] == [
        ((rows, 417), np.float32), ((rows, 20), np.int8), ((rows,), np.int64), ((rows,), bool)]
    assert arrays["won"] is arrays.won is arrays[3]


@pytest.mark.parametrize("store", [
    lambda text: gzip.compress(text.encode()), lambda text: gzip.compress(text.encode()) * 2,
    lambda text: text * 2, lambda text: text.rstrip() + text, lambda text: text.encode("utf-16"),
    lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"),
    lambda text: json.dumps(json_lines(text), indent=2),
    lambda text: "\n".join(json.dumps(line, indent=2, sort_keys=True) for line in json_lines(text)),
    lambda text: text + '{"type":"from a later release"}\n'])
def test_a_file_reads_the_same_however_it_was_stored(read, store):
    assert all_same_bits(read(store(TEXT)), read(TEXT))


def test_joined_runs_keep_their_own_rules_and_seats(referee, read):
    other = run_games(referee, "racer", "random", games=2, seats=2, deck="x2=0").read_text()
    assert all_same_bits(read(TEXT + other), [np.concatenate(pair) for pair in zip(read(TEXT), read(other))])


def test_the_two_games_are_never_joined(referee, read):
    sequel = run_games(referee, "racer", "random", games=2, seats=2, rules="vengeance").read_text()
    assert read(sequel.splitlines()[0]).masks.shape == (0, 416)
    with pytest.raises(ValueError, match="keep each game in a file of its own"):
        read(TEXT + sequel)


def test_one_bots_rows_can_be_picked(referee):
    asked = [question["bot"] for question in questions_in(referee, STORED) if "fault" not in question]
    rows = np.array(asked) == "Бот"
    assert all_same_bits(flip7.read_results(STORED, bot="Бот"),
                         [array[rows] for array in flip7.read_results(STORED)])
    with pytest.raises(ValueError, match="no bot named 'bob' played in it; those that did are 'boxed', "):
        flip7.read_results(STORED, bot="bob")


@pytest.mark.parametrize("torn",
                         ['{"type":"game","ga', '{"type":"game","faults":[', '{\n  "type": "game",\n  "ga'])
def test_a_torn_line_is_dropped_with_a_warning(read, torn):
    for text in [TEXT + torn] + [TEXT + torn + TEXT] * ("\n" not in torn):
        with pytest.warns(UserWarning, match=f"line {len(LINES) + 1} is torn"):
            arrays = read(text)
        assert all_same_bits(arrays, read(TEXT))


def test_a_replayed_round_gives_only_its_own_questions_and_no_winner(read):
    game = next(line for line in LINES if line["type"] == "game" and not line["faults"])
    settings, whole = LINES[0]["settings"], read([LINES[0], game])
    position = flip7.Position.new_game(*(settings[key] for key in ("seats", "rules", "target", "deck")))
    cards, rounds = list(position.deck), []
    for mark in game["record"]:
        rounds.append(position.round)
        position.step(cards[ord(mark) -
                            97] if mark.islower() else {"S": "stay", "T": "hit"}.get(mark,
                                                                                     ord(mark) - 65))
        if position.round == 3:
            break
    start, record = rounds.index(2), game["record"][:len(rounds)]
    line = {**game, "deal": 5, "from": start, "round_only": True, "record": record, "winner": None,
            "totals": [player.total for player in position.players]}
    with pytest.warns(UserWarning, match="single rounds"):
        arrays = read([{**LINES[0], "format": 2}, {"type": "join", "bot": {"name": "late"}}, line])
    rows = slice(*(sum(map(str.isupper, part)) for part in (record[:start], record)))
    assert all_same_bits(arrays[:3], [array[rows] for array in whole[:3]])
    assert len(arrays.won) > 0 and not arrays.won.any()


def test_a_run_without_games_has_no_rows(read):
    assert read(LINES[:1]).observations.shape == (0, 417)


@pytest.mark.parametrize("content, cause", [
    ("", "is empty"), ("hello\n", "not a results file"), (LINES[1:], "line 1: this is not a results file"),
    (lzma.compress(b"{}"), "packed by xz"), (gzip.compress(TEXT.encode())[:-30], "cannot be unpacked"),
    (gzip.compress(TEXT.encode()) + TEXT.encode(), "cannot be unpacked"),
    (TEXT.replace('"game":0,', '"game"0,'), "line 2: it is damaged"),
    ([{**LINES[0], "format": 99}], "newer flip7"),
    ([LINES[0], {**LINES[1], "record": LINES[1]["record"][:-1]}], "line 2: its (totals|record)"),
    ([LINES[0], {**LINES[1], "record": "aa"}], "line 2: its record breaks the rules at character 2"),
    ([LINES[0], {**LINES[1], "winner": 1}], "line 2: its winner"),
    ([LINES[0], {"type": "game"}], "lacks the field"),
    ([LINES[0], {**LINES[1], "totals": [1, 2, 3]}], "line 2: its totals"),
    ([LINES[0], 7], "line 2: it is damaged"), ], ids=lambda value: value[:30]
                         if isinstance(value, str) else "")
def test_a_damaged_file_is_refused_with_its_line(read, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


@pytest.mark.filterwarnings("ignore:.*single rounds")
@pytest.mark.parametrize("command", [["compare", "racer", "counter", "--by-round", "--games", 8],
                                     ["knockout", "racer", "counter", "random", "--best-of", 3]])
def test_other_kinds_of_run_give_the_rows_of_their_questions(referee, command):
    referee(*command, "--seed", "python", "--out", "games.jsonl", status=None)
    observations = flip7.read_results(referee.folder / "games.jsonl").observations
    asked = [flip7.observe(question)[0] for question in questions_in(referee, "games.jsonl")]
    assert len(asked) > 100 and all_same_bits(observations, asked)
