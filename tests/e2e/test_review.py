import json
import re

import pytest
from harness import Flip7, json_lines

RESULTS = "week 1's.jsonl"
GAMES = 60


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    flip7 = Flip7(tmp_path_factory.mktemp("league"))
    flip7("run", "champion", "timid=stay-at 10", "rash=stay-at 60", "--games", GAMES, "--seed", "demo",
          "--jobs", 1, "--no-clock", "--out", RESULTS)
    return flip7


def questions_of(flip7, results, bot):
    return json_lines(flip7("replay", results, "--questions", "--bot", bot).stdout)


def test_the_champion_finds_no_fault_with_itself(league):
    review = league.json("review", RESULTS, "--bot", "champion")
    assert review == {"bot": "champion", "games": GAMES, "more_games": False, "mistakes": 0, "habits": [],
                      "decisions": len(questions_of(league, RESULTS, "champion")), "wins_lost_in_100": 0,
                      "costliest": []}
    assert "no better move" in league("review", RESULTS, "--bot", "champion").stdout


@pytest.mark.parametrize("bot, kind, words", [("timid", "stay", "stays too early"),
                                              ("rash", "hit", "hits too long")])
def test_a_bots_worst_habit_is_named(league, bot, kind, words):
    review = league.json("review", RESULTS, "--bot", bot)
    assert review["habits"][0]["kind"] == kind
    text = league("review", RESULTS, "--bot", bot).stdout
    first_habit = re.search(r"How often\n(.+?)  +([\d.]+) ", text)
    assert first_habit[1].startswith(words)
    assert float(first_habit[2]) == pytest.approx(review["habits"][0]["wins_lost_in_100"], abs=0.051)
    assert "a model's estimates" in text


def situation_of(question):
    scores = [player["total"] + player["points"] for player in question["players"]]
    if max(scores) >= question["rules"]["target"]:
        return "endgame"
    lead = scores.pop(question["you"]) - max(scores)
    return "ahead" if lead >= 30 else "behind" if lead <= -30 else "close"


def test_the_habits_are_the_sums_of_the_decisions(league):
    review = league.json("review", RESULTS, "--bot", "rash", "--top", 1000)
    costs = [decision["cost"] for decision in review["costliest"]]
    assert len(costs) == review["mistakes"] and costs == sorted(costs, reverse=True)
    assert review["wins_lost_in_100"] == pytest.approx(100 * sum(costs) / GAMES, abs=0.01)
    sums = {}
    for decision in review["costliest"]:
        habit = decision["question"].get("card", decision["move"]), situation_of(decision["question"])
        sums[habit] = sums.get(habit, 0) + 100 * decision["cost"] / GAMES
    assert {(habit["kind"], habit["situation"]): habit["wins_lost_in_100"]
            for habit in review["habits"]} == pytest.approx(sums, abs=0.01)
    assert league.json("review", RESULTS, "--bot", "rash")["costliest"] == review["costliest"][:5]


def test_a_costly_decision_was_really_made_and_advise_agrees(league):
    made = [{key: value for key, value in question.items() if key not in ("bot", "winner")}
            for question in questions_of(league, RESULTS, "rash")]
    for decision in league.json("review", RESULTS, "--bot", "rash", "--top", 3)["costliest"]:
        assert {**decision["question"], "move": decision["move"]} in made
        advice = league.json("advise", input=json.dumps(decision["question"]))
        chances = {move["move"]: move["win"] for move in advice["moves"]}
        assert advice["best"] == decision["best"]
        # Advice looks further ahead than a review.
        assert chances[decision["move"]] == pytest.approx(decision["win"], abs=0.03)
        assert chances[decision["best"]] == pytest.approx(decision["best_win"], abs=0.03)


def test_a_decision_shows_its_position_and_a_command_that_replays_it(league):
    decision = league.json("review", RESULTS, "--bot", "timid", "--top", 1)["costliest"][0]
    text = league("review", RESULTS, "--bot", "timid", "--top", 1).stdout
    seat = decision["question"]["players"][decision["seat"]]
    assert f"1. Game {decision['game']}, round {decision['round']}:" in text
    assert re.search(rf"> +{decision['seat']} timid +{seat['total']} +{seat['points']} ", text)
    assert "Played: stay" in text and "Better: hit" in text
    command = text.splitlines()[-1].strip()
    assert command == decision["replay"]
    assert league.shell(command).stdout.startswith(f"Game {decision['game']},")


def test_it_reads_no_further_than_the_games_that_it_judges(league):
    lines = (league.folder / RESULTS).read_text().splitlines(keepends=True)
    damaged = "".join(lines[:12]) + "damaged\n"
    review = league.json("review", "-", "--bot", "timid", "--games", 10, input=damaged)
    assert (review["games"], review["more_games"]) == (10, True)
    assert "in its first 10 games" in league("review", RESULTS, "--bot", "timid", "--games", 10).stdout
    assert "line 13" in league("review", "-", "--bot", "timid", input=damaged, status=2).stderr


def test_costs_are_for_each_seat_that_a_bot_held(flip7):
    flip7("run", "stay-at 30", "counter", "--seats", 4, "--games", 4, "--seed", "demo", "--out", "r.jsonl")
    review = flip7.json("review", "r.jsonl", "--bot", "stay-at-30", "--top", 1000)
    cost = sum(decision["cost"] for decision in review["costliest"])
    assert cost > 0 and review["wins_lost_in_100"] == pytest.approx(100 * cost / 8, abs=0.01)


def test_the_referees_moves_after_a_forfeit_are_not_held_against_a_bot(flip7):
    bot = flip7.bot("wrong.py", "answer(ask, 'fold')")
    flip7("run", bot, "counter", "--seats", 2, "--games", 2, "--jobs", 1, "--out", "r.jsonl")
    review = flip7.json("review", "r.jsonl", "--bot", "wrong")
    assert (review["games"], review["decisions"]) == (2, 0)


@pytest.mark.parametrize("arguments, cause", [
    ([RESULTS], "as in --bot champion"),
    ([RESULTS, "--bot", "timmid"], "did you mean timid?"),
    ([RESULTS, "--bot", "timid", "--top", 1001], "--top"),
    (["missing.jsonl", "--bot", "timid"], "missing.jsonl"),
    (["-", "--bot", "timid"], "holds no game that timid played"),
])
def test_a_bad_request_is_refused_with_its_cause(league, arguments, cause):
    header = (league.folder / RESULTS).read_text().splitlines(keepends=True)[0]
    done = league("review", *arguments, input=header, status=2)
    assert cause in done.stderr and done.stdout == ""


def test_a_lead_over_a_rival_below_zero_is_measured_in_full(flip7):
    flip7("run", "bold=stay-at 45", "rash=stay-at 200", "--rules", "brutal", "--seats", 2, "--target", 100,
          "--games", 16, "--seed", "s", "--out", "r")
    review = flip7.json("review", "r", "--bot", "bold", "--top", 1000)
    ahead = below_zero = 0
    for question in (mistake["question"] for mistake in review["costliest"]):
        standings = [player["total"] + player["points"] for player in question["players"]]
        own, rival = standings[question["you"]], standings[1 - question["you"]]
        ahead += own < 100 and own - rival >= 30
        below_zero += own < 30 <= own - rival
    assert below_zero > 0
    assert sum(habit["mistakes"] for habit in review["habits"] if habit["situation"] == "ahead") == ahead


def test_a_path_in_a_suggested_command_cannot_act_on_the_terminal(flip7):
    path = "\x1b[2Jr"
    run = flip7("run", "stay-at 25", "stay-at 26", "--games", 8, "--seed", "s", "--out", path).stdout
    for told in run, flip7("review", path, "--bot", "stay-at-25").stdout:
        assert "'\\x1b[2Jr'" in told and "\x1b" not in told
