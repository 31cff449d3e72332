"""The package installs outside the checkout, by every route, and the starter trains and plays from there."""

import json
import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

import flip7
import pytest
from harness import SOURCE, by_name, need
from helpers import need_gymnasium, need_module
from machine import need_sandbox

TRIAL = """
import flip7, sys
assert flip7.__file__.startswith(sys.prefix), flip7.__file__
games = flip7.SelfPlay(2, reward="shaped")
print(flip7.__version__, games.step(games.reset(0).masks.argmax(axis=1)).observations.shape)
"""
OFFLINE = "--no-build-isolation --no-deps --no-index"
PATIENT = ["--move-ms", 60000, "--startup-ms", 120000]


class Student:
    """Has a fresh virtual environment, activated. It borrows NumPy, since no test uses the network."""

    def __init__(self, referee):
        self.referee, self.venv = referee, referee.folder / "venv"
        referee.execute([sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", self.venv])
        path = os.pathsep.join([str(self.venv / "bin"), str(referee.program.parent), os.environ["PATH"]])
        self.env = {
            **os.environ, "PATH": path, "VIRTUAL_ENV": str(self.venv), "CFLAGS": "-O0", "PYTHONPATH": ""}

    def __call__(self, line, **options):
        return self.referee.shell(line, env=self.env, **options).stdout

    def copy_package_in(self):
        shutil.copytree(Path(flip7.__file__).parent, next(self.venv.glob("lib/*/site-packages")) / "flip7")


@pytest.fixture
def student(referee):
    return Student(referee)


@pytest.fixture
def checkout(referee):
    """A copy, in a folder whose name has a space, since pip builds in the tree that it is given."""
    need_module("pip")
    copy = referee.folder / "the checkout"
    for name in "engine", "bots/strategy", "python":
        shutil.copytree(SOURCE / name, copy / name, copy_function=shutil.copyfile,
                        ignore=shutil.ignore_patterns("build", "*.so", "*.o", "*.egg-info"))
    (copy / "docs").mkdir()
    for name in "setup.py", "pyproject.toml", "MANIFEST.in", "configure.ac", "LICENSE", "docs/python.md":
        shutil.copyfile(SOURCE / name, copy / name)
    return copy


def check_it_runs(student, checkout):
    shutil.rmtree(checkout)
    version = student("flip7 --version").split()[1]
    assert student("python3 -", input=TRIAL) == f"{version} (2, 417)\n"


@pytest.mark.slow
def test_it_is_installed_from_a_git_url(student, checkout):
    """Pip then builds in its clone just as it does for `pip install .`."""
    need("git")
    student("git init -q . && git add . && git -c user.name=a -c user.email=a@example.org commit -qm All",
            cwd=checkout)
    student(f"python3 -m pip install {OFFLINE} git+{checkout.as_uri()}")
    check_it_runs(student, checkout)


@pytest.mark.slow
def test_it_is_installed_from_its_source_archive_and_a_wheel_built_from_that(student, checkout):
    need_module("build.env")
    student("python3 -m build --no-isolation --sdist --outdir dist 'the checkout/python'")
    student("mkdir elsewhere && mv 'the checkout'/* elsewhere")
    student(f"python3 -m pip wheel {OFFLINE} --wheel-dir dist dist/*.tar.gz")
    with zipfile.ZipFile(next(checkout.parent.glob("dist/*.whl"))) as wheel:
        assert {"flip7/py.typed", "flip7/_native.pyi"} <= set(wheel.namelist())
    student(f"CC=false python3 -m pip install {OFFLINE} dist/*.whl")
    check_it_runs(student, checkout)


def test_without_its_extras_it_imports_and_says_what_to_install(referee):
    script = "import sys; sys.modules.update(gymnasium=None, pettingzoo=None); import flip7; flip7.aec_env()"
    assert "run: pip install pettingzoo" in referee.execute([sys.executable, "-c", script], status=1).stderr


def test_beside_an_old_gymnasium_it_imports_and_says_what_to_upgrade(referee):
    referee.write("gymnasium.py", "__version__ = '0.26.3'")
    assert "needs Gymnasium 1.1 or later" in referee.execute([sys.executable, "-c", "import flip7"]).stderr


def test_the_starter_says_so_when_the_package_is_not_installed(referee):
    referee("new", "learner", "mine")
    for name in "bot", "ppo":
        script = f"import sys; sys.modules['flip7'] = None; sys.path[0] = 'mine'; import {name}"
        told = referee.execute([sys.executable, "-c", script], status=1).stderr
        assert "has no module flip7. Run `pip install .`" in told


def test_the_starter_plays_before_and_after_training(student, referee):
    student.copy_package_in()
    student("flip7 new learner mine")
    untrained = referee.json("run", "mine/", "random", "--games", 2, "--strict", *PATIENT, env=student.env)
    printed = student("python3 mine/ppo.py --minutes 0.001 --seats 2")
    assert printed.splitlines()[-1] == "flip7 compare mine/ counter --seats 2 --rules classic"
    trained = referee.json("run", "mine/", "random", "--games", 2, "--strict", *PATIENT, env=student.env)
    assert by_name(trained)["mine"]["version"] != by_name(untrained)["mine"]["version"]
    referee("check", "mine/", *PATIENT, env=student.env)


def test_the_starter_has_a_network_for_each_game(student, referee):
    student.copy_package_in()
    student("flip7 new learner mine && python3 mine/ppo.py --minutes 0.001 --seats 2 --rules brutal")
    assert [path.name for path in referee.folder.glob("mine/*.npz")] == ["sequel.npz"]
    referee("run", "mine/", "random", "--games", 4, "--rules", "vengeance", "--strict", "--logs", "logs",
            *PATIENT, env=student.env)
    assert not any(log.read_text() for log in referee.folder.glob("logs/mine*"))


def test_the_starter_plays_in_the_sandbox_from_a_virtual_environment(student, referee):
    need_sandbox()
    student.copy_package_in()
    student("flip7 new learner mine")
    referee("run", "mine/", "counter", "--games", 2, "--sandbox", "--strict", *PATIENT, env=student.env)


@pytest.mark.slow
def test_the_starter_is_rated_in_a_league(student, referee):
    need_sandbox()
    student.copy_package_in()
    referee.write("contest/league.json", json.dumps({"bots": ["counter"], "seats": 2, "target": 50}))
    student("flip7 new learner mine && python3 mine/ppo.py --minutes 0.001 --seats 2 && "
            "mkdir contest/submissions && tar czf contest/submissions/ada.tar.gz mine")
    row = by_name(referee.json("league", "contest", "--once", "--margin", 150, *PATIENT,
                               env=student.env))["ada"]
    assert (row["status"], sum(row["faults"].values())) == ("rated", 0) and row["games"] > 0


def test_the_manuals_examples_run(referee):
    need_gymnasium()
    page = (SOURCE / "docs" / "python.md").read_text("utf-8")
    examples = [
        block for block in re.findall(r"^```python\n(.*?)^```", page, re.M | re.S) if "aec_env" not in block]
    assert len(examples) >= 5
    referee("run", "champion", "racer", "--games", 2, "--out", "games.jsonl")
    # Each example gets a namespace of its own, so that each is shown to be whole.
    referee.execute([
        sys.executable,
        referee.write("examples.py", f"for one in {examples!r}: exec(one, {{}})")])
