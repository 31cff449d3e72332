"""A version is the code that plays: what it covers, and what it leaves out."""

import hashlib
import json
import os
import shutil

import pytest
from harness import DATA, by_name, need, wait_for
from submitted import C_BOT, PYTHON_BOT, QUICK, entry, version

pytestmark = pytest.mark.usefixtures("python_writes_its_cache")
LEARNS = "seen = open('memory.json').read(); open('memory.json', 'w').write(seen + '1')"


@pytest.fixture
def python_writes_its_cache(monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


def lay_out(flip7, files):
    for name, text in files.items():
        flip7.write(name, json.dumps(text) if isinstance(text, dict) else text)


def playing(setup):
    return f"import os, sys\n{setup}\n{PYTHON_BOT}"


# The bot, the file that holds its 25, and its other files.
LAYOUTS = {
    "a module": (
        "mine",
        "mine/pkg/limit.py",
        {
            "mine/bot.json": {"command": "python3 -m pkg"},
            "mine/pkg/__main__.py": playing("from .limit import *"),
        },
    ),
    "a folder's data": (
        "mine",
        "mine/limit.txt",
        {"mine/bot.json": {"command": "bot.py"}, "mine/bot.py": playing("exec(open('limit.txt').read())")},
    ),
    "data under a made-up name": (
        "mine",
        "mine/net-1.json",
        {"mine/bot.py": playing("exec(open('net-%d.json' % 1).read())")},
    ),
    "a lone script's import": ("mine.py", "limit.py", {"mine.py": playing("from limit import LIMIT")}),
    "an import's import": (
        "python3 -u in/mine.py",
        "in/lib/limit.py",
        {
            "in/mine.py": playing("from lib.near import *"),
            "in/lib/near.py": "from . import (\n limit,\n)\nLIMIT = limit.LIMIT",
        },
    ),
    "a shared folder": (
        "in/mine.py",
        "shared/limit.py",
        {
            "in/mine.py": playing(
                "sys.path.insert(0, os.path.join(os.path.dirname(__file__), '../shared'))\n"
                "from limit import *"
            )
        },
    ),
    "a lone module": ("python3 -m mine", "limit.py", {"mine.py": playing("from limit import *")}),
    "a lone script's data": ("mine.py", "limit.txt", {"mine.py": playing("exec(open('limit.txt').read())")}),
    "data beside a script": (
        "in/mine.py",
        "in/limit.txt",
        {"in/mine.py": playing("exec(open(os.path.dirname(__file__) + '/limit.txt').read())")},
    ),
    "under an installed program": (
        "nice python3 in/mine.py",
        "in/limit.py",
        {"in/mine.py": playing("from limit import *")},
    ),
    "a wrapper": (
        "in/mine.sh",
        "in/limit.py",
        {
            "in/mine.sh": 'exec python3 "$(dirname "$0")/real.py"',
            "in/real.py": playing("from limit import *"),
        },
    ),
}


def moves(flip7, results):
    return [game["record"] for game in flip7.games(results)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_edit_to_whatever_plays_makes_a_new_version_with_nothing_listed(flip7, layout):
    bot, limit, files = LAYOUTS[layout]
    lay_out(flip7, {**files, limit: "LIMIT = 25\n", "rival.py": "", "mine/README.md": "first"})
    run = ["run", f"mine={bot}", "random", "--seed", "s", *QUICK]
    flip7(*run, "--out", "first.jsonl")
    lay_out(flip7, {"rival.py": "# Edited.", "mine/README.md": "second", "mine/.DS_Store": "litter"})
    flip7("run", "--resume", "first.jsonl")

    # Python's cache does not notice an edit that keeps the file's size and its date.
    before = (flip7.folder / limit).stat()
    flip7.write(limit, "LIMIT = 99\n")
    os.utime(flip7.folder / limit, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "the bot mine has changed" in flip7("run", "--resume", "first.jsonl", status=2).stderr
    flip7(*run, "--out", "second.jsonl")
    assert moves(flip7, "second.jsonl") != moves(flip7, "first.jsonl")
    assert len(flip7.json("standings", "first.jsonl", "second.jsonl")["bots"]) == 3


def test_a_file_that_javascript_requires_counts(flip7):
    need("node")
    flip7.write(
        "mine.js",
        """
        const move = require("./lib/move");
        require("readline").createInterface({input: process.stdin}).on("line", (line) => {
            const ask = JSON.parse(line);
            console.log(JSON.stringify(ask.id ? {id: ask.id, move: ask.legal[move]} : {type: "ready"}));
        });""",
    )
    flip7.write("lib/move.js", "module.exports = 0;")
    first = version(flip7, "mine.js")
    flip7.write("lib/move.js", "module.exports = 0; // Edited.")
    assert version(flip7, "mine.js") != first


def test_a_script_elsewhere_does_not_take_on_this_folders_modules(flip7):
    lay_out(
        flip7,
        {
            "old/bot.py": playing("from limit import *"),
            "old/limit.py": "LIMIT = 25",
            "limit.py": "LIMIT = 30",
        },
    )
    first = version(flip7, "old/bot.py")
    flip7.write("limit.py", "LIMIT = 31")
    assert version(flip7, "old/bot.py") == first


@pytest.mark.parametrize("files", [None, ["*.py", "lib"], ["*"]], ids=str)
def test_what_a_bot_or_its_build_writes_is_not_the_bot(flip7, files):
    lay_out(
        flip7,
        {
            "mine/bot.json": {
                "command": "bot.py",
                "files": files,
                "build": ["sh", "-c", 'echo "# $$" > lib/made.py'],
            },
            "mine/bot.py": playing(
                "from lib.limit import *\nopen(f'lib/{os.getpid()}.json', 'w').write('{}')"
            ),
            "mine/lib/limit.py": "LIMIT = 25",
        },
    )
    flip7("run", ".", "random", *QUICK, "--out", "r.jsonl", cwd=flip7.folder / "mine")
    assert (flip7.folder / "mine/lib/__pycache__").exists()
    flip7("run", "--resume", "mine/r.jsonl", "--games", 8)
    shutil.copytree(flip7.folder / "mine", flip7.folder / "copy")
    first = flip7.lines("mine/r.jsonl")[0]["bots"][0]["version"]
    assert version(flip7, "copy") == first
    flip7.write("copy/lib/limit.py", "LIMIT = 26")
    assert version(flip7, "copy") != first


@pytest.mark.parametrize(
    "bot, description",
    [(".", {}), (".", {"files": ["*.py", "*.json"]}), ("bot.py", {}), ("bot.py memory.json", {})],
    ids=str,
)
def test_a_bot_that_learns_is_one_version_until_its_author_changes_the_data(flip7, bot, description):
    lay_out(
        flip7,
        {
            "bot.json": {"command": "bot.py", **description},
            "bot.py": playing(f"LIMIT = 25\n{LEARNS}"),
            "memory.json": "0",
        },
    )
    assert "the bot's own learning" in flip7("run", bot, "random", *QUICK, "--out", "r.jsonl").stderr
    assert "learning" not in flip7("run", "--resume", "r.jsonl", "--games", 8, "-j1").stderr
    first = flip7.lines("r.jsonl")[0]["bots"][0]["version"]
    assert version(flip7, bot) == first and (flip7.folder / "memory.json").read_text() == "0111"
    flip7.write("memory.json", "7")
    assert version(flip7, bot) != first


def test_a_bot_that_learns_is_one_version_beside_a_live_run_and_after_a_killed_one(flip7):
    lay_out(flip7, {"mine/bot.py": playing(f"LIMIT = 25\n{LEARNS}"), "mine/memory.json": "0"})
    run = flip7.start("run", "mine", "random", "--games", 10**9, "-j1", "--out", "r.jsonl")
    wait_for(
        lambda: (flip7.folder / "r.jsonl").exists() and (flip7.folder / "r.jsonl").read_text().count("\n"),
        "the header",
    )
    first = json.loads((flip7.folder / "r.jsonl").read_text().split("\n")[0])["bots"][0]["version"]
    assert version(flip7, "mine") == first
    (flip7.folder / "mine/.flip7-written").unlink()
    run.kill()
    run.wait()
    assert version(flip7, "mine") == first


def test_a_built_bot_is_known_by_its_source_and_its_program_is_told_apart(flip7):
    need("cc")
    for name, files, flag in (
        ("a", "*.c", "-DLIMIT=3"),
        ("b", "*.c", "-DLIMIT=2"),
        ("c", None, "-DLIMIT=3"),
        ("d", None, "-DLIMIT=2"),
    ):
        lay_out(
            flip7,
            {
                f"{name}/bot.c": C_BOT,
                f"{name}/bot.json": {"command": "./bot", "build": f"cc {flag} -o bot bot.c", "files": files},
            },
        )
    for name in "ab":
        flip7(
            "run",
            f"mine={name}",
            "random",
            "--seed",
            "s",
            *QUICK,
            "--shard",
            f"{'ab'.index(name) + 1}/2",
            "--out",
            f"{name}.jsonl",
        )
    a, b = (flip7.lines(f"{name}.jsonl")[0]["bots"][0] for name in "ab")
    assert a["version"] == b["version"] and a["program"] != b["program"]
    assert "program" in flip7("standings", "a.jsonl", "b.jsonl").stderr
    assert "built program of mine differs" in flip7("run", "mine=b", "--resume", "a.jsonl").stderr
    assert version(flip7, "c") != version(flip7, "d")


def test_entries_with_the_same_code_are_alike_whatever_their_files_are_called(flip7):
    lay_out(
        flip7,
        {
            "a.py": playing("LIMIT = 25"),
            "b/main.py": playing("LIMIT = 25"),
            "c/bot.py": playing("LIMIT = 25"),
            "c/bot.json": {"command": "python3 bot.py", "files": ["*"]},
            "d.py": playing("LIMIT = 26"),
            "e/bot.json": {"command": "racer", "files": ["*"]},
        },
    )
    played = flip7.json("run", "a.py", "b", "c", "d.py", "e", "racer", *QUICK)
    a, b, c, d, e, racer = (bot["likeness"] for bot in flip7.lines(played["results"])[0]["bots"])
    assert a == b == c != d and e == racer


@pytest.fixture
def release1(flip7):
    """Bots whose version release 1 took from too few files, and the results that it wrote for them."""
    shutil.copytree(DATA / "versions", flip7.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for folder in flip7.folder, flip7.folder / "boxed":
        folder.chmod(0o755)
    return flip7


def test_an_unchanged_bot_of_release_1_resumes_and_stays_one_row(release1):
    old = by_name(release1.json("standings", "old.jsonl"))
    resumed = release1.json("run", "lone.py", "boxed", "--resume", "old.jsonl", "--games", 12)
    assert {name: bot["version"] for name, bot in by_name(resumed).items()} == {
        name: bot["version"] for name, bot in old.items()
    }
    new = by_name(release1.json("run", "lone.py", "boxed", "counter", "--games", 6, "--out", "new.jsonl"))
    assert [new[name]["version"] == old[name]["version"] for name in ("lone", "boxed", "counter")] == [
        False,
        False,
        True,
    ]
    pooled = release1.json("standings", "old.jsonl", "new.jsonl")["bots"]
    assert sorted(bot["games"] for bot in pooled) == [18, 18, 18]


@pytest.mark.parametrize(
    "bot, digest, play",
    [
        ("random", "2f5e68b407d6c9e2", "cac74c8e9ff31df2"),
        ("stay-at 25", "347a6fe96c1bd7f1", "a726363747595cab"),
        ("counter", "6d06f472fa6ddfce", "111b1fc604050e5a"),
        ("racer", "de9f748d697eda00", "30b89b64a73a93b0"),
        ("champion", "839c72ad5012ace0", "7038bc044c8b6e9d"),
    ],
)
def test_a_bundled_bots_version_changes_only_with_its_play(flip7, bot, digest, play):
    """To change a bot's play, set its `play_since` in bundled.c, and only then change its line here."""
    records = []
    for rules, seats in ("classic", 2), ("revised", 5):
        results = flip7.json(
            "run",
            f"a={bot}",
            f"b={bot}",
            "--seed",
            "pinned",
            "--rules",
            rules,
            "--seats",
            seats,
            "--games",
            10,
            "-j1",
            "--no-clock",
        )["results"]
        records += moves(flip7, results)
    assert (
        flip7.lines(results)[0]["bots"][0]["version"],
        hashlib.sha256("".join(records).encode()).hexdigest()[:16],
    ) == (digest, play)


@pytest.mark.parametrize("path", [b"caf\xe9.py", b"caf\xe9/bot.py"])
def test_a_bot_whose_name_is_latin_1_resumes(flip7, path):
    name = os.fsdecode(path)
    try:
        flip7.write(name, playing("LIMIT = 25"))
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    assert entry(flip7, name.split("/")[0], "--out", "r.jsonl")["name"] == "caf_"
    assert flip7.json("run", "--resume", "r.jsonl", "--games", 8)["games"] == 8
    flip7("check", "--from", "r.jsonl", "caf_")

    header, *games = flip7.lines("r.jsonl")
    del header["bots"][0]["bytes"]
    flip7.write(
        "release1.jsonl", "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in (header, *games))
    )
    assert flip7.json("run", "--resume", "release1.jsonl", "--games", 12)["games"] == 12


def test_a_bot_is_taken_by_its_name_or_with_its_version(flip7):
    known = entry(flip7, "counter", "--out", "r.jsonl")["version"]
    for name in "counter", f"counter@{known}", f"counter@{known[:6]}":
        flip7(
            "check",
            "--from",
            "r.jsonl",
            name,
            "--ask",
            "-",
            input=flip7("replay", "r.jsonl", "--questions").stdout.split("\n")[0],
        )
    assert "no bot is named" in flip7("check", "--from", "r.jsonl", "counter@other", status=2).stderr


def test_a_starter_misses_nothing_that_its_author_adds(flip7):
    flip7("new", "python", "mine")
    flip7.write("mine/bot.py", playing("LIMIT = 25"))
    versions = {version(flip7, "mine")}
    for name in "lib/more.py", "weights.json":
        flip7.write(f"mine/{name}", "1")
        versions.add(version(flip7, "mine"))
    assert len(versions) == 3


def test_a_list_of_files_still_decides_but_what_it_misses_gets_a_warning(flip7):
    lay_out(
        flip7,
        {
            "mine/bot.json": {"command": "bot.py", "files": "*.py"},
            "mine/bot.py": playing("from lib.limit import *"),
            "mine/lib/limit.py": "LIMIT = 25",
        },
    )
    flip7("run", "mine", "random", *QUICK, "--out", "r.jsonl")
    flip7.write("mine/lib/limit.py", "LIMIT = 26")
    assert 'it uses lib/limit.py, which "files"' in flip7("run", "--resume", "r.jsonl").stderr


def test_a_project_that_a_tool_runs_is_its_whole_folder(flip7):
    need("make")
    lay_out(flip7, {"Makefile": "play:\n\t@python3 b$(EMPTY)ot.py\n", "bot.py": playing("LIMIT = 25")})
    first = version(flip7, "make -s play")
    flip7.write("bot.py", playing("LIMIT = 26"))
    assert version(flip7, "make -s play") != first
