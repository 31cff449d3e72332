"""Measures each lesson's goal: its first file must miss it, and its answer must meet it.

    course_goals.py FLIP7 [LESSON...]
"""

import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

COURSE = Path(__file__).resolve().parents[2] / "bots" / "course"


def lead(program, lesson, words):
    options = [f"--{name}={lesson[name]}" for name in ("rules", "seats", "games", "seed")]
    with tempfile.TemporaryDirectory() as scratch:
        printed = subprocess.run([program, "run", f"mine={shlex.join(words)}", *lesson["rivals"], *options,
                                  "--subtract-luck", "--no-clock", "--strict", "--json",
                                  "--out", Path(scratch, "games.jsonl")],
                                 cwd=COURSE, stdout=subprocess.PIPE, check=True).stdout
    elos = {bot["name"]: bot["elo"] for bot in json.loads(printed)["bots"]}
    return elos["mine"] - elos[lesson["rivals"][0]]


def main(program, *numbers):
    program, all_hold = Path(program).resolve(), True
    for lesson in json.loads((COURSE / "lessons.json").read_text("utf-8"))["lessons"]:
        if not numbers or str(lesson["number"]) in numbers:
            start, answer = (lead(program, lesson, words) for words in ([lesson["start"]], lesson["answer"]))
            holds = start < lesson["goal_elo"] <= answer
            print(f"Lesson {lesson['number']:2}: start {start:+7.1f}, goal {lesson['goal_elo']:+4}, "
                  f"answer {answer:+6.1f}{'' if holds else '  WRONG'}", flush=True)
            all_hold &= holds
    return not all_hold


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
