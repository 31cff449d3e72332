"""Other people's machines, by stand-ins that behave as the real things' sources and manuals say."""

import os
import re
import shutil
import signal
import sys
from pathlib import Path

import pytest
from harness import ON_LINUX, SANITIZED, SOURCE, linux_only, need
from machine import need_sandbox
from mishaps import (bot_that_once, children, confined, duel, faults, signal_all, the_fault, wait_for_games,
                     wait_until_gone, with_sandbox)


def stand_in(flip7, monkeypatch, script):
    (flip7.folder / flip7.write("bin/bwrap", f"#!/bin/sh\n{script}\n")).chmod(0o755)
    monkeypatch.setenv("PATH", str(flip7.folder / "bin"), prepend=os.pathsep)


@pytest.fixture
def jammy(flip7, monkeypatch):
    """bubblewrap 0.6.1, as in Ubuntu 22.04, lacks two options."""
    with_sandbox(flip7, monkeypatch)
    stand_in(flip7, monkeypatch, f"""
        for word; do
            case $word in --size | --disable-userns) echo "bwrap: Unknown option $word" >&2 && exit 1 ;; esac
        done
        exec '{shutil.which("bwrap")}' "$@" """)
    return flip7


def test_an_old_bubblewrap_still_confines_and_says_what_it_lacks(jammy):
    bot = jammy.bot("mine.py", setup=f"assert not os.path.exists({str(jammy.folder / 'rival.py')!r})")
    assert confined(jammy, bot).stderr.count("cannot bound the size of /tmp") == 1
    assert faults(jammy) == []


@pytest.mark.parametrize("place", ["/tmp", "/dev/shm"])
def test_under_an_old_bubblewrap_a_bot_that_fills_its_scratch_folder_is_killed(jammy, place):
    fill = f"open('{place}/big', 'wb').write(bytes(70 << 20)), time.sleep(1000)"
    confined(jammy, jammy.bot("bad.py", f"ask['game'] or ({fill}); answer(ask)"))
    assert "may hold 64 MB each" in the_fault(jammy, "crash")


@linux_only
@pytest.mark.parametrize("complaint, cure", [
    ("setting up uid map: Permission denied", "(?s)AppArmor.*bwrap-userns-restrict.*unprivileged_userns=0"),
    ("loopback: Failed RTM_NEWADDR: Operation not permitted", "AppArmor(.|\n)*apparmor_parser -r"),
    ("No permissions to create new namespace", "sudo sysctl|--security-opt")])
def test_where_no_sandbox_can_be_had_the_run_is_refused_with_the_reason_and_the_cure(flip7, monkeypatch,
                                                                                     complaint, cure):
    monkeypatch.setenv("PATH", "")
    stand_in(flip7, monkeypatch, f"echo 'bwrap: {complaint}' >&2; exit 1")
    errors = duel(flip7, "counter", "--sandbox", status=2).stderr
    assert complaint in errors and re.search(cure, errors) and not (flip7.folder / "r.jsonl").exists()


@linux_only
def test_without_bubblewrap_the_run_is_refused_with_what_to_install(flip7):
    assert "install bubblewrap" in duel(flip7, "counter", "--sandbox", env={"PATH": "/none"}, status=2).stderr


def in_a_job(flip7, version, limits, *options, status=0):
    """Runs with made-up control groups, where the limits are set at the top, above the run's own group."""
    need_sandbox()
    groups = [line.split(":", 2) for line in Path("/proc/self/cgroup").read_text().splitlines()]
    trees = [tree for _, tree, _ in groups if bool(tree) == (version == 1)]
    if not trees:
        pytest.skip(f"this machine has no control groups of version {version}")
    for tree in trees:
        for name, value in limits.items():
            flip7.write(f"groups/{tree}/{name}", f"{value}\n")
    bot = flip7.bot("mine.py", setup="hoard = bytearray(30 << 20); os.mkdir(f'process-{os.getpid()}')")
    return flip7.execute(["bwrap", "--dev-bind", "/", "/", "--bind", "groups", "/sys/fs/cgroup",
                          *flip7.command("run", bot, "counter", "--games", 16, *options)], status).stderr


@pytest.mark.parametrize("version, limits", [
    (2, {"cpu.max": "100000 100000"}), (1, {"cpu.cfs_quota_us": 100000, "cpu.cfs_period_us": 100000})])
def test_a_jobs_limit_on_processors_sets_the_number_of_workers(flip7, version, limits):
    assert re.search(r"\b1 worker\b", in_a_job(flip7, version, limits))


@pytest.mark.parametrize("version, limits, scarce", [
    (2, {"memory.max": 70 << 20}, "free memory"), (1, {"memory.limit_in_bytes": 70 << 20}, "free memory"),
    (2, {"pids.max": 20, "pids.current": 14}, "pids.max")])
def test_a_jobs_limit_on_memory_or_processes_means_fewer_workers(flip7, version, limits, scarce):
    errors = in_a_job(flip7, version, limits, "-j2")
    assert re.search(f"using 1 worker instead of 2, since .*{scarce}", errors)


# macOS counts a pipe's bytes at its reading end alone, and its poll can miss a hang-up.
MACOS_PIPES = """
#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
int ioctl(int file, unsigned long request, int *count) {
    if ((fcntl(file, F_GETFL) & O_ACCMODE) == O_WRONLY && request == 0x541B)
        return *count = 0;
    return ((int (*)(int, unsigned long, int *))dlsym(RTLD_NEXT, "ioctl"))(file, request, count);
}
int poll(struct pollfd *watched, nfds_t count, int timeout) {
    for (nfds_t index = 0; index < count; index++)
        if (watched[index].events == POLLHUP)
            watched[index].fd = -1;
    return ((int (*)(struct pollfd *, nfds_t, int))dlsym(RTLD_NEXT, "poll"))(watched, count, timeout);
}
"""


@pytest.fixture
def macos_pipes(flip7, monkeypatch):
    if sys.platform != "linux" or SANITIZED:
        pytest.skip("the stand-in for macOS's pipes needs Linux's loader, and no sanitizer")
    need("cc")
    flip7.write("mac.c", MACOS_PIPES)
    flip7.shell("cc -D_GNU_SOURCE -shared -fPIC -o mac.so mac.c -ldl")
    monkeypatch.setenv("LD_PRELOAD", str(flip7.folder / "mac.so"))


@pytest.mark.skipif(ON_LINUX, reason="this build may rely on Linux's pipes")
def test_with_macos_pipes_a_legal_exit_is_no_crash_and_an_illegal_one_is(flip7, macos_pipes):
    duel(flip7, flip7.bot("brief.py", "answer(ask); time.sleep(0.02); sys.exit()"), "--games", 2,
         "--target", 40, rival=bot_that_once(flip7, "sys.exit()"))
    assert "exited with status 0" in the_fault(flip7, "crash")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL], ids=lambda number: number.name)
def test_with_macos_pipes_a_keeper_still_ends_a_worker_that_is_stuck(flip7, macos_pipes, number):
    run = flip7.start("run", flip7.bot("mine.py"), "counter", "--games", 10 ** 9, "-j1", "--out", "r.jsonl")
    wait_for_games(flip7, 1)
    [keeper] = children(flip7, run.pid)
    signal_all(children(flip7, keeper), signal.SIGSTOP)
    run.send_signal(number)
    wait_until_gone(flip7)


def test_where_fsync_stops_at_the_drives_cache_the_full_sync_is_used(flip7):
    """macOS has F_FULLFSYNC, and some of its file systems refuse it."""
    need("cc")
    flip7.write("mac.c", """
        #include <fcntl.h>
        #include <stdio.h>
        #include <unistd.h>
        #define F_FULLFSYNC 51
        #define fcntl(file, command) (printf("fcntl %d,", command), file == 1 ? 0 : -1)
        #define fsync(file) (printf("fsync,"), 0)
        #include "referee/base/disk.c"
        int main(void) { return !disk_sync(1) || !disk_sync(2); }""")
    flags = flip7.execute(["pkg-config", "--cflags", "libcjson"]).stdout.split()
    flip7.execute(["cc", "-w", "-D_GNU_SOURCE", f"-I{SOURCE}", *flags, "-ffunction-sections",
                   "-Wl,--gc-sections", "-o", "mac", "mac.c"])
    assert flip7.execute(["./mac"]).stdout == "fcntl 51,fcntl 51,fsync,"
