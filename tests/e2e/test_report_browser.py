"""The report in Chromium. Each test makes a page, and report_browser.js puts it through a scenario."""

import json
import os
import shutil

import pytest
from harness import SANITIZED, SOURCE, need
from report_pages import FOUR, HOSTILE, multiply, report, run, run_hostile

pytestmark = pytest.mark.skipif(SANITIZED, reason="the page is the same as without the sanitizer")


@pytest.fixture
def browse(flip7):
    need("node", "chromium")
    found = flip7.execute(["node", "-e", "require('playwright-core')"], status=None, cwd=SOURCE)
    if found.returncode != 0:
        missing = pytest.fail if os.environ.get("FLIP7_REQUIRE_TOOLS") else pytest.skip
        missing("playwright-core does not load; run `npm ci`, with Node 20 or later")

    def scenario(name, results="r.jsonl", expected=None):
        report(flip7, results)
        flip7.execute(["node", SOURCE / "tests/e2e/report_browser.js", shutil.which("chromium"),
                       flip7.folder / "page.html", name], input=json.dumps(expected))
    return scenario


def test_the_figures_show_the_standings_and_a_game_steps_by_keyboard(flip7, browse):
    run(flip7, *FOUR, games=400)
    browse("tour", expected={"bots": flip7.json("standings", "r.jsonl")["bots"],
                             "games": flip7.games("r.jsonl")})


def test_hostile_names_stay_text_and_fit_a_phone_and_a_projector(flip7, browse):
    run_hostile(flip7)
    browse("hostile", expected=HOSTILE)


def test_a_large_field_at_a_large_table_is_shown_in_groups(flip7, browse):
    run(flip7, *FOUR, "--seats", 18, games=18)
    multiply(flip7, games=180, bots=50)
    browse("crowd", "many.jsonl", [bot["name"] for bot in flip7.json("standings", "many.jsonl")["bots"]])


def test_a_run_without_games_yet_says_so(flip7, browse):
    run(flip7, *FOUR, games=4)
    header = (flip7.folder / "r.jsonl").read_text().splitlines(keepends=True)[0]
    browse("empty", flip7.write("empty.jsonl", header))
