"""Toolchains as people have installed them, and what is said when the sandbox hides something."""

import os
import re
import shlex
import shutil
import sys

import pytest
from harness import need
from mishaps import confined, faults, folder, with_sandbox
from test_sandbox import SOURCES


@pytest.fixture
def boxed(flip7, monkeypatch):
    return with_sandbox(flip7, monkeypatch)


def script(flip7, name, text):
    (flip7.folder / flip7.write(name, text)).chmod(0o755)
    return flip7.folder / name


def test_java_takes_the_collector_and_the_heap_that_its_bot_chose(boxed):
    need("javac")
    boxed.write("Bot.java", SOURCES["Bot.java"])
    boxed.execute(["javac", "-J-XX:TieredStopAtLevel=1", "-d", "g1", "Bot.java"])
    shutil.copytree(boxed.folder / "g1", boxed.folder / "heap")
    confined(boxed, folder(boxed, "g1", command="java -XX:+UseG1GC -cp . Bot"),
             rival=folder(boxed, "heap", command="java -Xms600m -cp . Bot"))
    assert faults(boxed) == []


def test_an_interpreter_gets_the_libraries_that_lie_beside_it(boxed, monkeypatch):
    """As conda-forge's node does, this one finds libnode.so by $ORIGIN/../lib."""
    need("cc")
    boxed.write("library.c", SOURCES["bot.c"].replace("main(", "play("))
    boxed.write("node.c", f"""
        int play(void), puts(const char *);
        int main(int count, char **words) {{
            return count > 2 ? puts("{boxed.folder}/conda/bin/node") < 0 : play();
        }}""")
    boxed.shell("""mkdir -p conda/bin conda/lib
        cc -shared -fPIC -o conda/lib/libnode.so.1.0 -Wl,-soname,libnode.so.1 library.c
        ln -s libnode.so.1.0 conda/lib/libnode.so.1
        cc -o conda/bin/node node.c conda/lib/libnode.so.1 '-Wl,-rpath,$ORIGIN/../lib'""")
    monkeypatch.setenv("PATH", f"{boxed.folder}/conda/bin", prepend=os.pathsep)
    confined(boxed, boxed.write("mine.js", ""))
    assert faults(boxed) == []


def test_a_proxy_in_a_system_folder_is_seen_through(boxed):
    """As rustup's proxies do, this one runs a toolchain in the user's home. The run gets a /usr/local/bin of
    its own to hold it."""
    toolchain = boxed.folder / "home/.rustup/stable"
    script(boxed, "home/.rustup/stable/bin/rustc", f"""\
        #!/bin/sh
        if [ "$1" = --print ]; then echo '{toolchain}'; else cp source.py bot.py; fi""")
    script(boxed, "bin/rustc", f"#!/bin/sh\nexec '{toolchain}/bin/rustc' \"$@\"\n")
    boxed.bot("mine/source.py")
    folder(boxed, "mine", command="python3 bot.py", build=["sh", "-c", "rustc bot.rs"])
    outer = ["bwrap", "--dev-bind", "/", "/", "--bind", "bin", "/usr/local/bin"]
    if boxed.execute([*outer, "bwrap", "--unshare-all", "--ro-bind", "/", "/", "true"], None).returncode:
        pytest.skip("bubblewrap cannot run inside itself here")
    run = boxed.command("run", "mine", "rival.py", "--sandbox", "--games", 4, "--out", "r.jsonl")
    boxed.execute([*outer, *run], env={**os.environ, "PATH": "/usr/local/bin:/usr/bin:/bin"})
    assert faults(boxed) == [] and len(boxed.games("r.jsonl")) == 4


def hide_data(flip7):
    path = flip7.folder / flip7.write("my models/net.json", "{}")
    return flip7.bot("mine.py", setup=f"open({str(path)!r})"), path


def hide_from_build(flip7):
    path = flip7.folder / flip7.write("vendor/table.txt", "")
    flip7.bot("mine/bot.py")
    return folder(flip7, "mine", command="bot.py", build=["cat", str(path)]), path


def hide_interpreter(flip7):
    path = script(flip7, "lang/bin/lang", f"#!/bin/sh\nexec '{sys.executable}' \"$@\"\n")
    script(flip7, "mine/bot", f"#!{path}\n" + (flip7.folder / "rival.py").read_text())
    return folder(flip7, "mine", command="./bot"), path


@pytest.mark.parametrize("hide", [hide_data, hide_from_build, hide_interpreter])
def test_a_hidden_file_is_named_with_the_option_that_shows_it(boxed, hide):
    bot, path = hide(boxed)
    errors = confined(boxed, bot, status=2).stderr
    assert f"The sandbox hides {path}, which does exist" in errors
    confined(boxed, bot, *shlex.split(re.search(r"(--sandbox-read .*?)\. (The|Its) ", errors)[1]))
    assert faults(boxed) == []


def test_a_file_that_is_nowhere_is_not_blamed_on_the_sandbox(boxed):
    errors = confined(boxed, boxed.bot("mine.py", setup="open('/no/such/net.json')"), status=2).stderr
    assert "No such file" in errors and "--sandbox-read" not in errors
