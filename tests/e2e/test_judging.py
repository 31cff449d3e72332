"""Rollouts, test positions, a person's recorded games, and time odds."""

import json
import signal

import pytest
from harness import DATA, PREFIX, json_lines, linux_only, wait_for

ENDGAME = ["--hand", "10,12", "--totals", "170,180", "--rival", "1=11,12,stayed", "--rules", "revised"]


def test_rollouts_find_the_true_chance_and_repeat_at_any_number_of_jobs(flip7):
    one, three = (flip7.json("advise", *ENDGAME, "--rollouts", 400, "--seed", "s", "-j", jobs)
                  for jobs in (1, 3))
    assert one == three and (one["best"], one["rollouts"], one["seed"]) == ("hit", 400, "s")
    hit, stay = one["moves"]
    # 8,000 plain games give 45.6% ± 1.1.
    assert 0 < hit["margin"] < 0.015 and abs(hit["win"] - 0.456) < 0.011 + hit["margin"]
    assert (stay["win"], stay["margin"], stay["gap"]) == (0, 0, hit["win"])
    assert (hit["gap"], stay["gap_margin"]) == (0, hit["margin"])
    told = flip7("advise", *ENDGAME, "--rollouts", 400, "--seed", "s").stdout
    assert f"{100 * hit['win']:.2f}% ± {100 * hit['margin']:.2f}" in told and "--seed s" in told
    assert "only goes with --rollouts" in flip7("advise", *ENDGAME, "--seed", "s", status=2).stderr


@linux_only
def test_ctrl_c_prints_the_rollouts_so_far(flip7):
    running = flip7.start("advise", "--hand", "9,12", "--rollouts", 1000000, "-j", 1, "--json")

    def has_heard_trials():
        with open(f"/proc/{running.pid}/task/{running.pid}/children") as children:
            helpers = children.read().split()
        return helpers and int(open(f"/proc/{helpers[0]}/io").read().split()[3]) > 4000

    wait_for(has_heard_trials, "some rollouts")
    running.send_signal(signal.SIGINT)
    output, errors = running.communicate()
    assert running.returncode == 130 and "so far" in errors and 1 < json.loads(output)["rollouts"] < 1000000


@pytest.mark.parametrize("rules", ["classic", "vengeance"])
def test_a_reviews_blunders_become_tests_that_the_bot_fails_and_the_champion_passes(flip7, rules):
    flip7("run", "random", "counter", "--rules", rules, "--seats", 2, "--games", 10, "--seed", "s",
          "--out", "r")
    review = flip7.json("review", "r", "--bot", "random", "--positions", "p")
    mean = sum(mistake["cost"] for mistake in review["costliest"]) / 5
    score = flip7.json("check", "random", "--ask", "p", status=1)["score"]
    assert score == {"positions": 5, "wrong": 5, "mean_cost": pytest.approx(mean, abs=1e-5)}
    assert flip7("check", "random", "--ask", "p", status=1).stdout.count("the best is") == 5
    flip7("check", "random", "--ask", "p", "--max-cost", mean + 0.001)
    flip7("check", "random", "--ask", "p", "--max-cost", mean - 0.001, status=1)
    both = flip7("check", "random", "champion", "--ask", "p", status=1).stdout
    assert "5 of 5 scored" in both and "0 of 5 scored" in both
    advice = json_lines(flip7("advise", "--json", input=(flip7.folder / "p").read_text()).stdout)
    assert [{move["move"] for move in each["moves"]} for each in advice] == [
        set(mistake["question"]["legal"]) for mistake in review["costliest"]]
    assert "p exists" in flip7("review", "r", "--bot", "random", "--positions", "p", status=2).stderr


def test_rollouts_correct_a_reviews_costs_and_credit_a_better_move(flip7):
    flip7("run", "champion --depth 3", "counter", "--seats", 2, "--target", 50, "--games", 100, "--seed", "s",
          "--out", "r")
    name = flip7.lines("r")[0]["bots"][0]["name"]
    plain = flip7.json("review", "r", "--bot", name, "--top", 8)
    rolled = flip7.json("review", "r", "--bot", name, "--top", 8, "--rollouts", 200, "--seed", "s")
    costs = [mistake["cost"] for mistake in rolled["costliest"]]
    assert costs == sorted(costs, reverse=True) and costs[-1] < 0
    assert all(mistake["rollouts"] == 200 and mistake["margin"] > 0 for mistake in rolled["costliest"])
    change = sum(costs) - sum(mistake["cost"] for mistake in plain["costliest"])
    assert rolled["wins_lost_in_100"] == pytest.approx(plain["wins_lost_in_100"] + change, abs=0.001)
    assert rolled["mistakes"] == plain["mistakes"] - sum(cost <= 0 for cost in costs)


def test_labels_are_read_in_each_form_and_a_bad_one_is_refused_with_its_line(flip7):
    flip7("run", "counter", "racer", "--games", 4, "--seed", "s", "--out", "r")
    turn = next(line for line in json_lines(flip7("replay", "r", "--questions").stdout)
                if line["type"] == "turn")

    def check(labels, *options, status):
        suite = "".join(json.dumps({**turn, **each}) + "\n" for each in ({}, *labels))
        return flip7("check", "stay-at 0", "--ask", "-", "--json", *options, input=suite, status=status)

    labels = [{"best": "stay"}, {"best": ["hit", "stay"]}, {"costs": {"hit": 0, "stay": 0.25}}]
    assert json.loads(check(labels, status=1).stdout)["score"] == {
        "positions": 3, "wrong": 1, "mean_cost": 0.25}
    check(labels[2:], "--max-cost", 0.25, status=0)
    assert 'line 2 has "best" but no "costs"' in check(labels, "--max-cost", 1, status=2).stderr
    assert "--max-cost needs" in check([], "--max-cost", 0, status=2).stderr
    for label, cause in [({"best": 0}, 'best: must be a legal move ("stay" or "hit"), not 0'),
                         ({"best": []}, "best: must be a move, or a list"),
                         ({"costs": {"hit": 0}}, "costs: the legal move stay has none"),
                         ({"costs": {"hit": 0, "stay": 5}}, "costs: stay: must be a chance from 0 to 1"),
                         ({"costs": {"jump": 0}}, "costs: each key must be a legal move")]:
        assert f"line 2: {cause}" in check([label], status=2).stderr


def test_no_test_position_is_passed_over_in_silence(flip7):
    flip7("run", "counter", "racer", "--games", 4, "--seed", "s", "--out", "r")
    turn = next(line for line in json_lines(flip7("replay", "r", "--questions").stdout)
                if line["type"] == "turn" and line["players"][line["you"]]["points"] > 0)
    line = json.dumps({**turn, "best": "stay"}) + "\n"

    def check(suite, status):
        (flip7.folder / "suite").write_bytes(suite)
        return flip7("check", "stay-at 0", "--ask", "suite", "--json", status=status)

    joined = 2 * line.encode("utf-8-sig") + f"# {line}".encode()
    assert json.loads(check(joined, 0).stdout)["score"]["positions"] == 2
    assert len(json_lines(flip7.shell("flip7 advise --json < suite").stdout)) == 2
    for slip in line[1:], json.dumps(turn) + ', "best": "stay"}', f"17: {line}":
        assert 'line 2: "best" and "costs" belong inside' in check((line + slip).encode(), 2).stderr
    assert "NUL byte" in check(line.encode() + line.encode("utf-16"), 2).stderr


def test_a_persons_games_end_with_their_costliest_moves_and_can_be_replayed_and_reviewed(flip7):
    play = ["play", "ann=human", "counter", "--seed", "s", "--target", 40, "--deck",
            "freeze=0,flip_three=0,second_chance=0"]
    (flip7.folder / "games").mkdir()
    told = flip7(*play, "--out", "games/1.jsonl", input="s" * 99).stdout
    flip7(*play, "--out", "games/2.jsonl", input="s" * 99)
    ending, advice = told.split("The moves that cost ann most")
    assert flip7("replay", "games/1.jsonl").stdout.strip().split("\n")[-1] in ending
    review = flip7.json("review", "games", "--bot", "ann")
    assert review["games"] == 2 and f"Round {review['costliest'][0]['round']}," in advice.split("\n")[1]
    assert "exists" in flip7(*play, "--out", "games/1.jsonl", status=2).stderr
    flip7(*play, "--out", "left", input="q")
    assert not (flip7.folder / "left").exists()


def test_a_stored_game_of_a_persons_still_opens(flip7):
    assert flip7.json("review", DATA / "format2/play.jsonl", "--bot", "ann")["games"] == 1


def test_a_bots_own_clocks_are_told_kept_and_stored_and_its_times_are_given(flip7):
    flip7.bot("slow.py", 'time.sleep(0.25 * (ask["id"] == 1)); answer(ask)',
              on_line='print(ask.get("move_ms"), ask.get("time_ms"), file=sys.stderr)')
    flip7.write("t.json", json.dumps({"move_ms": 50, "seats": 2, "games": 12, "seed": "s", "bots": [
        {"name": "odds", "command": "slow.py", "move_ms": 60000, "bank_ms": 7},
        {"name": "even", "command": "stay-at", "bank_ms": 60000}]}))
    run = flip7.json("run", "t.json", "--out", "r", "-j", 1, "--strict", "--logs", "logs")
    assert run["think_longest_ms"]["odds"] >= 250 > run["think_p99_ms"]["odds"] > 0
    flip7("run", "--resume", "r", "--games", 14, "--strict", "--logs", "logs")
    assert set((flip7.folder / "logs/odds.log").read_text().splitlines()) == {"60000 None", "None 60007"}
    flip7.write("bad.json", json.dumps({"bots": [{"command": "counter", "move_ms": 0}]}))
    assert "bots[0].move_ms: must be a whole number" in flip7("run", "bad.json", status=2).stderr


@pytest.mark.parametrize("edition, themes", [("original", 3), ("vengeance", 4)])
def test_the_installed_suites_score_a_stronger_bot_better(installed, edition, themes):
    suites = PREFIX.glob(f"share/flip7/suites/{edition}-*.jsonl")
    positions = "".join(suite.read_text() for suite in suites)
    scores = [installed.json("check", bot, "--ask", "-", "--max-cost", 1, input=positions)["score"]
              for bot in ("champion", "racer", "counter", "stay-at")]
    assert {score["positions"] for score in scores} == {40 * themes}
    costs = [score["mean_cost"] for score in scores]
    assert costs == sorted(set(costs))
