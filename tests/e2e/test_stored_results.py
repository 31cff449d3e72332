"""Results files as people keep them: packed, joined, reformatted, in folders, and touched during a run."""

import gzip
import json
import lzma
import os
import shutil

import pytest
from harness import DATA, wait_for

pytestmark = pytest.mark.reads_input

RUNS = DATA / "format1" / "runs"
FIRST, SECOND = ((RUNS / f"shard-{number}.jsonl").read_bytes() for number in (1, 2))


def objects(stored):
    return [json.loads(line) for line in stored.splitlines()]


def pretty(stored, **layout):
    return "".join(json.dumps(line, **{"indent": 2, **layout}) + "\n" for line in objects(stored)).encode()


FORMS = {
    "cat": FIRST + SECOND,
    "cat without a line break": FIRST.rstrip() + SECOND,
    "cat after a torn line": FIRST + b'{"type":"game","game":9,"bl' + SECOND,
    "cat of a file with itself": FIRST + SECOND + FIRST,
    "cat with byte-order marks": b"\xef\xbb\xbf" + FIRST + b"\xef\xbb\xbf" + SECOND,
    "jq .": pretty(FIRST + SECOND),
    "jq -S --tab, on Windows": pretty(FIRST + SECOND, sort_keys=True, indent="\t").replace(b"\n", b"\r\n"),
    "jq -s": json.dumps(objects(FIRST + SECOND), indent=2).encode(),
    "gzip": gzip.compress(FIRST + SECOND),
    "cat of gzips": gzip.compress(FIRST) + gzip.compress(SECOND),
    "PowerShell": (FIRST + SECOND).decode().replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_reader_takes_results_however_they_were_stored(flip7, form):
    (flip7.folder / "stored").write_bytes(FORMS[form])
    plain = [RUNS / "shard-1.jsonl", RUNS / "shard-2.jsonl"]
    assert flip7.json("standings", "stored")["bots"] == flip7.json("standings", *plain)["bots"]
    piped = flip7.shell("cat stored | flip7 replay - --json").stdout
    assert piped == flip7("replay", *plain, "--json").stdout
    review = ["--bot", "random", "--top", 0]
    assert flip7.json("review", "stored", *review) == flip7.json("review", *plain, *review)


@pytest.mark.parametrize("stored, message", [
    (gzip.compress(FIRST)[:-200], "cannot be unpacked"),
    (gzip.compress(b""), "is empty"),
    (gzip.compress(FIRST) + SECOND, "goes on as something else"),
    (gzip.compress(b"") + SECOND, "goes on as something else"),
    (gzip.compress(FIRST) + gzip.compress(SECOND)[:5], "goes on as something else"),
    (lzma.compress(FIRST), "packed by xz"),
    (pretty(FIRST).replace(b'"winner"', b"winner", 1), "is damaged"),
    (pretty(FIRST).replace(b'"\n}\n', b'"\n', 1), "is damaged"),
], ids=["cut gzip", "empty gzip", "gzip, then plain", "empty gzip, then plain", "second gzip cut", "xz",
        "damaged and pretty", "pretty and never closed"])
def test_what_cannot_be_read_whole_is_refused_with_its_cause(flip7, stored, message):
    (flip7.folder / "stored").write_bytes(stored)
    assert message in flip7("standings", "stored", status=2).stderr


@pytest.mark.parametrize("form, message", [
    ("cat", "joins several"), ("gzip", "joins several"), ("one gzip", "gunzip")])
def test_a_resume_never_appends_to_a_packed_or_joined_file(flip7, form, message):
    stored = FORMS.get(form, gzip.compress(FIRST))
    (flip7.folder / "stored").write_bytes(stored)
    assert message in flip7("run", "--resume", "stored", "--games", 48, status=2).stderr
    assert (flip7.folder / "stored").read_bytes() == stored


def test_a_file_that_passed_through_jq_resumes(flip7):
    options = ["counter", "random", "--seed", "jq"]
    flip7("run", *options, "--games", 8, "--out", "r.jsonl")
    (flip7.folder / "r.jsonl").write_bytes(pretty((flip7.folder / "r.jsonl").read_bytes())[:-30])
    resumed = flip7.json("run", "--resume", "r.jsonl", "--games", 16)
    assert resumed["bots"] == flip7.json("standings", "r.jsonl")["bots"]
    assert resumed["bots"] == flip7.json("run", *options, "--games", 16)["bots"]


@pytest.fixture
def weeks(flip7):
    for week, points in (1, 5), (2, 30):
        flip7("run", f"mine=stay-at {points}", "counter", "--games", 4 * week,
              "--out", f"term/week{week}.jsonl")
    flip7.write("term/notes.txt", "")
    return [flip7.lines(f"term/week{week}.jsonl")[0] for week in (1, 2)]


def test_replay_takes_a_folder_and_says_which_run_a_game_is_from(flip7, weeks):
    both = flip7("replay", "term", "--game", 3)
    assert [line[:12] for line in both.stdout.splitlines() if line.startswith("Run ")] == [
        f"Run {week['run'][:8]}" for week in weeks]
    assert "--run picks one" in both.stderr and "notes.txt" in both.stderr
    one = flip7("replay", "term", "--game", 3, "--run", weeks[1]["run"][:6], "--json").stdout
    assert one == flip7("replay", "term/week2.jsonl", "--game", 3, "--json").stdout
    older = flip7("replay", "term", "--bot", f"mine@{weeks[0]['bots'][0]['version'][:4]}", "--json").stdout
    assert older.count('"game_end"') == 4
    assert "no run's id starts with z" in flip7("replay", "term", "--run", "z", status=2).stderr
    assert "did you mean mine?" in flip7("replay", "term", "--bot", "mien", status=2).stderr


def test_review_takes_a_folder_and_judges_one_version(flip7, weeks):
    old, new = (week["bots"][0]["version"] for week in weeks)
    done = flip7("review", "term", "--bot", "mine", "--json")
    assert json.loads(done.stdout) == flip7.json("review", "term/week2.jsonl", "--bot", "mine")
    assert f"only mine@{new[:8]} is judged; --bot mine@{old[:8]}" in done.stderr
    assert flip7.json("review", "term", "--bot", f"mine@{old[:8]}")["games"] == 4


def test_a_review_of_a_joined_file_prints_commands_that_replay_one_game(flip7, weeks):
    flip7.shell("cat term/*.jsonl > ./-all.jsonl")
    costliest = json.loads(flip7("review", "--bot", "mine", "--json", "--", "-all.jsonl").stdout)["costliest"]
    assert flip7.shell(costliest[0]["replay"] + " --json").stdout.count('"game_end"') == 1


def start_held_run(flip7):
    flip7.bot("held.py", on_question="""
        while ask["game"] >= 8 and not os.path.exists("go.log"):
            time.sleep(0.01)
        answer(ask)""")
    running = flip7.start("run", "held.py", "counter", "--games", 16, "--no-clock", "-j", 1,
                          "--out", "r.jsonl")
    path = flip7.folder / "r.jsonl"
    wait_for(lambda: path.exists() and path.read_bytes().count(b"\n") == 9, "the first games")
    return running, path


@pytest.mark.parametrize("mishap", ["replaced", "removed"])
def test_no_game_is_lost_when_the_file_is_taken_away_during_a_run(flip7, mishap):
    running, path = start_held_run(flip7)
    if mishap == "replaced":
        os.replace(shutil.copy(path, flip7.folder / "copy"), path)
    else:
        path.unlink()
    flip7.write("go.log", "")
    said = running.communicate()[1]
    assert running.returncode == 5 and "saved in r.saved-1.jsonl" in said
    assert len(flip7.games("r.saved-1.jsonl")) >= 8
    flip7.shell(said.splitlines()[-1])
    assert [game["game"] for game in flip7.games("r.saved-1.jsonl")] == list(range(16))


def test_a_file_that_is_emptied_during_a_run_stops_it(flip7):
    running, path = start_held_run(flip7)
    path.write_text("")
    flip7.write("go.log", "")
    assert "changed by another program" in running.communicate()[1]
    assert running.returncode == 5


def test_a_file_that_is_renamed_during_a_run_gets_all_its_games(flip7):
    running, path = start_held_run(flip7)
    path.rename(flip7.folder / "moved.jsonl")
    flip7.write("go.log", "")
    assert "has been moved" in running.communicate()[1]
    assert (running.returncode, len(flip7.games("moved.jsonl"))) == (0, 16)
