"""`flip7 grade`: one figure for equal play, points, gradebooks, and copies."""

import csv
import io
import json
import os
import shutil
import signal

import pytest
from harness import DATA, SANITIZED, SOURCE, by_name, wait_for
from machine import need_sandbox

pytestmark = pytest.mark.classes

POINTS = ["--points", "1300=50,counter=70,champion=100"]
PATIENT = ["--move-ms", 60000, "--startup-ms", 60000]
QUICK = ["--games", 24, "--target", 60, "--seed", "a seed of twenty letters", "--no-copies", *PATIENT]
TRUSTED = [*QUICK, "--no-sandbox"]
STAYS_AT = """\
hits = ask["type"] == "turn" and ask["players"][ask["you"]]["points"] < {}
answer(ask, "hit" if hits else ask["legal"][0])
"""


def staying(flip7, name, limit=25, **more):
    return flip7.bot(name, STAYS_AT.format(limit), **more)


def wrapper(flip7, name, command):
    flip7.write(f"{name}/bot.json", json.dumps({"command": command}))
    return name


def figures(bot):
    return bot["elo"], bot["margin"], bot["points"]


def rows(text, **form):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff")), **form))


@pytest.mark.parametrize("rules", ["classic", "vengeance"])
def test_equal_play_gets_exactly_the_same_figure_whoever_else_is_graded(flip7, rules):
    by_dice = "20 + random.Random(ask['game'] + ask['rand']).randrange(10)"
    bots = [
        staying(flip7, "a.py", by_dice, setup="import random"),
        staying(flip7, "b.py", by_dice, setup="import random  # In batches.", games=16),
        wrapper(flip7, "c", "racer"),
    ]
    options = [*TRUSTED, *POINTS, "--rules", rules]
    together = by_name(flip7.json("grade", *bots, *options, "-j2"))
    alone = by_name(flip7.json("grade", "b.py", *options, "-j1"))
    assert figures(together["a"]) == figures(together["b"]) == figures(alone["b"])
    assert figures(together["c"]) == figures(together["racer"]) != figures(together["a"])
    assert together["counter"]["elo"] == 1500 and together["a"]["margin"] > 0
    assert {"version", "status", "cause", "faults", "plays_like", "agreement"} < set(together["a"])


def test_the_figures_agree_with_a_runs_and_points_are_linear_between_the_marks_and_flat_beyond(flip7):
    bots = ["stay-at 5", "stay-at 17", "stay-at 25"]
    options = [
        "--games", 400, "--seed", "s", "--no-sandbox", "--no-copies", "--house", "counter", "--seats", 2
    ]
    graded = by_name(flip7.json("grade", *bots, *options, "--points", "1300=50,counter=70,1400=60"))
    for bot in "stay-at 17", "stay-at 25":
        own = graded[bot.replace(" ", "-")]
        rated = by_name(
            flip7.json(
                "run",
                f"b={bot}",
                "counter",
                "--seats",
                2,
                "--games",
                20000,
                "--seed",
                "t",
                "--anchor",
                "counter=1500",
            )
        )
        assert abs(own["elo"] - rated["b"]["elo"]) < 1.5 * own["margin"] + rated["b"]["margin"] < 60
        assert own["points"] == pytest.approx(min(70, 50 + max(0, own["elo"] - 1300) / 10), abs=0.006)
    assert graded["stay-at-5"]["elo"] < 1300 and graded["stay-at-5"]["points"] == 50


def test_a_seed_is_drawn_at_grading_and_its_games_are_private_replayable_and_never_pooled(flip7):
    options = ["--games", 8, "--no-sandbox", "--no-copies"]
    first, second = (flip7.json("grade", "random", *options) for _ in range(2))
    assert first["seed"] != second["seed"] and len(first["seed"]) >= 32
    assert flip7.json("grade", "random", *options, "--seed", first["seed"])["bots"] == first["bots"]
    assert (flip7.folder / first["results"]).stat().st_mode & 0o077 == 0
    assert "seat 1 random" in flip7("replay", first["results"], "--game", 3000005).stdout
    assert "never enter standings" in flip7("standings", first["results"], status=2).stderr


def test_a_broken_faulty_slow_or_missing_bot_costs_only_its_author(flip7):
    good = staying(flip7, "good.py")
    flip7.write("broken.py", "for line in")
    flip7.write("unbuilt/bot.json", '{"command": "./bot", "build": "false"}')
    flip7.write("exotic/bot.json", '{"command": "luajit9 bot.lua"}')
    faulty = flip7.bot("faulty.py", "assert ask['game'] != 5, 'five'\n" + STAYS_AT.format(25))
    slow = flip7.bot("slow.py", "ask['game'] >= 12 and time.sleep(1)\n" + STAYS_AT.format(25))
    bots = [good, "broken.py", "unbuilt", "gone.py", "exotic", faulty, slow]
    graded = by_name(
        flip7.json("grade", *bots, *TRUSTED, *POINTS, "--budget-seconds", 2, "-j4", "--out", "r.jsonl")
    )
    assert figures(graded["good"]) == figures(by_name(flip7.json("grade", good, *TRUSTED, *POINTS))["good"])
    for name, cause in ("broken", "SyntaxError"), ("unbuilt", "its build"), ("gone", "is not a file"):
        assert (
            graded[name]["status"], graded[name]["points"]
        ) == ("rejected", 0) and cause in graded[name]["cause"]
    assert (graded["exotic"]["status"], graded["exotic"]["points"]) == ("ungraded", None)
    assert graded["faulty"]["faults"]["crash"] == 1 and "five" in graded["faulty"]["cause"]
    assert 12 <= graded["slow"]["games"] < 24 and "budget of 2 s" in graded["slow"]["cause"]
    assert graded["slow"]["status"] == "rated" and graded["slow"]["elo"] is not None


def test_a_bot_gains_no_points_by_running_out_of_time_and_a_larger_budget_finishes_it(flip7):
    stalls = "ask['game'] >= 12 and not os.path.exists('go.log') and time.sleep(1)\n"
    bots = [flip7.bot("slow.py", stalls + STAYS_AT.format(25)), staying(flip7, "fast.py", games=64)]
    options = [*TRUSTED, "--games", 200, "--points", "0=0,3000=3000"]
    cut = by_name(flip7.json("grade", *bots, *options, "--budget-seconds", 2, "--out", "r.jsonl"))
    assert cut["slow"]["margin"] > 2 * cut["fast"]["margin"]
    assert cut["slow"]["points"] < cut["slow"]["elo"] - cut["slow"]["margin"] / 2
    flip7.write("go.log", "")
    whole = by_name(flip7.json("grade", "--resume", "r.jsonl", "--budget-seconds", 600))
    assert figures(whole["slow"]) == figures(whole["fast"]) and whole["slow"]["cause"] is None


def test_a_house_bots_fault_is_no_gift(flip7):
    once = "if ask['game'] == 3 and not os.path.exists('once.log'):\n    open('once.log', 'w'); os._exit(1)\n"
    options = [*TRUSTED, "-j1", "--house", "counter", "--house", flip7.bot("flaky.py", once + "answer(ask)")]
    first, second = (by_name(flip7.json("grade", "racer", *options)) for _ in range(2))
    assert first == second and (flip7.folder / "once.log").exists()
    dead = flip7.bot("dead.py", "os._exit(1)")
    assert "the house bot dead keeps failing" in flip7(
        "grade", "racer", *TRUSTED, "--house", dead, status=5
    ).stderr


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT], ids=lambda number: number.name)
def test_it_resumes_after_a_kill_to_the_same_grades_and_prints_none_before(flip7, number):
    waits = "while ask['game'] == 9 and not os.path.exists('go.log'):\n    time.sleep(0.01)\n"
    bots = [staying(flip7, "a.py", 20), flip7.bot("b.py", waits + "answer(ask)")]
    options = [*TRUSTED, *POINTS, "--budget-seconds", 600]
    run = flip7.start("grade", *bots, *options, "-j1", "--out", "r.jsonl")
    path = flip7.folder / "r.jsonl"
    wait_for(lambda: path.exists() and '"game":4000008' in path.read_text(), "the games before the wait")
    run.send_signal(number)
    assert run.communicate()[0] == ""
    flip7.write("go.log", "")
    whole = flip7.json("grade", *bots, *options)["bots"]
    assert flip7.json("grade", "--resume", "r.jsonl")["bots"] == whole
    assert len(flip7.games("r.jsonl")) == 5 * 24
    longer = flip7.json("grade", "--resume", "r.jsonl", "--games", 32)["bots"]
    assert longer == flip7.json("grade", *bots, *options, "--games", 32)["bots"]
    for bot in bots:
        (flip7.folder / bot).unlink()
    assert flip7.json("grade", "--resume", "r.jsonl")["bots"] == longer


def test_a_stored_grading_gives_its_grades_for_ever(flip7):
    shutil.copyfile(DATA / "grading1/results.jsonl", flip7.folder / "results.jsonl")
    assert flip7.json("grade", "--resume", "results.jsonl") == json.loads(
        (DATA / "grading1/grades.json").read_text()
    )


@pytest.mark.skipif(SANITIZED, reason="a sanitized house bot maps far more than any memory limit")
def test_by_default_a_bot_can_find_neither_the_seed_nor_a_classmates_work(flip7):
    need_sandbox()
    paths = [str(flip7.folder / name) for name in ("r.jsonl", "rival.py")]
    spy = f"""
        import glob
        assert not any(map(os.path.exists, {paths}))
        for path in glob.glob("/proc/*/cmdline") + glob.glob("/proc/self/environ"):
            assert "twenty" not in open(path).read()"""
    bots = [staying(flip7, "spy.py", setup=spy), staying(flip7, "rival.py")]
    graded = by_name(flip7.json("grade", *bots, *QUICK, "--out", "r.jsonl"))
    assert graded["spy"]["status"] == "rated" and graded["spy"]["cause"] is None


def test_gradescope_gets_a_score_and_nothing_that_tells_of_the_deals(flip7):
    flip7.bot("submission/bot.py", "assert ask['game'] != 2, 'LEAK'\nanswer(ask)")
    options = ["--gradescope", *TRUSTED, *POINTS]
    printed = flip7("grade", "submission/", *options).stdout
    result = json.loads(printed)
    assert result["score"] == by_name(
        flip7.json("grade", "submission/", *TRUSTED, *POINTS)
    )["submission"]["points"]
    assert [(test["score"], test["max_score"]) for test in result["tests"]] == [(result["score"], 100)]
    assert "1 fault" in result["output"] and "LEAK" not in printed and "twenty" not in printed
    flip7.write("submission/bot.py", "for line in")
    result = json.loads(flip7("grade", "submission/", *options).stdout)
    assert result["score"] == 0 and "SyntaxError" in result["output"]


REFUSED = {
    "--points champ=100,1300=50": "did you mean champion",
    "--points 1300=50": "two marks",
    "--points 1300=90,1500=50": "fewer points",
    "--points 1300": "RATING=POINTS",
    "--gradescope": "needs --points",
    "--gradescope --points 1=0,2=1 racer": "one bot",
    "--into book.csv --points 1=0,2=1": "go together",
    "--json --gradescope": "choose one",
    "--house gone.py": "gone cannot start",
}


def test_a_mistake_is_refused_before_any_game(flip7):
    for options, message in REFUSED.items():
        assert message in flip7("grade", "random", *options.split(), *TRUSTED, status=2).stderr
    assert list(flip7.folder.iterdir()) == []


CANVAS = """\
Student,ID,SIS Login ID,Section,Essay (77),Flip 7 (78),Current Score
,,,,Manual Posting,,
    Points Possible,,,,10.00,100.00,(read only)
"Ash, Kim",4101,kash,"A, B",9.50,,95.00
"Zhang, Wei",4102,wz1,A,=1+1,,
"Zhang, Wei",4103,wz2,A,,12.00,
"Müller, Zoë",4104,zm,A,,,
"Ill, Ian",4105,ii,A,,EX,
"""


@pytest.fixture
def league(flip7):
    """Kim and one Wei Zhang have bots, the other's is broken, and two more have handed in nothing."""
    flip7.write("cs101/entrants.csv", CANVAS)
    settings = {
        "seats": 3, "target": 60, "margin": 400, "no_sandbox": True, "move_ms": 60000, "startup_ms": 60000
    }
    flip7.write(
        "cs101/league.json",
        json.dumps({**settings, "bots": ["counter", "racer"], "points": "1000=40,racer=100"}),
    )
    staying(flip7, "cs101/submissions/ashkim_4101_880011_bot.py", 25)
    staying(flip7, "cs101/submissions/zhangwei_4102_880012_bot.py", 8)
    flip7.write("cs101/submissions/zhangwei_4103_880013_bot.py", "for line in")
    flip7("league", "cs101", "--once")
    return flip7


def test_a_league_is_graded_into_its_gradebook_and_is_left_as_it_was(league):
    before = {path: path.read_bytes() for path in league.folder.glob("cs101/**/*") if path.is_file()}
    graded = league.json("grade", "cs101", "--games", 24, "--no-copies", "--out", "r.jsonl")
    assert before == {path: path.read_bytes() for path in league.folder.glob("cs101/**/*") if path.is_file()}
    settings = league.lines("r.jsonl")[0]["settings"]
    assert (settings["seats"], settings["target"]) == (3, 60)
    by_id = {bot["id"]: bot for bot in graded["bots"] if not bot["house"]}
    assert [by_id[id]["status"] for id in sorted(by_id)] == [
        "rated", "rated", "rejected", "missing", "missing"
    ]
    assert "SyntaxError" in by_id["4103"]["cause"] and by_id["4104"]["points"] == 0
    listed = {row["ID"]: row for row in rows(league("grade", "--resume", "r.jsonl", "--csv").stdout)}
    assert (listed["4101"]["Section"], float(listed["4101"]["elo"])) == ("A, B", by_id["4101"]["elo"])

    league.write("book.csv", CANVAS + '"Ash, Kim",9999,other,B,,,\n')
    done = league("grade", "--resume", "r.jsonl", "--into", "book.csv", "--column", "flip 7")
    wanted = CANVAS.replace("9.50,,", f"9.50,{by_id['4101']['points']:g},").replace("12.00", "0")
    wanted = wanted.replace("=1+1,,", f"=1+1,{by_id['4102']['points']:g},").replace("zm,A,,,", "zm,A,,0,")
    assert done.stdout == wanted + '"Ash, Kim",9999,other,B,,,\n'
    assert "(9999) could not be matched" in done.stderr and "(4105) is marked EX" in done.stderr

    league.write("other.csv", "Student,ID,Flip 7 (78)\nSomebody Else,1,\n")
    for book, column, message in [
        ("book.csv", "Flip", "no column is headed Flip"),
        ("book.csv", "ID", "not one for points"),
        ("book.csv", "Current Score", "not one for points"),
        ("other.csv", "Flip 7", "none of its rows"),
    ]:
        refused = league("grade", "cs101", "--into", book, "--column", column, status=2)
        assert message in refused.stderr and refused.stdout == ""
    assert "are private" in league("grade", "cs101", "--out", "cs101/site/r.jsonl", status=2).stderr

    # The version that was being graded goes on being graded.
    staying(league, "cs101/submissions/ashkim_4101_880011_bot.py", 5)
    league("league", "cs101", "--once")
    resumed = by_name(league.json("grade", "--resume", "r.jsonl", "--games", 30))
    assert [
        resumed[by_id["4101"]["name"]][key] for key in ("version", "games")
    ] == [by_id["4101"]["version"], 30]


def test_an_entry_that_the_machine_can_no_longer_run_gets_no_zero(flip7):
    flip7.write(
        "cs101/league.json", json.dumps({"target": 60, "margin": 400, "no_sandbox": True, "bots": ["racer"]})
    )
    flip7.write("lib/installed.py", "")
    staying(flip7, "cs101/submissions/ada.py", setup="import installed")
    flip7.bot("cs101/submissions/lazy.py", "import installed; answer(ask)")
    with_library = {"env": {**os.environ, "PYTHONPATH": str(flip7.folder / "lib")}}
    flip7("league", "cs101", "--once", *PATIENT, **with_library)
    options = ["--games", 8, "--no-copies", "--points", "1000=50,counter=100", "--out", "r.jsonl"]
    graded = by_name(flip7.json("grade", "cs101", *options))
    for bot in graded["ada"], graded["lazy"]:
        assert (bot["status"], bot["points"]) == ("ungraded", None) and "installed" in bot["cause"]
    assert by_name(flip7.json("grade", "--resume", "r.jsonl", **with_library))["ada"]["status"] == "rated"


# The bots' files, the sheet with {} for each of their points, its delimiter, its encoding, and the column.
PLATFORMS = {
    "Moodle": (
        ["Sam Birch_7002_assignsubmission_file/bot.py", "Sam Birch_7003_assignsubmission_file/bot.py"],
        'Identifier;"Full name";Grade;"Maximum Grade"\n"Participant 7003";"Sam Birch";{1};100,00\n'
        '"Participant 7002";"Sam Birch";{0};100,00\n"Participant 7004";"Sam Birch";;100,00\n',
        "utf-8-sig",
        "Grade",
    ),
    "Blackboard": (
        [f"Flip 7_{user}_attempt_2026-03-01-12-00-00_bot.py" for user in ("kash", "zm")],
        '"Last Name"\t"First Name"\t"Username"\t"Flip 7 [Total Pts: 100 Score] |5501"\n'
        '"Müller"\t"Zoë"\t"zm"\t"{1}"\n"Ash"\t"Kim"\t"kash"\t"{0}"\n',
        "utf-16",
        "Flip 7",
    ),
    "Gradescope": (
        ["submission_11/bot.py", "submission_12/bot.py"],
        "Name,SID,Email,Total Score,Submission ID\n"
        "Wei Zhang,1,a@example.edu,{1},12\nWei Zhang,2,b@example.edu,{0},11\n",
        "utf-8",
        "Total Score",
    ),
}


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_download_is_graded_into_its_platforms_sheet(flip7, platform):
    files, sheet, encoding, column = PLATFORMS[platform]
    for name, limit in zip(files, (25, 9)):
        staying(flip7, f"in/{name}", limit)
    (flip7.folder / "book.csv").write_text(sheet.format("", "").replace("\n", "\r\n"), encoding, newline="")
    options = [*TRUSTED, "--points", "0=0,3000=100"]
    done = flip7(
        "grade", *sorted(flip7.folder.glob("in/*")), *options, "--into", "book.csv", "--column", column
    )
    graded = by_name(flip7.json("grade", f"a=in/{files[0]}", f"b=in/{files[1]}", *options))
    points = [f"{graded[name]['points']:g}".replace(".", "," if ";" in sheet else ".") for name in "ab"]
    assert done.stdout.removeprefix("\ufeff") == sheet.format(*points) and points[0] != points[1]


def test_a_students_folder_is_not_taken_for_the_program_of_that_name(flip7):
    for name in "racer", "true":
        staying(flip7, f"{name}/bot.py")
    graded = by_name(flip7.json("grade", "racer", "true", *TRUSTED))
    assert figures(graded["racer#2"]) == figures(graded["true"]) != figures(graded["racer"])


def test_a_name_that_could_be_two_peoples_fills_no_row(flip7):
    bots = [staying(flip7, "Wei Zhang.py"), staying(flip7, "Kim Ash.py")]
    flip7.write("book.csv", "name,id,Flip 7\nWei Zhang,1,\nWei Zhang,2,\nKim Ash,3,\n")
    done = flip7("grade", *bots, *TRUSTED, *POINTS, "--into", "book.csv", "--column", "Flip 7")
    assert [bool(row["Flip 7"]) for row in rows(done.stdout)] == [False, False, True]
    assert "no row could be matched to Wei Zhang" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("rules, lesson", [("classic", "counting"), ("vengeance", "picking")])
def test_copies_are_found_by_what_they_do_from_an_installed_program(installed, rules, lesson):
    shutil.copytree(SOURCE / "bots/course", installed.folder / "course")
    own = "14 + ask['players'][ask['you']]['total'] % 13"
    bots = [
        wrapper(installed, "wrapper", "champion"),
        wrapper(installed, "course", f"python3 {lesson}.py"),
        staying(installed, "ann.py", own),
        staying(installed, "bob.py", own, setup="# All my own work.", events=True),
        staying(installed, "cy.py", "31 - ask['round']"),
    ]
    options = ["--games", 4, "--seed", "s", "--no-sandbox", "--rules", rules, *PATIENT]
    options += ["--budget-seconds", 600]
    graded = installed.json("grade", *bots, *options)
    found = {name: (bot["plays_like"], bot["agreement"]) for name, bot in by_name(graded).items()}
    assert [found[name] for name in ("wrapper", "course", "ann", "bob", "champion")] == [
        ("champion", 1), (f"course/{lesson}", 1), ("bob", 1), ("ann", 1), (None, None)]
    assert found["cy"][0] is None and 0 < found["cy"][1] < 0.97
    (pair,) = (group for group in graded["groups"] if group["bots"] == ["ann", "bob"])
    assert pair["shared"] == 1000 > pair["unusual"] > 0
    told = installed("grade", "--resume", graded["results"]).stdout
    assert "ann; bob\n    They gave the very same answers to all 1000" in told and "not a verdict" in told
