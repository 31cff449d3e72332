"""What a student can do with their link alone. The tests share a league on the sequel."""

import io
import json
import zipfile

import pytest
from harness import PROGRAM, Flip7, need, wait_for
from leagues import League, source
from machine import need_sandbox

pytestmark = pytest.mark.reads_input

ENTRANTS = ["reader", "trier", "clumsy", "eager", "starter", "late"]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    need_sandbox()
    flip7 = Flip7(tmp_path_factory.mktemp("students"))
    league = League(flip7, sandbox=True, rules="vengeance", seats=3, points={"1300": 50, "counter": 100})
    league.write(
        "entrants.csv",
        "name,deadline\n" + "".join(f"{name},{'2020-01-01' * (name == 'late')}\n" for name in ENTRANTS),
    )
    league.write("assignment.md", "# Week 1\n\nBeat *counter*.\n".encode("utf-16"))
    yield league.serve()
    flip7.close()
    assert "Sanitizer" not in league.log() and "warning" not in league.log(), league.log()


def get(league, name, path):
    status, body, _ = league.request("GET", league.link(name) + path)
    assert status == 200, path
    return body


def tried(league, name, file, content):
    assert league.request("PUT", league.link(name) + "try/" + file, content)[0] == 202
    return wait_for(
        lambda: (trial := league.status(name)["trial"])["status"] != "playing" and trial, "the trial"
    )


def handed_in(league, name, file, content):
    assert league.request("PUT", league.link(name) + file, content)[0] == 202
    own = wait_for(
        lambda: (own := json.loads(get(league, name, "own.json")))["submission"]["fileName"] == file
        and own["submission"]["status"] in ("rated", "rejected")
        and not own["submission"]["isPending"]
        and own,
        "the verdict",
    )
    return own


def test_the_link_gives_the_assignment_the_rules_the_settings_and_the_scale(served):
    handout = json.loads(get(served, "reader", "handout.json"))
    assert "Week 1" in json.dumps(handout["assignment"]) and handout["rules"] and handout["protocol"]
    assert get(served, "reader", "assignment.md") == b"# Week 1\n\nBeat *counter*.\n"
    assert handout["settings"] == {
        "rules": "vengeance",
        "seats": 3,
        "target": 200,
        "deck": {},
        "move_ms": 1000,
        "bots": ["counter", "stay-at 20"],
    }
    assert [(mark["mark"], mark["points"]) for mark in handout["points"]] == [("1300", 50), ("counter", 100)]
    served.write("assignment.md", "Week 2")
    wait_for(lambda: get(served, "reader", "assignment.md") == b"Week 2", "the new assignment")
    assert served.request("GET", "/u/" + "0" * 32 + "/web/")[0] == 404
    pages = [served.request("GET", path + "web/")[:2] for path in ("/", served.link("reader"))]
    assert pages[0] == pages[1] and pages[0][0] == (200 if handout["web"] else 404)
    assert bool(handout["web"]) == (PROGRAM.parent / "../share/flip7/web").exists()
    for path in "handout.json", "starters/python.zip", "assignment.md":
        assert (
            served.request("GET", "/u/" + "0" * 32 + "/" + path)[0]
            == served.request("GET", "/" + path)[0]
            == 404
        )
    for path in (
        "web/../links.csv",
        "web/%2e%2e/x",
        "starters/../own.json",
        "starters/cobol.zip",
        "try/bot.py",
    ):
        assert served.request("GET", served.link("reader") + path)[0] == 404


def test_a_starter_plays_as_it_is_downloaded_and_so_does_its_one_file(served):
    starters = {
        each["language"]: each["url"]
        for each in json.loads(get(served, "starter", "handout.json"))["starters"]
    }
    assert set(starters) == {"python", "javascript", "c", "java", "go", "rust"}
    zips = {language: get(served, "starter", url) for language, url in starters.items()}
    assert all(zipfile.ZipFile(io.BytesIO(content)).testzip() is None for content in zips.values())
    assert handed_in(served, "starter", "python.zip", zips["python"])["cause"] is None
    lone = zipfile.ZipFile(io.BytesIO(zips["python"])).read("python-bot/bot.py")
    assert handed_in(served, "starter", "bot.py", lone)["cause"] is None
    need("cc")
    lone = zipfile.ZipFile(io.BytesIO(zips["c"])).read("c-bot/bot.c")
    assert "hand in the whole folder" in handed_in(served, "starter", "bot.c", lone)["cause"]


def test_a_trial_is_rated_in_private_and_replaces_nothing(served):
    trial = tried(served, "trier", "bot.py", source(25, setup="print('secret plan', file=sys.stderr)"))
    assert (trial["status"], trial["cause"], trial["file"]) == ("rated", None, "bot.py")
    assert 1100 < trial["elo"] < 1700 and 0 < trial["margin"] < 50
    assert served.status("trier")["status"] == "missing" and served.status("reader")["trial"] is None
    assert not served.kept("trier") and not list(served.folder.glob("submissions/trier*"))
    assert not any("your bot" in game["bots"] for game in served.games())
    assert [path.name for path in served.folder.glob("work/trials/trier/*")] == ["trial.json"]
    refused = tried(served, "trier", "bot.zip", "not a zip")
    assert (refused["status"], refused["elo"]) == ("rejected", None) and "pack it again" in refused["cause"]


@pytest.mark.parametrize(
    "file, content, error",
    [
        ("a.py", "for line in\n", "SyntaxError"),
        ("b.py", "import numpee\n", "ModuleNotFoundError: No module named 'numpee'"),
        ("c.py", "import json\njson.loads('')\n", "json.decoder.JSONDecodeError"),
        ("d.js", "require('lodash')\n", "Error: Cannot find module 'lodash'"),
        ("e.c", "int main() { x; }\n", "e.c:1:"),
    ],
)
def test_a_students_own_error_comes_first_with_nothing_of_the_server(served, file, content, error):
    need({"js": "node", "c": "cc"}.get(file[2:], "python3"))
    own = handed_in(served, "clumsy", file, content)
    assert own["cause"].startswith(error)
    assert ("whole folder" in own["cause"]) == (file in ("b.py", "d.js"))
    told = own["cause"] + (own["submission"]["checkLines"] or "")
    assert not [
        word for word in ("memory", "flush", " --", "(--", "/usr/", "/tmp/", "kept/") if word in told
    ], told


def test_trials_have_the_bounds_of_uploads_but_cost_none(served):
    path = served.link("eager") + "try/"
    assert served.request("PUT", path + "a.zip", b"x" * ((32 << 20) + 1))[0] == 413
    assert [served.request("PUT", path + name, "x")[0] for name in ("", "a/b.py")] == [400, 404]
    assert (
        served.request("PUT", path + "a.txt", "")[0] == 400
        and served.request("POST", path + "a.txt", "x")[0] == 405
    )
    answers = [served.request("PUT", path + "..%2F..%2Flinks.csv", "x")[0] for _ in range(32)]
    assert answers == [202] * 30 + [429] * 2
    assert served.request("PUT", served.link("eager") + "a.txt", "x")[0] == 202


def test_trials_that_hang_delay_no_entry_and_a_closed_page_says_so(served):
    for name in "reader", "clumsy":
        assert (
            served.request("PUT", served.link(name) + "try/bot.py", "import time\ntime.sleep(99)\n")[0] == 202
        )
    own = handed_in(served, "late", "bot.py", source())
    assert served.status("reader")["trial"]["status"] == "playing"
    assert "after the deadline" in own["cause"] and "entrants.csv" not in own["cause"]
    assert own["submission"]["isClosed"]
