import json

import pytest
from harness import json_lines


def by_move(advice):
    return {move["move"]: move for move in advice["moves"]}


def pile(counts, **others):
    counts = [counts.get(number, 0) for number in range(13)]
    cards = {"plus": [], "x2": 0, "freeze": 0, "flip_three": 0, "second_chance": 0, **others}
    size = sum(counts) + len(cards["plus"]) + sum(count for count in cards.values() if isinstance(count, int))
    return {"size": size, "counts": counts, **cards}


def player(total, status, numbers, plus=()):
    return {"total": total, "status": status, "numbers": numbers, "plus": plus, "x2": False,
            "second_chance": False, "forfeited": False}


TYPED = ["--hand", "7,11,+4", "--totals", "120,150,90,40", "--rival", "1=10,12,stayed", "--rival", "2=5 8 8",
         "--rival", "3=9,frozen", "--seen", "12,12,7,X2", "--dealer", 1,
         "--rules", "revised", "--target", 180]
QUESTION = {
    "type": "turn", "you": 0, "rules": {"set": "revised", "target": 180}, "round": 7, "dealer": 1,
    "phase": "play", "turn": 0, "pending": [], "spent": ["8", "freeze"],
    "players": [player(120, "active", [7, 11], [4]), player(150, "stayed", [10, 12]),
                player(90, "busted", [5, 8]), player(40, "frozen", [9])],
    "deck": pile(dict(enumerate([1, 1, 2, 3, 4, 4, 6, 5, 6, 8, 9, 10, 9])), plus=[2, 6, 8, 10], freeze=2,
                 flip_three=3, second_chance=3),
    "discard": pile({7: 1, 12: 2}, x2=1),
}


def test_the_options_describe_the_same_position_as_a_question(flip7):
    advice = flip7.json("advise", *TYPED)
    assert advice == flip7.json("advise", input=json.dumps(QUESTION))
    assert advice["bust"] == pytest.approx(15 / 80)
    assert by_move(advice)["stay"]["points"] == 22


def test_a_question_may_be_laid_out_and_saved_in_any_way(flip7):
    expected = flip7("advise", input=json.dumps(QUESTION)).stdout
    for encoding in "utf-8-sig", "utf-16":
        text = json.dumps(QUESTION, indent=2, sort_keys=True).replace("\n", "\r\n")
        (flip7.folder / "question.json").write_bytes(text.encode(encoding))
        assert flip7.shell("flip7 advise < question.json").stdout == expected


def test_the_best_move_is_the_one_that_the_judge_plays(flip7):
    flip7("run", "champion", "counter", "racer", "--games", 3, "--seed", "demo", "--out", "r.jsonl")
    questions = json_lines(flip7("replay", "r.jsonl", "--questions", "--bot", "champion").stdout)
    aimed = [question for question in questions if question["type"] == "target"][:4]
    # Full hands, since the exact solver is slowest on an empty one.
    turns = [question for question in questions if len(question["players"][question["you"]]["numbers"]) > 2]
    assert aimed and {"hit", "stay"} <= {question["move"] for question in turns[:10]}
    asked = "\n".join(json.dumps(question) for question in aimed + turns[:10])
    played = flip7.json("check", "champion --judge", "--no-clock", "--ask", "-", input=asked)["checks"]
    answers = json_lines(flip7("advise", "--json", input=asked).stdout)
    for question, advice, check in zip(aimed + turns[:10], answers, played, strict=True):
        assert advice["best"] == advice["moves"][0]["move"] == check["move"]
        assert set(by_move(advice)) == set(question["legal"])
        chances = [move["win"] for move in advice["moves"]]
        assert chances == sorted(chances, reverse=True) and 0 <= chances[-1] <= chances[0] <= 1


def test_the_expected_points_match_the_published_solo_figure(flip7):
    numbers_only = "+2=0,+4=0,+6=0,+8=0,+10=0,x2=0,freeze=0,flip_three=0,second_chance=0"
    advice = flip7.json("advise", "--totals", 0, "--deck", numbers_only)
    assert advice["best"] == "hit" and by_move(advice)["hit"]["points"] == 18.5652


@pytest.mark.parametrize("banked, best, stay_wins", [(190, "stay", 1), (170, "hit", 0)])
def test_a_stay_that_ends_the_game_is_a_certain_win_or_loss(flip7, banked, best, stay_wins):
    advice = flip7.json("advise", "--hand", "11,12", "--totals", f"{banked},190", "--rival", "1=10,stayed")
    assert advice["best"] == best and by_move(advice)["stay"]["win"] == stay_wins
    assert by_move(advice)["stay"]["margin"] == 0 and 0 < by_move(advice)["hit"]["win"] < 1


def test_a_chase_is_solved_and_says_so(flip7):
    arguments = "advise --hand 10,12 --totals 170,180 --rival 1=11,12,stayed --rules revised".split()
    hit, text = by_move(flip7.json(*arguments))["hit"], flip7(*arguments).stdout
    assert hit["win"] == pytest.approx(0.456, abs=0.011) and 0 < hit["margin"] < 0.005
    assert "exactly 0.0%" in text and "±" in text and "solved, to within" in text and "estimate" not in text


def test_the_words_give_the_same_figures_as_the_json(flip7):
    arguments = ["advise", "--hand", "7,11,+4", "--totals", "120,150,90"]
    advice, text = flip7.json(*arguments), flip7(*arguments).stdout
    rows = {row.split()[0]: row.split()[1:] for row in text.splitlines() if row}
    for move in advice["moves"]:
        assert float(rows[move["move"]][0].rstrip("%")) == pytest.approx(100 * move["win"], abs=0.051)
        assert float(rows[move["move"]][1]) == pytest.approx(move["points"], abs=0.051)
    assert "17.6% of the time: 16 of the 91" in text
    assert f"Best: {advice['best']}." in text
    assert "too large to solve" in text and "a model's estimates" in text
    assert [move["margin"] for move in advice["moves"]] == [None, None]


def test_a_card_may_be_typed_as_it_is_printed(flip7):
    assert len({flip7("advise", "--hand", hand).stdout
                for hand in ("7,11,x2,sc", "7,11,×2,second chance", "Second-Chance 7 11 X2")}) == 1


@pytest.mark.parametrize("arguments", ["7 11 4", "--hand 7 11 4", "--hand 7,11 4"])
def test_a_hand_without_its_option_or_commas_is_shown_the_right_form(flip7, arguments):
    assert "flip7 advise --hand 7,11,4" in flip7("advise", *arguments.split(), status=2).stderr


def test_a_second_chance_cannot_bust(flip7):
    assert flip7.json("advise", "--hand", "10,11,12,SC")["bust"] == 0
    assert "you hold a Second Chance" in flip7("advise", "--hand", "10,11,12,second-chance").stdout


def test_an_aimed_card_weighs_each_seat_that_can_be_picked(flip7):
    advice = flip7.json("advise", "--aim", "flip3", "--hand", 0, "--totals", "50,50,50",
                        "--rival", "1=3,stayed", "--rival", "2=10,11,12")
    assert {seat: move["bust"] for seat, move in by_move(advice).items()} == {0: 0, 2: pytest.approx(30 / 88)}


def test_a_small_pile_is_listed(flip7):
    seen = ",".join(str(number) for number in range(4, 13) for _ in range(number))
    text = flip7("advise", "--hand", "3,+2,+4,+6,+8", "--seen", seen + ",freeze,freeze,sc,sc,sc").stdout
    assert "In the pile, in some order: 0 1 2 2 3 3 +10 x2 Freeze Flip3 Flip3 Flip3\n" in text


@pytest.mark.parametrize("arguments, cause", [
    ("--hand 7,7", "repeats a number has busted"),
    ("--hand 13", "--hand: there is no card 13"),
    ("--hand 1,2,3,4,5,6,7", "seven numbers"),
    ("--hand +4,+4", "2 of the card +4, but the deck has only 1"),
    ("--hand sc,sc", "two Second Chances"),
    ("--hand 5,stayed", "takes no turn"),
    ("--hand x2 --deck x2=0", "the deck has no x2"),
    ("--hand 2 --rival 1=2 --seen 2", "--seen: that makes 3 of the card 2"),
    ("--totals 10,200", "the game is over"),
    ("--totals 10,-5", "not -5"),
    ("--totals 1e2,5", "not 1e2"),
    ("--totals 99999999999999999999", "a total is a whole number"),
    ("--totals ,", "1 to 18 seats, not 0"),
    ("--totals " + ",".join("0" * 19), "1 to 18 seats, not 19"),
    ("--totals 0,0 --rules revised", "hits without being asked"),
    ("--totals 0,0 --dealer 2", "--dealer: there is no seat 2"),
    ("--totals 0,0 --rival 2=5", "--rival: there is no seat 2"),
    ("--rival 5,6", "must be SEAT=CARDS"),
    ("--rival 0=5", "with --hand"),
    ("--rival 1=5 --rival 1=6", "seat 1 is given twice"),
    ("--rival 1=5,5,stayed", "both busted and stayed"),
    ("--rival 1=5,5,sc", "would have saved it"),
    ("--rival 1=frozen --deck freeze=0", "the deck has no freeze"),
    ("--aim 7", "--aim: must be freeze"),
    ("--aim freeze --totals 0,0 --rival 1=5,stayed", "fewer than two players"),
    ("--rules revised", "a question holds its own rules"),
    ("question.json", "flip7 advise < question.json"),
])
def test_an_impossible_position_is_refused_with_the_cause(flip7, arguments, cause):
    done = flip7("advise", *arguments.split(), status=2)
    assert cause in done.stderr and done.stdout == ""


@pytest.mark.parametrize("text, cause", [
    ("\n", "standard input is empty"),
    ("hit me", "one JSON object"),
    (json.dumps(QUESTION)[:-1], "one JSON object"),
    (f"{json.dumps(QUESTION)}\n" * 2, "several questions"),
    (json.dumps({**QUESTION, "you": 1}), "seat 1 has stayed"),
    (json.dumps({**QUESTION, "spent": ["8", "8"]}), "9 of the card 8"),
    (" " * 2 ** 21, "limit of 1 MiB"),
], ids=range(7))
def test_a_bad_question_is_refused_with_the_cause(flip7, text, cause):
    done = flip7("advise", input=text, status=2)
    assert cause in done.stderr and done.stdout == ""
