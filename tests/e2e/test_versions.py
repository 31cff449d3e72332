"""A version is the code that plays: what it covers, and what it leaves out."""

import hashlib
import json
import os
import shutil

import pytest
from harness import BUILD, DATA, SOURCE, by_name, need
from submitted import C_BOT, PYTHON_BOT, QUICK, entry, version

pytestmark = pytest.mark.usefixtures("python_writes_its_cache")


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
    "a table under a computed name": (
        "mine",
        "mine/policy_4p.csv",
        {"mine/bot.py": playing("exec(open(f'policy_{4}p.csv').read())")},
    ),
    "a zip that is loaded by its stem": (
        "mine",
        "mine/net.zip",
        {"mine/bot.py": playing("name = 'net'\nexec(open(name + '.zip').read())")},
    ),
    "a hidden file": (
        "mine", "mine/.nets/limit", {"mine/bot.py": playing("exec(open('.nets/limit').read())")}
    ),
    "data in a folder named build": (
        "mine",
        "mine/build/limit.o",
        {
            "mine/bot.json": {"command": "bot.py", "build": "true"},
            "mine/bot.py": playing("exec(open('build/limit.o').read())"),
        },
    ),
    "data beside the folder src": (
        "mine",
        "mine/limit.txt",
        {"mine/src/main.py": playing("exec(open(os.path.dirname(os.getcwd()) + '/limit.txt').read())")},
    ),
    "a folder's path to the outside": (
        "mine",
        "shared/limit.py",
        {"mine/bot.py": playing("sys.path.insert(0, '../shared')\nfrom limit import *")},
    ),
    "a folder's saved weights": (
        "mine",
        "mine/saved_weights.csv",
        {"mine/bot.py": playing("MODEL = 'saved_weights.csv'\nexec(open(MODEL).read())")},
    ),
    "a lone script's saved model": (
        "mine.py",
        "saved_model.json",
        {"mine.py": playing("exec(open('saved_model.json').read())")},
    ),
    "a file that a lone script could write too": (
        "mine.py",
        "table.csv",
        {"mine.py": playing("exec(open('table.csv', 'r+').read())")},
    ),
    "a lone script's own stem": (
        "solo.py",
        "solo.weights",
        {"solo.py": playing("exec(open(__file__[:-2] + 'wei' + 'ghts').read())")},
    ),
    "a lone script's package": (
        "mine.py",
        "pkg/__init__.py",
        {"mine.py": playing("from pkg import LIMIT")},
    ),
    "the value of an option": (
        "mine.py --net=nets/a.bin",
        "nets/a.bin",
        {"mine.py": playing("exec(open(sys.argv[1][6:]).read())")},
    ),
    "data where a script runs": (
        "in/mine.py", "limit.txt", {"in/mine.py": playing("exec(open('limit.txt').read())")}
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
    "data that a package opens": (
        "mine.py",
        "nets/4.bin",
        {"mine.py": playing("from pkg.net import *"), "pkg/net.py": "exec(open(f'nets/{2 * 2}.bin').read())"},
    ),
    "weights that a settings file names": (
        "mine.py",
        "nets/a.bin",
        {
            "mine.py": playing("exec(open(open('settings.cfg').read()).read())"),
            "settings.cfg": "nets/a.bin",
        },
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
    lay_out(flip7, {**files, limit: "LIMIT = 25\n", "rival.py": ""})
    run = ["run", f"mine={bot}", "random", "--seed", "s", *QUICK]
    flip7(*run, "--out", "first.jsonl")
    lay_out(flip7, {"rival.py": "# Edited.", "in/.DS_Store": "litter", "debug.log": "litter"})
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


def test_every_file_of_a_folder_counts_but_litter_and_flip7s_own_output(flip7):
    flip7.write("mine/bot.py", playing("LIMIT = 25"))
    inside = {"cwd": flip7.folder / "mine"}
    first = flip7.json("run", ".", "random", *QUICK, "--out", "games.txt", "--logs", "logs", **inside)
    flip7("report", "games.txt", "--out", "page.html", **inside)
    litter = ["debug.log", "bot.py~", ".git/HEAD", "env3/pyvenv.cfg", "env3/lib/x.py", "target/CACHEDIR.TAG"]
    lay_out(flip7, {f"mine/{name}": "litter" for name in litter})
    versions = [version(flip7, "mine")]
    assert versions == [by_name(first)["mine"]["version"]]
    for name, text in ("README.md", "Notes"), ("careful.flag", ""), ("node_modules/x/index.js", "1"):
        flip7.write(f"mine/{name}", text)
        versions.append(version(flip7, "mine"))
    assert len(set(versions)) == 4


def test_a_bot_cannot_read_the_litter_that_its_version_leaves_out(flip7):
    lay_out(flip7, {"mine/bot.py": playing("exec(open('limit.bak').read())"), "mine/limit.bak": "LIMIT = 25"})
    assert "No such file or directory: 'limit.bak'" in flip7("run", "mine", "random", *QUICK, status=2).stderr


def test_bots_that_differ_in_the_smallest_ways_have_versions_of_their_own(flip7):
    bot = playing("LIMIT = 25")
    lay_out(flip7, {f"{name}/bot.py": bot for name in "abcdefgh"})
    lay_out(
        flip7,
        {
            "a/table.csv": "1",
            "b/table.csv": "2",
            "c/bot.json": {"limit": 1},
            "d/bot.json": {"limit": 2},
            "e/bot.json": {"command": "bot.py", "files": "*.py", "build": "true 1"},
            "f/bot.json": {"command": "bot.py", "files": "*.py", "build": "true 2"},
            **{f"{name}/{net}/net/w": net for name in "gh" for net in "xy"},
        },
    )
    (flip7.folder / "g/best").symlink_to("x/net")
    (flip7.folder / "h/best").symlink_to("y/net")
    played = flip7("run", *"abcdefgh", "g x/net", "g y/net", *QUICK, "--out", "r.jsonl")
    assert len({bot["version"] for bot in flip7.lines("r.jsonl")[0]["bots"]}) == 10
    assert "a has the same code" not in played.stderr and "b has the same code" not in played.stderr


def test_every_byte_of_large_weights_counts(flip7):
    flip7.write("mine/bot.py", playing("LIMIT = 25"))
    with open(flip7.folder / "mine/weights.bin", "wb", buffering=0) as weights:
        weights.truncate(65 << 20)
        first = version(flip7, "mine")
        weights.seek(100_000)
        weights.write(b"1")
    assert version(flip7, "mine") != first


def test_another_bot_of_the_run_is_no_neighbour(flip7):
    need("cc")
    lay_out(
        flip7,
        {
            "mine.py": playing("LIMIT = 25  # Better than rival, and than old."),
            "mine.c": f"/* Better than rival. */{C_BOT}",
            "rival.py": playing("LIMIT = 20"),
            "old/bot.py": playing("LIMIT = 15"),
        },
    )
    versions = []
    for edit in "", "# Edited.":
        lay_out(flip7, {"rival.py": playing(f"LIMIT = 20{edit}"), "old/bot.py": playing(f"LIMIT = 15{edit}")})
        played = by_name(flip7.json("run", "a=mine.py", "b=mine.c", "rival.py", "old", *QUICK))
        versions.append([played[name]["version"] for name in ("a", "b", "rival")])
    assert [one == other for one, other in zip(*versions)] == [True, True, False]


def test_a_script_in_a_large_project_takes_in_only_what_is_near(flip7):
    lay_out(
        flip7,
        {
            "bots/mine.py": playing("from helper import *  # See the README, the docs and the tools."),
            "bots/helper.py": "LIMIT = 25  # Made by tools/make.py.",
            "README.md": "Run tools/other.py.",
            "docs/index.md": "",
            "tools/make.py": "import other; open('../docs/index.md')",
            "tools/other.py": "",
        },
    )
    first = version(flip7, "bots/mine.py")
    lay_out(flip7, {"docs/index.md": "Edited."})
    assert version(flip7, "bots/mine.py") == first


def test_a_run_from_the_top_of_flip7s_own_source_copies_few_files(flip7, monkeypatch):
    """There nearly every word of a bot is the name of a file or a folder."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(flip7.folder / "cache"))
    bots = ["bots/course/threshold.py", "bots/starters/python/bot.py", BUILD / "libexec/flip7/racer"]
    flip7("run", *bots, *QUICK, "--out", flip7.folder / "r.jsonl", cwd=SOURCE)
    paths = [f"{top}/{name}" for top, _, names in os.walk(flip7.folder / "cache") for name in names]
    assert 3 < sum(not os.path.islink(path) for path in paths) < 400


def test_a_common_word_does_not_take_in_a_huge_folder(flip7):
    lay_out(
        flip7, {"mine.py": playing("exec(open('data/limit.txt').read())"), "data/limit.txt": "LIMIT = 25"}
    )
    with open(flip7.folder / "data/corpus.bin", "wb") as corpus:
        corpus.truncate(1 << 40)
    first = version(flip7, "mine.py")
    flip7.write("data/limit.txt", "LIMIT = 26")
    assert version(flip7, "mine.py") != first


@pytest.mark.parametrize("opens", ["'limit.txt'", "'limit' + '.txt'", "'lim' + 'it.txt'"])
def test_scripts_that_would_read_each_others_files_are_refused_with_the_right_command(flip7, opens):
    for folder, limit in ("new", 10), ("old", 25):
        flip7.write(f"{folder}/bot.py", playing(f"LIMIT = int(open({opens}).read())"))
        flip7.write(f"{folder}/limit.txt", str(limit))
    inside = {"cwd": flip7.folder / "new"}
    options = ["--seed", "s", "-j1", "--no-clock"]
    flip7("run", "bot.py", "../old/bot.py", *options, status=2, **inside)
    refusal = flip7("compare", "bot.py", "../old/bot.py", "--no-worse", *options, status=2, **inside).stderr
    assert "limit.txt" in refusal and not list(flip7.folder.rglob("flip7-results"))
    flip7.shell(refusal.splitlines()[-1], status=1, **inside)


def test_scripts_that_import_their_own_modules_are_not_refused(flip7):
    for folder, limit in ("new", 10), ("old", 25):
        lay_out(
            flip7,
            {f"{folder}/bot.py": playing("from limit import *"), f"{folder}/limit.py": f"LIMIT = {limit}"},
        )
    done = flip7(
        "compare", "bot.py", "../old/bot.py", "--games", 8, "-j1", "--no-clock", cwd=flip7.folder / "new"
    )
    assert "Play differed" in done.stdout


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


def stored(flip7, name):
    shutil.copytree(DATA / name, flip7.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for folder in flip7.folder, *flip7.folder.glob("**/"):
        folder.chmod(0o755)


def test_stored_runs_resume_as_they_are_where_the_same_files_count(flip7):
    need("cc")
    stored(flip7, "versions2")
    bots = ["script/lone.py", "plain", "listed", "packed.zip", "source/compiled.c"]
    resumed = flip7.json("run", *bots, "stay-at 25", "--resume", "same-files.jsonl", "--games", 28)
    assert resumed["games"] == 28 and len(resumed["bots"]) == 6


@pytest.mark.parametrize(
    "folder, results, bots, rows",
    [
        ("versions2", "other-files.jsonl", ["documented", "built", "random", "counter"], 5),
        ("versions", "old.jsonl", ["lone.py", "boxed", "counter"], 5),
    ],
)
def test_other_stored_runs_open_as_rows_of_their_own_and_resume_by_force(flip7, folder, results, bots, rows):
    need("cc")
    stored(flip7, folder)
    games = flip7.json("standings", results)["games"]
    new = flip7.json(
        "run", *bots, *QUICK[:1], 12, "--target", flip7.lines(results)[0]["settings"]["target"], "--no-clock"
    )
    pooled = flip7.json("standings", results, new["results"])
    assert (pooled["games"], len(pooled["bots"])) == (games + 12, rows)
    resume = ["run", *bots, "--resume", results, "--games", 12]
    assert "--force" in flip7(*resume, status=2).stderr
    assert flip7.json(*resume, "--force")["games"] == 12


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


def test_a_list_of_files_decides(flip7):
    lay_out(
        flip7,
        {
            "mine/bot.json": {"command": "bot.py", "files": "*.py"},
            "mine/bot.py": playing("from lib.limit import *"),
            "mine/lib/limit.py": "LIMIT = 25",
        },
    )
    first = version(flip7, "mine")
    flip7.write("mine/lib/limit.py", "LIMIT = 26")
    assert version(flip7, "mine") == first
    flip7.write("mine/more.py", "")
    assert version(flip7, "mine") != first


def test_a_project_that_a_tool_runs_is_its_whole_folder(flip7):
    need("make")
    lay_out(flip7, {"Makefile": "play:\n\t@python3 b$(EMPTY)ot.py\n", "bot.py": playing("LIMIT = 25")})
    first = version(flip7, "make -s play")
    flip7.write("bot.py", playing("LIMIT = 26"))
    assert version(flip7, "make -s play") != first


@pytest.mark.parametrize("bot", ["mine", "mine --deep", "mine/julia"])
def test_a_bot_that_is_called_like_an_interpreter_counts(flip7, bot):
    versions = set()
    for limit in 20, 30:
        flip7.write("mine/julia", f"#!/usr/bin/env python3\nLIMIT = {limit}\n{PYTHON_BOT}")
        (flip7.folder / "mine/julia").chmod(0o755)
        versions.add(version(flip7, bot))
    assert len(versions) == 2
