"""The course and the page on starters, taken as a student would: from the installed copy alone."""

import json
import re

import pytest
from harness import PREFIX, SANITIZED, SOURCE, by_name

pytestmark = pytest.mark.skipif(SANITIZED, reason="the sanitizers do not look into the course's Python")

COURSE, *LESSONS = re.split(r"^## \d\. ", (SOURCE / "docs" / "course.md").read_text("utf-8"), flags=re.M)
BOTS = re.findall(r"^\| \d\..*?\| `(\w+\.py)` \|", COURSE, flags=re.M)
MANUAL = PREFIX / "share" / "doc" / "flip7" / "docs"
PATIENT = ["--move-ms", "20000", "--jobs", "1"]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, flags=re.M | re.S)


@pytest.fixture
def student(installed):
    """Has followed the course's first step, and is in the copied folder."""
    installed.folder /= installed.shell(blocks(COURSE, "sh")[0] + "pwd").stdout.rstrip("\n")
    return installed


def test_each_lesson_has_an_exercise_and_each_bot_the_command_that_measures_it():
    assert (len(LESSONS), len(BOTS)) == (9, 8)
    assert all("**Exercise.**" in lesson for lesson in LESSONS)
    for lesson, bot, before in zip(LESSONS, BOTS, ["random", *BOTS]):
        assert re.search(rf"^flip7 (run|compare) ({bot}|'{bot} .*') {before} --seed course", lesson, re.M)


def test_the_installed_course_links_to_installed_bots():
    links = re.findall(r"\]\((\.\./bots/.*?)\)", (MANUAL / "course.md").read_text("utf-8"))
    assert len(links) >= len(BOTS)
    assert [link for link in links if not (MANUAL / link).is_file()] == []


# The ninth needs the Python package, whose own tests run its commands.
@pytest.mark.parametrize("number", range(1, 9))
def test_the_commands_of_a_lesson_work_with_fewer_games(student, number):
    for line in "".join(blocks(LESSONS[number - 1], "sh")).replace("\\\n", "").splitlines():
        line = re.sub(r"games \d+", "games 8", line)
        if line.startswith("flip7 compare"):
            measures = "--games" in line
            line += "" if measures else " --max-games 8"
            done = student.shell(f"{line} --move-ms 20000 --jobs 1 --json", status=0 if measures else 3)
            verdict = json.loads(done.stdout)
            assert (verdict["games"], verdict["pairs_left_out"]) == (8, 0)
        elif line.startswith("flip7 tune"):
            done = student.shell(f"{line} --target 30 --move-ms 20000 --jobs 1 --json")
            assert json.loads(done.stdout)["faults"] == []
        else:
            student.shell(line + " --move-ms 20000 --jobs 1 --strict" * line.startswith("flip7 run"))


@pytest.mark.parametrize("bot", BOTS)
def test_a_lessons_bot_passes_check(student, bot):
    assert "same question the same way" in student("check", bot, "--move-ms", 20000).stdout


def test_the_solver_finds_the_published_value_of_a_round(student):
    printed = student.shell(blocks(LESSONS[3], "sh")[0]).stdout
    assert float(printed) == pytest.approx(18.5652176141, abs=1e-9)


@pytest.mark.slow
def test_training_repeats_with_its_seed_and_soon_beats_random(student):
    def train(games, seed):
        return student.execute(["python3", "train.py", "--games", str(games), "--seed", seed]).stdout

    assert train(30, "one") == train(30, "one") != train(30, "two")
    student.write("short.json", train(200, "one"))
    match = ["short=learned.py short.json", "random", "--games", 40, "--seed", "test"]
    bots = by_name(student.json("run", *match, *PATIENT))
    assert bots["short"]["elo_low"] > bots["random"]["elo_high"]


@pytest.mark.slow
def test_the_seventh_lessons_bot_beats_the_first_ones(student):
    verdict = student.json("compare", BOTS[6], BOTS[0], "--bounds", "0,60", "--seed", "test", *PATIENT)
    assert verdict["elo_low"] > 0


def test_the_examples_on_the_starters_page_work(installed):
    page = (MANUAL / "starters.md").read_text("utf-8")
    installed.shell(blocks(page, "sh")[0].rstrip() + " --games 1 --move-ms 20000 --jobs 1 --strict")
    installed.write("mine/example.py", blocks(page, "python")[0])
    printed = installed.execute(["python3", "mine/example.py"]).stdout
    assert re.fullmatch(r"\{'stay': 0\.\d+, 'hit': 0\.\d+\}\n", printed)
