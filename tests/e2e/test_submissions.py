"""Bots as people hand them in: archives, plain folders and lone source files."""

import json
import os
import re
import tarfile

import pytest
from archives import BOT, REFUSED, hand_in, tarred, zipped
from harness import SANITIZED, by_name, need
from machine import need_sandbox
from submitted import C_BOT, PYTHON_BOT, QUICK, entry, version

pytestmark = pytest.mark.reads_input

BROKEN = "for line in\n"


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("GOCACHE", str(tmp_path.parent / "go-cache"))


def files_in(folder):
    """All but flip7's own cache."""
    return sorted(
        os.path.relpath(os.path.join(top, name), folder)
        for top, _, names in os.walk(folder)
        for name in names
        if "/cache/flip7" not in top
    )


SAME_BOT = [
    {"ada/bot.py": BOT},
    {
        "ada/whatever.py": BOT,
        "ada/debug.log": "x",
        "ada/THUMBS.DB": "x",
        "ada/._whatever.py": "x",
        "ada/whatever.py~": "x",
    },
    {
        "ada/week 3/mine/bot.py": BOT,
        "ada/__macosx/week 3/._mine": "x",
        "ada/.vscode/run.py": "x",
    },
    {"ada/src/Main.PY": BOT, "ada/venv/bin/activate.py": "x"},
    {"ada/bot.py": BOT, "ada/BOT.JSON.txt": '{"command": "python3 bot.py"}'},
    {"ada.py.txt": BOT},
    {"ada/bot.py.TXT": BOT},
    {"ada.py": BOT.replace("\n", "\r\n").encode("utf-16")},
    {"ada.zip": zipped({"bot.py": BOT})},
    {
        "ada.ZIP": zipped(
            {"ada/": "", "ada/Ödön/bot.py": BOT, "__MACOSX/ada/._bot.py": "x", "ada/.DS_Store": "x"}
        )
    },
    {
        "ada.zip": zipped(
            {"ada\\": "", "ada\\bot.py": BOT, "ada\\bot.py:Zone.Identifier": "x", "desktop.ini": "x"}
        )
    },
    {"ada.zip": zipped({"ada_123_assignsubmission_file/inner.zip": zipped({"bot.py": BOT})})},
    {
        "ada.tgz": tarred(
            {
                "ada/env311/bin/python": (tarfile.SYMTYPE, "/usr/bin/python3"),
                **{f"ada/env311/lib/{number}.py": "x" for number in range(5001)},
                "ada/env311/pyvenv.cfg": "x",
                "ada/conda/conda-meta/history": "x",
                "ada/mine/bot.py": BOT,
            }
        )
    },
    {"ada/inner.tgz": tarred({"bot.py": BOT})},
    {
        "ada.tar": tarred(
            {"./bot.py": BOT, "./._bot.py": "x", "./venv/python": (tarfile.SYMTYPE, "/usr/bin/python3")}, "w"
        )
    },
    {"ada.tar.gz": tarred({"caf\udce9/real.txt": BOT, "caf\udce9/bot.py": (tarfile.SYMTYPE, "real.txt")})},
    {"ada.tar-1.gz": tarred({"bot.py": BOT})},
]


def test_however_a_bot_is_packed_it_plays_under_one_name_and_version(flip7):
    wanted = version(flip7, hand_in(flip7, {"plain.py": BOT}))
    for number, files in enumerate(SAME_BOT):
        hand_in(flip7, {f"{number}/{name}": content for name, content in files.items()})
        played = entry(flip7, f"{number}/{next(iter(files)).split('/')[0]}")
        assert (played["name"], played["version"]) == ("ada", wanted), list(files)
        assert files_in(flip7.folder / str(number)) == sorted(files)


@pytest.mark.parametrize(
    "spelled", ["données.txt".encode("cp850"), "donne\u0301es.txt".encode()], ids=["Windows", "macOS"]
)
def test_a_zips_accented_name_is_the_one_that_the_bot_opens(flip7, spelled):
    """Neither system marks the name as UTF-8."""
    stand_in = "d" * len(spelled)
    packed = zipped({"bot.py": f"exec(open('données.txt').read())\n{PYTHON_BOT}", stand_in: "LIMIT = 25"})
    assert entry(flip7, hand_in(flip7, {"x.zip": packed.replace(stand_in.encode(), spelled)}))["name"] == "x"


@pytest.mark.parametrize(
    "files",
    [
        {"x/main.py": "from strategy import *\r\n", "x/strategy.py": BOT, "x/test_it.py": BROKEN},
        {"x/main.py": "import bot\n", "x/bot.py": BOT},
        {"x/main.py.txt": "import strategy\n", "x/strategy.py.txt": BOT},
        {"x/main.py": "import strategy\n", "x/strategy.py.txt": BOT},
        {"x/mine.py": BOT, "x/run.sh": "exit 1"},
        {"x/src/main.py": BOT, "x/docs/index.md": "x", "x/report.pdf": "x"},
        {"x.tgz": tarred({"copy.txt": BOT, "bot.py": (tarfile.LNKTYPE, "copy.txt")})},
        {
            "x.zip": zipped(
                {"bot.json": '{"command": "./start"}', "start": "#!/bin/sh\r\npython3 b.py\r\n", "b.py": BOT}
            )
        },
        {"x.zip": zipped({"bot.py": f"#!/opt/mine/python\n{BOT}"})},
        {"x/bot.json": '{"command": "py bot.py"}', "x/bot.py": BOT},
    ],
    ids=lambda files: " ".join(files),
)
def test_the_file_to_run_is_found_and_made_to_run(flip7, files):
    assert entry(flip7, hand_in(flip7, files))["name"] == "x"


READY = '"{\\"type\\":\\"ready\\"}"'
SOURCES = {
    "c": (
        "cc",
        {
            "x.c.txt": "\ufeff" + C_BOT.replace("#ifndef", '#include "limit.h"\n#ifndef'),
            "limit.h": "#define LIMIT 2",
        },
    ),
    "c, in parts": (
        "cc",
        {
            "x/bot.c": C_BOT.replace(
                "#ifndef LIMIT\n", "int limit(void);\n#define LIMIT limit()\n#ifndef LIMIT\n"
            ),
            "x/limit.c": "int limit(void) { return 2; }",
            "x/test.c": "int main(void) { return 1; }",
        },
    ),
    "c++": ("c++", {"x.cpp": C_BOT.replace("static char", "auto *more = new int; delete more; static char")}),
    "javascript": (
        "node",
        {
            "x.js.txt": """
        require("readline").createInterface({input: process.stdin}).on("line", (line) => {
            const ask = JSON.parse(line);
            console.log(JSON.stringify(ask.id ? {id: ask.id, move: ask.legal[0]} : {type: "ready"}));
        });"""
        },
    ),
    "go": (
        "go",
        {
            "x.go": f"""
        package main
        import ("bufio"; "os"; "strings")
        func after(line, key string) string {{ return strings.Split(strings.Split(line, key)[1], ",")[0] }}
        func main() {{
            lines := bufio.NewScanner(os.Stdin)
            lines.Scan()
            os.Stdout.WriteString({READY} + "\\n")
            for lines.Scan() {{
                move := strings.Trim(after(lines.Text(), `"legal":[`), "]")
                os.Stdout.WriteString(`{{"id":` + after(lines.Text(), `"id":`) + `,"move":` + move + "}}\\n")
            }}
        }}"""
        },
    ),
    "rust": (
        "rustc",
        {
            "x/src/main.rs": """
        mod cut;
        fn main() {
            for line in std::io::stdin().lines().map(Result::unwrap) {
                match cut::after(&line, "\\"legal\\":[") {
                    Some(first) => println!("{{\\"id\\":{},\\"move\\":{first}}}",
                        cut::after(&line, "\\"id\\":").unwrap()),
                    None => println!("{{\\"type\\":\\"ready\\"}}"),
                }
            }
        }""",
            "x/Cargo.toml": "",
            "x/src/cut.rs": """
        pub fn after<'a>(line: &'a str, key: &str) -> Option<&'a str> {
            line.split(key).nth(1)?.split([',', ']']).next()
        }""",
        },
    ),
    "java": (
        "javac",
        {
            "x.zip": zipped(
                {
                    "src/main/java/mine/Main.java": "\ufeff"
                    + r"""package mine;
        public class Main {
            public static void main(String[] arguments) {
                for (var input = new java.util.Scanner(System.in); input.hasNextLine();) {
                    String line = input.nextLine();
                    System.out.println(!line.contains("\"id\"") ? """
                    + READY
                    + r"""
                        : line.replaceAll(".*(\"id\":\\d+).*\"legal\":\\[([^,\\]]*).*", "{$1,\"move\":$2}"));
                }
            }
        }"""
                }
            )
        },
    ),
}


@pytest.mark.parametrize("language", SOURCES)
def test_source_in_each_language_is_built_out_of_sight_and_plays(flip7, language):
    tool, files = SOURCES[language]
    need(tool)
    if SANITIZED and tool != "cc":
        pytest.skip("the compiler takes the time, and it is not what is sanitized")
    assert entry(flip7, hand_in(flip7, files), "--out", "r.jsonl")["name"] == "x"
    assert files_in(flip7.folder) == sorted([*files, "r.jsonl"])


def test_entries_play_in_the_sandbox_take_arguments_and_resume_until_they_change(flip7):
    need("cc")
    need_sandbox()
    hand_in(
        flip7,
        {
            "in/a.zip": zipped({"bot.py": f"import sys\nLIMIT = int(sys.argv[1])\n{PYTHON_BOT}"}),
            "in/b.c": C_BOT,
        },
    )
    flip7("run", "in/a.zip 20", "in/b.c", *QUICK, "--strict", "--sandbox", "--out", "r.jsonl")
    assert set(
        by_name(flip7.json("run", "--resume", "../r.jsonl", "--games", 8, cwd=flip7.folder / "in"))
    ) == {"a-20", "b"}
    hand_in(flip7, {"in/a.zip": zipped({"bot.py": BOT})})
    assert "the bot a-20 has changed" in flip7("run", "--resume", "r.jsonl", status=2).stderr
    assert (
        "would show every bot"
        in flip7("run", "in/a.zip", "random", "--sandbox", "--sandbox-read", "in", status=2).stderr
    )


@pytest.mark.parametrize("description", [{"command": "bot.py", "name": "Fay"}, {"name": "Fay"}], ids=str)
def test_a_key_that_is_not_known_gets_a_warning(flip7, description):
    hand_in(flip7, {"fay/bot.py": BOT, "fay/bot.json": json.dumps(description)})
    assert (
        'the bot fay: its bot.json has the unknown key "name"' in flip7("run", "fay", "random", *QUICK).stderr
    )


def test_a_folder_does_not_hide_a_bundled_bot_unless_it_is_named_as_a_path(flip7):
    hand_in(flip7, {"racer/bot.py": BOT})
    assert entry(flip7, "racer").get("bundled") and not entry(flip7, "racer/").get("bundled")


def test_where_it_is_not_clear_what_to_run_the_bot_json_that_is_shown_settles_it(flip7):
    hand_in(flip7, {"kit/first.py": BOT, "kit/second.py": BROKEN})
    message = flip7("run", "kit", "random", status=2).stderr
    assert "first.py and second.py" in message
    flip7.write("kit/bot.json", re.search("{.*}", message)[0])
    assert entry(flip7, "kit")["command"] == ["first.py"]


@pytest.mark.parametrize("how", REFUSED)
def test_a_bad_archive_is_refused_with_its_cause_and_harms_nothing(flip7, how):
    make, causes = REFUSED[how]
    hand_in(flip7, {"x.zip": make(), "rival.py": BOT})
    message = flip7("check", "x.zip", status=2).stderr
    assert "the bot x cannot start" in message and re.search(causes, message)
    assert files_in(flip7.folder) == ["rival.py", "x.zip"]


def test_a_class_is_checked_with_a_line_each_and_played_without_its_broken_entries(flip7):
    hand_in(
        flip7,
        {
            "in/ada.py": BOT,
            "in/hal.zip": zipped({"hal/bot.py": BOT + "#"}),
            "in/lou.py": BROKEN,
            "in/max.pdf": "%PDF",
            "in/__MACOSX/._ada.py": "x",
            "in/Thumbs.db": "x",
            "in/ada.py~": "x",
        },
    )
    ada, hal, lou, pdf, _, summary = flip7.shell("flip7 check in/*", status=1).stdout.splitlines()
    assert ada.startswith("ok    ada") and hal.startswith("ok    hal") and "2 of 4 bots passed" in summary
    assert (
        lou.startswith("FAIL  lou")
        and "SyntaxError" in lou
        and pdf.startswith("FAIL  max")
        and "no program" in pdf
    )
    checked = flip7.json("check", "in/lou.py", "random", status=1)
    assert [(bot["bot"], bot["passed"], "cause" in bot) for bot in checked["bots"]] == [
        ("lou", False, True),
        ("random", True, False),
    ]
    for bots in "in/*", flip7.write("t.json", '{"bots": ["in/*"]}'):
        played = json.loads(flip7.shell(f"flip7 run {bots} --skip-broken --games 4 -j1 --json").stdout)
        assert set(by_name(played)) == {"ada", "hal"} and {bot["name"] for bot in played["skipped"]} == {
            "lou",
            "max",
        }
