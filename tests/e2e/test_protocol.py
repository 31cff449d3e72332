"""What bots are sent, and protocol.md's account of it."""

import json
import re
from collections import Counter

import pytest
from harness import SOURCE, json_lines

pytestmark = pytest.mark.reads_input

PAGE = (SOURCE / "protocol.md").read_text()
EXAMPLES = [json.loads(block) for block in re.findall(r"```json\n(.*?)```", PAGE, re.S)]
EXAMPLE_RUN = ["stay-at 20", "stay-at 30", "-j1", "--seed", "protocol", "--out", "r"]
SPY = 'print(line, end="", file=open(f"heard", "a"))'
CARDS = [*map(str, range(13)), "+2", "+4", "+6", "+8", "+10", "x2", "freeze", "flip_three", "second_chance"]


def heard(flip7):
    return json_lines((flip7.folder / "heard").read_text())


def is_question(line):
    return line["type"] in ("turn", "target")


def pile_cards(pile):
    cards = Counter({str(number): count for number, count in enumerate(pile["counts"])})
    cards += Counter(f"+{value}" for value in pile["plus"]) + Counter(
        {name: pile[name] for name in CARDS[18:]}
    )
    assert sum(cards.values()) == pile["size"]
    return cards


def test_the_pages_examples_are_lines_that_the_referee_sends(flip7):
    flip7("run", flip7.bot("spy.py", on_line=SPY, events=True), *EXAMPLE_RUN, "--games", 3)
    flip7("run", "spy.py", "stay-at 20", "--seats", 2, "--rules", "vengeance", "-j1", "--seed", "protocol",
          "--games", 10, "--out", "sequel")
    lines = heard(flip7)
    sent = [example for example in EXAMPLES if example.get("type") in ("hello", "turn", "target", "event")]
    assert len(sent) == 6 and not [example for example in sent if example not in lines]
    assert " " not in (flip7.folder / "heard").read_text()


@pytest.mark.parametrize(
    "example", [each for each in EXAMPLES if each.get("type", "ready") == "ready"], ids=str
)
def test_the_pages_answers_are_accepted(flip7, example):
    if "move" not in example:
        bot = flip7.bot("b.py", **{key: value for key, value in example.items() if key != "type"})
    else:
        bot = flip7.bot(
            "b.py", f"print({json.dumps(example)!r}) if ask['id'] == {example['id']} else answer(ask)"
        )
    flip7("run", bot, *EXAMPLE_RUN, "--games", 3, "--strict")


@pytest.mark.parametrize("rules", ["classic", "revised"])
def test_every_card_is_in_each_question_exactly_once(flip7, rules):
    spy = flip7.bot("spy.py", on_line=SPY, games=8)
    flip7(
        "run", spy, "random", "--games", 24, "-j1", "--seats", 6, "--rules", rules, "--deck", "+6=0,freeze=2"
    )
    hello, *questions = heard(flip7)
    assert [question["id"] for question in questions] == list(range(1, len(questions) + 1))
    for ask in questions:
        cards = pile_cards(ask["deck"]) + pile_cards(ask["discard"]) + Counter(ask["spent"])
        cards.update([card for pending in ask["pending"] for card in pending["cards"]] + [ask.get("card")])
        for player in ask["players"]:
            cards.update([*map(str, player["numbers"]), *(f"+{value}" for value in player["plus"])])
            cards.update(name for name in ("x2", "second_chance") if player[name])
        del cards[None]
        assert cards == pile_cards(hello["rules"]["deck"])
        assert ask["spent"] == sorted(ask["spent"], key=CARDS.index) and 0 <= ask["rand"] < 2**31


@pytest.mark.parametrize("games, options, most", [(1, [], 1), (8, [], 8), (5000, ["--at-once", 3], 3)])
def test_a_bot_is_started_once_and_sits_in_as_many_games_as_allowed(flip7, games, options, most):
    spy = flip7.bot("spy.py", on_line=SPY, games=games, events=True)
    flip7("run", spy, "counter", "--games", 40, "-j1", "--move-ms", 100000, *options)
    open_games, widest = 0, 0
    for line in heard(flip7):
        open_games += {"game_start": 1, "game_end": -1}.get(line.get("event"), 0)
        widest = max(widest, open_games)
    more = [line["more"] for line in heard(flip7) if is_question(line)]
    assert (widest, open_games) == (most, 0) and max(more) == most - 1
    assert all(after == before - 1 for before, after in zip(more, more[1:]) if before)
    assert [line["type"] for line in heard(flip7)].count("hello") == 1


def test_a_replay_gives_the_events_and_the_questions_that_the_bot_got(flip7):
    flip7(
        "run",
        flip7.bot("spy.py", on_line=SPY, games=4, events=True),
        "random",
        "--games",
        8,
        "-j1",
        "--out",
        "r",
    )
    for game in flip7.games("r"):
        lines = [line for line in heard(flip7) if line.get("game") == game["game"]]
        events = json_lines(flip7("replay", "r", "--game", game["game"], "--json").stdout)
        assert events[0].pop("names") == game["bots"]
        assert lines[0].pop("you") == [seat for seat, name in enumerate(game["bots"]) if name == "spy"]
        assert events == [line for line in lines if line["type"] == "event"]
        assert (events[-1]["winner"], events[-1]["totals"]) == (game["winner"], game["totals"])

        replayed = json_lines(flip7("replay", "r", "--game", game["game"], "--questions").stdout)
        assert [ask.pop("move") for ask in replayed] == [line["move"] for line in events if "move" in line]
        assert {ask.pop("winner") for ask in replayed} == {game["winner"]}
        assert [ask for ask in replayed if ask.pop("bot") == "spy"] == [
            {key: value for key, value in line.items() if key not in ("id", "time_ms", "more")}
            for line in lines
            if is_question(line)
        ]


def test_a_replay_in_words_needs_neither_the_bots_nor_the_seed(flip7):
    flip7("run", flip7.bot("gone.py"), "counter", "racer", "--games", 3, "--seed", "secret", "--out", "r")
    told = flip7("replay", "r").stdout
    (flip7.folder / "gone.py").unlink()
    flip7.write("public", (flip7.folder / "r").read_text().replace('"secret"', "null"))
    assert flip7("replay", "public").stdout == told
    for game in flip7.games("r"):
        assert f"{game['bots'][game['winner']]} wins with {max(game['totals'])}." in told
    assert "does not hold game 3" in flip7("replay", "r", "--game", 3, status=2).stderr


def test_the_seed_never_reaches_a_bot(flip7):
    spy = flip7.bot(
        "spy.py", setup='print(sys.argv, os.environ, file=open("heard", "a"))', on_line=SPY, events=True
    )
    flip7("run", spy, "counter", "--games", 4, "-j1", "--seed", "sesame" + "-street")
    assert (
        "game_end" in (flip7.folder / "heard").read_text()
        and "sesame" not in (flip7.folder / "heard").read_text()
    )
