"""A served policy gets the rows that it was trained on, and its actions are the moves that are played."""

import io
import json

import flip7
import numpy as np
import pytest
from helpers import all_same_bits, questions_in, run_games

RECORDER = """
    import numpy as np, flip7
    rng, seen = np.random.default_rng(0), []

    def policy(observations, masks):
        print("thinking")
        seen.append((observations, masks, (masks * (1 + rng.random(masks.shape))).argmax(axis=1)))
        return seen[-1][2]

    flip7.serve(policy)
    np.savez("seen.npz", *map(np.concatenate, zip(*seen)), batch=max(len(rows[0]) for rows in seen))
"""


def question(*cards):
    position = flip7.Position.new_game(3)
    for card in cards:
        position.step(card)
    return position.to_question()


@pytest.fixture
def answers(monkeypatch, capsys):
    def serve(policy, *messages):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(json.dumps(one) + "\r\n\n" for one in messages)))
        flip7.serve(policy)
        out, log = capsys.readouterr()
        return [json.loads(line) for line in out.splitlines()], log
    return serve


@pytest.mark.parametrize("rules, seats", [("classic", 4), ("revised", 11), ("brutal", 5)])
def test_the_policy_sees_in_batches_just_what_the_results_hold(referee, rules, seats):
    results = run_games(referee, referee.write("mine.py", RECORDER), "racer", games=22, seats=seats,
                        rules=rules, target=60)
    with np.load(referee.folder / "seen.npz") as seen:
        sides = [seen[f"arr_{index}"] for index in range(3)], flip7.read_results(results, bot="mine")[:3]
        assert seen["batch"] > 1
    served, recorded = (sorted(b"".join(part.tobytes() for part in row) for row in zip(*side))
                        for side in sides)
    assert served == recorded and len(served) > 100
    assert not any("fault" in asked for asked in questions_in(referee, results))


@pytest.mark.slow
def test_a_served_policy_passes_check(referee):
    assert "passed all" in referee("check", referee.write("mine.py", RECORDER), "--move-ms", 60000).stdout


def test_questions_in_another_layout_are_batched_too_and_other_messages_ignored(answers):
    asked, calls = [question("5", "6", "7"), question("5", "freeze")], []
    lines, log = answers(lambda *rows: calls.append(rows) or print("noise") or [1, 4],
                         {"type": "hello"}, {**asked[0], "id": 8, "more": 1, "new": []}, {"type": "news"},
                         {**asked[1], "id": 9, "more": 0})
    assert lines == [{"type": "ready", "games": 256}, {"id": 8, "move": "hit"}, {"id": 9, "move": 0}]
    assert log == "noise\n"
    assert len(calls) == 1 and all_same_bits(calls[0],
                                             [np.stack(rows) for rows in zip(*map(flip7.observe, asked))])


def test_an_illegal_action_plays_the_first_legal_move_as_in_training_and_is_noted_once(answers):
    lines, log = answers(lambda *_: [3, 1, 7], {**question("5", "6", "7"), "id": 1, "more": 2},
                         {**question("5", "freeze"), "id": 2, "more": 1},
                         {**question("5", "freeze"), "id": 3})
    assert [line["move"] for line in lines] == ["stay", 2, 2]
    assert log.count("which its mask does not allow") == 1


@pytest.mark.parametrize("actions, cause", [([0, 0], r"shape \(1,\)"), ([0.5], "whole"),
                                            ([20], "from 0 to 19")])
def test_what_is_not_an_action_stops_the_bot_with_its_cause(answers, actions, cause):
    with pytest.raises(ValueError, match=cause):
        answers(lambda *_: actions, {**question("5", "6", "7"), "id": 1})
