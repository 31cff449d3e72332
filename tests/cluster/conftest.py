import os
import socket
import subprocess
import sys

import pytest
from harness import PATIENCE, PREFIX, Flip7


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The program as installed, in a folder whose name a careless script would trip over."""
    monkeypatch.setenv("PATH", f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}:/usr/sbin")
    program = Flip7(tmp_path / "Ann's 100%j run", PREFIX / "bin" / "flip7")
    program.folder.mkdir()
    yield program
    program.close()


class Servers:
    def __init__(self):
        self.started = []

    @staticmethod
    def free_ports(count):
        sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
        ports = [each.getsockname()[1] for each in sockets]
        for each in sockets:
            each.close()
        return ports

    def start(self, *command):
        self.started.append(subprocess.Popen(command, stdin=subprocess.DEVNULL))

    def are_alive(self):
        assert all(server.poll() is None for server in self.started), "a server has stopped"
        return True


@pytest.fixture
def servers():
    """Servers that run in the foreground until the test ends."""
    running = Servers()
    yield running
    for server in reversed(running.started):
        server.terminate()
        server.wait(PATIENCE)
