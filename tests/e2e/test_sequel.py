"""With a Vengeance, through the commands that play, store, tell and judge a game."""

import json
import shlex
import shutil

import pytest
from harness import DATA, SOURCE, json_lines

TEN_LINES = SOURCE / "bots/ten_lines.py"
STORED = dict(line.split(" ", 1) for line in (DATA / "format3/commands.txt").read_text().splitlines())


def played(games):
    return [(game["game"], game["bots"], game["record"], game["totals"], game["winner"]) for game in games]


@pytest.fixture
def stored(flip7):
    shutil.copytree(DATA / "format3", flip7.folder, dirs_exist_ok=True)
    return flip7


@pytest.mark.parametrize("results", STORED)
def test_a_stored_run_replays_and_its_seed_deals_the_same_games(stored, results):
    games = stored.games(results)
    events = json_lines(stored("replay", results, "--json").stdout)
    ends = [line for line in events if line["event"] == "game_end"]
    assert sorted(end["totals"] for end in ends) == sorted(game["totals"] for game in games)
    stored(*shlex.split(STORED[results]), "-j", 2, "--out", "again", status=None)
    assert played(stored.games("again")) == played(games)


def test_a_run_from_a_tournament_file_resumes_and_is_never_pooled_with_the_first_game(flip7):
    flip7.write("t.json", json.dumps({"deck": {"steal": 0, "-10": 0}, "rules": "brutal", "seed": "s",
                                      "seats": 4, "bots": [str(TEN_LINES), "random"]}))
    flip7("run", "t.json", "--games", 4, "--out", "part", "--strict")
    flip7("run", "--resume", "part", "--games", 8)
    flip7("run", "t.json", "--games", 8, "--out", "whole")
    assert played(flip7.games("part")) == played(flip7.games("whole"))
    header = flip7.lines("whole")[0]
    assert (header["format"], header["settings"]["deck"]) == (3, {"steal": 0, "-10": 0})
    assert '"card":"steal"' not in flip7("replay", "whole", "--json").stdout
    flip7("run", TEN_LINES, "random", "--games", 4, "--seats", 4, "--out", "first")
    assert 'rules "classic", not "brutal"' in flip7("standings", "whole", "first", status=2).stderr
    assert "apart" in flip7("review", "whole", "first", "--bot", "random", status=2).stderr
    assert 'take "deck" out' in flip7("run", "t.json", "--rules", "classic", status=2).stderr


@pytest.mark.parametrize("options, cause", [
    ("--deck steal=0", "steal is a card of another game; leave it out, or choose the rules vengeance"),
    ("--rules brutal --deck lucky_13=0", "the number cards cannot be changed"),
    ("--rules vengeance --deck swap=3", "swap: must be a whole number from 0 to 2"),
    ("--rules vengeance --deck stael=1", 'did you mean "steal"'),
])
def test_a_deck_is_read_against_its_rules(flip7, options, cause):
    assert cause in flip7("run", "random", *options.split(), status=2).stderr


def test_an_illegal_pick_is_a_fault_that_lists_every_legal_one(flip7):
    bot = flip7.bot("b.py", 'answer(ask, "0:bonus" if ask.get("pick") == "card" else None)')
    flip7("run", bot, "--rules", "vengeance", "--seats", 18, "--games", 18, "--seed", "s", "--out", "r",
          status=None)
    details = {(game["game"], fault["seat"]): fault["detail"]
               for game in flip7.games("r") for fault in game["faults"]}
    asked = [line for line in json_lines(flip7("replay", "r", "--questions").stdout)
             if line.get("fault") == "invalid"]
    assert max(len(line["legal"]) for line in asked) > 30
    for line in asked:
        *most, last = map(json.dumps, line["legal"])
        assert f"with the move {', '.join(most)} or {last}" in details[line["game"], line["you"]]


def test_check_tries_the_sequel_only_when_it_is_named(flip7):
    seats_only = flip7.bot("b.py", 'answer(ask, int(ask["legal"][0]) if ask["type"] == "target" else None)')
    flip7("check", seats_only)
    report = flip7.json("check", seats_only, "--rules", "vengeance", status=1)
    failed = {check["name"] for check in report["checks"] if not check["passed"]}
    assert "picking a card to steal" in failed and "giving a Steal" not in failed
    flip7("check", TEN_LINES, "random", "stay-at", "counter", "racer", "champion", "--rules", "brutal")


def test_people_swap_cards_from_a_list_and_both_bust(flip7):
    told = flip7("play", "ann=human", "bo=human", "--rules", "vengeance", "--stack", "10,10,11,11,swap",
                 input="h h h 0 9 1 2 q").stdout
    lines = [" ".join(line.split()) for line in told.split("\n")]
    for line in ["From bo: 1 for [10] 2 for [11]", "From ann: 3 for [10] 4 for [11]",
                 "bo loses the 10 to ann", "ann loses the 11 to bo", "ann busts on a second 10",
                 "bo busts on a second 11", "Totals: ann 0 (+0), bo 0 (+0)"]:
        assert line in lines
    assert "not one of the choices" in told and "Swap bo's 10 with which card?" in told


def test_a_game_is_told_with_each_hand_that_a_card_changes(flip7):
    told = flip7("play", "ann=human", "bo=human", "--rules", "brutal", "--stack",
                 "12,3,-10,Unlucky 7,just one more,4", input="h 1 h h 1 q").stdout
    lines = [" ".join(line.split()) for line in told.split("\n")]
    for line in ["ann gives the -10 to bo", "bo now has [3 -10] = -7", "bo loses the 3",
                 "bo now has [Unlucky7] = 7", "ann plays the Just One More on bo",
                 "bo must flip 4 [4 Unlucky7] = 11", "bo must stay on 11"]:
        assert line in lines


def test_advice_weighs_picks_and_the_bonus(flip7):
    def advise(options):
        return flip7.json("advise", "--rules", "brutal", *shlex.split(options))

    steal = advise("--totals=-5,20 --hand '5,lucky 13' --rival 1=5,13,-8 --pick steal")
    assert steal["best"] == "1:13" and {move["move"] for move in steal["moves"]} == {"1:5", "1:13", "1:-8"}
    swap = advise("--totals 0,0 --hand 2,12 --rival 1=3,12 --pick swap --picked 1:12")
    assert [move["move"] for move in swap["moves"]] == ["0:12", "0:2"]
    bonus = advise("--totals 165,0 --hand 1,2,3,4,5,6,7 --aim bonus")
    assert bonus["moves"][0] == {"move": 0, "win": 1, "margin": 0}
    assert advise("--totals 0,0 --hand unlucky_7")["bust"] == round(6 / 107, 6)


def test_a_review_names_the_sequels_habits_and_advise_agrees(flip7):
    flip7("run", "random", "stay-at", "--rules", "vengeance", "--games", 40, "--seed", "s", "--out", "r")
    review = flip7.json("review", "r", "--bot", "random", "--top", 1000)
    assert {"stay", "modifier", "steal", "swap"} <= {habit["kind"] for habit in review["habits"]}
    pick = next(mistake for mistake in review["costliest"] if mistake["question"].get("pick") == "card")
    assert flip7.json("advise", input=json.dumps(pick["question"]))["best"] == pick["best"]
