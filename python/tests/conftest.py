"""Builds the package for the interpreter that runs the tests, and gives them the referee.

The build goes under FLIP7_BUILD, in a folder for each interpreter and CFLAGS, and is kept for the next run.
"""

import hashlib
import importlib.util
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests" / "e2e"))
from harness import BUILD, SANITIZED, SOURCE, Flip7  # noqa: E402

sys.path.insert(0, str(SOURCE / "bots" / "starters" / "python"))


def why_no_package():
    if SANITIZED:
        return "the referee is built with sanitizers; .ci/python runs the package under them"
    for module in "numpy", "setuptools":
        if not importlib.util.find_spec(module):
            return f"{module} is not installed for {sys.executable}"
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        return f"the C headers of {sys.executable} are not installed (python3-dev)"
    return None


def build_package():
    flavour = hashlib.sha256(
        f"{sys.executable} {sys.version} {os.environ.get('CFLAGS')}".encode()).hexdigest()[:8]
    folder = BUILD / "python" / "build" / flavour
    # setuptools would leave a module that has been removed from the sources.
    for module in folder.glob("lib/flip7/*.py"):
        module.unlink()
    env = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    done = subprocess.run([
        sys.executable, SOURCE / "setup.py", "build", "--build-base", folder, "--build-lib", folder / "lib"],
                          capture_output=True, text=True, env=env)
    assert done.returncode == 0, done.stdout + done.stderr
    sys.path.insert(0, str(folder / "lib"))
    os.environ["PYTHONPATH"] = os.pathsep.join(
        filter(None, [str(folder / "lib"), os.environ.get("PYTHONPATH")]))


LACK = why_no_package()
if not LACK:
    os.environ["OMP_NUM_THREADS"] = "1"
    os.environ["PATH"] = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
    build_package()


def pytest_collectstart(collector):
    """Without the package no test file can be imported, so each is skipped whole."""
    if LACK and isinstance(collector, pytest.Module):
        is_required = os.environ.get("FLIP7_REQUIRE_TOOLS") and not SANITIZED
        collector.collect = lambda: pytest.fail(LACK) if is_required else pytest.skip(LACK)


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of `make check`, and run by .ci/python")


@pytest.fixture
def referee(tmp_path):
    program = Flip7(tmp_path)
    yield program
    program.close()
