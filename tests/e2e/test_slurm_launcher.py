"""slurm.sh against a stand-in for sbatch, and all the scripts under macOS's old Bash."""

import json
import os
import re
import shutil
import subprocess

import pytest
from pages import TOURNAMENTS, user_env

RUN = ["counter", "racer", "--games", "24", "--seed", "it's {} 100% $HOME", "--json"]

# As in sbatch's manual, the last of an option wins, and SBATCH_ARRAY_INX stands for --array.
SBATCH = """\
#!/usr/bin/env python3
import json, os, subprocess, sys
options = {"--array": os.environ.get("SBATCH_ARRAY_INX")}
options.update(("--array", word[2:]) if word[:2] == "-a" else word.partition("=")[::2]
               for word in sys.argv[1:])
print(json.dumps(options), file=open("jobs", "a"))
script = sys.stdin.read()
bounds = (options["--array"] or "1").split("%")[0].split("-")
for task in range(int(bounds[0]), int(bounds[-1]) + 1):
    subprocess.run(["sh", "-c", script], env={**os.environ, "SLURM_ARRAY_TASK_ID": str(task)}, check=True)
print("77;cluster")
"""


def submit(installed, *options, status=0, **variables):
    """Returns what was printed, and the options of each job."""
    (installed.folder / installed.write("bin/sbatch", SBATCH)).chmod(0o755)
    env = user_env(installed, **variables)
    env["PATH"] = f"{installed.folder}/bin:{env['PATH']}"
    done = installed.execute([TOURNAMENTS / "slurm.sh", *options, "it's 100%", "2", *RUN], status, env=env)
    return done, installed.lines("jobs") if status == 0 else None


def assert_is_one_plain_run(installed, standings):
    assert json.loads(standings)["bots"] == json.loads(installed("run", *RUN).stdout)["bots"]


@pytest.mark.parametrize("options, variables", [
    (["--array=1-2%1"], {}), (["--array=%1"], {}), (["-a1-2%1"], {}),
    ([], {"SBATCH_ARRAY_INX": "1-2%1"})], ids=str)
def test_a_throttle_holds_for_the_shards_and_the_standings_stay_one_job(installed, options, variables):
    _, (shards, standings) = submit(installed, "--time=5", *options, **variables)
    assert (shards["--array"], standings["--array"]) == ("1-2%1", None)
    assert (shards["--time"], standings["--time"], standings["--dependency"]) == ("5", "5", "afterany:77")
    assert_is_one_plain_run(installed, (installed.folder / "it's 100%/standings.out").read_text())


def test_the_users_choice_of_shards_and_of_name_is_kept(installed):
    _, (shards, _) = submit(installed, "--array=2", "--job-name=mine")
    assert (shards["--array"], shards["--job-name"]) == ("2", "mine")
    assert [path.name for path in installed.folder.glob("it's*/*.jsonl")] == ["shard-2-of-2.jsonl"]


@pytest.mark.parametrize("tasks, message", [
    ("0-1", "shards from 1 to 2"), ("1-3%1", "only 2"), ("%", "--array=%N")])
def test_an_array_that_is_not_of_the_shards_is_refused_before_any_job(installed, tasks, message):
    done, _ = submit(installed, f"--array={tasks}", status=2)
    assert message in done.stderr and not (installed.folder / "jobs").exists()


@pytest.fixture
def old_bash(installed):
    """Makes `bash` be Bash 3: the one that OLD_BASH names, or macOS's own."""
    path = os.environ.get("OLD_BASH", "/bin/bash")
    if not os.path.exists(path) or "version 3." not in subprocess.getoutput(f"'{path}' --version"):
        pytest.skip("set OLD_BASH to a Bash 3.2 to try the scripts under it")
    (installed.folder / "bin").mkdir()
    (installed.folder / "bin/bash").symlink_to(path)
    env = user_env(installed, PARALLEL_HOME=str(installed.folder))
    return {**env, "PATH": f"{installed.folder}/bin:{env['PATH']}"}


def test_the_scripts_work_under_bash_3(installed, old_bash):
    _, (shards, _) = submit(installed)
    assert shards["--output"].endswith("/it's 100%%/shard-%a.log")
    assert_is_one_plain_run(installed, (installed.folder / "it's 100%/standings.out").read_text())
    installed.execute([TOURNAMENTS / "ci.sh", "counter", "counter"], env=old_bash)
    if shutil.which("parallel"):
        launch = [TOURNAMENTS / "parallel.sh", "a\nb's", "2"]
        assert "counter" in installed.execute([*launch, *RUN[:-1]], env=old_bash).stdout
        assert_is_one_plain_run(installed, installed.execute([*launch, *RUN], env=old_bash).stdout)


def test_no_script_expands_an_array_that_may_be_empty_as_bash_3_forbids():
    scripts = "".join(path.read_text() for path in TOURNAMENTS.glob("*.sh"))
    counted_first = set(re.findall(r"\$\{#(\w+)\[@\]\} -gt 0", scripts))
    may_be_empty = set(re.findall(r"(\w+)=\(\)", scripts)) - counted_first
    assert may_be_empty and not may_be_empty & set(re.findall(r'(?<!\+)"\$\{(\w+)\[@\]\}"', scripts))
