"""A bot is built in a copy, once for each version, and within bounds."""

import json
import os
import shutil
import subprocess

import pytest
from harness import by_name, need, wait_for
from machine import need_sandbox
from submitted import C_BOT, PYTHON_BOT, QUICK, entry, version

BOT = f"LIMIT = 25\n{PYTHON_BOT}"


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def built_by(flip7, script, name="mine", source=BOT, **more):
    """The script makes made.py, and each run of it is counted in `builds`."""
    flip7.write(f"{name}/source.py", source)
    build = ["sh", "-ec", f"echo >> '{flip7.folder}/builds' || true; {script}"]
    flip7.write(f"{name}/bot.json", json.dumps({"command": "made.py", "build": build, **more}))
    return name


def builds(flip7):
    return len((flip7.folder / "builds").read_text())


def test_each_version_is_built_once_and_its_folder_is_left_alone(flip7):
    built_by(flip7, "cp source.py made.py; echo $$ > stamp.txt")
    first = version(flip7, "mine")
    assert sorted(os.listdir(flip7.folder / "mine")) == ["bot.json", "source.py"]
    flip7.write("mine/source.py", f"# Edited.\n{BOT}")
    assert version(flip7, "mine") != first and builds(flip7) == 2
    flip7.write("mine/source.py", BOT)
    shutil.copytree(flip7.folder / "mine", flip7.folder / "moved")
    assert version(flip7, "mine") == version(flip7, "moved") == first and builds(flip7) == 2


def test_an_unchanged_bots_weights_are_not_copied_again_even_when_its_code_changes(flip7):
    built_by(flip7, "cp source.py made.py")
    flip7.write("mine/weights.bin", "1" * 1000)
    copies = []
    for edit in "", "", "# Edited.\n":
        flip7.write("mine/source.py", edit + BOT)
        entry(flip7, "mine")
        found = [
            os.path.join(top, "weights.bin") for top, _, names in os.walk(
                flip7.folder / "cache"
            ) if "weights.bin" in names
        ]
        copies.append([(path, os.stat(path).st_ctime_ns) for path in found])
    assert len(copies[0]) == 1 and copies[0] == copies[1] == copies[2]


def test_a_kept_build_never_changes(flip7):
    spoils = "assert open('made.log').read() == 'built'\nopen('made.log', 'w').write('spoiled')\n"
    built_by(flip7, "cp source.py made.py; printf built > made.log", source=spoils + BOT)
    assert version(flip7, "mine") == version(flip7, "mine") and builds(flip7) == 1
    (kept,) = flip7.folder.glob("cache/flip7/*/build-*/*/made.py")
    kept.write_text("damaged")
    entry(flip7, "mine")
    assert builds(flip7) == 2


def test_runs_that_start_at_once_build_once_and_a_later_edit_disturbs_none(flip7):
    built_by(flip7, "cp source.py made.py")
    options = ["--games", 10**9, "--strict", "--no-clock", "-j1"]
    paths = [flip7.folder / f"{number}.jsonl" for number in range(2)]
    runs = [flip7.start("run", "mine", "random", *options, "--out", path) for path in paths]
    for run, path in zip(runs, paths):
        wait_for(lambda: run.poll() is not None or path.exists(), "the results file")
    assert builds(flip7) == 1
    flip7.write("mine/source.py", "raise SystemExit(1)")
    assert "exited with status 1" in flip7("run", "mine", "random", status=2).stderr
    size = paths[0].stat().st_size
    wait_for(lambda: runs[0].poll() is not None or paths[0].stat().st_size > size, "more games")
    assert [run.poll() for run in runs] == [None, None]


def test_an_edit_during_the_build_is_not_played(flip7):
    built_by(flip7, f"echo broken > '{flip7.folder}/mine/source.py'; cp source.py made.py")
    assert "source.py has changed during the run" in flip7("run", "mine", "random", *QUICK, "--strict").stderr


def test_output_that_files_names_counts(flip7):
    built_by(flip7, "cp source.py made.py", files="made.py")
    first = version(flip7, "mine")
    flip7.write("mine/source.py", f"# Edited.\n{BOT}")
    assert version(flip7, "mine") != first


def test_one_source_that_is_built_into_two_programs_is_told_apart(flip7, monkeypatch):
    need("cc")
    flip7.write("mine/bot.c", C_BOT)
    flip7.write(
        "mine/bot.json", json.dumps({"command": "./bot", "build": ["sh", "-c", "cc $FLAG -o bot bot.c"]})
    )
    for machine in 2, 3:
        monkeypatch.setenv("XDG_CACHE_HOME", str(flip7.folder / f"cache{machine}"))
        monkeypatch.setenv("FLAG", f"-DLIMIT={machine}")
        entry(flip7, "mine", "--out", f"{machine}.jsonl")
    assert "built programs of mine differ" in flip7("standings", "2.jsonl", "3.jsonl").stderr
    assert "built program of mine differs" in flip7("run", "--resume", "2.jsonl").stderr


HOGS = {
    "yes > build.log": "wrote more than the limit of 256 MB",
    "for i in 1 2 3; do truncate -s 100M $i; done; sleep 600": "wrote more than the limit of 256 MB",
    "mkdir d; cd d; seq 30000 | xargs touch; chmod 0 .": "wrote more than the limit of 20000 files",
    "yes": "printed more than the limit of 16 MB",
    "echo No space left on device; exit 1": "exited with status 1",
}


def test_a_build_that_writes_without_end_costs_only_its_own_bot(flip7):
    need_sandbox()
    hogs = [built_by(flip7, script, f"hog{number}") for number, script in enumerate(HOGS)]
    good = [flip7.bot("a.py"), flip7.bot("b.py")]
    played = flip7.json("run", *hogs, *good, "--sandbox", "--skip-broken", *QUICK)
    assert set(by_name(played)) == {"a", "b"}
    for skipped, cause in zip(played["skipped"], HOGS.values(), strict=True):
        assert cause in skipped["cause"]
    assert sum(len(names) for _, _, names in os.walk(flip7.folder / "cache")) < 1000


def test_a_build_cannot_hide_its_files_deeper_than_the_longest_path(flip7):
    need_sandbox()
    built_by(flip7, "cp source.py made.py; python3 dig.py")
    flip7.write("mine/dig.py", """
        import os
        for _ in range(50):
            os.mkdir("d" * 200)
            os.chdir("d" * 200)
        for name in "abc":
            open(name, "w").truncate(100 << 20)""")
    told = flip7("run", "mine", flip7.bot("a.py"), "--sandbox", *QUICK, status=2).stderr
    assert "a folder that cannot be listed" in told
    assert not any("d" * 200 in names for _, names, _ in os.walk(flip7.folder / "cache"))


def test_a_build_cannot_have_files_written_through_a_link(flip7):
    need_sandbox()
    flip7.write("victim/data.txt", "mine")
    flip7.write("mine/lib/data.txt", "theirs")
    flip7.write("mine/lib/new.txt", "theirs")
    built_by(flip7, f"cp source.py made.py; rm -r lib; ln -s '{flip7.folder}/victim' lib")
    for _ in range(2):
        flip7("run", "mine", flip7.bot("a.py"), "--sandbox", *QUICK)
    assert {
        path.name: path.read_text() for path in (flip7.folder / "victim").iterdir()
    } == {"data.txt": "mine"}


def test_in_the_sandbox_a_folders_links_and_what_files_leaves_out_are_there(flip7):
    need_sandbox()
    flip7.write("mine/bot.py", f"exec(open('best.py').read() + open('left/out.txt').read())\n{PYTHON_BOT}")
    flip7.write("mine/bot.json", json.dumps({"files": "*.py"}))
    flip7.write("mine/first.py", "LIMIT = 2")
    flip7.write("mine/left/out.txt", "5")
    (flip7.folder / "mine/best.py").symlink_to("first.py")
    flip7("run", "mine", flip7.bot("a.py"), "--sandbox", "--strict", *QUICK)


def test_a_full_disk_is_the_machines_failure_even_under_skip_broken(flip7):
    need_sandbox()
    built_by(flip7, "head -c 4000000 /dev/zero > big; cp source.py made.py")
    (flip7.folder / "cache").mkdir()
    small = ["bwrap", "--dev-bind", "/", "/", "--size", str(2 << 20), "--tmpfs", flip7.folder / "cache"]
    run = flip7.command("run", "mine", "random", "counter", "--skip-broken", *QUICK)
    assert "the disk is too full" in flip7.execute([*small, *run], status=5).stderr
    flip7.execute(run)


def test_a_missing_toolchain_is_named(flip7):
    tools = flip7.folder / "tools"
    tools.mkdir()
    (tools / "sh").symlink_to(shutil.which("sh"))
    built_by(flip7, "rustc bot.rs")
    done = flip7("run", "mine", "random", status=2, env={**os.environ, "PATH": str(tools)})
    assert "needs rustc, which is not on PATH" in done.stderr


def test_an_interpreter_in_a_virtual_environment_plays_in_the_sandbox_or_is_said_to_be_hidden(flip7):
    need_sandbox()
    subprocess.run(["/usr/bin/python3", "-m", "venv", "--without-pip", flip7.folder / "v/.venv"], check=True)
    (packages,) = flip7.folder.glob("v/.venv/lib/*/site-packages")
    (packages / "installed.py").write_text("LIMIT = 25")
    flip7.write("v/bot.py", f"from installed import LIMIT\n{PYTHON_BOT}")
    rival = flip7.bot("rival.py")
    flip7(
        "run",
        "v/.venv/bin/python v/bot.py",
        "v/.venv/bin/python v/bot.py 2",
        rival,
        "--sandbox",
        "--strict",
        *QUICK,
    )
    (flip7.folder / "own/bin").mkdir(parents=True)
    (flip7.folder / "own/bin/python").symlink_to("/usr/bin/python3")
    told = flip7("run", f"own/bin/python {rival}", rival, "--sandbox", status=2).stderr
    assert "the sandbox hides its interpreter" in told and f"--sandbox-read {flip7.folder}/own" in told
