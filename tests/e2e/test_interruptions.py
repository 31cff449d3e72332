"""Signals, deaths and a failing machine: nothing is left running, and nobody is charged."""

import json
import os
import re
import resource
import shutil
import signal
import subprocess

import pytest
from harness import ON_LINUX, as_stored, linux_only
from machine import need_path
from mishaps import (LONG_MS, ONCE, assert_none_left, bot_that_once, children, duel, faults, outcome,
                     processes, signal_all, wait_for_file, wait_for_games, wait_until_gone)

# Ignores all that it can, and leaves a child; where that can be caught, also an orphan in a new session.
STUBBORN = f"""
import atexit
for number in signal.SIGTERM, signal.SIGINT, signal.SIGHUP:
    signal.signal(number, signal.SIG_IGN)
if os.fork() == 0:
    if {ON_LINUX} and os.fork() == 0:
        os.setsid()
        os.fork() and os._exit(0)
    time.sleep(1000)
atexit.register(time.sleep, 1000)
"""


def start_endless(flip7, bot, *options, **how):
    run = flip7.start("run", bot, "counter", "--games", 10 ** 9, "-j2", "--move-ms", LONG_MS, "--seed", "s",
                      "--out", "r.jsonl", "--json", *options, **how)
    wait_for_games(flip7, 8)
    return run


def stubborn(flip7):
    return flip7.write("wrapper.sh", f"python3 {flip7.bot('stubborn.py', setup=STUBBORN)}; exit")


def test_nothing_is_left_after_a_normal_end_and_nothing_else_is_ended(flip7):
    done = flip7.shell(f"""
        (cd /; exec sleep 1000 >/dev/null 2>&1) &
        echo $! > bystander
        exec flip7 run {stubborn(flip7)} counter --games 8 -j2 --json""")
    bystander = int((flip7.folder / "bystander").read_text())
    assert flip7.execute(["ps", "-o", "args=", "-p", str(bystander)]).stdout.startswith("sleep")
    os.kill(bystander, signal.SIGKILL)
    assert json.loads(done.stdout)["games"] == 8
    assert_none_left(flip7)


def test_a_bot_gets_the_end_of_its_input_and_time_to_finish(flip7):
    duel(flip7,
         flip7.bot("tidy.py", setup="import atexit; atexit.register(lambda: open('saved', 'w').close())"))
    assert (flip7.folder / "saved").exists()


@linux_only
def test_what_a_faulted_process_started_is_gone_before_the_next_starts(flip7):
    bot = bot_that_once(flip7, """
        reader, writer = os.pipe()
        if os.fork() == 0:
            os.setsid()
            open("stray", "w").write(str(os.getpid()))
            os.write(writer, b"!")
            time.sleep(1000)
        os.read(reader, 1)
        sys.exit(1)""", """
        assert not (os.path.exists("stray") and os.path.exists("/proc/" + open("stray").read()))""")
    duel(flip7, bot)
    assert len(faults(flip7)) == 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP],
                         ids=lambda number: number.name)
def test_an_interrupt_prints_the_standings_so_far_and_the_command_that_resumes(flip7, number):
    run = start_endless(flip7, stubborn(flip7), preexec_fn=lambda: (os.setpgrp(), signal.signal(number, 0)))
    os.killpg(run.pid, number)
    output, errors = run.communicate()
    assert run.returncode == 128 + number
    assert_none_left(flip7)
    assert as_stored(json.loads(output)) == flip7.json("standings", "r.jsonl") and faults(flip7) == []
    assert errors.endswith(" run --resume r.jsonl\n")


def test_a_run_under_nohup_outlives_its_terminal(flip7):
    run = start_endless(flip7, flip7.bot("mine.py"),
                        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    run.send_signal(signal.SIGHUP)
    run.terminate()
    assert run.wait() == 128 + signal.SIGTERM


@pytest.mark.parametrize("stage", ["build", "greeting", "move"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=lambda number: number.name)
def test_a_run_that_is_waiting_on_a_bot_stops_too(flip7, stage, number):
    hang = f"once('{flip7.folder}/stuck'); time.sleep(1000)"
    flip7.bot("mine/bot.py", hang, ONCE + (hang if stage != "move" else ""))
    flip7.write("mine/bot.json",
                json.dumps({"command": "bot.py", "build": "bot.py" if stage == "build" else None}))
    run = flip7.start("run", "mine", "counter", "--no-clock", "--out", "r.jsonl")
    wait_for_file(flip7, "stuck")
    run.send_signal(number)
    assert run.wait() == (130 if number == signal.SIGINT else -number)
    wait_until_gone(flip7)
    assert (flip7.folder / "r.jsonl").exists() == (stage == "move")


@pytest.mark.parametrize("number", [signal.SIGTERM, pytest.param(signal.SIGKILL, marks=linux_only)],
                         ids=lambda number: number.name)
def test_a_shutdown_that_reaches_the_bots_first_charges_none(flip7, number):
    """The bot dies in a game, and its successor passes the signal on once that game has been handed in."""
    bot = flip7.bot("mine.py", f"""
        if ask["game"] == 2:
            os.kill(os.getpid(), {number})
        if ask["game"] == 3:
            referee = os.getpgid(os.getppid())
            os.killpg(referee, {number})
            time.sleep(1000)
        answer(ask)""")
    duel(flip7, bot, status=128 + number if number == signal.SIGTERM else -number, preexec_fn=os.setpgrp)
    wait_until_gone(flip7)
    assert faults(flip7) == []


def test_a_signal_to_every_process_at_once_charges_no_bot(flip7):
    run = start_endless(flip7, flip7.bot("mine.py", games=8))
    signal_all(sorted(processes(flip7), reverse=True), signal.SIGTERM)
    assert run.wait() == 128 + signal.SIGTERM
    assert faults(flip7) == []
    wait_until_gone(flip7)


@pytest.mark.parametrize("victim", [
    "referee", "keeper", pytest.param("worker", marks=linux_only), pytest.param("job", marks=linux_only)])
def test_nothing_is_left_after_kill_9(flip7, victim):
    run = start_endless(flip7, stubborn(flip7), preexec_fn=os.setpgrp)
    keeper = children(flip7, run.pid)[0]
    os.kill({"referee": run.pid, "job": -run.pid, "keeper": keeper,
             "worker": children(flip7, keeper)[0]}[victim],
            signal.SIGKILL)
    run.wait()
    wait_until_gone(flip7)
    if victim in ("keeper", "worker"):
        assert run.returncode == 5 and re.search("a worker died.*\n.*--resume r.jsonl", run.stderr.read())
    standings = flip7.json("standings", "r.jsonl")
    assert standings["games"] >= 8 and not any(any(bot["faults"].values()) for bot in standings["bots"])


def limited(kind, soft, hard=None):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (soft, hard or soft))}


def test_a_full_disk_ends_the_run_with_the_cause_and_what_was_written_resumes(flip7):
    run = ["run", "counter", "random", "--games", 400, "--seed", "s"]
    done = flip7(*run, "--out", "r.jsonl", status=5, **limited(resource.RLIMIT_FSIZE, 30000))
    assert "cannot write r.jsonl: File too large" in done.stderr and "--resume r.jsonl" in done.stderr
    assert_none_left(flip7)
    assert 0 < len(flip7.games("r.jsonl")) < 400
    assert outcome(flip7.json("run", "--resume", "r.jsonl")) == outcome(flip7.json(*run))


def test_a_disk_too_full_for_the_header_leaves_no_file(flip7):
    duel(flip7, "counter", status=5, **limited(resource.RLIMIT_FSIZE, 100))
    assert not (flip7.folder / "r.jsonl").exists()


def test_a_disk_too_full_for_a_log_is_no_bots_fault(flip7):
    bot = flip7.bot("loud.py", "print('x' * 9999, file=sys.stderr); answer(ask)")
    done = duel(flip7, bot, "--logs", "logs", status=5, **limited(resource.RLIMIT_FSIZE, 100000))
    assert "cannot write the log" in done.stderr and faults(flip7) == []


def test_output_that_cannot_be_written_is_an_error(flip7):
    need_path("/dev/full")
    assert "cannot write the output" in flip7.shell("flip7 run counter racer --games 4 >/dev/full",
                                                    status=5).stderr


def test_a_second_run_on_one_results_file_is_refused(flip7):
    run = start_endless(flip7, flip7.bot("mine.py"))
    assert "in use by another run" in flip7("run", "--resume", "r.jsonl", status=2).stderr
    assert "never overwritten" in flip7("run", "counter", "racer", "--out", "r.jsonl", status=2).stderr
    assert flip7.json("standings", "r.jsonl")["games"] >= 8 and run.poll() is None
    run.terminate()
    run.wait()


@pytest.mark.parametrize("command", [["run", "counter", "racer", "--games", 4], ["replay", "r.jsonl"]],
                         ids=str)
def test_output_that_is_closed_early_ends_it_quietly(flip7, command):
    duel(flip7, "counter")
    reader, writer = os.pipe()
    os.close(reader)
    run = flip7.start(*command, stdout=writer)
    os.close(writer)
    assert run.wait() == -signal.SIGPIPE
    assert [line for line in run.stderr if "playing" not in line] == []


def test_a_run_with_its_standard_streams_closed_keeps_its_results_clean(flip7):
    bot = bot_that_once(flip7, "print('{')")
    flip7.shell(f"flip7 run {bot} counter --games 4 --out r.jsonl <&- >&- 2>&-")
    assert len(flip7.games("r.jsonl")) == 4 and len(faults(flip7)) == 1


def test_a_bot_inherits_no_descriptor_and_no_ignored_signal(flip7):
    need_path("/proc/self/status")
    bot = flip7.write("spy.sh", f"""
        ls /proc/$$/fd/ > seen & wait
        grep -E 'Sig(Ign|Blk)' /proc/self/status > signals
        exec python3 {flip7.bot("mine.py")}""")
    with open(flip7.folder / "private", "w") as private:
        duel(flip7, bot, pass_fds=[private.fileno()])
        assert {int(name) for name in (flip7.folder / "seen").read_text().split()} <= {0, 1, 2, 10}
    # Plain POSIX has no way to reset the two signals that glibc keeps for itself.
    excused = 0 if ON_LINUX else 3 << 31
    masks = (flip7.folder / "signals").read_text().split()[1::2]
    assert [int(mask, 16) & ~excused for mask in masks] == [0, 0]


def test_a_low_soft_limit_on_files_is_raised_for_200_bots(flip7):
    flip7("run", *["random"] * 200, "--games", 200, "-j1", "--target", 20, "--move-ms", LONG_MS, "--out",
          "r.jsonl",
          **limited(resource.RLIMIT_NOFILE, 64, 700))
    assert len(flip7.games("r.jsonl")) == 200 and faults(flip7) == []


def test_a_low_hard_limit_on_files_means_fewer_workers_or_says_what_is_needed(flip7):
    fewer = duel(flip7, "counter", "-j", 64, "--games", 64, **limited(resource.RLIMIT_NOFILE, 30)).stderr
    assert "using 5 workers instead of 64" in fewer and len(flip7.games("r.jsonl")) == 64
    refused = flip7("run", *["random"] * 200, status=5, **limited(resource.RLIMIT_NOFILE, 256)).stderr
    assert "200 bots need 620 open files" in refused and "ulimit -n 620" in refused


def test_a_comma_decimal_locale_changes_no_output(flip7, tmp_path):
    flip7.write("comma", 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n')
    if shutil.which("localedef"):
        subprocess.run(["localedef", "-c", "-i", "comma", "./de_DE"], cwd=tmp_path, capture_output=True)
    env = {"PATH": os.environ["PATH"], "LOCPATH": str(tmp_path), "LC_NUMERIC": "de_DE"}
    # A library of libmicrohttpd's opens a locale as it loads, and glibc then leaks its copy of LOCPATH.
    env["LSAN_OPTIONS"] = "print_suppressions=0:suppressions=" + flip7.write("known", "leak:argz_add_sep\n")
    if flip7.execute(["env", "printf", "%.1f", "1"], env=env).stdout != "1,0":
        pytest.skip("no comma-decimal locale can be made here")
    duel(flip7, "counter", "--games", 40, "--anchor", "rival=1000.5", env=env)
    for form in "--json", "--csv":
        output = flip7("standings", "r.jsonl", form, env=env).stdout
        assert output == flip7("standings", "r.jsonl", form).stdout and "1000.5" in output
