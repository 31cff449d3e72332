"""Timeouts, the bank, and clocks that stay fair on a busy or suspended machine."""

import os
import signal
import subprocess
import sys
import time

import pytest
from harness import linux_only, wait_for
from machine import need_sandbox
from mishaps import (LONG_MS, ONCE, SHORT_MS, bot_that_once, duel, faults, noted, processes, signal_all,
                     the_fault, wait_for_file)

WORK = """
def work(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass
"""
# hashlib lets go of the interpreter's lock, so these threads really compete.
THREADS = """
import hashlib, threading
def spin_in_threads():
    for _ in range(6):
        threading.Thread(target=hashlib.pbkdf2_hmac, args=("sha256", b"", b"", 1 << 30), daemon=True).start()
"""


def wrapped(flip7, bot):
    """The last command keeps the shell from replacing itself."""
    return "bad=" + flip7.write("wrapper.sh", f"python3 {bot}; exit $?")


@pytest.mark.parametrize("misdeed", [
    "time.sleep(1000)", "while True: pass", "os.close(0); time.sleep(1000)",
    "os.kill(os.getpid(), signal.SIGSTOP)"])
def test_a_stuck_bot_times_out(flip7, misdeed):
    duel(flip7, bot_that_once(flip7, misdeed), "--move-ms", SHORT_MS)
    assert f"no answer came within {SHORT_MS} ms" in the_fault(flip7, "timeout")


def test_a_bot_that_stops_reading_a_full_pipe_times_out(flip7):
    bot = flip7.bot("bad.py", "time.sleep(1000) if ask['more'] > 80 and once() else answer(ask)", ONCE,
                    games=1024, events=True)
    duel(flip7, bot, "--move-ms", 1000, "--games", 600, "--target", 30)
    assert "sent together" in the_fault(flip7, "timeout")


def test_a_late_answer_is_never_used_for_another_question(flip7):
    duel(flip7, bot_that_once(flip7, """
        if os.fork() == 0:
            os.setsid()
            while not os.path.exists("twice"):
                time.sleep(0.005)
            answer(ask)
            os._exit(0)
        time.sleep(1000)""", "os.path.exists('once') and once('twice')"), "--move-ms", SHORT_MS)
    the_fault(flip7, "timeout")


@pytest.mark.parametrize("misdeed, quoted", [
    ("print('hit')", "The last line that it logged:\n    hit"),
    ("sys.stdout.write('{\"id\":3}')", 'must end with a line break, and none followed {"id":3}')])
def test_a_timeout_quotes_what_may_have_been_meant_as_the_answer(flip7, misdeed, quoted):
    duel(flip7, bot_that_once(flip7, misdeed), "--move-ms", SHORT_MS)
    assert quoted in the_fault(flip7, "timeout")


def test_start_up_never_counts_against_a_move_even_among_fifty_bots(flip7):
    bot = flip7.write("slow.sh", f"""
        sleep {1.5 * SHORT_MS / 1000}
        exec "$1" """)
    stay_at = flip7.program.parent.parent / "libexec/flip7/stay-at"
    flip7("run", *[f"b{number}={bot} '{stay_at}'" for number in range(50)], "--games", 52, "--seats", 13,
          "-j1",
          "--move-ms", SHORT_MS, "--startup-ms", LONG_MS, "--out", "r.jsonl")
    assert faults(flip7) == [] and len({bot for game in flip7.games("r.jsonl") for bot in game["bots"]}) > 40


def test_time_beyond_the_move_comes_out_of_the_seats_bank_for_that_game(flip7):
    duel(flip7,
         bot_that_once(flip7, "time.sleep(0.5); answer(ask)", on_line="open('asked', 'a').write(line)"),
         "--move-ms", 100, "--bank-ms", LONG_MS)
    asked = noted(flip7, "asked")[1:]
    assert faults(flip7) == [] and asked[0]["time_ms"] == 100 + LONG_MS
    assert asked[3]["game"] == 0 and asked[2]["time_ms"] - asked[3]["time_ms"] > 100
    assert next(ask for ask in asked if ask["game"] == 1)["time_ms"] == 100 + LONG_MS


def test_a_bank_runs_out(flip7):
    bot = flip7.bot("bad.py", f"ask['game'] or time.sleep({1.5 * SHORT_MS / 1000}); answer(ask)")
    duel(flip7, bot, "--move-ms", SHORT_MS, "--bank-ms", SHORT_MS)
    assert SHORT_MS <= int(the_fault(flip7, "timeout").split("within ")[1].split()[0]) <= 2 * SHORT_MS


def test_each_question_of_a_batch_has_its_own_clock(flip7):
    bot = flip7.bot("slow.py", f"""
        if left == 0 and ask["more"] >= 7 and once():
            left = 8
        if left > 0:
            left -= 1
            time.sleep({SHORT_MS / 4000})
        answer(ask)""", ONCE + "left = 0", games=32)
    duel(flip7, bot, "--move-ms", SHORT_MS, "--games", 64)
    assert (flip7.folder / "once").exists() and faults(flip7) == []


def test_a_slow_bots_batches_stay_small(flip7):
    bot = flip7.bot("slow.py", "time.sleep(0.02); answer(ask)", on_line="open('asked', 'a').write(line)",
                    games=64)
    duel(flip7, bot, "--move-ms", 600, "--bank-ms", LONG_MS, "--games", 16, "--target", 1)
    assert max(ask["more"] for ask in noted(flip7, "asked")[1:]) <= 2


def test_no_clock_lets_a_bot_take_its_time_and_tells_it_the_same_limit(flip7):
    bot = bot_that_once(flip7, "time.sleep(0.2); answer(ask)", "time.sleep(0.1)",
                        on_line="assert ask.get('time_ms', 3) == 3")
    duel(flip7, bot, "--no-clock", "--move-ms", 1, "--bank-ms", 2, "--startup-ms", 1)
    assert faults(flip7) == []


@pytest.fixture
def crowd():
    """Starts five busy processes on one processor, and gives the options that confine a run to it."""
    processor = {max(os.sched_getaffinity(0))}
    confined = {"preexec_fn": lambda: os.sched_setaffinity(0, processor)}
    spin = "import time\nend = time.time() + 200\nwhile time.time() < end: pass"
    busy = [subprocess.Popen([sys.executable, "-c", spin], **confined) for _ in range(5)]
    yield confined
    for process in busy:
        process.kill()
        process.wait()


@linux_only
@pytest.mark.parametrize("place", ["bare", "wrapper", "sandbox"])
def test_waiting_for_a_processor_is_not_charged(flip7, crowd, place):
    if place == "sandbox":
        need_sandbox()
    bot = flip7.bot("busy.py", """
        if ask["id"] == 3:
            start = time.monotonic()
            while time.monotonic() - start < 0.45:
                work(0.001)
            print("worked", file=sys.stderr)
        answer(ask)""", WORK)
    duel(flip7, wrapped(flip7, bot) if place == "wrapper" else f"bad={bot}", "--move-ms", 300, "--games", 2,
         "--logs", "logs", *["--sandbox"] * (place == "sandbox"), rival=flip7.bot("rival.py"),
         env={"PATH": "/usr/bin:/bin"} if place == "sandbox" else None, **crowd)
    assert faults(flip7) == [] and (flip7.folder / "logs/bad.log").read_text() == "worked\n"


@linux_only
@pytest.mark.parametrize("behind_wrapper", [False, True])
@pytest.mark.parametrize("company",
                         ["spin_in_threads()", "[os.fork() or work(100) for _ in range(3)]", "pass"])
def test_a_bots_own_threads_and_children_earn_it_no_time(flip7, company, behind_wrapper):
    """It answers once it has had twice its time on one processor, however long that takes."""
    bot = bot_that_once(flip7, f"{company}; work({0.2 if company == 'pass' else 0.06}); answer(ask)",
                        WORK + THREADS)
    duel(flip7, wrapped(flip7, bot) if behind_wrapper else bot, "--move-ms", 100)
    the_fault(flip7, "timeout")


@linux_only
def test_children_that_come_and_go_earn_it_no_time_either(flip7):
    bot = bot_that_once(flip7, """
        time.sleep(0.05)
        for _ in range(3):
            os.fork() or (work(0.1), os._exit(0))
        work(0.1)
        for _ in range(3):
            os.wait()
        answer(ask)""", WORK, on_line="open('asked', 'a').write(line)")
    duel(flip7, bot, "--move-ms", 1, "--bank-ms", LONG_MS, "--games", 2)
    before, after = noted(flip7, "asked")[3:5]
    assert before["time_ms"] - after["time_ms"] > 300


@linux_only
@pytest.mark.parametrize("nuisance",
                         ["work(0.001)", "os.write(2, bytes(65536))", "os.write(1, b'noise\\n' * 999)"])
def test_a_bot_that_is_busy_between_its_turns_harms_no_rival(flip7, nuisance):
    hog = flip7.bot("hog.py", on_line=f"""
        for _ in range(4 * (ask.get("id") == 1)):
            if os.fork() == 0:
                while not os.path.exists("once"):
                    time.sleep(0.005)
                while not os.path.exists("twice"):
                    {nuisance}
                os._exit(0)""", setup=WORK)
    rival = bot_that_once(flip7, "time.sleep(0.02); work(0.07); once('twice'); answer(ask)", WORK, "rival.py")
    duel(flip7, hog, "--move-ms", 200, "--games", 2, rival=rival)
    assert [fault for fault in faults(flip7) if fault["bot"] == "rival"] == []


@pytest.mark.parametrize("whom", ["the job", "every process"])
@pytest.mark.parametrize("when", ["move", "start"])
def test_time_spent_suspended_is_not_charged(flip7, whom, when):
    wait = "once('thinking')\nwhile not os.path.exists('resumed'): time.sleep(0.005)\n"
    bot = bot_that_once(flip7, wait + "answer(ask)") if when == "move" else flip7.bot("bad.py",
                                                                                      setup=ONCE + wait)
    run = flip7.start("run", bot, "counter", "--games", 4, "-j1", "--move-ms", 1000, "--startup-ms", 1000 * (
        1 if when == "start" else 100), "--out", "r.jsonl", preexec_fn=os.setpgrp)
    wait_for_file(flip7, "thinking")
    stopped = [-run.pid] if whom == "the job" else list(processes(flip7))
    signal_all(stopped, signal.SIGTSTP if whom == "the job" else signal.SIGSTOP)
    try:
        wait_for(lambda: os.waitid(os.P_PID, run.pid, os.WSTOPPED | os.WNOHANG), "the run to stop")
        time.sleep(1.2)  # The suspension itself, which must outlast the clock.
    finally:
        signal_all(stopped, signal.SIGCONT)
    time.sleep(0.05)  # The referee must look at its clock before the answer is there.
    flip7.write("resumed", "")
    assert run.wait() == 0, run.stderr.read()
    assert faults(flip7) == []
