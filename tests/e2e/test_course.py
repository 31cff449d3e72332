"""The course, the starters' page and the first guide, taken as a student would: as installed."""

import json
import re
import shlex
import shutil

import pytest
from harness import PREFIX, SANITIZED, SOURCE, by_name

pytestmark = pytest.mark.skipif(SANITIZED, reason="the sanitizers do not look into the course's Python")

COURSE, *SECTIONS = re.split(r"^## \d+\. ", (SOURCE / "docs" / "course.md").read_text("utf-8"), flags=re.M)
LESSONS = json.loads((SOURCE / "bots" / "course" / "lessons.json").read_text("utf-8"))["lessons"]
MANUAL = PREFIX / "share" / "doc" / "flip7" / "docs"
PATIENT = ["--move-ms", "20000", "--jobs", "1"]
SHORT = "--target 40 --move-ms 20000 --jobs 1"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, flags=re.M | re.S)


@pytest.fixture
def student(installed):
    """Has followed the course's first step, and is in the copied folder."""
    installed.folder /= installed.shell(blocks(COURSE, "sh")[0] + "pwd").stdout.rstrip("\n")
    return installed


def run_with_fewer_games(student, commands):
    for line in "".join(commands).replace("\\\n", "").splitlines():
        line = re.sub(r"games \d+", "games 8", line)
        if line.startswith(("flip7 run", "flip7 tune", "python3 mine/play.py")) and "--games" not in line:
            line += " --games 8"
        if line.startswith("flip7 compare"):
            measures = "--games" in line
            line += "" if measures else " --max-games 8"
            done = student.shell(f"{line} {SHORT} --json", status=0 if measures else 3)
            verdict = json.loads(done.stdout)
            assert (verdict["games"], verdict["pairs_left_out"]) == (8, 0)
        elif line.startswith("flip7 tune"):
            done = student.shell(f"{line} {SHORT} --json")
            assert json.loads(done.stdout)["faults"] == []
        else:
            student.shell(line + f" {SHORT} --strict" * line.startswith("flip7 run"))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson["title"])
def test_the_commands_of_a_lesson_work(student, lesson):
    run_with_fewer_games(student, blocks(SECTIONS[lesson["number"] - 1], "sh"))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson["title"])
def test_a_lessons_own_files_are_enough_for_its_bot_to_pass_check(installed, lesson):
    for name in lesson["files"]:
        shutil.copy(MANUAL.parent / "bots" / "course" / name, installed.folder)
    installed.execute(["python3", lesson["start"]])
    report = installed("check", shlex.join(lesson["answer"]), "--rules", lesson["rules"], "--move-ms", 20000)
    assert "same question the same way" in report.stdout


def test_the_solver_finds_the_published_value_of_a_round(student):
    printed = student.shell(blocks(SECTIONS[3], "sh")[0]).stdout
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
    verdict = student.json("compare", "endgame.py", "threshold.py", "--bounds", "0,60", "--seed", "test",
                           *PATIENT)
    assert verdict["elo_low"] > 0


def test_the_guide_to_writing_a_bot_can_be_followed_from_the_top(installed):
    before, after = (MANUAL / "guides" / "writing-a-bot.md").read_text("utf-8").split("```python\n")
    run_with_fewer_games(installed, blocks(before, "sh"))
    source, last_line = installed.folder / "mine" / "bot.py", '    return "hit" if'
    source.write_text(source.read_text().replace(last_line, after.split("```")[0] + last_line))
    run_with_fewer_games(installed, blocks(after, "sh"))
    assert (installed.folder / "mine" / "hand-in.zip").exists()


def test_the_simulators_example_works(installed):
    page = (MANUAL / "starters.md").read_text("utf-8")
    installed("new", "python", "mine")
    installed.write("mine/example.py", blocks(page, "python")[0])
    printed = installed.execute(["python3", "mine/example.py"]).stdout
    assert re.fullmatch(r"\{'stay': 0\.\d+, 'hit': 0\.\d+\}\n", printed)
