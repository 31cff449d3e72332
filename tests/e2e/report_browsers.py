"""The `browse` fixture: a browser that all the tests share, driven by report_browser.js."""

import functools
import json
import os
import shutil
import subprocess

import pytest
from harness import PATIENCE, SANITIZED, SOURCE, need

PROGRAMS = {"chromium": ["chromium"], "firefox": ["firefox", "firefox-esr"]}
DRIVERS = {}


def in_browsers(*kinds):
    marks = [pytest.mark.skipif(SANITIZED, reason="the page is the same as without the sanitizer"),
             pytest.mark.xdist_group("browsers"), pytest.mark.slow]
    browsers = [pytest.param(kind, marks=marks) for kind in kinds]
    return pytest.mark.parametrize("browse", browsers, indirect=True)


# Firefox is slow to drive, so most tests use it only in `make check-browsers`.
in_both, in_chromium = in_browsers(*PROGRAMS), in_browsers("chromium")
in_usual = in_both if os.environ.get("FLIP7_EVERY_BROWSER") else in_chromium


def launch(kind):
    program = next(filter(shutil.which, PROGRAMS[kind]), PROGRAMS[kind][-1])
    need("node", program)
    probe = ["node", "-e", "require.resolve('puppeteer-core'); require.resolve('axe-core')"]
    if subprocess.run(probe, cwd=SOURCE, capture_output=True).returncode != 0:
        missing = pytest.fail if os.environ.get("FLIP7_REQUIRE_TOOLS") else pytest.skip
        missing("the browser's driver is not installed; run `npm ci`, with Node 20 or later")
    return subprocess.Popen(["node", SOURCE / "tests/e2e/report_browser.js", kind, shutil.which(program)],
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


def play(driver, scenario, page, **facts):
    """Puts a page, given as a path or an address, through a scenario, and returns what that does."""
    url = page if isinstance(page, str) else page.as_uri()
    print(json.dumps({"scenario": scenario, "url": url, "facts": facts}), file=driver.stdin, flush=True)
    answer = json.loads(driver.stdout.readline() or '{"error": "the browser ended"}')
    assert "error" not in answer, answer["error"]
    return answer["result"]


@pytest.fixture(scope="session")
def drivers():
    """Each module that imports this fixture has a copy of it, so the browsers are kept outside."""
    yield DRIVERS
    while DRIVERS:
        DRIVERS.popitem()[1].communicate(timeout=PATIENCE)


@pytest.fixture
def browse(request, drivers):
    kind = request.param
    if kind not in drivers or drivers[kind].poll() is not None:
        drivers[kind] = launch(kind)
    return functools.partial(play, drivers[kind], isChromium=kind == "chromium")
