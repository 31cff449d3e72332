"""Naming a bot, bot folders and versions."""

import json
import re
import shutil

import pytest
from harness import SOURCE

TELLS = 'json.dump([sys.argv[1:], os.getcwd(), os.environ.get("DEPTH")], open(os.environ["TOLD"], "w"))'


def entries(flip7, *arguments):
    return flip7.lines(flip7.json("run", *arguments, "--games", 1, "--target", 1, "-j1")["results"])[0][
        "bots"
    ]


def version(flip7, bot):
    return entries(flip7, bot, "random")[0]["version"]


@pytest.fixture
def told(flip7, monkeypatch):
    monkeypatch.setenv("TOLD", str(flip7.folder / "told"))
    return lambda: json.loads((flip7.folder / "told").read_text())


def test_bots_get_short_names_that_tell_them_apart(flip7):
    for path in ("mine.py", "alice/bot.py", "bob/bot.py", "my bot.py", "a=b/c.py"):
        flip7.bot(path)
    bots = [
        "counter",
        "counter",
        "stay-at 25",
        "mine.py",
        "python3 -u mine.py --deep 3",
        "alice/bot.py",
        "bob/bot.py",
        "my bot.py",
        "v2=mine.py --x=1",
        "./a=b/c.py",
    ]
    assert [bot["name"] for bot in entries(flip7, *bots)] == [
        "counter",
        "counter#2",
        "stay-at-25",
        "mine",
        "mine-deep-3",
        "alice-bot",
        "bob-bot",
        "my bot",
        "v2",
        "c",
    ]


def test_a_command_is_split_as_a_shell_would_but_nothing_is_expanded(flip7, told):
    flip7.bot("b.py", setup=TELLS)
    entries(flip7, r"""b.py 'a b' "c \"d\"" e\ f $HOME *.py '' ; >x""", "random")
    assert told()[0] == ["a b", 'c "d"', "e f", "$HOME", "*.py", "", ";", ">x"]


def test_a_file_in_the_folder_hides_a_bundled_bot_which_hides_one_on_path(flip7, told, monkeypatch):
    source = (flip7.folder / flip7.bot("b.py", setup=TELLS)).read_text()
    for path in ("bin/counter", "bin/onpath", "racer"):
        (flip7.folder / flip7.write(path, f"#!/usr/bin/env python3\n{source}")).chmod(0o755)
    monkeypatch.setenv("PATH", str(flip7.folder / "bin"), prepend=":")
    assert [bot.get("bundled", False) for bot in entries(flip7, "counter", "onpath", "racer")] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    "first_line, mode", [("", 0o755), ("#!/bin/false\n", 0o644), ("#!/usr/bin/env python3\r\n", 0o755)]
)
def test_a_script_that_cannot_be_executed_runs_through_its_interpreter(flip7, first_line, mode):
    path = flip7.folder / flip7.bot("b.py")
    path.write_bytes(first_line.encode() + path.read_bytes())
    path.chmod(mode)
    flip7("run", "b.py", "random", "--games", 4, "--strict")


def test_a_bot_folder_is_built_once_and_runs_in_its_copy_with_the_words_added(flip7, told):
    flip7.bot("my bot/source.txt", setup=TELLS)
    flip7.write(
        "my bot/bot.json",
        json.dumps(
            {
                "command": "python3 made.py fixed",
                "env": {"DEPTH": 2},
                "build": ["sh", "-c", f"cp source.txt made.py && echo built >> {flip7.folder}/builds"],
            }
        ),
    )
    bots = entries(flip7, "'my bot/' --depth 3", "'my bot' --depth 3")
    assert [bot["name"] for bot in bots] == ["my bot-depth-3", "my bot-depth-3#2"]
    arguments, folder, depth = told()
    assert (arguments, depth) == (
        ["fixed", "--depth", "3"], "2"
    ) and folder.endswith(f"{flip7.folder}/my bot")
    assert (flip7.folder / "builds").read_text() == "built\n"


@pytest.mark.parametrize(
    "description, message",
    [
        ({"command": "../other.py"}, "reaches outside"),
        ({"command": "b.py", "files": ["sub/../../*"]}, "reaches outside"),
        ({"command": "b.py", "files": ["link"]}, "leads outside"),
        ({"comand": "b.py"}, 'did you mean "command"?'),
    ],
)
def test_a_bot_folder_cannot_reach_outside_itself(flip7, description, message):
    flip7.bot("mine/b.py")
    (flip7.folder / "mine/link").symlink_to(flip7.folder / flip7.bot("other.py"))
    flip7.write("mine/bot.json", json.dumps(description))
    assert message in flip7("run", "mine", "random", status=2).stderr


def test_a_version_follows_the_code_and_the_arguments_but_not_the_path(flip7):
    first = version(flip7, flip7.bot("a.py"))
    assert version(flip7, flip7.bot("deep/b.py")) == version(flip7, "x=python3 a.py") == first
    assert (
        len(
            {
                first,
                version(flip7, "a.py --deep"),
                version(flip7, flip7.bot("a.py", setup="pass")),
                version(flip7, "stay-at 25"),
                version(flip7, "stay-at 26"),
                version(flip7, "counter"),
            }
        )
        == 6
    )


def test_a_folders_version_follows_its_files_and_its_env(flip7):
    flip7.bot("mine/b.py")
    flip7.write("mine/data/weights", "1")
    flip7.write("mine/bot.json", '{"command": "b.py", "files": ["*.py", "data"]}')
    first = version(flip7, "mine")
    flip7.write("mine/notes.txt", "not listed")
    shutil.move(flip7.folder / "mine", flip7.folder / "moved")
    assert version(flip7, "moved") == first
    flip7.write("moved/data/weights", "2")
    second = version(flip7, "moved")
    flip7.write("moved/bot.json", '{"command": "b.py", "files": ["*.py", "data"], "env": {"A": "1"}}')
    assert len({first, second, version(flip7, "moved")}) == 3


def test_the_manuals_tournament_file_runs_in_its_own_folder_and_the_command_line_wins(flip7, told):
    example = re.search(r"```json\n(.*?)```", (SOURCE / "docs/files.md").read_text(), re.S)[1]
    flip7.bot("class/submissions/zoe.py")
    flip7.bot("class/submissions/al b.py")
    flip7.bot("class/mine/bot.py", setup=TELLS)
    header, *games = flip7.lines(
        flip7.json("run", "racer", flip7.write("class/t.json", example), "--games", 6)["results"]
    )
    assert [bot["name"] for bot in header["bots"]] == ["counter", "steady", "al b", "zoe", "mine", "racer"]
    assert (len(games), header["settings"]["seats"], header["settings"]["deck"]) == (6, 3, {"freeze": 1})
    assert told() == [[], str(flip7.folder / "class/mine"), "2"]
    assert header["bots"][4]["env"] == {"DEPTH": "2"} and "TOLD" not in json.dumps(header)
