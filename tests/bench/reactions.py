"""How quickly the referee reacts to a hung bot, to Ctrl-C and to being killed."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from timing import FLIP7, medians, show, timed

HANGS = """
import os, sys, time
sys.stdin.readline()
print('{"type":"ready"}', flush=True)
sys.stdin.readline()
with open("hung", "w") as pipe:
    print(os.getpid(), os.getppid(), time.monotonic(), file=pipe)
time.sleep(600)
"""
LIMIT_MS = 200


@contextmanager
def hung_run(*options):
    """A run whose bot has just hung: the referee, the worker's id, the bot's pidfd, and when it hung."""
    command = [FLIP7, "run", f"{sys.executable} hangs.py", "counter", "-j1", *map(str, options)]
    referee = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        bot, worker, hung_at = Path("hung").read_text().split()
        watched = os.pidfd_open(int(bot))
        yield referee, int(worker), watched, float(hung_at)
        os.close(watched)
    finally:
        referee.terminate()
        referee.wait()


def death_of(watched):
    assert select.select([watched], [], [], 30)[0], "the bot is still running"
    return time.monotonic()


def timeout_lateness():
    with hung_run("--move-ms", LIMIT_MS) as (_, _, bot, hung_at):
        return death_of(bot) - hung_at - LIMIT_MS / 1000


def interrupt_time():
    with hung_run("--no-clock") as (referee, _, _, _):
        started = time.monotonic()
        referee.send_signal(signal.SIGINT)
        referee.wait()
        return time.monotonic() - started


def kill_time(of_worker):
    with hung_run("--no-clock") as (referee, worker, bot, _):
        started = time.monotonic()
        os.kill(worker if of_worker else referee.pid, signal.SIGKILL)
        return death_of(bot) - started


def measure():
    print("Reaction times")
    Path("hangs.py").write_text(HANGS)
    os.mkfifo("hung")
    times = medians(5, timeout=timeout_lateness, interrupt=interrupt_time,
                    referee=lambda: kill_time(False), worker=lambda: kill_time(True))
    for name, label, most in [("timeout", "a hung bot is killed, after its limit by", 0.05),
                              ("interrupt", "Ctrl-C to the exit, standings printed", 1),
                              ("referee", "kill -9 of the referee to its bot's end", 2),
                              ("worker", "kill -9 of a worker to its bot's end", 2)]:
        show(label, f"{1000 * times[name]:.1f} ms", f"{1000 * most:.0f} ms", times[name] <= most)
    Path("mute.py").write_text("""input(); print('{"type":"ready"}'); import sys; sys.stdin.read()""")
    seconds, _ = timed([FLIP7, "run", f"{sys.executable} mute.py", "counter", "--games", 2000])
    show("2,000 games with a bot that never answers (1 s a move)", f"{seconds:.1f} s")
