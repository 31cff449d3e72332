import os
import sys

import pytest
from harness import PREFIX, Flip7


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of `make check`, and run by `make check-slow`")
    config.addinivalue_line("markers", "classes: whole leagues and gradings, run by `make check-classes`")
    config.addinivalue_line("markers", "reads_input: reads what comes from outside, so it runs sanitized too")


@pytest.fixture(autouse=True)
def quick_python(monkeypatch):
    """A version manager's python3 is a script that takes far longer to start than the interpreter."""
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    """Runs keep their working folders there."""
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def flip7(tmp_path):
    """The program as built."""
    program = Flip7(tmp_path)
    yield program
    program.close()


@pytest.fixture
def installed(tmp_path):
    """The program as installed."""
    program = Flip7(tmp_path, PREFIX / "bin" / "flip7")
    yield program
    program.close()
