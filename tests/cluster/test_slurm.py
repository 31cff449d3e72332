"""slurm.sh, against a Slurm that the test starts: one node, on loopback."""

import getpass
import json
import os
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from harness import need, wait_for
from pages import TOURNAMENTS, play_shown, user_env

CONFIG = """\
ClusterName=flip7
SlurmctldHost={host}({address})
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={home}/munge.socket,cred_expire=5
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName={host} NodeAddr={address} CPUs=4
PartitionName=all Nodes=ALL Default=YES State=UP
"""

# It stops partway through a shard for as long as there is a file named for that task.
HOLD = """
    asked += 1
    task = os.environ.get("SLURM_ARRAY_TASK_ID")
    while asked > 400 and os.path.exists(f"hold-{task}"):
        open(f"held-{task}-{os.environ.get('SLURM_RESTART_COUNT', 0)}", "w").close()
        time.sleep(0.01)
    answer(ask)"""
RUN = ["held.py", "counter", "racer", "--games", "360", "--seed", "s", "--no-clock", "--json"]


def ask(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def wait_until_idle():
    wait_for(lambda: not subprocess.check_output(["squeue", "--noheader"]), "the jobs to end")


@pytest.fixture
def home():
    """Its path must be short, since it holds sockets."""
    with tempfile.TemporaryDirectory(prefix="flip7-slurm-", dir="/tmp") as folder:
        os.chmod(folder, 0o711)
        yield Path(folder)


@pytest.fixture
def slurm(installed, home, servers, monkeypatch):
    need("munged", "slurmctld", "slurmd", "sbatch")
    for name in list(os.environ):
        if name.startswith(("SLURM_", "SBATCH_", "SCANCEL_", "SQUEUE_", "SINFO_", "SCONTROL_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("SLURM_CONF", str(home / "slurm.conf"))
    # Under NoInAddrAny the daemons listen on the address of the host's name.
    address = socket.gethostbyname(socket.gethostname())
    assert address.startswith("127."), "this host's name must stand for a loopback address"
    host = socket.gethostname().split(".")[0]
    (home / "slurm.conf").write_text(CONFIG.format(
        home=home, host=host, address=address, user=getpass.getuser(), ports=servers.free_ports(2)))
    (home / "munge.key").touch(0o600)
    (home / "munge.key").write_bytes(os.urandom(128))
    servers.start("munged", "--foreground", f"--socket={home}/munge.socket",
                  *(f"--{kind}-file={home}/munge.{kind}" for kind in ("key", "pid", "seed")))
    wait_for(lambda: servers.are_alive() and (home / "munge.socket").exists(), "munged")
    servers.start("slurmctld", "-D")
    servers.start("slurmd", "-D")
    wait_for(lambda: servers.are_alive() and ask("sinfo", "--noheader", "--format=%T") == "idle", "the node")
    yield
    ask("scancel", "--partition=all")
    wait_until_idle()


def submit(installed):
    command = [TOURNAMENTS / "slurm.sh", "--time=10", "out put", "3", *RUN]
    return installed.execute(command, env=user_env(installed)).stdout.split()[0]


def standings(installed):
    wait_until_idle()
    return json.loads((installed.folder / "out put/standings.out").read_text())


def hold_task_2(installed):
    """Returns the task's id, and its shard's file once that has games."""
    installed.bot("held.py", HOLD, setup="asked = 0")
    installed.write("hold-2", "")
    task = f"{submit(installed)}_2"
    wait_for((installed.folder / "held-2-0").exists, "the task to be midway")
    shard = installed.folder / "out put/shard-2-of-3.jsonl"
    wait_for(lambda: shard.read_text().count("\n") > 1, "its first games")
    return task, shard


def assert_is_one_plain_run(installed, pooled):
    plain = json.loads(installed("run", *RUN).stdout)
    assert all(pooled[key] == plain[key] for key in ("bots", "games", "decisions", "warnings"))
    assert sum(run["games"] for run in pooled["runs"]) == 360


def test_a_task_cancelled_midway_is_named_and_then_finished_by_submitting_again(installed, slurm):
    task, shard = hold_task_2(installed)
    subprocess.run(["scancel", task], check=True)
    partial = standings(installed)
    assert 240 < partial["games"] < 360 and partial["warnings"][0].endswith(": 2/3")
    assert "CANCELLED" in (installed.folder / "out put/shard-2.log").read_text()
    before = shard.read_text()
    (installed.folder / "hold-2").unlink()
    submit(installed)
    assert_is_one_plain_run(installed, standings(installed))
    assert shard.read_text().startswith(before)


def test_a_requeued_task_resumes_its_shard(installed, slurm):
    task, shard = hold_task_2(installed)
    before = shard.read_text()
    subprocess.run(["scontrol", "requeue", task], check=True)
    wait_for((installed.folder / "held-2-1").exists, "the task to run again")
    (installed.folder / "hold-2").unlink()
    assert_is_one_plain_run(installed, standings(installed))
    assert shard.read_text().startswith(before)


def test_the_manuals_command_writes_the_standings(installed, slurm):
    play_shown(installed, "cluster.md", "Slurm")
    wait_until_idle()
    assert "Games:   3,000" in (installed.folder / "big/standings.out").read_text()
