"""What this machine can do, for the tests that need it."""

import functools
import os
import shutil
import subprocess
import sys

import pytest
from harness import ON_LINUX

limits_memory = pytest.mark.skipif(sys.platform == "darwin", reason="macOS does not enforce RLIMIT_DATA")


def need_path(path):
    """For what not every system has, such as /proc and /dev/full."""
    if not os.path.exists(path):
        pytest.skip(f"this system has no {path}")


@functools.cache
def why_no_sandbox():
    """Asks bubblewrap and not flip7, so that a fault in flip7's sandbox fails the tests."""
    if not shutil.which("bwrap"):
        return "bwrap is not installed"
    trial = subprocess.run(["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc",
                            "--dev", "/dev", "true"], capture_output=True, text=True)
    return f"no sandbox can be had here: {trial.stderr.strip()}" if trial.returncode else None


def need_sandbox():
    """Call it first in a test or fixture that uses the sandbox. As with harness.need, CI may not skip."""
    if not ON_LINUX:
        pytest.skip("built without what only Linux has")
    if why_no_sandbox():
        (pytest.fail if os.environ.get("FLIP7_REQUIRE_TOOLS") else pytest.skip)(why_no_sandbox())


def bubblewrap_has(option):
    return f" {option} " in subprocess.run(["bwrap", "--help"], capture_output=True, text=True).stdout
