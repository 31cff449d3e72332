"""--sandbox, tried only against files, processes and a loopback server that the tests make."""

import json
import os
import re
import shutil
import signal
import socket
import sys
import tempfile
from pathlib import Path

import pytest
from harness import ON_LINUX, PROGRAM, SANITIZED, Flip7, need, wait_for
from machine import bubblewrap_has
from mishaps import (SHORT_MS, assert_none_left, confined, duel, faults, folder, processes, signal_all,
                     the_fault, wait_for_games, wait_until_gone, with_sandbox)

ATTEMPT = """
def attempt(action):
    try:
        action()
        return True
    except OSError:
        return False
def tell(**findings):
    print(json.dumps(findings), file=sys.stderr)
"""


@pytest.fixture
def boxed(flip7, monkeypatch):
    return with_sandbox(flip7, monkeypatch)


def findings(flip7, bot, *options, **how):
    """What the bot told when it started."""
    confined(flip7, f"spy={bot}", "--logs", "logs", *options, **how)
    assert faults(flip7) == []
    return json.loads((flip7.folder / "logs/spy.log").read_text())


SOURCES = {
    "bot.c": r"""
        #include <stdio.h>
        #include <string.h>
        int main(void) {
            char line[9999];
            while (fgets(line, sizeof line, stdin)) {
                char *id = strstr(line, "\"id\":"), *legal = strstr(line, "\"legal\":[");
                if (id)
                    printf("{%.*s,\"move\":%.*s}\n", (int)strcspn(id, ","), id,
                           (int)strcspn(legal + 9, ","), legal + 9);
                else
                    puts("{\"type\":\"ready\"}");
                fflush(stdout);
            }
        }""",
    "bot.js": """
        require("readline").createInterface({input: process.stdin}).on("line", (line) => {
            const ask = JSON.parse(line);
            console.log(JSON.stringify(ask.id ? {id: ask.id, move: ask.legal[0]} : {type: "ready"}));
        });""",
    "Bot.java": r"""
        public class Bot {
            public static void main(String[] arguments) {
                for (var input = new java.util.Scanner(System.in); input.hasNextLine();) {
                    String line = input.nextLine();
                    System.out.println(!line.contains("\"id\"") ? "{\"type\":\"ready\"}"
                        : line.replaceAll(".*(\"id\":\\d+).*\"legal\":\\[([^,]*).*", "{$1,\"move\":$2}"));
                }
            }
        }""",
}


@pytest.mark.parametrize("source, tool, description", [
    ("bot.c", "cc", {"build": "cc -o bot bot.c", "command": "./bot"}),
    ("bot.js", "node", {"command": "bot.js"}),
    ("Bot.java", "javac", {"build": "javac -J-XX:TieredStopAtLevel=1 -d classes Bot.java",
                           "command": "java -cp classes Bot"}),
], ids=["c", "node", "java"])
def test_a_bot_builds_and_plays_inside(boxed, source, tool, description):
    need(tool)
    boxed.write(f"mine/{source}", SOURCES[source])
    confined(boxed, folder(boxed, "mine", **description))
    assert faults(boxed) == [] and len(boxed.games("r.jsonl")) == 2


@pytest.mark.skipif(SANITIZED, reason="a sanitized bot maps far more than any memory limit")
def test_bundled_bots_play_inside(boxed):
    confined(boxed, "champion", rival="stay-at 20")
    assert faults(boxed) == []


def test_an_interpreter_behind_a_version_managers_shim_is_shown_but_not_the_home_around_it(boxed,
                                                                                           monkeypatch):
    home = boxed.folder / "home"
    boxed.execute([sys.executable, "-m", "venv", "--without-pip", home / "versions/3"])
    boxed.write("home/diary", "private")
    exact = "python%d.%d" % sys.version_info[:2]
    for name in "python3", exact:
        boxed.write(f"home/shims/{name}", f"#!/bin/sh\nexec '{home}/versions/3/bin/{name}' \"$@\"\n")
        (home / "shims" / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{home}/shims", prepend=os.pathsep)
    spy = boxed.bot("spy.py",
                    setup=ATTEMPT + f"tell(prefix=sys.prefix, diary=os.path.exists('{home}/diary'))")
    found = findings(boxed, spy, rival=f"{exact} rival.py")
    assert found == {"prefix": f"{home}/versions/3", "diary": False}


@pytest.mark.parametrize("form", ["file", "folder"])
def test_a_bot_reads_only_its_own_files_and_writes_only_to_its_scratch_folders(boxed, form):
    top = boxed.folder
    paths = {"own": "spy/bot.py", "beside": "spy/data", "shared": "models/net", "rival": "rival.py",
             "tournament": "t.json", "log": "logs/spy.log", "link": "spy/link"}
    for name in "spy/data", "models/net", "t.json":
        boxed.write(name, "{}")
    (top / "spy/link").symlink_to(top / "rival.py")
    boxed.bot("spy/bot.py", setup=ATTEMPT + f"""
paths = {({name: str(top / path) for name, path in paths.items()})!r}
places = ["/x", "/dev/x", "/dev/shm/x", "/usr/lib/x", paths["own"], paths["shared"], "/tmp/x"]
tell(read=[name for name, path in paths.items() if attempt(lambda: open(path).close())],
     written=[path for path in places if attempt(lambda: open(path, "a").close())])""",
              on_question=f"assert not os.path.exists({str(top / 'r.jsonl')!r}); answer(ask)")
    spy = folder(boxed, "spy", command="bot.py") if form == "folder" else "spy/bot.py"
    assert findings(boxed, spy, "t.json", "--sandbox-read", "models") == {
        "read": ["own", "beside", "shared"] if form == "folder" else ["own", "shared"],
        "written": ["/dev/shm/x", "/tmp/x"]}


@pytest.mark.parametrize("place", ["/tmp", "/dev/shm"])
def test_what_a_bot_may_write_is_small_and_its_own(boxed, place):
    if not bubblewrap_has("--size"):
        pytest.skip("this bubblewrap cannot bound a folder's size")
    mark = f"{place}/flip7-test-{os.getpid()}"
    boxed.bot("rival.py", f"assert not os.path.exists({mark!r}); answer(ask)")
    spy = boxed.bot("spy.py", setup=ATTEMPT + f"""
tell(fits=[attempt(lambda: open({mark!r}, "wb").write(bytes(size << 20))) for size in (63, 65)])""")
    assert findings(boxed, spy) == {"fits": [True, False]} and not os.path.exists(mark)


def test_a_bot_has_no_network_sees_no_other_process_and_gets_a_clean_environment(boxed, monkeypatch):
    monkeypatch.setenv("SECRET", "hunter2")
    with socket.create_server(("127.0.0.1", 0)) as server:
        boxed.bot("spy/bot.py", setup=ATTEMPT + f"""
import glob, socket
tell(connected=attempt(lambda: socket.create_connection({server.getsockname()!r})),
     processes=len(glob.glob("/proc/[0-9]*")), env=sorted(os.environ),
     leaks=[path for path in glob.glob("/proc/[0-9]*/cmdline") + glob.glob("/proc/[0-9]*/environ")
            if attempt(lambda: open(path).read())
            and any(word in open(path).read() for word in ("hunter2", "a-seed"))])""")
        found = findings(boxed, folder(boxed, "spy", command="bot.py", env={"DEPTH": "2"}))
    assert found == {"connected": False, "processes": 2, "leaks": [], "env": [
        "DEPTH", "FLIP7_STATE", "HOME", "JAVA_TOOL_OPTIONS", "LANG", "PATH", "PWD", "PYTHONHASHSEED",
        "PYTHONUNBUFFERED", "TMPDIR", "USER"]}


def test_a_library_that_asks_who_the_user_is_gets_an_answer_that_is_not_yours(boxed, monkeypatch):
    monkeypatch.setenv("USER", "teacher")
    spy = boxed.bot("spy.py", setup=ATTEMPT + "import getpass; tell(user=getpass.getuser())")
    assert findings(boxed, spy) == {"user": "bot"}


def test_a_bot_holds_no_memory_in_files_but_those_of_its_scratch_folders(boxed):
    spy = boxed.bot("spy.py", setup=ATTEMPT + """
import ctypes, multiprocessing
libc = ctypes.CDLL(None)
tell(memfd=attempt(lambda: os.memfd_create("hoard")), secret=libc.syscall(447, 0) >= 0,
     system_v=max(libc.shmget(0, 4096, 0o600), libc.msgget(0, 0o600), libc.semget(0, 1, 0o600)) >= 0,
     python_shares=attempt(lambda: multiprocessing.Array("i", 1000)))""")
    assert findings(boxed, spy) == {"memfd": False, "secret": False, "system_v": False, "python_shares": True}


def test_a_bot_cannot_mount_itself_a_larger_tmp(boxed):
    if not bubblewrap_has("--disable-userns"):
        pytest.skip("this bubblewrap cannot forbid further namespaces")
    spy = boxed.bot("spy.py", setup=ATTEMPT + "tell(status=os.system('unshare --user true 2>/dev/null'))")
    assert findings(boxed, spy)["status"] == 1 << 8


def test_a_build_runs_inside_and_may_write_only_its_own_folder(boxed):
    boxed.bot("mine/source.py")
    script = "! cat ../rival.py && { touch ../escaped; cp source.py bot.py; }"
    confined(boxed, folder(boxed, "mine", command="bot.py", build=["sh", "-c", script]))
    assert faults(boxed) == [] and not (boxed.folder / "escaped").exists()


@pytest.mark.parametrize("misdeed, kind, cause", [
    ("os.kill(os.getpid(), signal.SIGSEGV)", "crash", "killed by SIGSEGV"),
    ("hoard = bytearray(1100 << 20)", "crash", "likely cause is the memory limit of 1024 MB"),
    ("[os.posix_spawnp('sleep', ['sleep', '1000'], {}) for _ in range(300)]; time.sleep(1000)", "crash",
     "limit on processes|temporarily unavailable"),
    ("os.fork() or os.setsid(); time.sleep(1000)", "timeout", "no answer came"),
], ids=["signal", "memory", "processes", "hang"])
def test_a_fault_inside_is_told_as_outside_and_leaves_nothing(boxed, misdeed, kind, cause):
    bot = boxed.bot("bad.py", f"if ask['game'] == 0:\n    {misdeed}\nanswer(ask)")
    confined(boxed, bot, *["--move-ms", SHORT_MS] * (kind == "timeout"))
    assert re.search(cause, the_fault(boxed, kind))
    assert_none_left(boxed)


def test_nothing_inside_outlives_kill_9_of_all_the_referees_processes_at_once(boxed):
    bot = boxed.bot("mine.py", setup="os.fork() or (os.setsid(), time.sleep(1000))")
    run = boxed.start("run", bot, "rival.py", "--sandbox", "--games", 10 ** 9, "-j1", "--out", "r.jsonl")
    wait_for_games(boxed, 1)
    ours = [pid for pid in processes(boxed) if os.path.samefile(f"/proc/{pid}/exe", boxed.program)]
    assert len(ours) == 3 and len(processes(boxed)) >= 8
    signal_all(ours, signal.SIGSTOP)
    signal_all(ours, signal.SIGKILL)
    wait_for(run.poll, "the run to end")
    wait_until_gone(boxed)


@pytest.mark.parametrize("arguments, message", [
    (["mine", "rival.py", "--out", "mine/r.jsonl"], "could read mine/r.jsonl"),
    (["mine", "rival.py", "--out", "alias/r.jsonl"], "could read alias/r.jsonl"),
    (["mine", "rival.py", "--logs", "mine/logs"], "mine/logs"),
    (["mine", "rival.py", "mine/t.json"], "could read mine/t.json"),
    (["mine", "mine/other.py"], "holds the code of its rival other"),
    (["mine", "mine/inner"], "holds the code of its rival inner"),
    (["nested.json"], "holds the code of its rival module"),
    (["mine", "rival.py", "--sandbox-read", "."], "every bot could read"),
    (["mine", "rival.py", "--sandbox-read", "mine"], "would show every bot the code of mine"),
    (["mine", "rival.py", "--sandbox-read", "mine/inner"], "would show every bot the code of mine"),
    (["mine", "rival.py", "--sandbox-read", "nowhere"], "--sandbox-read: cannot read"),
], ids=str)
def test_a_run_that_would_show_a_bot_a_secret_is_refused_before_any_build(boxed, arguments, message):
    for name in "mine/bot.py", "mine/other.py", "mine/inner/bot.py":
        boxed.bot(name)
    folder(boxed, "mine", command="bot.py", build="touch built")
    folder(boxed, "mine/inner", command="bot.py")
    boxed.write("mine/t.json", "{}")
    boxed.write("nested.json", json.dumps(
        {"bots": ["mine", {"name": "module", "command": "python3 -m bot", "dir": "mine/inner"}]}))
    (boxed.folder / "alias").symlink_to("mine")
    assert message in boxed("run", *arguments, "--sandbox", "--games", 4, status=2).stderr
    assert not (boxed.folder / "mine/built").exists()


def test_a_submitted_link_does_not_bring_a_rivals_code_into_view(boxed):
    boxed.bot("honest/secret.py")
    boxed.bot("honest/bot.py")
    folder(boxed, "honest", command="bot.py")
    (boxed.folder / "thief.py").symlink_to("honest/secret.py")
    assert "its rival" in confined(boxed, "thief.py", rival="honest", status=2).stderr


def test_a_lone_source_file_gets_its_neighbours_but_no_rivals_code_and_no_secret(boxed):
    paths = ["own.txt", "rival.py", "other/bot.py", f"../{boxed.folder.name}/other/notes.txt", "t.json"]
    for name in "own.txt", "other/notes.txt", "t.json":
        boxed.write(name, "{}")
    boxed.bot("other/bot.py")
    spy = boxed.bot("spy.py.txt", setup=ATTEMPT + f"""
places = [line.split()[4] for line in open("/proc/self/mountinfo")]
tell(read=[path for path in {paths + ["other/notes.txt"]!r}
           if any(os.path.isfile(os.path.join(place, path)) for place in places)])""")
    assert findings(boxed, spy, "other", "t.json", "--games", 6) == {"read": ["own.txt"]}


def test_a_short_seed_gets_a_warning_and_a_resume_stays_inside(boxed):
    bot = boxed.bot("mine.py", setup="assert os.getpid() < 9")
    assert "could guess a seed" in confined(boxed, bot, "--seed", "short").stderr
    assert boxed.json("run", "--resume", "r.jsonl", "--games", 4)["games"] == 4
    boxed.write("t.json", '{"sandbox": false}')
    assert "must go on there" in boxed("run", "t.json", "--resume", "r.jsonl", status=2).stderr


@pytest.mark.skipif(ON_LINUX, reason="this build has a sandbox")
def test_a_build_without_linux_refuses_the_sandbox(flip7):
    assert "--sandbox needs Linux" in duel(flip7, "counter", "--sandbox", status=2).stderr


@pytest.mark.skipif(os.geteuid() != 0, reason="the other tests already run without root")
def test_it_works_without_root(boxed):
    nobody = 65534
    with tempfile.TemporaryDirectory() as name:
        theirs = Flip7(Path(name), Path(shutil.copy(PROGRAM, name)))
        theirs.bot("rival.py")
        theirs.write("mine/bot.c", SOURCES["bot.c"])
        folder(theirs, "mine", build="cc -o bot bot.c", command="./bot")
        for path in theirs.folder, *theirs.folder.rglob("*"):
            os.chown(path, nobody, nobody)
        confined(theirs, "mine", user=nobody, group=nobody, extra_groups=[], env={"PATH": "/usr/bin:/bin"})
        assert faults(theirs) == []
