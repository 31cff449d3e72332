"""parallel.sh over --sshlogin, against an sshd that the test starts on loopback."""

import json
import os
import shutil
import subprocess

import pytest
from harness import need, wait_for
from pages import TOURNAMENTS, user_env

SERVER = """\
ListenAddress 127.0.0.1:{port}
HostKey {home}/host
AuthorizedKeysFile {home}/user.pub
AuthenticationMethods publickey
PidFile none
StrictModes no
"""
CLIENT = """\
Host *
HostName 127.0.0.1
Port {port}
IdentityFile {home}/user
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile {home}/known
BatchMode yes
"""


@pytest.fixture
def sshlogin(installed, servers, tmp_path):
    need("parallel", "ssh", "ssh-keygen", "sshd")
    [port] = servers.free_ports(1)
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / key], check=True)
    (tmp_path / "known").write_text(f"[127.0.0.1]:{port} {(tmp_path / 'host.pub').read_text()}")
    (tmp_path / "server").write_text(SERVER.format(port=port, home=tmp_path))
    (tmp_path / "client").write_text(CLIENT.format(port=port, home=tmp_path))
    if os.geteuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)  # As root, sshd needs this empty folder.
    servers.start(shutil.which("sshd"), "-D", "-e", "-f", tmp_path / "server")
    login = ["ssh", "-F", str(tmp_path / "client"), "127.0.0.1"]
    wait_for(lambda: servers.are_alive() and subprocess.run([*login, "true"]).returncode == 0, "sshd")
    return "2/" + " ".join(login)


def test_shards_played_over_ssh_give_the_standings_of_one_run(installed, sshlogin, tmp_path):
    bot = installed.bot("my bot.py", setup='print(os.environ.get("SSH_CONNECTION"), file=open("seen", "a"))')
    run = [bot, "counter", "racer", "--games", "120", "--seed", "it's {}", "--json"]
    done = installed.execute([TOURNAMENTS / "parallel.sh", f"--sshlogin={sshlogin}", "out put", "4", *run],
                             env=user_env(installed, PARALLEL_HOME=str(tmp_path)))
    assert (installed.folder / "seen").read_text().count("127.0.0.1 ") == 2 * 4
    assert json.loads(done.stdout)["bots"] == json.loads(installed("run", *run).stdout)["bots"]
