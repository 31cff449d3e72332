"""A good bot is not charged for a busy rival, for its forks and threads, or for what flip7 adds."""

import json
import os
import subprocess
import sys

import pytest
from harness import linux_only
from mishaps import bot_that_once, confined, duel, faults, the_fault, wait_for_file, with_sandbox

pytestmark = linux_only

# hashlib lets go of the interpreter's lock, so these threads really compete.
SPINNERS = """
import hashlib, threading
start = threading.Event()
def spin():
    start.wait()
    hashlib.pbkdf2_hmac("sha256", b"", b"", 1 << 30)
for _ in range(32):
    threading.Thread(target=spin, daemon=True).start()
"""
THINK = """
def think(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass
"""


@pytest.fixture(params=["outside", "sandbox"])
def play(request, flip7, monkeypatch):
    """Plays two games against rival.py, outside the sandbox and inside."""
    if request.param == "sandbox":
        with_sandbox(flip7, monkeypatch)
        return lambda *arguments: confined(flip7, *arguments)
    flip7.bot("rival.py")
    return lambda bot, *options: duel(flip7, bot, "--games", 2, *options, rival="rival.py")


def test_a_rival_of_32_spinning_threads_is_not_charged(flip7, play):
    hog = flip7.bot("hog.py", setup=SPINNERS + "start.set(); time.sleep(0.05)")
    flip7.bot("rival.py", "think(0.025); answer(ask)", THINK)
    play(hog, "--move-ms", 50, "--target", 40)
    assert faults(flip7) == []


def test_a_bot_that_burns_the_processor_is_stopped_between_its_turns_and_still_ends_tidily(flip7):
    hog = flip7.bot("hog.py", "answer(ask); start.set()", SPINNERS + """
import atexit
atexit.register(os.mkdir, "ended")
open("pid", "w").write(str(os.getpid()))""")
    watcher = flip7.bot("watcher.py", """
        while ask["game"] == 1 and open(f"/proc/{open('pid').read()}/stat").read().split()[2] != "T":
            time.sleep(0.01)
        answer(ask)""")
    duel(flip7, hog, "--games", 2, "--target", 30, "--move-ms", 30000, rival=watcher)
    assert faults(flip7) == [] and (flip7.folder / "ended").exists()


def test_a_bot_that_waits_quietly_is_never_stopped(flip7):
    quiet = flip7.bot("quiet.py", setup="signal.signal(signal.SIGCONT, lambda *_: os._exit(1))")
    duel(flip7, quiet, rival=bot_that_once(flip7, "time.sleep(1); answer(ask)", name="slow.py"))
    assert faults(flip7) == []


def test_a_short_clock_holds_on_a_processor_that_is_shared_thirty_ways(flip7):
    processor = {max(os.sched_getaffinity(0))}
    pinned = {"preexec_fn": lambda: os.sched_setaffinity(0, processor)}
    until = "\nwhile not os.path.exists('{}'): time.sleep(0.01)\n"
    script = f"import os, time{SPINNERS}os.mkdir('set')"
    crowd = subprocess.Popen([sys.executable, "-c", script + until.format("once") + "start.set()"
                              + until.format("twice")], cwd=flip7.folder, **pinned)
    try:
        wait_for_file(flip7, "set")
        bot = bot_that_once(flip7, "time.sleep(0.012); think(0.025); once('twice'); answer(ask)", THINK)
        duel(flip7, bot, "--move-ms", 50, **pinned)
    finally:
        crowd.kill()
        crowd.wait()
    assert faults(flip7) == []


FORKS = """
hoard = bytearray(60 << 20)
for _ in range(3):
    if os.fork() == 0:
        {}
        time.sleep(1000)
time.sleep(0.1)
"""


def test_memory_that_forks_share_counts_once(flip7, play):
    play(flip7.bot("mine.py", setup=FORKS.format("pass")), "--memory-mb", 150)
    assert faults(flip7) == []


def test_memory_that_forks_have_made_their_own_counts_for_each(flip7, play):
    greed = FORKS.format("hoard[::4096] = bytes([1]) * (60 << 8)") + "time.sleep(1000)"
    play(flip7.bot("bad.py", f"ask['game'] or exec({greed!r}); answer(ask)"), "--memory-mb", 150)
    assert "150 MB (--memory-mb)" in the_fault(flip7, "crash")


@pytest.mark.parametrize("setup", [
    "from threading import Thread\n"
    "[Thread(target=time.sleep, args=[1000], daemon=True).start() for _ in range(255)]",
    "import mmap; untouched = mmap.mmap(-1, 900 << 20, flags=mmap.MAP_PRIVATE)",
], ids=["255 more threads", "a reservation"])
def test_memory_that_is_only_set_aside_does_not_count(flip7, play, setup):
    play(flip7.bot("mine.py", setup=setup + "; time.sleep(0.1)"), "--memory-mb", 100)
    assert faults(flip7) == []


def test_a_bot_that_starts_over_its_memory_limit_cannot_start(flip7):
    bot = flip7.bot("big.py", setup="hoard = bytearray(120 << 20)")
    errors = duel(flip7, bot, "--memory-mb", 100, rival=flip7.bot("rival.py"), status=2).stderr
    assert "big cannot start" in errors and "100 MB (--memory-mb)" in errors


def test_a_bot_can_use_locks_and_a_pool_of_processes(flip7, play):
    play(flip7.bot("mine.py", setup="""
        import multiprocessing
        with multiprocessing.Lock(), multiprocessing.get_context("fork").Pool(2) as pool:
            assert pool.map(abs, [-1, -2]) == [1, 2]"""))
    assert faults(flip7) == []


@pytest.mark.parametrize("inherited, own, seen", [
    ({}, {}, "0"), ({"PYTHONHASHSEED": "7"}, {}, "7"),
    ({"PYTHONHASHSEED": "7"}, {"PYTHONHASHSEED": "8"}, "8")])
def test_a_variable_that_flip7_sets_gives_way_to_the_users(flip7, inherited, own, seen):
    bot = flip7.bot("mine.py", setup=f"assert os.environ['PYTHONHASHSEED'] == {seen!r}")
    flip7.write("t.json", json.dumps({"bots": [{"name": "mine", "command": bot, "env": own}]}))
    duel(flip7, "t.json", env={"PATH": os.environ["PATH"], **inherited})
    assert faults(flip7) == []
