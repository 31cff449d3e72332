"""The launcher for GNU parallel, and with it what the launchers share. A real Slurm is in tests/cluster."""

import fcntl
import json
import os
import signal
import subprocess

import pytest
from harness import need, wait_for
from pages import TOURNAMENTS, play_shown, user_env

LAUNCHER = TOURNAMENTS / "parallel.sh"
RUN = ["counter", "racer", "stay-at 25", "--games", "300", "--seed", "s"]
AWKWARD = "it's {} 100% $HOME; a&b"


@pytest.fixture
def launch(installed):
    need("parallel")
    env = user_env(installed, PARALLEL_HOME=str(installed.folder))

    def run(*arguments, status=0, **options):
        return installed.execute([LAUNCHER, *map(str, arguments)], status, env=env, **options)

    run.env = env
    return run


def bots_of(done):
    return json.loads(done.stdout)["bots"]


def test_the_manuals_shards_and_launcher_give_the_same_standings(installed, launch, monkeypatch):
    monkeypatch.setenv("PARALLEL_HOME", str(installed.folder))
    play_shown(installed, "cluster.md", "Shards")
    assert "Games:   3,000" in play_shown(installed, "cluster.md", "GNU parallel").stdout
    assert installed.json("standings", "big")["bots"] == installed.json("standings", "parts")["bots"]


def test_awkward_paths_and_arguments_stay_text(installed, launch):
    installed.bot(f"{AWKWARD}/my bot.py")
    run = ["my bot.py", "a{}b=counter", "--games", 24, "--seed", AWKWARD + " {1} `x`", "--json"]
    done = launch("--sshlogin=:", AWKWARD + "\n", 3, *run, cwd=installed.folder / AWKWARD)
    assert bots_of(done) == bots_of(installed("run", *run, cwd=installed.folder / AWKWARD))
    assert len(list((installed.folder / AWKWARD / (AWKWARD + "\n")).glob("*.jsonl"))) == 3


def test_launching_again_mends_every_kind_of_broken_shard_and_can_extend_the_run(installed, launch):
    launch("out", 5, *RUN)
    files = sorted((installed.folder / "out").glob("*.jsonl"))
    whole = files[0].read_bytes()
    files[1].unlink()
    for file, size in zip(files[2:], (0, 50, 9000)):
        os.truncate(file, size)
    assert "1/5" not in (warnings := installed.shell("bash out/standings.sh").stderr)
    assert ": 2/5, 3/5, 4/5\n" in warnings and ": 5/5\n" in warnings
    assert bots_of(launch("out", 5, *RUN, "--json")) == installed.json("run", *RUN)["bots"]
    assert files[0].read_bytes() == whole
    longer = [*RUN, "--games", 450, "--json"]
    assert bots_of(launch("out", 5, *longer)) == bots_of(installed("run", *longer))


def test_an_interrupted_launch_stops_its_shards_and_goes_on_later(installed, launch, tmp_path_factory):
    # Away from the bot, or the files that it mentions would count towards its version.
    meeting = launch.env["MEETING"] = tmp_path_factory.mktemp("meeting")
    held = installed.bot("held.py", setup="asked, meeting = 0, os.getenv('MEETING')", on_question="""
        asked += 1
        while asked > 400 and os.path.exists(f"{meeting}/hold"):
            open(f"{meeting}/waiting-{os.getpid()}", "w").close()
            time.sleep(0.01)
        answer(ask)""")
    run = [held, "counter", "--games", "80", "--seed", "s", "--no-clock", "--json"]
    (meeting / "hold").touch()
    process = subprocess.Popen([LAUNCHER, "--jobs=2", "out", "2", *run], cwd=installed.folder,
                               env=launch.env, start_new_session=True, stderr=subprocess.DEVNULL)
    try:
        wait_for(lambda: len(list(meeting.glob("waiting-*"))) == 2, "both shards to be midway")
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait() != 0
        logs = [installed.folder / f"out/shard-{index}.log" for index in (1, 2)]
        wait_for(lambda: all("--resume" in log.read_text() for log in logs), "both shards to stop")
    finally:
        (meeting / "hold").unlink()
    assert 0 < installed.json("standings", "out")["games"] < 80
    assert bots_of(launch("out", 2, *run)) == bots_of(installed("run", *run))


def test_shards_never_build_one_folder_at_once_but_do_play_at_once(installed, launch):
    installed.bot("mine/source.py", setup=f"asked, meeting = 0, {str(installed.folder)!r}", on_question="""
        asked += 1
        if asked == 400:
            open(f"{meeting}/playing-{os.getpid()}", "w").close()
            while sum(name.startswith("playing-") for name in os.listdir(meeting)) < 3:
                time.sleep(0.01)
        answer(ask)""")
    installed.write("mine/build.sh", """
        set -e
        mkdir building
        : >bot.py
        sleep 0.2
        cat source.py >bot.py
        rmdir building""")
    installed.write("mine/bot.json", '{"command": "python3 bot.py", "build": "sh build.sh"}')
    run = ["mine", "counter", "--games", 60, "--seed", "s", "--no-clock", "--json"]
    done = launch("--jobs=3", "out", 3, *run)
    assert [(bot["games"], sum(bot["faults"].values())) for bot in bots_of(done)] == [(60, 0)] * 2


def test_a_shard_that_fails_is_named_and_fails_the_launch(installed, launch):
    launch("out", 3, *RUN)
    with open(installed.folder / "out/shard-2-of-3.jsonl", "a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        done = launch("out", 3, *RUN, "--games", 600, status=5)
    assert "unfinished shard" in done.stderr and "2/3" in done.stderr
    assert "in use by another run" in (installed.folder / "out/shard-2.log").read_text()


def test_a_folder_of_another_run_is_refused(launch):
    launch("out", 1, *RUN)
    assert "is from another run" in launch("out", 2, *RUN, "--seed", "t", status=2).stderr


@pytest.mark.parametrize("arguments, message", [
    (["out", 2], "too few arguments"),
    (["-j", 2, "out", 2, *RUN], "SHARDS must be a whole number"),
    (["out", 2, "counter", "racer"], "needs --seed"),
    (["out", 2, *RUN, "no-such-bot"], "no-such-bot cannot start"),
    (["out", 2, *RUN, "--out=r"], "leave out --out"),
])
def test_a_mistake_shows_before_any_shard_starts(installed, launch, arguments, message):
    assert message in launch(*arguments, status=2).stderr
    assert not list(installed.folder.glob("out/*"))
